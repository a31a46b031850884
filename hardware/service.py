"""Notify systemd (ready, watchdog, stopping), and ask its path units for a power-off or a login.

Outside the service, nothing is sent and nothing is shut down.
"""

import logging
import os
import socket
import subprocess
from pathlib import Path

from hardware.errors import HardwareError

WATCHDOG_INTERVAL = 2.0  # seconds; the unit allows many times this

_log = logging.getLogger(__name__)


def notify_ready() -> None:
    _notify("READY=1")


def notify_watchdog() -> None:
    """Call this from the loop that draws the screen, so that a frozen screen is restarted."""
    _notify("WATCHDOG=1")


def notify_stopping() -> None:
    _notify("STOPPING=1")


def is_running() -> bool:
    """Whether the service is up, and so holds the camera and the pins."""
    try:
        asked = subprocess.run(
            ["systemctl", "is-active", "--quiet", "tableside.service"], capture_output=True, timeout=5
        )
    except (OSError, subprocess.TimeoutExpired):
        return False
    return asked.returncode == 0


def can_power_off() -> bool:
    return bool(os.environ.get("TABLESIDE_POWER_OFF"))


def power_off() -> bool:
    """Ask for the Pi to be shut down, and say whether there was anyone to ask.

    The request is a file that tableside-power-off.path watches, so the service needs no privilege.
    """
    if not can_power_off():
        return False
    try:
        Path(os.environ["TABLESIDE_POWER_OFF"]).touch()
    except OSError as error:
        raise HardwareError("The Pi cannot be shut down: {reason}.", reason=error.strerror) from error
    return True


def can_show_login() -> bool:
    return bool(os.environ.get("TABLESIDE_LOGIN"))


def show_login() -> None:
    """Ask tableside-login.path for a text login in place of the service, as SDL blocks the other consoles."""
    try:
        Path(os.environ["TABLESIDE_LOGIN"]).touch()
    except OSError as error:
        raise HardwareError("A login cannot be shown: {reason}.", reason=error.strerror) from error


def _notify(message: str) -> None:
    address = os.environ.get("NOTIFY_SOCKET")
    if not address:
        return
    if address.startswith("@"):  # Linux's abstract namespace
        address = "\0" + address[1:]
    try:
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
            channel.setblocking(False)
            channel.sendto(message.encode(), address)
    except OSError as error:
        _log.warning("systemd did not get %s: %s", message, error)
