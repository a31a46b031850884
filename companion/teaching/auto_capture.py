"""Decide when a guide takes a picture: once each time that the frames have been still for some seconds."""

from vision.tracking.tracker import Frame

REST_SECONDS = 1.2


class AutoCapture:
    """Fires once in each still period. `press` makes it fire again, even if nothing has moved."""

    def __init__(self, *, after_a_change: bool = False, rest: float = REST_SECONDS) -> None:
        self._rest = rest
        self.pressed = False
        self._looked = after_a_change
        self._resting_since: float | None = None

    def press(self) -> None:
        self.pressed, self._looked, self._resting_since = True, False, None

    def is_due(self, frame: Frame | None, *, busy: bool = False) -> bool:
        """Call it at every frame, even while `busy` with the last picture, or motion would go unnoticed."""
        if frame is None or not frame.still:
            self._looked, self._resting_since = False, None
            return False
        if self._resting_since is None or frame.moved_at > self._resting_since:
            self._looked &= self._resting_since is None
            self._resting_since = frame.at
        if busy or self._looked or frame.at - self._resting_since < self._rest:
            return False
        self._looked = True
        return True
