"""When to take a picture: once the hands are gone and the table has stood still."""

from vision.tracking.tracker import Frame

REST_SECONDS = 1.2


class AutoCapture:
    """Each rest of the table is due for one look. Pressing asks for a picture of whatever is there."""

    def __init__(self, *, after_a_change: bool = False, rest: float = REST_SECONDS) -> None:
        self._rest = rest
        self.pressed = False
        self._looked = after_a_change
        self._resting_since: float | None = None

    def press(self) -> None:
        self.pressed, self._looked, self._resting_since = True, False, None

    def is_due(self, sight: Frame | None, *, busy: bool = False) -> bool:
        """Ask at every frame, even while `busy` with the last look, or a move would go unnoticed."""
        if sight is None or not sight.still:
            self._looked, self._resting_since = False, None
            return False
        if self._resting_since is None or sight.moved_at > self._resting_since:
            self._looked &= self._resting_since is None
            self._resting_since = sight.at
        if busy or self._looked or sight.at - self._resting_since < self._rest:
            return False
        self._looked = True
        return True
