#!/usr/bin/env bash
# Writes a release to dist/: for each system an archive, an npm package and a bundle for Claude Desktop; the main npm
# package; server.json for the MCP registry; the extension, also as the Web Store takes it; and their checksums. It publishes nothing.
# Arguments such as linux/amd64 choose among the systems. OFFSTAGE_STORE_ID is the id that the Web Store gave the extension, and
# OFFSTAGE_REGISTRY_NAME the server's name in the registry.
set -euo pipefail
source "$(dirname "$0")/lib.sh"
cd "$root"

need_go
npm_ci extension
(cd extension && npm run --silent build)

if (($# == 0)); then set -- {linux,darwin,windows}/{amd64,arm64}; fi
go run ./scripts/release dist "$@"
