#!/usr/bin/env bash
# Runs the Windows build under Wine, on Linux: its unit tests, install, doctor, and an exchange between a server and a relay.
# It needs Debian's wine64 and gcc-mingw-w64-x86-64-win32, which it installs as root. Arguments name the packages to test instead of all.
set -euo pipefail
source "$(dirname "$0")/lib.sh"
cd "$root"

need_go
have wine || get_packages wine wine64
have x86_64-w64-mingw32-gcc || get_packages gcc-mingw-w64-x86-64-win32
npm_ci extension
(cd extension && npm run --silent build)

work=$(mktemp -d)
export WINEPREFIX=$work/prefix WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' DISPLAY='' LC_ALL=C.UTF-8
trap 'wineserver --kill; wineserver --wait; rm -rf "$work"' EXIT
mkdir "$WINEPREFIX"
wineserver --persistent
wine wineboot --init >/dev/null 2>&1

# Go gets its random bytes from a function that Wine 8 lacks.
x86_64-w64-mingw32-gcc -shared -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll" -x c - -ladvapi32 <<'C'
#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return SystemFunction036(data, size); }
C

# Nor has it the newer way of deleting a file, so Go is built to take its way for an older Windows.
deleting=$(go env GOROOT)/src/internal/syscall/windows/at_windows.go
sed 's/^var TestDeleteatFallback bool$/var TestDeleteatFallback = true/' "$deleting" >"$work/at_windows.go"
printf '{"Replace": {"%s": "%s"}}' "$deleting" "$work/at_windows.go" >"$work/overlay.json"

export GOOS=windows GOARCH=amd64 CGO_ENABLED=0 GOFLAGS="${GOFLAGS:-} -overlay=$work/overlay.json"
go build -tags "$tags" -o "$work/offstage.exe" ./host
export OFFSTAGE_TEST_BINARY="Z:$work/offstage.exe"
# The tests of setup/launch start a browser, and Wine has none.
if (($# == 0)); then set -- $(go list . ./host/... ./internal/... ./e2e/windows | grep -v '/setup/launch$'); fi
go test -short -count=1 -timeout=2m -tags "$tags" -exec wine "$@"
