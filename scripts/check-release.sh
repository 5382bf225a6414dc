#!/usr/bin/env bash
# Tries the ways in which people get Offstage, on Linux, outside the checkout: this machine's archive and bundle in dist/, with
# neither Go nor Node on PATH; the npm packages, as far as a screenshot in the person's browser; and a clone of the last commit.
set -euo pipefail
source "$(dirname "$0")/lib.sh"

need_go
need_test_machine
(cd "$root/dist" && sha256sum --check --quiet SHA256SUMS)

have unzip || get_packages unzip

work=$(mktemp -d)
browser=
trap '[[ -z $browser ]] || { kill "$browser" && wait "$browser"; }; rm -rf "$work"' EXIT

chromium=${OFFSTAGE_BROWSER_PATH:-$(command -v chromium)}
printf '#!/bin/sh\nexec "%s" --host-resolver-rules="MAP * ~NOTFOUND, EXCLUDE 127.0.0.1" "$@"\n' "$chromium" >"$work/chromium"
chmod +x "$work/chromium"
export OFFSTAGE_BROWSER_PATH=$work/chromium

# try NAME COMMAND... runs the demo, then installs, in a home of its own.
try() {
  local home=$work/$1-home
  mkdir -p "$home/project" "$home/profile"
  (
    cd "$home/project"
    export OFFSTAGE_HOME=$home/offstage
    "${@:2}" demo >/dev/null
    [[ -s .offstage/demo.png ]] || die "$1: the demo left no screenshot."
    "${@:2}" install --user-data-dir "$home/profile" >/dev/null
    [[ -s $OFFSTAGE_HOME/extension/manifest.json ]] || die "$1: install left no extension."
    grep -q "$OFFSTAGE_HOME/bin/offstage" "$home"/profile/NativeMessagingHosts/*.json || die "$1: install registered no host."
  )
  say "From the $1, demo and install work."
}

mkdir "$work/path" "$work/archive"
for program in /usr/bin/*; do
  [[ ${program##*/} =~ ^(go|gofmt|node|nodejs|npm|npx)$ ]] || echo "$program"
done | xargs -d '\n' ln -s -t "$work/path"
tar -xzf "$root"/dist/offstage-*-linux-"$(go env GOARCH)".tar.gz -C "$work/archive" --strip-components=1
try archive env PATH="$work/path" HOME="$work" "$work/archive/offstage"

unzip -q "$root"/dist/offstage-*-linux-"$(go env GOARCH)".mcpb -d "$work/bundle"
try bundle env PATH="$work/path" HOME="$work" "$work/bundle/$(node -p 'require(process.argv[1]).server.entry_point' "$work/bundle/manifest.json")"

npx=(env npm_config_cache="$work/npm-cache" npx --yes --offline --no-update-notifier)
for package in "$root"/dist/offstage-mcp-{[0-9],"linux-$(node -p process.arch)"}*.tgz; do npx+=(--package "$package"); done
try "npm packages" "${npx[@]}" offstage

# newcomer runs one command and loads the extension. By the time that their client starts Offstage, npx's cache has gone.
newcomer() {
  export HOME=$work/newcomer
  unset OFFSTAGE_HOME XDG_DATA_HOME XDG_CONFIG_HOME
  mkdir -p "$HOME/project"
  cd "$HOME/project"
  local printed=$work/printed extension command
  "${npx[@]}" offstage install --client cursor --wait-ms 60000 >"$printed" &
  local install=$!
  until grep -q '^Waiting' "$printed"; do kill -0 $install && sleep 0.1; done
  extension=$(grep -o '/.*/extension$' "$printed")
  "$OFFSTAGE_BROWSER_PATH" --headless --no-sandbox --no-first-run --disable-background-networking --disable-component-update \
    --user-data-dir="$HOME/.config/chromium" --load-extension="$extension" about:blank >/dev/null 2>&1 &
  browser=$!
  wait $install
  grep -q 'has connected' "$printed" || die "install did not see the extension connect."
  rm -rf "$work/npm-cache"
  command=$(node -p 'require(process.argv[1]).mcpServers.offstage.command' "$HOME/.cursor/mcp.json")
  env PATH="$work/path" "$command" demo --browser live >/dev/null
  [[ -s .offstage/demo.png ]] || die "The newcomer's agent took no screenshot."
  say "From the npm packages, one command and the extension lead to a screenshot in the person's browser."
}

git clone --quiet "file://$root" "$work/clone"
try clone "$work/clone/scripts/run.sh"
newcomer
