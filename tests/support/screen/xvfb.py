"""An X server of this process's own."""

import subprocess
from functools import cache

SIDE = 1280  # New windows are centred on it.
# It stops when our end of its standard input closes, however this process ends.
_XVFB = f"Xvfb -displayfd 1 -screen 0 {SIDE}x{SIDE}x24 -nolisten tcp -noreset"
_SERVE = f"{_XVFB} 2>/dev/null & exec >&-; read _; kill $!"


@cache
def _server():
    server = subprocess.Popen(["sh", "-c", _SERVE], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    number = server.stdout.readline().strip()
    assert number, "Xvfb did not start. The screen's tests need Debian's xvfb package."
    return server, f":{number}"


def display():
    """A value for DISPLAY."""
    return _server()[1]
