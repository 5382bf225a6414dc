#!/usr/bin/env bash
# Runs the formatters' checks, the linters, the check of the layout and the type checker. It changes no source file.
set -euo pipefail
source "$(dirname "$0")/lib.sh"
cd "$root"

golangci_version=v2.15.0

need_go
npm_ci extension
npm_ci packaging

golangci=$root/bin/golangci-lint-$golangci_version
if [[ ! -d $golangci ]]; then
  say "Building golangci-lint $golangci_version, once."
  GOBIN=$golangci go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$golangci_version"
fi

# Every check runs, so that one pass shows all there is to fix.
status=0
unformatted=$(find . -name node_modules -prune -o -name '*.go' -exec gofmt -l {} +) || status=1
if [[ -n $unformatted ]]; then
  say "Run gofmt -w on:"$'\n'"$unformatted"
  status=1
fi
"$golangci/golangci-lint" run || status=1
go run ./scripts/checklayout || status=1
extension/node_modules/.bin/biome ci --error-on-warnings . || status=1
(cd extension && npm run --silent typecheck) || status=1
extension/node_modules/.bin/tsc --project packaging || status=1
exit $status
