"""Show two dice on LEDs. A die's seven pips are wired as four groups, and a face lights some groups.

A tumble flashes random faces on a background thread before it shows the throw.
"""

import random
import threading
from collections.abc import Sequence
from typing import Any

CENTRE, DIAGONAL, OTHER_DIAGONAL, MIDDLE = range(4)
FACES: tuple[tuple[int, ...], ...] = (
    (),
    (CENTRE,),
    (DIAGONAL,),
    (CENTRE, DIAGONAL),
    (DIAGONAL, OTHER_DIAGONAL),
    (CENTRE, DIAGONAL, OTHER_DIAGONAL),
    (DIAGONAL, OTHER_DIAGONAL, MIDDLE),
)
TUMBLE = (0.05, 0.06, 0.08, 0.11, 0.15)  # seconds on each passing face, slowing as a die does


class Dice:
    """Each die is a sequence of four gpiozero outputs, one for each group, or empty if it is not wired."""

    def __init__(self, first: Sequence[Any], second: Sequence[Any]) -> None:
        self._dice = first, second
        self._faces = 0, 0
        self._tumbling: threading.Thread | None = None
        self._interrupted = threading.Event()

    def show(self, first: int, second: int, *, tumble: bool = False) -> None:
        faces = first, second
        if not all(0 <= face < len(FACES) for face in faces):
            raise ValueError(f"dice cannot show {faces}")
        if faces == self._faces and not tumble:
            return  # Being told the same again must not cut a tumble short.
        self._stop_tumbling()
        self._faces = faces
        if tumble:
            self._tumbling = threading.Thread(target=self._tumble, args=(faces,), name="dice", daemon=True)
            self._tumbling.start()
        else:
            self._light(faces)

    def close(self) -> None:
        self._stop_tumbling()
        self._light((0, 0))

    def _stop_tumbling(self) -> None:
        if self._tumbling:
            self._interrupted.set()
            self._tumbling.join()
            self._interrupted.clear()
            self._tumbling = None

    def _tumble(self, throw: Sequence[int]) -> None:
        first, second = (random.sample(range(1, len(FACES)), len(TUMBLE)) for _ in throw)
        for pause, *passing in zip(TUMBLE, first, second, strict=True):
            self._light([int(face) if thrown else 0 for face, thrown in zip(passing, throw, strict=True)])
            if self._interrupted.wait(pause):
                return
        self._light(throw)

    def _light(self, faces: Sequence[int]) -> None:
        for die, face in zip(self._dice, faces, strict=True):
            for group, pips in enumerate(die):
                pips.value = group in FACES[face]
