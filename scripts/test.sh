#!/usr/bin/env bash
# Runs every test, against a real Chromium. With other arguments than --quick, it is "go test" under the race detector:
#
#   scripts/test.sh --quick                        # the unit tests and one browser test, without the detector
#   scripts/test.sh ./e2e/page -run TestUpload
#   scripts/test.sh ./internal/files -run TestGate
set -euo pipefail
source "$(dirname "$0")/lib.sh"
cd "$root"

units=(. ./host/... ./internal/... ./scripts/...)
status=0

test_extension() { (cd extension && npm run --silent --if-present test); }

need_go
need_test_machine
npm_ci extension
# The bundle is written before anything compiles, since the binary and some tests embed it.
(cd extension && npm run --silent build)

if [[ ${1:-} == --quick ]]; then
  (($# == 1)) || die "--quick takes no other arguments."
  go test -count=1 -tags "$tags" ./e2e/page -run '^TestTheMainJob$' &
  go test -short -tags "$tags" "${units[@]}" || status=1
  test_extension || status=1
  wait $! || status=1
  exit $status
fi

npm_ci e2e

# These are other people's, share nothing between goroutines, and build or run many times slower under the race detector.
# None may use sync's generic types: the linker could pick its unchecked copy for everyone, and races would be imagined.
for library in image/... compress/flate hash/adler32 encoding/base64 golang.org/x/image/{vp8,vp8l} github.com/orisano/pixelmatch \
  modernc.org/libquickjs; do
  export GOFLAGS="${GOFLAGS:-} -gcflags=$library=-race=false"
done

# Otherwise each package's tests sleep for a second as they end.
export GORACE=atexit_sleep_ms=0

# The browser tests build their own binary, which the test cache knows nothing of.
# Vetting is left to scripts/lint.sh.
go_test=(go test -vet=off -count=1 -timeout=20m -tags "$tags")
# They often wait, so several run at once. Two packages side by side keep the machine busy while one starts or ends.
one_package=(-parallel=5)
many_packages=(-p=2 -parallel=2)

if [[ $* == *...* ]]; then exec "${go_test[@]}" "${many_packages[@]}" -race "$@"; fi
if (($#)); then exec "${go_test[@]}" "${one_package[@]}" -race "$@"; fi

# The detector triples a server's work, so of the browser tests it watches those in which one does several things at once.
concurrent='MainJob|HTTP|Several|Queue|Faults|Mock|Recording|Responsive|Crawl|Session'
test_extension || status=1
"${go_test[@]}" "${one_package[@]}" -race "${units[@]}" &
"${go_test[@]}" "${many_packages[@]}" -race ./e2e/... -run "$concurrent" || status=1
wait $! || status=1
# The longest packages go first, so that none ends up running alone.
"${go_test[@]}" "${many_packages[@]}" ./e2e/{page,browser,testrun,visual,audit,diag} ./e2e/... -skip "$concurrent" || status=1
exit $status
