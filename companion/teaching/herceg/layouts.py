"""`CardLayout`: the cards that a guide asks for in one picture, and the message for a wrong count."""

from dataclasses import dataclass

from companion.core.phrases import Phrase, say, say_n

FEW = 3  # missing cards; any more, and the owner is still laying them out


@dataclass(frozen=True, slots=True)
class CardLayout:
    """What to lay out for one picture. Where `rows` has None, any card of `choices` may lie.

    The picture is taken unasked only when at least `changes` cards differ from the picture before.
    """

    part: str
    title: Phrase
    advice: Phrase
    rows: tuple[tuple[str | None, ...], ...]
    choices: tuple[str, ...]
    changes: int = 0

    @property
    def labels(self) -> tuple[str | None, ...]:
        return tuple(label for row in self.rows for label in row)

    @property
    def is_open(self) -> bool:
        """The owner lays out what they have, and names it afterwards."""
        return None in self.labels


def miscount(found: int, wanted: int) -> Phrase:
    if found > wanted:
        return say_n("Lay out just one card.", "Lay out just {n} cards.", wanted)
    if wanted - found <= FEW:
        return say_n("One card is missing.", "{n} cards are missing.", wanted - found)
    return say("Cards that I can see: {found} of {wanted}.", found=found, wanted=wanted)
