"""Detect a Raspberry Pi, and read its under-voltage flags and CPU temperature from sysfs and `vcgencmd`."""

import subprocess
from dataclasses import dataclass

from hardware import sysfs

# Bits of `vcgencmd get_throttled`.
_LOW_VOLTAGE_NOW = 1 << 0
_LOW_VOLTAGE_SINCE_BOOT = 1 << 16


@dataclass(frozen=True, slots=True)
class Health:
    low_voltage: bool
    low_voltage_earlier: bool
    celsius: float | None


def is_pi() -> bool:
    return sysfs.read(sysfs.ROOT / "firmware/devicetree/base/model").startswith("Raspberry Pi")


def read_health() -> Health | None:
    """None where nothing measures the voltage."""
    monitors = {sysfs.read(folder / "name"): folder for folder in sysfs.find("class/hwmon/*")}
    alarm = sysfs.read(monitors["rpi_volt"] / "in0_lcrit_alarm") if "rpi_volt" in monitors else ""
    flags = _firmware_flags()
    if not alarm and flags is None:
        return None
    heat = sysfs.read(monitors["cpu_thermal"] / "temp1_input") if "cpu_thermal" in monitors else ""
    return Health(
        low_voltage=alarm == "1" or bool((flags or 0) & _LOW_VOLTAGE_NOW),
        low_voltage_earlier=bool((flags or 0) & _LOW_VOLTAGE_SINCE_BOOT),
        celsius=int(heat) / 1000 if heat.isdecimal() else None,
    )


def _firmware_flags() -> int | None:
    """The kernel knows only the last moments; the firmware remembers a dip since the start."""
    try:
        answer = subprocess.run(["vcgencmd", "get_throttled"], capture_output=True, text=True, timeout=5)
        return int(answer.stdout.removeprefix("throttled="), 16)
    except (OSError, ValueError, subprocess.TimeoutExpired):
        return None
