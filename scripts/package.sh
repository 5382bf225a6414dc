#!/usr/bin/env bash
# Writes a release to dist/: an archive for each system, the extension as a zip, and their checksums.
# Arguments such as linux/amd64 choose among the systems.
set -euo pipefail
source "$(dirname "$0")/lib.sh"
cd "$root"

need_go
npm_ci extension
(cd extension && npm run --silent build)

if (($# == 0)); then set -- {linux,darwin,windows}/{amd64,arm64}; fi
go run ./scripts/release dist "$@"
