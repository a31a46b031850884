"""Sort a kit's faces into three sets (row, programme, deck), each with its card size and search filters."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import median

import numpy as np

from vision.cards.descriptors import MARGIN, PLANES, descriptor_of, gradient_descriptor, mean_chroma
from vision.cards.face import Face, has_arrow
from vision.cards.geometry import Pose, flattened, moved, point_of, shifted, turned
from vision.cards.keypoints import KeypointIndex
from vision.cards.lookalikes import Lookalikes
from vision.cards.matcher import Match
from vision.cards.params import DESCRIPTOR, LOOKALIKE, PROPOSAL
from vision.cards.pyramid import Pyramid
from vision.cards.sliding import SlidingWindow
from vision.cards.templates import TemplateId, Templates
from vision.imaging.arrays import Floats, floats
from vision.imaging.filters import averaged
from vision.pictures import Picture
from vision.readings import Point
from vision.rows.params import SEARCH


class Suit:
    """The faces that can lie in one line, which are all of one size.

    `width` and `height` are the median shape of the `models`, with a product of 1. `scale` is their size in
    row cards.
    """

    def __init__(
        self, templates: Templates, faces: Sequence[Face], models: Sequence[Face], scale: float
    ) -> None:
        aspect = median(face.aspect for face in models) if models else 1.0
        self.width, self.height, self.scale = math.sqrt(aspect), 1 / math.sqrt(aspect), scale
        self.turns = {templates.faces.index(face): int(_is_sideways(face, aspect)) for face in faces}
        """For each face's index, 1 if it was taught lying sideways."""
        self._bank = templates, [TemplateId(*each) for each in self.turns.items()], aspect

    @cached_property
    def upright(self) -> SlidingWindow:
        """The right way up, or upside down."""
        return SlidingWindow(*self._bank, angles=2)

    @cached_property
    def any_angle(self) -> SlidingWindow:
        return SlidingWindow(*self._bank, angles=PROPOSAL.angles)


@dataclass(frozen=True, eq=False)
class FoundCard:
    """A card that was found. One that `is_remembered` lay here earlier, and something covers it now."""

    match: Match
    suit: Suit
    is_back: bool
    patch: Picture
    """The card itself at the rough size, from the picture in which it was named."""
    is_remembered: bool = False
    is_confirmed: bool = False
    """It has been given the same name in two pictures."""

    @cached_property
    def frame(self) -> Pose:
        """The affine pose of a square on the table, with the card's centre, area and direction."""
        upright = turned(flattened(self.match.pose), -self.suit.turns[self.match.face])
        return moved(upright, 0, 0, 1 / self.suit.width, 1 / self.suit.height)

    @property
    def is_recognised(self) -> bool:
        """Whether it is in view, and surely one of a few faces."""
        return not self.is_remembered and (self.match.cause is None or bool(self.match.rivals))

    @cached_property
    def centre(self) -> Point:
        return point_of(self.match.pose)

    def shifted(self, by: Point) -> "FoundCard":
        return replace(self, match=replace(self.match, pose=shifted(self.match.pose, by)))

    @cached_property
    def _descriptor(self) -> Floats:
        return descriptor_of(self.patch)

    def lies_unchanged(self, pyramid: Pyramid) -> bool:
        """Whether its gradients are as they were, in every window of an icon's size."""
        change = gradient_descriptor(pyramid, self.match.pose, DESCRIPTOR.rough) - self._descriptor
        squares = np.square(change).reshape(PLANES, DESCRIPTOR.rough + 2, -1).sum(axis=0)
        return bool(averaged(squares, 3).max() * squares.size < SEARCH.same_card)


class Edition:
    """Faces whose labels are not in `row_labels` are the programme's. The deck shows the `back`."""

    def __init__(self, lookalikes: Lookalikes, row_labels: Collection[str], back: str) -> None:
        self.lookalikes = lookalikes
        self.templates = templates = lookalikes.templates
        row = [face for face in templates.faces if face.label in row_labels and face.label != back]
        programme = [face for face in templates.faces if face not in row]
        scale = _relative_size(row, programme)
        self.row = Suit(templates, row, [face for face in row if has_arrow(face.label)] or row, 1.0)
        self.programme = Suit(templates, programme, programme, scale)
        self.deck = Suit(templates, [face for face in programme if face.label == back], programme, scale)

    def card(self, pyramid: Pyramid, match: Match) -> FoundCard:
        suit = self.row if match.face in self.row.turns else self.programme
        patch = pyramid.square(match.pose, DESCRIPTOR.rough, MARGIN)
        return FoundCard(match, suit, match.face in self.deck.turns, patch)

    @cached_property
    def chromas(self) -> Floats:
        """Each face's mean hues as it was taught, (faces, 2)."""
        return floats([mean_chroma(face.pyramid, face.pose) for face in self.templates.faces])

    @cached_property
    def keypoints(self) -> KeypointIndex:
        return KeypointIndex(self.templates, self.row.turns)


def _is_sideways(face: Face, aspect: float) -> bool:
    return abs(math.log(face.aspect * aspect)) < abs(math.log(face.aspect / aspect)) - LOOKALIKE.slant / 2


def _relative_size(row: list[Face], programme: list[Face]) -> float:
    """From cards shown in one picture if there are any, as the camera may have moved between lessons."""
    pairs = [(one, other) for one in programme for other in row]
    together = [(one, other) for one, other in pairs if one.lesson == other.lesson]
    ratios = [
        one.span / other.span * math.sqrt(other.aspect / one.aspect) for one, other in together or pairs
    ]
    return float(np.median(ratios)) if ratios else 1.0
