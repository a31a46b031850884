"""Turn the edges on the buttons' GPIO pins into presses, by the time between edges.

Mashing counts as one press, two buttons under one hand as the first of them, and a long hold as "shut down".
"""

import logging
import math
import threading
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

SHUT_DOWN = "shut-down"

# In seconds. lgpio reports an edge only once it has been stable this long, so more would swallow taps.
BOUNCE = 0.02
# A hold of this length shuts down as it ends. A button that is down for longer is jammed, and does nothing.
LEAST_HOLD, MOST_HOLD = 3.0, 15.0
# How long a button must have been left alone for a press to count: mashing is one press, however long.
# Undo is meant to be pressed several times running, and redo takes it back.
REST = {"roll": 0.7, "flip": 0.7, "undo": 0.15}
TOGETHER = 0.15  # Buttons that go down closer than this are under one hand.

_log = logging.getLogger(__name__)


class Buttons:
    """Calls `on_press` with a button's name. The last of `buttons` acts on release: held, it shuts down."""

    def __init__(
        self, buttons: Mapping[str, Any], on_press: Callable[[str], None], clock: Callable[[], float]
    ) -> None:
        self._buttons = buttons
        self._on_press = on_press
        self._clock = clock
        self._lock = threading.Lock()
        self._last_edge = dict.fromkeys(buttons, -math.inf)
        self._last_press = -math.inf
        self._holdable = next(reversed(list(buttons)), None)
        self._held_since: float | None = None
        for name, button in buttons.items():
            button.when_activated = partial(self._went_down, name)
            button.when_deactivated = partial(self._came_up, name)

    @property
    def down(self) -> frozenset[str]:
        return frozenset(name for name, button in self._buttons.items() if button.is_active)

    def _went_down(self, name: str) -> None:
        with self._lock:
            now = self._clock()
            meant = now - self._last_edge[name] >= REST[name] and now - self._last_press >= TOGETHER
            self._last_edge[name] = now
            if not meant:
                return
            self._last_press = now
            if name == self._holdable:
                self._held_since = now
                return
        self._tell(name)

    def _came_up(self, name: str) -> None:
        with self._lock:
            now = self._last_edge[name] = self._clock()
            if name != self._holdable or self._held_since is None:
                return
            held, self._held_since = now - self._held_since, None
        if held < MOST_HOLD:
            self._tell(SHUT_DOWN if held >= LEAST_HOLD else name)

    def _tell(self, press: str) -> None:
        try:
            self._on_press(press)
        except Exception:  # Uncaught, it would end the one thread that serves every button.
            _log.exception("The press of %s was lost.", press)
