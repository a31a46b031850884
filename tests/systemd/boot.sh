#!/bin/bash
# Boot an amd64 root in qemu, with a 720 x 1280 display, a FAT stick and no network, and check the service.
# The root needs systemd-sysv, udev, dbus and linux-image-amd64, and then `rehearse.sh ROOT --keep`.
#   sudo tests/systemd/boot.sh ROOT FOLDER
# FOLDER gets the console's output and two screenshots: Tableside, and the login that takes its place.
set -euo pipefail

root=$(realpath "${1:?usage: $0 ROOT FOLDER}")
out=$(realpath "${2:?usage: $0 ROOT FOLDER}")
[[ ! $root -ef / && -d $root/opt/tableside ]] || { echo "Tableside is not installed in $root." >&2; exit 2; }

cat >"$root/usr/local/bin/boot-checks" <<'END'
#!/bin/bash
check() { for _ in {1..300}; do "${@:2}" &>/dev/null && echo "ok: $1" && return; sleep 1; done; echo "FAILED: $1"; }
pid() { systemctl show --value -p MainPID tableside; }
as_service() { nsenter --mount -t "$(pid)" runuser -u tableside -- "$@"; }
restarted() { [[ $(pid) != "$1" ]] && systemctl is-active tableside; }
games() { [[ $(tablesidectl list --json | wc -l) == 2 ]]; }
check "it starts" systemctl is-active tableside
sleep 15 && echo "screenshot: tableside" && sleep 3
check "the games of the last release are there" games
check "it has no capability" grep -q 'CapEff:.0*$' "/proc/$(pid)/status"
check "a stick is mounted with UTF-8 names" grep -q '/media/sda .*utf8' /proc/mounts
check "it can write an accented name there" as_service touch /media/sda/Nagyi-táblája.tableside
frozen=$(pid) && kill -STOP "$frozen"
check "the watchdog restarts it" restarted "$frozen"
as_service touch /run/tableside/login
check "a login takes its place when it asks" systemctl is-active getty@tty1
sleep 3 && echo "screenshot: login" && sleep 3
systemctl start tableside
check "it comes back" systemctl is-active tableside
journalctl --namespace=+tableside -u tableside --no-pager | tail -n 30
echo "It asks to power off."
as_service touch /run/tableside/power-off
END
chmod 755 "$root/usr/local/bin/boot-checks"
cat >"$root/etc/systemd/system/boot-checks.service" <<'END'
[Service]
ExecStart=/usr/local/bin/boot-checks
StandardOutput=file:/dev/ttyS0
END
# The emulator is slow.
mkdir -p "$root/etc/systemd/system/tableside.service.d"
printf '[Service]\nTimeoutStartSec=300\nWatchdogSec=60\n' >"$root/etc/systemd/system/tableside.service.d/slow.conf"
rm -f "$out"/{root.img,stick.img,console.txt,*.ppm}
mkfs.ext4 -q -d "$root" "$out/root.img" 4G
mkfs.vfat -C "$out/stick.img" 32768 >/dev/null
touch "$out/console.txt"

# qemu's monitor reads its commands from here: a screenshot whenever the checks ask for one.
screenshots() {
    tail --pid=$$ -n +1 -f "$out/console.txt" | while read -r word name; do
        [[ $word != screenshot: ]] || echo "screendump $out/${name//[^a-z]/}.ppm"
    done
}
timeout 1500 qemu-system-x86_64 -cpu Nehalem -m 2G -nic none -display none -monitor stdio \
    -kernel "$root/vmlinuz" -initrd "$root/initrd.img" -serial "file:$out/console.txt" \
    -append "root=/dev/vda rw quiet systemd.wants=boot-checks.service" \
    -drive "file=$out/root.img,format=raw,if=virtio" -vga none -device virtio-gpu-pci,xres=720,yres=1280 \
    -device qemu-xhci -device usb-storage,drive=stick -drive "file=$out/stick.img,format=raw,if=none,id=stick" \
    < <(screenshots) >/dev/null
grep -E '^(ok|FAILED):' "$out/console.txt"
(($(tr -d '\0' <"$out/tableside.ppm" | wc -c) > 1000000)) || { echo "FAILED: the display is black"; exit 1; }
grep -q 'It asks to power off' "$out/console.txt" && ! grep -q '^FAILED' "$out/console.txt" && echo "ok: it powered off"
