#!/usr/bin/env bash
# Runs every test, against a real Chromium. With arguments, it is "go test" under the race detector:
#
#   scripts/test.sh -run TestGate ./internal/files
set -euo pipefail
source "$(dirname "$0")/lib.sh"
cd "$root"

need_test_machine
npm_ci e2e
scripts/build.sh

# These codecs are other people's, share nothing between goroutines, and run many times slower under the race detector.
# None may use sync's generic types: the linker could pick its unchecked copy for everyone, and races would be imagined.
for codec in image/... compress/flate hash/adler32 encoding/base64 golang.org/x/image/{vp8,vp8l} github.com/orisano/pixelmatch; do
  export GOFLAGS="${GOFLAGS:-} -gcflags=$codec=-race=false"
done

# The browser tests build their own binary, which the test cache knows nothing of. They often wait, so five run at once.
go_test=(go test -count=1 -parallel=5 -timeout=20m -tags "$tags")
if (($#)); then exec "${go_test[@]}" -race "$@"; fi

# The detector triples a server's work, so of the browser tests it watches those in which one does several things at once.
concurrent='MainJob|HTTP|Several|Queue|Faults|Mock|Recording|Responsive|Crawl|Session'
status=0
"${go_test[@]}" -race . ./host/... ./internal/... ./scripts/... &
"${go_test[@]}" -race ./e2e -run "$concurrent" || status=1
wait $! || status=1
"${go_test[@]}" ./e2e -skip "$concurrent" || status=1
exit $status
