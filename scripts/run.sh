#!/bin/sh
# Starts RetroArch on the core, with settings and saves of its own in .run.
# usage: scripts/run.sh alone|host|join     (the Makefile passes CORE, CONTENT, TAPE, HOST and PORT)
set -eu
cd "$(dirname "$0")/.."
. scripts/folders.sh

HEADLESS_FRAMES=360
KEYBOARD_IN_PORT_3=3:259

fail() {
    echo "$1" >&2
    exit 1
}

content=${CONTENT:-tapes/$TAPE.tap}
# shellcheck disable=SC2088 # no shell expands the tilde in CONTENT=~/game.tap for certain
case $content in '~/'*) content=$HOME/${content#??} ;; esac
if [ ! -f "$content" ]; then
    [ -z "${CONTENT:-}" ] || fail "There is no file $content"
    fail "There is no tape $TAPE. Choose from: $(cd tapes && echo ./*.tap | sed 's|\./||g; s|\.tap||g')"
fi

own=$(own_folder)
shipped=$PWD/scripts/retroarch
# Settings for this run only. RetroArch does not save its own while any are in force.
appended=
append() {
    for name; do appended=${appended:+$appended|}$shipped/$name.cfg; done
}

case $1 in
alone) set -- ;;
host)
    append private netplay host
    set -- --host --port="${PORT:-55435}" --device=$KEYBOARD_IN_PORT_3
    echo "The other player runs: make netplay-join HOST=<this machine> ${PORT:+PORT=$PORT }with the same content"
    ;;
join)
    [ -n "${HOST:-}" ] || fail "Name the other player's machine: make netplay-join HOST=address"
    append private netplay guest
    set -- --connect="$HOST" --port="${PORT:-55435}" --device=$KEYBOARD_IN_PORT_3
    ;;
esac

scripts/needs.sh play
mkdir -p "$own/system" "$own/saves" "$own/states" "$own/screenshots"
# From then on the file is the player's, except for the folders, which follow the checkout.
settings=$own/retroarch.cfg
[ -f "$settings" ] || cat "$shipped/play.cfg" "$shipped/private.cfg" >"$settings"
{
    echo "libretro_directory = \"$PWD\""
    echo "libretro_info_path = \"$PWD/info\""
    echo "rgui_browser_directory = \"$PWD/tapes\""
    echo "system_directory = \"$own/system\""
    echo "savefile_directory = \"$own/saves\""
    echo "savestate_directory = \"$own/states\""
    echo "screenshot_directory = \"$own/screenshots\""
    echo "rgui_config_directory = \"$own/config\""
    echo "joypad_autoconfig_dir = \"$own/autoconfig\""
    [ ! -d /usr/share/libretro/assets ] || echo 'assets_directory = "/usr/share/libretro/assets"'
    cat "$settings"
} | awk '$2 != "=" || !seen[$1]++' >"$settings.new"
mv "$settings.new" "$settings"
# A copy, so that the pads which the user has set up work and their profiles stay as they are.
pads=$(user_folder autoconfig)
[ -d "$own/autoconfig" ] || [ ! -d "$pads" ] || cp -R "$pads" "$own/autoconfig"

screenshot=
if [ "$(uname -s)" = Linux ] && [ -z "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ]; then
    screenshot=$own/screenshots/headless.png
    rm -f "$screenshot"
    append headless
    set -- "$@" --max-frames=$HEADLESS_FRAMES --max-frames-ss --max-frames-ss-path="$screenshot"
    echo "There is no display, so RetroArch runs for a few seconds without one."
fi

log=$own/retroarch.log
set -- retroarch --config="$settings" ${appended:+"--appendconfig=$appended"} --verbose --log-file="$log" \
    -L "$PWD/$CORE" "$@" -- "$content"
if [ "$(uname -s)" = Linux ] && [ -z "${DBUS_SESSION_BUS_ADDRESS:-}" ]; then
    set -- dbus-run-session -- "$@"
fi
if ! XDG_CONFIG_HOME=${own%/*} "$@"; then
    grep -E '^\[libretro (WARN|ERROR)\]' "$log" >&2 || true
    fail "RetroArch could not run $content. Its log is $log"
fi

if [ -n "$screenshot" ]; then
    [ -f "$screenshot" ] || fail "RetroArch wrote no screenshot"
    echo "The screenshot is $screenshot"
fi
