#!/usr/bin/env bash
# Builds Offstage and does a small job with it in a headless private browser. It runs on Linux, on macOS, and on Windows in Git Bash.
set -euo pipefail
source "$(dirname "$0")/lib.sh"

"$root/scripts/build.sh"
offstage=$root/bin/offstage$(go env GOEXE)
work=$(mktemp -d)
export OFFSTAGE_HOME=$work/home OFFSTAGE_BROWSER=launch
trap '"$offstage" close; cd /; rm -rf "$work" || true' EXIT
cd "$work"

"$offstage" demo
[[ -s .offstage/demo.png ]] || die "The demo left no screenshot."

# Successive commands share a browser, and trusted keys edit as this system's do.
"$offstage" open 'data:text/html,<input aria-label=Word>'
"$offstage" call browser_advanced_mode enable=true
"$offstage" type input wrong
for key in ControlOrMeta+a o k x Backspace; do "$offstage" press "$key"; done
"$offstage" call browser_assert target=input value=ok
