"""Judge the camera's view every so often while it is being aimed, and word the advice for each fault."""

import math

from companion.core.phrases import say, say_as
from vision.aim import AimFault, check_aim, find_game
from vision.pictures import Picture
from vision.tracking.tracker import Frame

CHECKS = {
    AimFault.TOO_DARK: say_as("aim", "Enough light"),
    AimFault.OUT_OF_FRAME: say_as("aim", "All in view"),
    AimFault.TOO_FAR: say_as("aim", "Near enough"),
    AimFault.BLURRED: say_as("aim", "Sharp"),
    AimFault.GLARE: say_as("aim", "No glare"),
}
ADVICE = {
    AimFault.TOO_DARK: say("Too dark. Switch on a lamp, and uncover the lens."),
    AimFault.OUT_OF_FRAME: say("Some is out of view. Centre the game, or raise the camera."),
    AimFault.TOO_FAR: say("Too far away. Lower the camera until the game fills the picture."),
    AimFault.BLURRED: say("The picture is blurred. Wipe the lens, and focus it if it turns."),
    AimFault.GLARE: say("There is glare. Move the lamp to one side, or draw the curtain."),
}
_EVERY = 0.7  # seconds


class Aiming:
    """`faults` is None until there is something on the table to judge."""

    def __init__(self) -> None:
        self.faults: tuple[AimFault, ...] | None = None
        self._judged_at = -math.inf
        self._judging = False

    def is_due(self, frame: Frame) -> bool:
        """Not while something moves: an arm would count as a game that runs out of the picture."""
        due = frame.still and not self._judging and frame.at - self._judged_at >= _EVERY
        if due:
            self._judged_at, self._judging = frame.at, True
        return due

    def judge(self, picture: Picture) -> None:
        faults = check_aim(picture, self.faults)
        self.faults, self._judging = faults if faults or find_game(picture) else None, False
