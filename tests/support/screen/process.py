"""The `tableside` command itself, started as systemd starts it."""

import os
import socket
import subprocess
import sys
import uuid
from contextlib import contextmanager

from tests.support.screen import xvfb

COMMAND = (sys.executable, "-c", "import sys; from kivy_ui.main import main; sys.exit(main())")
_PATIENCE = 120


@contextmanager
def launched(*options):
    """The process, and the socket on which it reports to the service manager."""
    address = f"tableside-test-{uuid.uuid4()}"
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind(f"\0{address}")
        manager.settimeout(_PATIENCE)
        environment = os.environ | {
            "DISPLAY": xvfb.display(),
            "NOTIFY_SOCKET": f"@{address}",
            "GPIOZERO_PIN_FACTORY": "mock",
            "GPIOZERO_MOCK_PIN_CLASS": "mockpwmpin",
        }
        command = [*COMMAND, *map(str, options)]
        with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, text=True) as process:
            try:
                yield process, manager
            finally:
                process.kill()
