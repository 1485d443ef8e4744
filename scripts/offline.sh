#!/bin/sh
# Runs a command with only a loopback network where the system allows that, and otherwise as it is.
# RetroArch listens on every interface, and the tests' instances are no business of the neighbours.
set -eu

if unshare --net ip link set lo up 2>/dev/null; then
    exec unshare --net sh -c 'ip link set lo up && exec "$@"' sh "$@"
fi
exec "$@"
