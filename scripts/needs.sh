#!/bin/sh
# Makes sure of what a task needs. On Debian and its kin it installs what is missing; elsewhere it
# names it.
# usage: scripts/needs.sh build|play|dist|firmware|bench|test|lint
set -eu
cd "$(dirname "$0")/.."

fail() {
    printf '%s\n' "$@" >&2
    exit 1
}

has() {
    command -v "$1" >/dev/null 2>&1
}

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Each argument is COMMAND=PACKAGE, or a Debian package that brings no command of its own.
packages() {
    missing=
    for need; do
        case $need in
        *=*) has "${need%=*}" || missing="$missing ${need#*=}" ;;
        *) ! has dpkg-query || dpkg-query -W -f '${Status}' "$need" 2>/dev/null | grep -q 'ok installed' ||
            missing="$missing $need" ;;
        esac
    done
    [ -n "$missing" ] || return 0
    has apt-get || fail "Install these and try again (the names are Debian's):$missing" \
        "RetroArch for any system is at https://www.retroarch.com; put its program on PATH as retroarch."
    [ "$(id -u)" = 0 ] || has sudo || fail "As root, run: apt-get install$missing"
    echo "Installing$missing"
    as_root apt-get update -qq
    # shellcheck disable=SC2086 # a list of names
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $missing
}

rust() {
    wanted=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
    found=$(cargo --version 2>/dev/null | cut -d ' ' -f 2)
    oldest=$(printf '%s\n' "$wanted" "${found:-0}" | sort -t . -k 1,1n -k 2,2n | head -n 1)
    [ "$oldest" = "$wanted" ] ||
        fail "Rust $wanted or later is needed (found: ${found:-none}). Install it from https://rustup.rs."
    [ "${OS:-}" = Windows_NT ] || packages cc=gcc libc6-dev
}

# Debian's RetroArch aborts where there is no D-Bus session.
retroarch() {
    if [ "$(uname -s)" = Linux ]; then
        packages retroarch=retroarch dbus-run-session=dbus
    else
        packages retroarch=retroarch
    fi
}

# Python tools go in .venv, never into the system's Python.
python_tools() {
    cmp -s scripts/requirements.txt .venv/requirements.txt && return
    packages python3=python3 python3-venv
    python3 -m venv .venv
    .venv/bin/pip install --quiet --disable-pip-version-check -r scripts/requirements.txt
    cp scripts/requirements.txt .venv/
}

case ${1:-} in
build) rust ;;
play) retroarch ;;
dist) packages zip=zip ;;
firmware) packages curl=curl ca-certificates ;;
bench) packages pasmo=pasmo ;;
test)
    rust
    retroarch
    packages pasmo=pasmo zmakebas=zmakebas tape2pulses=fuse-emulator-utils Xvfb=xvfb \
        xdotool=xdotool libgl1-mesa-dri libglx-mesa0 curl=curl zip=zip unzip=unzip ip=iproute2
    python_tools
    ;;
lint)
    rust
    packages shellcheck=shellcheck
    python_tools
    ;;
*) fail "usage: $0 build|play|dist|firmware|bench|test|lint" ;;
esac
