"""From the edges on the buttons' pins to the presses that were meant."""

import logging
import math
import threading
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

SHUT_DOWN = "shut-down"

# In seconds. lgpio reports an edge only once it has been stable this long, so more would swallow taps.
BOUNCE = 0.02
HOLD = 3.0
# How long a button must have been left alone for a press to count: mashing is one press, however long.
# Undo is meant to be pressed several times running, and redo takes it back.
REST = {"roll": 0.7, "flip": 0.7, "undo": 0.15}
TOGETHER = 0.15  # Buttons that go down closer than this are under one hand.

_log = logging.getLogger(__name__)


class Buttons:
    """The last button shuts down when it is held, so it alone acts on being let go."""

    def __init__(
        self, buttons: Mapping[str, Any], on_press: Callable[[str], None], clock: Callable[[], float]
    ) -> None:
        self._buttons = buttons
        self._on_press = on_press
        self._clock = clock
        self._lock = threading.Lock()  # Holds come on another thread than edges.
        self._last_edge = dict.fromkeys(buttons, -math.inf)
        self._last_press = -math.inf
        self._holdable = next(reversed(list(buttons)), None)
        # gpiozero's own hold timer keeps `close` waiting for as long as a hold takes, if a button is stuck.
        self._hold: threading.Timer | None = None
        for name, button in buttons.items():
            button.when_activated = partial(self._went_down, name)
            button.when_deactivated = partial(self._came_up, name)

    @property
    def down(self) -> frozenset[str]:
        return frozenset(name for name, button in self._buttons.items() if button.is_active)

    def close(self) -> None:
        self._end_hold()

    def _went_down(self, name: str) -> None:
        with self._lock:
            now = self._clock()
            meant = now - self._last_edge[name] >= REST[name] and now - self._last_press >= TOGETHER
            self._last_edge[name] = now
            if not meant:
                return
            self._last_press = now
            if name == self._holdable:
                self._hold = threading.Timer(HOLD, self._held)
                self._hold.daemon = True
                self._hold.start()
                return
        self._tell(name)

    def _came_up(self, name: str) -> None:
        with self._lock:
            self._last_edge[name] = self._clock()
        if name == self._holdable and self._end_hold():
            self._tell(name)

    def _held(self) -> None:
        if self._end_hold():
            self._tell(SHUT_DOWN)

    def _end_hold(self) -> bool:
        """True for only the first to ask, so that a hold is never a press as well."""
        with self._lock:
            hold, self._hold = self._hold, None
        if hold:
            hold.cancel()
        return hold is not None

    def _tell(self, press: str) -> None:
        try:
            self._on_press(press)
        except Exception:  # Uncaught, it would end the one thread that serves every button.
            _log.exception("The press of %s was lost.", press)
