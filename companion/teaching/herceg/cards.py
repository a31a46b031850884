"""The base of both card guides: photograph each layout, mend its outlines, group and name its cards."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

from companion.core.game import Json
from companion.core.phrases import Fault, Phrase, say, say_n
from companion.herceg.cards import COLOURS, FACE_DOWN, PROGRAMME_CARDS
from companion.herceg.kit import KIT
from companion.herceg.names import card_name
from companion.teaching.errors import in_plain_words
from companion.teaching.guide import Guide, GuideStep, GuideWork
from companion.teaching.herceg.layouts import FEW, CardLayout, miscount
from companion.teaching.herceg.spreads import LaidCard, Spread, close_ups, equal_cards, is_card_shaped
from vision.cards import Faces, cut_out, find_cards
from vision.pictures import Picture
from vision.readings import Outline, Point
from vision.tints import card_tints, design_distances

NAMES = GuideStep("names")
_SAME_DESIGN = 0.4  # the most that `design_distances` gives for one design in two colours


@dataclass(frozen=True, slots=True)
class FaceGroup:
    """The cards that look the same. Each is given as (its spread's `part`, its index in that spread)."""

    number: int
    label: str | None
    tint: str | None
    cards: tuple[tuple[str, int], ...]


@dataclass(frozen=True, slots=True)
class CardsWork(GuideWork):
    spreads: tuple[Spread, ...] = ()
    deck_pictures: int = 3
    runners: tuple[str, ...] = ()
    """Those of red, blue and green."""
    extras: tuple[str, ...] = ()


class CardsGuide(Guide[CardsWork]):
    """Holds a `Spread` for each layout that was photographed, and makes a lesson from their labels."""

    kind = KIT.name
    work_type = CardsWork
    default_name = say("Our Herceg cards")
    aim_advice = say("Lay the row and its deck under the camera.")
    trial_advice = say("Lay out the row, the deck, and a few programme cards below.")

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self._close_ups: dict[tuple[str, Outline], Picture] = {}

    def piece_name(self, label: str) -> Phrase:
        return card_name(label)

    @property
    @abstractmethod
    def layouts(self) -> list[CardLayout]: ...

    @property
    def layout(self) -> CardLayout:
        return next(layout for layout in self.layouts if layout.part == self.step.part)

    @property
    def spread(self) -> Spread | None:
        """This step's picture, once it has been taken."""
        return self.spread_of(self.step.part)

    @property
    def has_picture(self) -> bool:
        return self.spread is not None

    @property
    def mendable(self) -> Mapping[GuideStep, Phrase]:
        steps = {GuideStep("spread", self.layouts[0].part): say("The pictures"), NAMES: say("The names")}
        return {step: words for step, words in steps.items() if step in self.steps}

    def spread_of(self, part: str) -> Spread | None:
        return next((spread for spread in self.work.spreads if spread.part == part), None)

    @property
    def obstacle(self) -> Phrase | None:
        if self.step == NAMES and (namesakes := self.namesakes):
            return say("Two different cards are named {card}.", card=card_name(str(namesakes[0].label)))
        if self.step == NAMES and (unnamed := sum(face.label is None for face in self.faces)):
            return say_n("{n} card still needs its name.", "{n} cards still need their names.", unnamed)
        if self.step.does != "spread":
            return None
        spread, wanted = self.spread, len(self.layout.labels)
        if spread is None:
            return say("The picture has not been taken yet.")
        if not spread.cards or (not self.layout.is_open and len(spread.cards) != wanted):
            if len(spread.cards) > wanted:
                return say("There are too many outlines. Tap a wrong one, and remove it.")
            missing = wanted - len(spread.cards)
            return say_n("One card has no outline. Tap it.", "{n} cards have no outline. Tap each.", missing)
        return None

    def forward(self) -> None:
        if not self.obstacle and self.steps[self.steps.index(self.step) + 1] == NAMES:
            self._group_faces()
        super().forward()

    def lesson(self) -> Json:
        spreads = filter(None, (self.spread_of(layout.part) for layout in self.layouts))
        return {
            "teach": [
                {
                    "photo": each.picture,
                    "labels": each.labels,
                    "outlines": [card.outline for card in each.cards],
                }
                for each in spreads
            ]
        }

    def look(self, picture: Picture, *, asked: bool) -> Phrase | None:
        wanted = len(self.layout.labels)
        # Given a small count, the finder would pick that many from a table that has not been cleared.
        outlines = find_cards(picture, wanted if wanted > FEW else None)
        if not asked and len(outlines) != wanted:
            return miscount(len(outlines), wanted)
        if not asked and self._changed(picture, outlines) < self.layout.changes:
            return say("These still look like the cards of the last picture.")
        if outlines:
            with in_plain_words(self.piece_name):  # Report a blurred picture now, not at the trial.
                Faces().taught(picture, [FACE_DOWN] * len(outlines), outlines)
        self._store(
            self._labelled(Spread(self.step.part, self.draft.keep(picture), tuple(map(LaidCard, outlines))))
        )
        return None

    def take_again(self) -> None:
        self.change(spreads=tuple(each for each in self.work.spreads if each.part != self.step.part))

    def add_outline(self, point: Point) -> None:
        spread = self._taken(self.step.part)
        self._store(
            self._labelled(spread.with_outline_at(point, self.draft.picture(spread.picture).shape[1]))
        )

    def remove_outline(self, index: int) -> None:
        self._store(self._labelled(self._taken(self.step.part).without(index)))

    def move_outline(self, index: int, outline: Outline) -> None:
        spread = self._taken(self.step.part)
        height, width = self.draft.picture(spread.picture).shape[:2]
        if is_card_shaped(outline) and all(0 <= x < width and 0 <= y < height for x, y in outline):
            moved = spread.with_card(index, replace(spread.cards[index], outline=outline))
            ordered = moved.in_reading_order()
            self._store(moved if ordered == moved else self._labelled(ordered))

    def relabel(self, index: int, label: str) -> None:
        """Two cards of a fixed layout change labels with each other, so that none is lost."""
        spread = self._taken(self.step.part)
        labels = list(spread.labels)
        if labels.count(label) == 1:
            labels[labels.index(label)] = labels[index]
        labels[index] = label
        self._store(spread.labelled(labels))

    def close_up(self, part: str, index: int) -> Picture:
        spread = self._taken(part)
        key = spread.picture, spread.cards[index].outline
        if key not in self._close_ups:
            self._close_ups[key] = cut_out(self.draft.picture(key[0]), key[1])
        return self._close_ups[key]

    @property
    def faces(self) -> list[FaceGroup]:
        """The different faces of the open layouts, in the order in which they were first seen."""
        groups: dict[int, list[tuple[LaidCard, str, int]]] = {}
        for spread in self._open_spreads():
            for index, card in enumerate(spread.cards):
                if card.face is not None:
                    groups.setdefault(card.face, []).append((card, spread.part, index))
        return [
            FaceGroup(
                number, cards[0][0].label, cards[0][0].tint, tuple((part, index) for _, part, index in cards)
            )
            for number, cards in groups.items()
        ]

    @property
    def namesakes(self) -> list[FaceGroup]:
        """Two faces that look different but have the same name, or none."""
        pairs = combinations(self.faces, 2)
        return next(([one, other] for one, other in pairs if one.label and one.label == other.label), [])

    def merge(self, one: FaceGroup, other: FaceGroup) -> None:
        """The owner says that these are the same card after all."""
        self._change_cards({place: {"face": one.number, "label": one.label} for place in other.cards})

    def name_face(self, face: FaceGroup, label: str) -> None:
        """The same design in the other colours is named with it, unless it was given a name of its own."""
        labels = {face.number: label}
        if label in PROGRAMME_CARDS:
            for twin in self._twins(face, PROGRAMME_CARDS[label].colour):
                if twin.label in (None, _in_colour(face.label, twin.tint)):
                    labels[twin.number] = str(_in_colour(label, twin.tint))
        self._change_cards(
            {
                place: {"label": labels[each.number]}
                for each in self.faces
                if each.number in labels
                for place in each.cards
            }
        )

    def set_apart(self, card: tuple[str, int]) -> None:
        """This card is not the same as those that it was put with."""
        self._change_cards({card: {"face": max(face.number for face in self.faces) + 1, "label": None}})

    def _twins(self, face: FaceGroup, colour: str) -> list[FaceGroup]:
        """The same design in each other colour, as mutual nearest neighbours by `design_distances`."""
        faces = self.faces
        distances = design_distances([self.close_up(*each.cards[0]) for each in faces])
        this, twins = faces.index(face), []
        own = [i for i, each in enumerate(faces) if each.tint == face.tint]
        for other in (tint for tint in COLOURS if tint not in (colour, face.tint)):
            theirs = [i for i, each in enumerate(faces) if each.tint == other]
            twin = min(theirs, key=lambda i: distances[this, i], default=None)
            if twin is not None and distances[this, twin] <= min(_SAME_DESIGN, distances[twin, own].min()):
                twins.append(faces[twin])
        return twins

    def _group_faces(self) -> None:
        """Group each new card with the cards that look the same. It takes their name, if they have one."""
        spreads = self._open_spreads()
        cards = [
            (card, (spread.part, index)) for spread in spreads for index, card in enumerate(spread.cards)
        ]
        if all(card.face is not None for card, _ in cards):
            return
        pictures = [self.draft.picture(spread.picture) for spread in spreads]
        shown = list(zip(pictures, spreads, strict=True))
        tints = [tint for each in shown for tint in card_tints(close_ups(*each), COLOURS)]
        groups = equal_cards(
            [(picture, [card.outline for card in spread.cards]) for picture, spread in shown]
        )
        changes: dict[tuple[str, int], Json] = {}
        for number, group in enumerate(groups, max(card.face or 0 for card, _ in cards) + 1):
            known = next(
                (cards[i][0] for i in group if cards[i][0].face is not None), LaidCard((), face=number)
            )
            for i in (i for i in group if cards[i][0].face is None):
                changes[cards[i][1]] = {"face": known.face, "label": known.label, "tint": tints[i]}
        self._change_cards(changes, undoable=False)

    def _changed(self, picture: Picture, outlines: Sequence[Outline]) -> int:
        """How many places show another card than in the picture before."""
        place = self.layouts.index(self.layout)
        before = self.spread_of(self.layouts[place - 1].part) if place and self.layout.changes else None
        if before is None or len(before.cards) != len(outlines):
            return len(outlines)
        earlier = self.draft.picture(before.picture), [card.outline for card in before.cards]
        groups = equal_cards([earlier, (picture, outlines)])
        return len(outlines) - sum(index + len(outlines) in group for group in groups for index in group)

    def _labelled(self, spread: Spread) -> Spread:
        """A fixed layout's labels go to its cards in order, as soon as there are as many cards."""
        labels = self.layout.labels
        if self.layout.is_open:
            return spread
        return spread.labelled(labels if len(labels) == len(spread.cards) else [None] * len(spread.cards))

    def _open_spreads(self) -> list[Spread]:
        return [
            spread for layout in self.layouts if layout.is_open and (spread := self.spread_of(layout.part))
        ]

    def _taken(self, part: str) -> Spread:
        if (spread := self.spread_of(part)) is None:
            raise Fault(say("The picture has not been taken yet."))
        return spread

    def _store(self, spread: Spread) -> None:
        self.change(spreads=(*(each for each in self.work.spreads if each.part != spread.part), spread))

    def _change_cards(self, changes: dict[tuple[str, int], Json], *, undoable: bool = True) -> None:
        def changed(spread: Spread) -> Spread:
            cards = (
                replace(card, **changes.get((spread.part, i), {})) for i, card in enumerate(spread.cards)
            )
            return replace(spread, cards=tuple(cards))

        self.change(spreads=tuple(map(changed, self.work.spreads)), undoable=undoable)


def _in_colour(label: str | None, colour: str | None) -> str | None:
    """The programme card that says the same in another colour."""
    card = PROGRAMME_CARDS.get(label or "")
    return replace(card, colour=str(colour)).token if card else None
