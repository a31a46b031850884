# shellcheck shell=bash disable=SC2034,SC2154
# Set-up shared by ./run and ./check, which set $root.

RUN_PACKAGES=(alsa-utils espeak-ng libgl1 libgl1-mesa-dri libmtdev1)
TEST_PACKAGES=(shellcheck systemd xdotool xvfb)

# On Debian and its kin, install those of these packages that are missing. Elsewhere they are up to you.
need_packages() {
    command -v apt-get >/dev/null || return 0
    local package missing=() as_root=() wanted=("$@")
    python3 -c 'import ensurepip' 2>/dev/null || wanted+=(python3-venv)
    for package in "${wanted[@]}"; do
        # Some were renamed for 64-bit time.
        [[ $(dpkg-query -W -f '${Status}\n' "$package" "${package}t64" 2>/dev/null) == *"ok installed"* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    echo "Installing ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

# Make .venv with the given extras, again whenever pyproject.toml has changed.
need_environment() {
    local stamp="$root/.venv/installed$1" options=()
    cmp -s "$root/pyproject.toml" "$stamp" && return 0
    if ! python3 -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
        echo "Tableside needs Python 3.11 or later, as python3." >&2
        exit 1
    fi
    # On a Pi, picamera2 and lgpio come from the system.
    [[ -e /etc/rpi-issue ]] && options=(--system-site-packages)
    echo "Setting up $root/.venv" >&2
    python3 -m venv ${options[@]+"${options[@]}"} "$root/.venv"
    (cd "$root" && .venv/bin/python -m pip install --quiet --disable-pip-version-check --editable ".$1")
    cp "$root/pyproject.toml" "$stamp"
}

# The camera's tests hold our calls to the real package, as Bookworm and Trixie ship it. It stays off the path.
need_picamera2() {
    local version
    for version in 0.3.31 0.3.38; do
        [[ -d $root/.venv/picamera2/$version ]] ||
            "$root/.venv/bin/python" -m pip install --quiet --disable-pip-version-check --no-deps --no-compile \
                --target "$root/.venv/picamera2/$version" "picamera2==$version"
    done
}
