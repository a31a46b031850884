"""An X server of this process's own."""

import subprocess
from functools import cache

# It stops when our end of its standard input closes, however this process ends.
_SERVE = (
    "Xvfb -displayfd 1 -screen 0 1280x1280x24 -nolisten tcp -noreset 2>/dev/null & exec >&-; read _; kill $!"
)


@cache
def _server():
    server = subprocess.Popen(["sh", "-c", _SERVE], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    number = server.stdout.readline().strip()
    assert number, "Xvfb did not start. The screen's tests need Debian's xvfb package."
    return server, f":{number}"


def display():
    """A value for DISPLAY."""
    return _server()[1]
