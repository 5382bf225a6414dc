#!/usr/bin/env bash
# Records what a release offers and stores in e2e/releases/testdata/VERSION, so that the tests hold every later build to
# it. Run it once for each release, on Linux, and commit the folder:
#
#   scripts/record-release.sh v0.2.0
set -euo pipefail
source "$(dirname "$0")/lib.sh"
cd "$root"

(($# == 1)) || die "Name the release's commit or tag: scripts/record-release.sh COMMIT"
commit=$(git rev-parse --quiet --verify "$1^{commit}") || die "$1 is not a commit of this repository."
need_go
need_node
need_test_machine

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
checkout=$work/checkout
mkdir "$checkout"
git archive "$commit" | tar -x -C "$checkout"

version=$(cd "$checkout" && node -p 'require("./manifest.json").version')
folder=e2e/releases/testdata/$version
[[ ! -e $folder ]] || die "$folder exists, and a release's record never changes. If $1 is a new release, raise the version in manifest.json."

say "Building $version."
"$checkout/scripts/build.sh"

go_test=(go test -count=1 -parallel=3 -tags "$tags" ./e2e/releases)
say "Recording it."
"${go_test[@]}" -run '^TestRecord$' -checkout "$checkout" -record "$work/record"
echo "$commit" >"$work/record/commit.txt"
chmod -R u=rwX,go=rX "$work/record"
mv "$work/record" "$folder"

# A record that its own release does not pass would blame later ones for nothing.
say "Testing it against its own record."
if ! "${go_test[@]}" -run "/^${version//./\\.}\$" -checkout "$checkout"; then
  rm -rf "$folder"
  die "$version does not pass its own record, so none was kept."
fi
say "Recorded $version. Commit $folder."
