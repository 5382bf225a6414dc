#!/usr/bin/env bash
# Runs an agent's jobs in Gitea, JupyterLab, VS Code (code-server) and WordPress, and the dev loop in Next.js, SvelteKit,
# Nuxt and webpack (Frameworks). Arguments go to "go test":
#
#   scripts/test-apps.sh
#   scripts/test-apps.sh -run Gitea -v    # installs only Gitea, and prints every reply
#   scripts/test-apps.sh serve Gitea      # keeps it running until Ctrl-C, for trials by hand
#
# It needs Linux, micromamba and about 2 GB in OFFSTAGE_TEST_APPS. WordPress also needs Debian's packages.
set -euo pipefail
source "$(dirname "$0")/lib.sh"
cd "$root"

# Each has a test of that name in e2e/realapps.
applications=(Gitea JupyterLab CodeServer WordPress Frameworks)

# Gitea refuses to run as root, so root's applications run as the user nobody, who cannot read root's home.
cache=${XDG_CACHE_HOME:-$HOME/.cache}
if [[ $EUID == 0 ]]; then cache=/var/cache; fi
OFFSTAGE_TEST_APPS=$(realpath -m "${OFFSTAGE_TEST_APPS:-$cache/offstage/apps}")
export OFFSTAGE_TEST_APPS
umask 022

# Debian keeps MariaDB's server here.
PATH=$PATH:/usr/sbin

# from_conda_forge DIR PACKAGE
from_conda_forge() {
  have micromamba ||
    die "$2 comes from conda-forge, and there is no micromamba on PATH to install it. Get it from https://mamba.readthedocs.io/."
  micromamba create --yes --quiet --prefix "$1" --override-channels --channel conda-forge "$2" >&2
}

# from_debian DIR PACKAGE... only unpacks, because installing WordPress would bring a web server and start it.
from_debian() {
  local dir=$1 archive
  shift
  mkdir -p "$dir"
  (cd "$dir" && apt-get download -qq -o APT::Sandbox::User="$(id -un)" "$@") ||
    die "Could not download $*. Run apt-get update, then try again."
  for archive in "$dir"/*.deb; do
    dpkg-deb --extract "$archive" "$dir"
    rm "$archive"
  done
}

# The frameworks need a newer Node.js than the project does.
from_npm() {
  from_conda_forge "$1" nodejs=24
  cp e2e/frameworks/package{,-lock}.json "$1"
  (cd "$1" && PATH=$1/bin:$PATH npm ci --include=dev --ignore-scripts --no-audit --no-fund --no-update-notifier >&2)
}

need_php_and_mariadb() {
  local package missing=()
  have apt-get || die "WordPress comes from Debian's packages, and there is no apt-get here. Choose the other applications with -run."
  for package in php-cli php-gd php-mbstring php-mysql php-xml mariadb-client-core mariadb-server-core; do
    [[ $(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  if ((${#missing[@]})); then get_packages "${missing[@]}"; fi
}

# need_application NAME installs it once. A folder without the mark is left from an install that was cut short.
need_application() {
  local dir=$OFFSTAGE_TEST_APPS/$1
  if [[ $1 == WordPress ]]; then need_php_and_mariadb; fi
  if [[ $1 == Frameworks ]] && ! cmp -s {e2e/frameworks,"$dir"}/package-lock.json; then rm -f "$dir/.installed"; fi
  if [[ -f $dir/.installed ]]; then return; fi
  say "Installing $1 in $dir, once."
  rm -rf "$dir"
  case $1 in
  Gitea) from_conda_forge "$dir" gitea=1.25 ;;
  JupyterLab) from_conda_forge "$dir" jupyterlab=4.6 ;;
  CodeServer) from_conda_forge "$dir" code-server=4.114 ;;
  WordPress) from_debian "$dir" wordpress wordpress-theme-twentytwentythree libjs-cropper libjs-underscore php-getid3 ;;
  Frameworks) from_npm "$dir" ;;
  esac
  touch "$dir/.installed"
}

# run_pattern ARGUMENT... prints the part of -run that chooses among the applications.
run_pattern() {
  local pattern=.
  while (($#)); do
    case $1 in
    -run | --run) pattern=${2:-.} ;;
    -run=* | --run=*) pattern=${1#*=} ;;
    esac
    shift
  done
  printf '%s\n' "${pattern%%/*}"
}

[[ $(uname) == Linux ]] || die "The browser tests run on Linux only."

if [[ ${1:-} == serve ]]; then
  served=("${applications[@]:0:4}")
  [[ $# == 2 && " ${served[*]} " == *" $2 "* ]] || die "Name one application to serve: ${served[*]}."
  set -- -run "^Test$2\$" -v -timeout=0 -serve
fi

pattern=$(run_pattern "$@")
for application in "${applications[@]}"; do
  if [[ Test$application =~ $pattern || $pattern == *$application* ]]; then need_application "$application"; fi
done

need_test_machine
scripts/build.sh
exec go test -count=1 -timeout=20m -tags "$tags,realapps" ./e2e/realapps "$@"
