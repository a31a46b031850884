#!/bin/bash
# Install the last release, use it, upgrade it to the committed Tableside and uninstall that, in
# a Debian root made for the purpose:
#   sudo debootstrap --arch=arm64 --include=ca-certificates bookworm ROOT
#   sudo tests/systemd/rehearse.sh ROOT [--keep]
# With --keep it stays installed, for boot.sh.
set -euo pipefail

root=$(realpath "${1:?usage: $0 ROOT}")
[[ ! $root -ef / && -f $root/etc/debian_version ]] || { echo "$root is not a separate Debian root." >&2; exit 2; }
released=935d398
source=/home/owner/tableside
data=/var/lib/tableside

inside() { unshare --mount --pid --fork --mount-proc --root="$root" env -i PATH="/usr/local/bin:/usr/sbin:/usr/bin" LANG=C.UTF-8 "$@"; }
as() { inside runuser -u "$1" -- "${@:2}"; }
installer() { inside env SUDO_USER=owner "$source/systemd/install.sh" "$@" >/dev/null; }
check() { if "${@:2}"; then echo "ok: $1"; else echo "FAILED: $1" >&2; exit 1; fi; }
says() { [[ $("${@:2}") == *"$1"* ]]; }
fails() { ! "$@" &>/dev/null; }
games() { [[ $(as "$2" tablesidectl list --json | wc -l) == "$1" ]]; }
releases() { find "$root/opt/tableside" -maxdepth 1 -name 'release-*'; }
check_out() {
    rm -rf "${root:?}$source"
    git -C "$(dirname "$0")/../.." archive --prefix="${source#/}/" "$1" | tar -x -C "$root"
}
traces() { find "$root"/{etc,opt,usr/local,var} -name '*tableside*' -printf '%f '; }

inside id owner &>/dev/null || inside useradd --create-home owner
check_out "$released"
chmod 700 "$root/home/owner"
sed -n 1p "$root$source/tests/data/records/herceg.jsonl" >"$root/home/owner/game.json"
sed -n 2p "$root$source/tests/data/records/herceg.jsonl" >"$root/tmp/game.json"
cp "$root$source/tests/data/herceg-a/photos/001.jpg" "$root/tmp/table.jpg"
mkdir -p "$root/tmp/lesson"
cp -r "$root$source"/tests/data/herceg-a/{cases.json,teach} "$root/tmp/lesson"

check "it installs" installer
check "the service is enabled" inside systemctl is-enabled --quiet tableside.service
check "systemd accepts the units" inside systemd-analyze verify --recursive-errors=no tableside.service tableside-power-off.path
check "its user cannot change the program" fails as tableside touch /opt/tableside/current/bin/tableside
check "its user saves a game" as tableside tablesidectl import /tmp/game.json
check "the owner adds a game from a private home" as owner tablesidectl import /home/owner/game.json
check "the owner teaches a kit" as owner tablesidectl teach /tmp/lesson/cases.json --kit "$data/kits/mine"
check "nobody else gets in" fails as nobody ls "$data"

first=$(releases)
check_out HEAD
cp "$root$source/tests/data/dice.jpg" "$root/tmp"
mv "$root$source/README.md" "$root/tmp"
check "a broken upgrade stops" fails installer
check "and leaves the release as it was" test "$(releases)" = "$first"
mv "$root/tmp/README.md" "$root$source"
check "it upgrades" installer
check "to one new release" test "$(releases | wc -l)" = 1 -a "$(releases)" != "$first"
check "the games are kept" games 2 tableside
check "its user reads a picture" says '"sure": true' as tableside tablesidectl read --json --kit "$data/kits/mine" /tmp/table.jpg
check "its user reads dice" says '"value": 5' as tableside tablesidectl read --json --dice /tmp/dice.jpg
check "the doctor finds the kit" says "is sound" as tableside tablesidectl doctor --quick
[[ ${2:-} != --keep ]] || exit 0

check "it uninstalls" inside /opt/tableside/current/install.sh --uninstall
check "its user is gone" fails inside id tableside
check "only the data is left" test "$(traces)" = "tableside " -a -d "$root$data/kits/mine"
check "the data is deleted when that is asked for" installer --uninstall --delete-data
check "and nothing is left" test -z "$(traces)"
