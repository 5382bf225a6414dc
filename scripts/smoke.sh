#!/usr/bin/env bash
# Builds Offstage and does a small job with it in a headless private browser. It runs on Linux, on macOS, and on Windows in Git Bash.
set -euo pipefail
source "$(dirname "$0")/lib.sh"

"$root/scripts/build.sh"
offstage=$root/bin/offstage$(go env GOEXE)
work=$(mktemp -d)
export OFFSTAGE_HOME=$work/home OFFSTAGE_BROWSER=launch
cd "$work"
node -e 'require("http").createServer((_, response) => response.end("<!doctype html><input aria-label=Word>"))
  .listen(0, "127.0.0.1", function () { console.log(String(this.address().port)) })' >port &
site=$!
trap '"$offstage" close; kill $site; cd /; rm -rf "$work" || true' EXIT

"$offstage" demo
[[ -s .offstage/demo.png ]] || die "The demo left no screenshot."

# Successive commands share a browser, and trusted keys edit as this system's do.
"$offstage" open "127.0.0.1:$(cat port)"
"$offstage" call browser_advanced_mode enable=true
"$offstage" type input wrong
for key in ControlOrMeta+a o k x Backspace; do "$offstage" press "$key"; done
"$offstage" call browser_assert target=input value=ok
