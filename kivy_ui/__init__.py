"""The touchscreen: draws the session's view and sends it taps."""

import os

# Kivy reads these as it is imported. Otherwise it takes over the command line, the log and ~/.kivy.
for _variable in ("KIVY_NO_ARGS", "KIVY_NO_CONFIG", "KIVY_NO_FILELOG"):
    os.environ.setdefault(_variable, "1")
os.environ.setdefault("KIVY_LOG_MODE", "PYTHON")
