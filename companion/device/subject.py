"""`Subject` tells the camera worker what to look for in its frames."""

from dataclasses import dataclass

from companion.kits import Kit


@dataclass(frozen=True, eq=False)
class Subject:
    """The pieces of a kit, real dice, both, or nothing."""

    kit: Kit | None = None
    dice: bool = False

    @property
    def is_nothing(self) -> bool:
        return self.kit is None and not self.dice
