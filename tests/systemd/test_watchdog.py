"""The real `tableside`, started as systemd starts it."""

import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.screen import xvfb

pytestmark = pytest.mark.slow

PATIENCE = 120  # seconds


def test_the_app_says_it_is_ready_feeds_the_watchdog_and_stops_when_told(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # A socket's path must be short.
    environment = os.environ | {
        "NOTIFY_SOCKET": "notices",
        "DISPLAY": xvfb.display(),
        "SDL_VIDEODRIVER": "x11",
        "GPIOZERO_PIN_FACTORY": "mock",
        "KIVY_HOME": str(tmp_path / "kivy"),
    }
    command = [Path(sys.executable).with_name("tableside"), "--camera", "none"]
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind("notices")
        systemd.settimeout(PATIENCE)
        with subprocess.Popen(command, env=environment) as app:
            try:
                assert [systemd.recv(100) for _ in range(3)] == [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"]
                app.send_signal(signal.SIGTERM)
                while (notice := systemd.recv(100)) == b"WATCHDOG=1":
                    pass
                assert notice == b"STOPPING=1"
                assert app.wait(PATIENCE) == 0
            finally:
                app.kill()
