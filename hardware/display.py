"""Find the display in sysfs, configure SDL and Kivy for it before they start, and dim its backlight."""

import logging
import os
import re
import sys
from collections.abc import Mapping, MutableMapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from hardware import sysfs
from hardware.errors import HardwareError

DEFAULT_WINDOW = (800, 480)
INPUT_DEVICES = Path("/dev/input")
DIMMED = 0.1  # of full brightness

_INPUT_PROP_DIRECT = 1 << 1  # from linux/input-event-codes.h
_SDL_CENTRED_ON_DISPLAY = 0x2FFF0000  # from SDL_video.h
_CONNECTOR = re.compile(r"card(\d+)-(.+)")
_MODE = re.compile(r"(\d+)x(\d+)")

_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Screen:
    card: int
    connector: str
    size: tuple[int, int]
    index: int = 0
    """Its place among the connected displays of its card, which is SDL's number for it."""

    @property
    def on_ribbon(self) -> bool:
        return self.connector.startswith("DSI")

    @property
    def landscape_rotation(self) -> int:
        """In degrees. Touch Display 2 is a portrait panel; the first Touch Display is landscape already."""
        width, height = self.size
        return 90 if height > width else 0


@dataclass(frozen=True, slots=True)
class Display:
    """A window on a desktop, or the whole of a screen that is drawn on with no desktop."""

    screen: Screen | None
    window: tuple[int, int]
    rotation: int

    def configure(self, config: Any) -> None:
        """Set Kivy's `Config`, before its window is imported."""
        width, height = self.window
        graphics: dict[str, object] = {"width": width, "height": height, "rotation": self.rotation}
        if self.screen:
            # Without vsync SDL flips in mid-frame, which garbles the screens of a Pi 4 and 5.
            graphics |= {"fullscreen": "auto", "show_cursor": 0, "vsync": 1}
        if self.screen and self.screen.index:
            # SDL opens on its first display, and on a Pi 4 that is a monitor if one is plugged in.
            place = _SDL_CENTRED_ON_DISPLAY | self.screen.index
            graphics |= {"position": "custom", "left": place, "top": place}
        for option, value in graphics.items():
            config.set("graphics", option, value)
        config.set("kivy", "exit_on_escape", 0)
        for provider in config.options("input"):
            config.remove_option("input", provider)
        # A desktop makes mouse events of touches. With none, the app opens each of `touch_devices` itself.
        config.set("input", "mouse", "mouse,disable_multitouch")


def prepare_display(
    rotation: int | None = None,
    window: tuple[int, int] | None = None,
    environment: MutableMapping[str, str] = os.environ,
) -> Display:
    """Set the environment that Kivy and SDL read on import. With no `rotation`, a screen is landscape."""
    environment["KIVY_NO_ARGS"] = "1"
    environment.setdefault("KIVY_LOG_MODE", "PYTHON")
    if has_desktop(environment):
        return Display(None, window or DEFAULT_WINDOW, rotation or 0)
    screen = find_screen()
    if screen is None:  # SDL would carry on, drawing where nobody can see it.
        raise HardwareError("No display was found.")
    environment["SDL_VIDEODRIVER"] = "kmsdrm"
    environment.setdefault("SDL_KMSDRM_DEVICE_INDEX", str(screen.card))
    return Display(screen, screen.size, screen.landscape_rotation if rotation is None else rotation)


def has_desktop(environment: Mapping[str, str] = os.environ) -> bool:
    if driver := environment.get("SDL_VIDEODRIVER"):
        return driver.casefold() != "kmsdrm"
    return sys.platform != "linux" or bool(environment.get("DISPLAY") or environment.get("WAYLAND_DISPLAY"))


def find_screen() -> Screen | None:
    """The display on the ribbon cable, or else any other. Card numbers change from boot to boot."""
    found = []
    for folder in sysfs.find("class/drm/card*-*"):
        name, mode = _CONNECTOR.fullmatch(folder.name), _MODE.match(sysfs.read(folder / "modes"))
        if name and mode and sysfs.read(folder / "status") == "connected":
            screen = Screen(int(name[1]), name[2], (int(mode[1]), int(mode[2])))
            # SDL goes by the connectors' ids. Older kernels do not show them; a Pi's HDMI then comes first.
            found.append((int(sysfs.read(folder / "connector_id") or screen.on_ribbon), screen))
    screens: list[Screen] = []
    for _, screen in sorted(found, key=lambda each: each[0]):
        screens.append(replace(screen, index=sum(other.card == screen.card for other in screens)))
    return min(screens, key=lambda screen: not screen.on_ribbon, default=None)


def touch_devices() -> list[str]:
    """The device files that are touched directly, as a screen is and a touchpad is not, and can be read."""
    events = (event for panel in _touch_panels() for event in panel.glob("event*"))
    return [str(file) for event in events if os.access(file := INPUT_DEVICES / event.name, os.R_OK)]


def has_touch() -> bool:
    return bool(_touch_panels())


def _touch_panels() -> list[Path]:
    inputs = sysfs.find("class/input/input*")
    return [each for each in inputs if int(sysfs.read(each / "properties") or "0", 16) & _INPUT_PROP_DIRECT]


class Backlight:
    """The lamp behind a display on the ribbon cable. A laptop's or a monitor's is left alone."""

    def __init__(self) -> None:
        self._folder = None if has_desktop() else min(sysfs.find("class/backlight/*"), default=None)

    @property
    def available(self) -> bool:
        return self._folder is not None and os.access(self._folder / "brightness", os.W_OK)

    def dim(self) -> None:
        self._set(DIMMED)

    def wake(self) -> None:
        """To full brightness, not to what it was: a crash may have left it dimmed."""
        self._set(1.0)

    def _set(self, share: float) -> None:
        if self._folder is None:
            return
        try:
            brightest = int(sysfs.read(self._folder / "max_brightness"))
            (self._folder / "brightness").write_text(str(max(1, round(share * brightest))))
        except (OSError, ValueError) as error:
            _log.warning("The backlight cannot be set: %s", error)
