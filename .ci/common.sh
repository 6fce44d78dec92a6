# shellcheck shell=bash
# Sourced by the scripts here, which run on Debian, as root, with Rust and micromamba.
set -euo pipefail
# A test that would be skipped for want of a sandbox then fails.
export CI=true
cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
tools=$PWD/target/tools

step() { printf '\n== %s\n' "$*"; }

# debian PACKAGE...
debian() {
  if [[ $(dpkg-query --show --showformat '${db:Status-Status}\n' "$@" 2>&1 | sort -u) != installed ]]; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
  fi
}

# conda NAME ARGUMENT...: installs into $tools/NAME, once.
conda() {
  if [[ ! -e $tools/$1/done ]]; then
    rm -rf "${tools:?}/$1"
    micromamba create --quiet --yes --prefix "$tools/$1" --channel conda-forge "${@:2}"
    touch "$tools/$1/done"
  fi
}

java_compiler() { command -v javac >/dev/null || debian default-jdk-headless; }

# Puts node and npm on the PATH. Debian 12's Node is too old for Playwright.
node_js() {
  conda node nodejs=22
  export PATH=$tools/node/bin:$PATH
}

# says STATUS TEXT COMMAND...: fails unless the command ends with that status and prints that text.
says() {
  local status=0
  "${@:3}" >"$scratch/said" 2>&1 || status=$?
  if [[ $status != "$1" ]] || ! grep -qF -- "$2" "$scratch/said"; then
    cat "$scratch/said"
    echo "wanted status $1 and \"$2\", not status $status, from: ${*:3}"
    return 1
  fi
  echo "ok: ${*:3}"
}

# Every script builds pecking, of which some parts are in C.
debian g++
