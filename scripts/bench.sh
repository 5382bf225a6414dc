#!/usr/bin/env bash
# Measures Offstage beside Playwright MCP, Chrome DevTools MCP and agent-browser, on Linux. Run it on an idle machine.
# A first argument selects rows of that race, or other benchmarks. Flags go to "go test":
#
#   scripts/bench.sh 'Race/offstage/click$' -rounds 51
#   scripts/bench.sh Calls -benchtime 30x
set -euo pipefail
source "$(dirname "$0")/lib.sh"
cd "$root"

need_go
need_test_machine
for folder in extension e2e e2e/peers; do npm_ci $folder; done

# The binary is linked as the packages' is.
export CGO_ENABLED=0

benchmark=Race
if [[ $# -gt 0 && $1 != -* ]]; then
  benchmark=$1
  shift
fi
exec go test -tags "$tags" ./e2e/bench -run '^$' -bench "$benchmark" -benchtime 1x -timeout 60m "$@"
