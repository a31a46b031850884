#!/bin/bash
# Install, upgrade or remove Tableside on Raspberry Pi OS Lite. See docs/installing.md.
set -euo pipefail
umask 022

readonly ACCOUNT=tableside
readonly PREFIX=/opt/tableside
readonly DATA=/var/lib/tableside
readonly DEVICE_GROUPS=(video render input gpio audio)
readonly PACKAGES=(
    acl alsa-utils espeak-ng python3-numpy python3-pil python3-venv systemd
    libegl1 libgbm1 libgl1 libgl1-mesa-dri libgles2 libmtdev1 libudev1
)
# These are built against the system's libcamera and numpy, so pip's will not do.
readonly PI_PACKAGES=(python3-picamera2 python3-gpiozero python3-lgpio)
readonly VOICES=(en_US-ljspeech-medium hu_HU-anna-medium el_GR-rapunzelina-low)
readonly FILES=(
    /etc/systemd/system/tableside.service
    /etc/systemd/system/tableside-power-off.path
    /etc/systemd/system/tableside-power-off.service
    /etc/systemd/system/tableside-login.path
    /etc/systemd/system/tableside-login.service
    /etc/systemd/journald@tableside.conf
    /etc/udev/rules.d/99-tableside.rules
    /usr/local/bin/tablesidectl
)
HERE=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
readonly HERE

usage() {
    cat <<END
usage: sudo $0                            install, or upgrade
       sudo $0 --voices                   the same, with Piper's natural voices
       sudo $0 --uninstall                remove, but keep games, kits and settings
       sudo $0 --uninstall --delete-data  remove those too
END
}

step() { echo "==> $*"; }
fail() { echo "Stopped: $*" >&2; exit 1; }
booted() { [[ -d /run/systemd/system ]]; }
require_root() { ((EUID == 0)) || fail "run this with sudo."; }

check_system() {
    [[ -f $HERE/../pyproject.toml ]] || fail "to install, run systemd/install.sh in a copy of Tableside's source."
    command -v apt-get >/dev/null || fail "this needs Raspberry Pi OS or Debian."
    [[ $(dpkg --print-architecture) == *64 ]] || fail "this needs the 64-bit Raspberry Pi OS."
    local release
    release=$(sed -n 's/^VERSION_ID="\?\([0-9]*\).*/\1/p' /etc/os-release)
    ((${release:-12} >= 12)) || fail "this needs Raspberry Pi OS Bookworm or later."
}

install_packages() {
    step "Installing system packages"
    apt-get update -qq
    local packages=("${PACKAGES[@]}")
    if apt-cache show "${PI_PACKAGES[0]}" &>/dev/null; then
        packages+=("${PI_PACKAGES[@]}")
    else
        echo "This is not Raspberry Pi OS: going on without the Pi's camera and pins."
    fi
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${packages[@]}"
}

# Built beside the release in use, so that an upgrade that fails leaves that one working.
build_release() {
    step "Installing Tableside"
    mkdir -p "$PREFIX"
    release=$(mktemp -d "$PREFIX/release-XXXXXX")
    trap 'rm -rf "$release"; echo "Stopped: the installed Tableside, if any, is as it was." >&2' EXIT
    chmod 755 "$release"
    /usr/bin/python3 -m venv --system-site-packages "$release"
    /usr/bin/python3 -I -c 'import numpy; print(f"numpy=={numpy.__version__}")' >"$release/constraints.txt"
    "$release/bin/python" -I -m pip install --quiet --no-cache-dir --only-binary :all: \
        --constraint "$release/constraints.txt" "$(dirname "$HERE")"
    "$release/bin/python" -I -c 'import cv2, companion.cli.main, hardware.cameras'
    if [[ $1 == --voices || -d $DATA/voices ]]; then
        "$release/bin/python" -I -m pip install --quiet --no-cache-dir --only-binary :all: \
            --constraint "$release/constraints.txt" "$(dirname "$HERE")[piper]"
    fi
    install -m 755 "$HERE/install.sh" "$release/install.sh"
    trap - EXIT
}

fetch_voices() {
    step "Fetching the voices"
    mkdir -p "$DATA/voices"
    local voice
    for voice in "${VOICES[@]}"; do
        "$release/bin/python" -I -m piper.download_voices --download-dir "$DATA/voices" "$voice" 2>/dev/null ||
            echo "The voice $voice could not be fetched. espeak-ng speaks that language."
    done
}

create_account() {
    step "Setting up the user '$ACCOUNT' and $DATA"
    local group
    for group in "${DEVICE_GROUPS[@]}"; do
        groupadd --system --force "$group"
    done
    id "$ACCOUNT" &>/dev/null ||
        useradd --system --user-group --home-dir "$DATA" --no-create-home --shell /usr/sbin/nologin "$ACCOUNT"
    install -d -m 770 "$DATA"
    chown -RhP "$ACCOUNT:" "$DATA"
    # Whichever of the service and the owner makes a file, the other can use it.
    local user
    for user in "$ACCOUNT" ${SUDO_USER:+"$SUDO_USER"}; do
        setfacl -RP -m "user:$user:rwX,default:user:$user:rwX" "$DATA"
    done
}

switch_to_release() {
    step "Installing the service"
    if booted && systemctl is-enabled --quiet tableside.service 2>/dev/null; then
        systemctl stop tableside.service
    fi
    sync # The new release is on the card before anything points to it.
    ln -sfn "$(basename "$release")" "$PREFIX/next"
    mv -T "$PREFIX/next" "$PREFIX/current"
    local file
    for file in "${FILES[@]}"; do
        install -D -m 644 "$HERE/$(basename "$file")" "$file"
    done
    chmod 755 /usr/local/bin/tablesidectl
    systemctl enable --quiet tableside.service
    find "$PREFIX" -maxdepth 1 -name 'release-*' ! -path "$release" -exec rm -rf {} +
    sync
}

start() {
    if ! booted; then
        echo "Tableside is installed, and starts at the next boot."
        return
    fi
    systemctl daemon-reload
    udevadm control --reload && udevadm trigger --action=add --subsystem-match=backlight ||
        echo "The screen dims only after a restart."
    if systemctl is-active --quiet display-manager.service; then
        echo "Tableside is installed, but a desktop holds the screen. To boot into Tableside instead:"
        echo "    sudo systemctl set-default multi-user.target && sudo reboot"
        return
    fi
    echo "Tableside is installed, and is starting. If it does not appear, run: tablesidectl doctor"
    # Not waited for: it takes over the first console, where this script may be running.
    systemctl --no-block restart tableside.service
}

uninstall() {
    step "Removing Tableside"
    if [[ -f ${FILES[0]} ]]; then
        systemctl disable --quiet tableside.service
        if booted; then
            systemctl stop tableside.service 'tableside-*.path'
            systemctl stop 'systemd-journald*@tableside.*'
            systemctl reset-failed '*tableside*'
        fi
    fi
    rm -f "${FILES[@]}"
    rm -rf "$PREFIX" /var/cache/tableside /run/tableside /var/log/journal/*.tableside
    if [[ -d $DATA ]]; then # The next user to get this number must not inherit the data.
        setfacl -RP --remove-all "$DATA"
        chown -RhP root: "$DATA"
    fi
    if id "$ACCOUNT" &>/dev/null; then
        userdel "$ACCOUNT"
    fi
    if booted; then
        systemctl daemon-reload
        systemctl --no-block start getty@tty1.service
    fi
}

case "$*" in
"" | --voices)
    require_root
    check_system
    install_packages
    build_release "$*"
    [[ $* != --voices ]] || fetch_voices
    create_account
    switch_to_release
    start
    ;;
--uninstall)
    require_root
    uninstall
    echo "Tableside is removed. Its games, kits and settings are kept in $DATA."
    ;;
"--uninstall --delete-data" | "--delete-data --uninstall")
    require_root
    uninstall
    rm -rf "$DATA"
    echo "Tableside is removed, with its games, kits and settings."
    ;;
-h | --help) usage ;;
*)
    usage >&2
    exit 2
    ;;
esac
