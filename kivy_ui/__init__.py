"""The touchscreen: draws the session's view and sends it taps."""

import os

# Kivy reads these as it is imported. Otherwise it takes over the command line, the log and ~/.kivy.
for _variable in ("KIVY_NO_ARGS", "KIVY_NO_CONFIG", "KIVY_NO_FILELOG"):
    os.environ.setdefault(_variable, "1")
os.environ.setdefault("KIVY_LOG_MODE", "PYTHON")
# Its other providers are slow to try, and one of them ends the process when it fails.
for _variable in ("KIVY_WINDOW", "KIVY_TEXT", "KIVY_CLIPBOARD"):
    os.environ.setdefault(_variable, "sdl2")
