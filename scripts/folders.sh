# shellcheck shell=sh
# Where RetroArch keeps things. Sourced by the other scripts, from the root of the checkout.

# The settings, saves and ROMs of `make run`.
own_folder() {
    echo "$PWD/.run/retroarch"
}

# The home of the user's own RetroArch.
user_home() {
    usual=${XDG_CONFIG_HOME:-$HOME/.config}/retroarch
    flatpak=$HOME/.var/app/org.libretro.RetroArch/config/retroarch
    if [ -n "${RETROARCH_DIR:-}" ]; then
        echo "$RETROARCH_DIR"
    elif [ "$(uname -s)" = Darwin ]; then
        echo "$HOME/Library/Application Support/RetroArch"
    elif [ ! -e "$usual/retroarch.cfg" ] && [ -e "$flatpak/retroarch.cfg" ]; then
        echo "$flatpak"
    else
        echo "$usual"
    fi
}

# The value of setting $1 for the user's RetroArch, which on its first start copies the system's.
user_setting() {
    skeleton=/etc/retroarch.cfg
    [ -z "${RETROARCH_DIR:-}" ] || skeleton=
    for file in "$(user_home)/retroarch.cfg" "$(user_home)/config/retroarch.cfg" "$skeleton"; do
        if [ -f "$file" ]; then
            tr -d '\r' <"$file" | sed -n "s/^ *$1 *= *\"\{0,1\}\([^\"]*\).*/\1/p" | head -n 1
            return
        fi
    done
}

# The user's folder for $1: cores, info, system, downloads or autoconfig.
user_folder() {
    case $1 in
    cores) folder=$(user_setting libretro_directory) ;;
    info) folder=$(user_setting libretro_info_path) ;;
    system) folder=$(user_setting system_directory) ;;
    downloads) folder=$(user_setting core_assets_directory) ;;
    autoconfig) folder=$(user_setting joypad_autoconfig_dir) ;;
    esac
    case $folder in
    '' | default) if [ "$1" = info ]; then user_folder cores; else echo "$(user_home)/$1"; fi ;;
    '~'*) echo "$HOME${folder#?}" ;;
    :*) echo "$(user_home)/${folder#??}" ;;
    *) echo "$folder" ;;
    esac
}
