"""The guides for A Herceg Nyer!: the basic game, and the extras that can be added to its kit."""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations
from pathlib import Path

from companion.core.game import Json
from companion.core.phrases import Fault, Phrase, say, say_n
from companion.herceg.cards import (
    COMPETITORS,
    DEFAULT_ROW,
    FACE_DOWN,
    FORWARD,
    GUESTS,
    OTHER_SIDE,
    PROGRAMME_CARDS,
    RIVALS,
    ROUTE,
    RUNNER_COLOURS,
    STAR,
    TRICKS,
    WHIMSICAL,
    WITH_ARROWS,
)
from companion.herceg.names import as_object
from companion.herceg.setup import starting_row
from companion.kits import Kit
from companion.teaching.guide import AIM, TRIAL, GuideStep, Offer
from companion.teaching.herceg.cards import NAMES, CardsGuide
from companion.teaching.herceg.layouts import FEW, CardLayout
from companion.teaching.herceg.spreads import Spread
from vision.tints import card_tints

RUNNERS, EXTRAS = GuideStep("runners"), GuideStep("extras")
ADD_EXTRAS = Offer(
    "extras", "sparkle", say("Add the extras"), say("Guests, whimsical routes and trick cards")
)
ROW, TURNED_ROW = "row", "turned"
TRICK_CARDS = "tricks"
EXTRA_PIECES = (STAR, *WHIMSICAL, *GUESTS, TRICK_CARDS)
CARDS_IN_THE_BOX = 60
TRICKS_IN_THE_BOX = 5
_CARDS_A_PICTURE = 20
_CARDS_A_ROW = 10


class BasicGuide(CardsGuide):
    """Five pictures: the starting row, its runners turned over, and the programme cards in three lots."""

    @property
    def layouts(self) -> list[CardLayout]:
        start = (*DEFAULT_ROW, FACE_DOWN)
        spread = self.spread_of(ROW)
        theirs = spread.labels if spread and len(spread.cards) == len(start) else start
        turned = tuple(OTHER_SIDE.get(label or ROUTE, label) for label in theirs)
        row = CardLayout(
            ROW,
            say("The starting row"),
            say("Lay your starting row, arrows to the right, then one face-down card."),
            (start,),
            tuple(dict.fromkeys(start)),
        )
        other_sides = CardLayout(
            TURNED_ROW,
            say("The other way"),
            say("Turn the four runners over, so that their arrows point left."),
            (turned,),
            tuple(dict.fromkeys(OTHER_SIDE.get(label, label) for label in start)),
            changes=len(COMPETITORS),
        )
        return [row, other_sides, *map(self._deck_layout, range(1, self.work.deck_pictures + 1))]

    @property
    def steps(self) -> list[GuideStep]:
        return [AIM, *(GuideStep("spread", layout.part) for layout in self.layouts), NAMES, RUNNERS, TRIAL]

    @property
    def sought(self) -> str | None:
        """The competitor that the owner must point out next in their starting row."""
        spread = self.spread
        if self.step.part != ROW or spread is None or super().obstacle:
            return None
        return next((piece for piece in COMPETITORS if piece + FORWARD not in spread.labels), None)

    @property
    def obstacle(self) -> Phrase | None:
        if obstacle := super().obstacle:
            return obstacle
        if sought := self.sought:
            return say("Tap {runner}.", runner=as_object(sought))
        try:
            if self.step.part == ROW:
                starting_row(self._row())
        except Fault as fault:
            return fault.phrase
        return None

    @property
    def cards_shown(self) -> int:
        """How many programme cards are in the pictures so far."""
        return sum(len(spread.cards) for spread in self._open_spreads())

    @property
    def may_skip(self) -> bool:
        """Whether this is a further lot of programme cards, which an owner who has lost some may lack."""
        return self._lot > 1 and len(self._open_spreads()) < self._lot

    def forward(self) -> None:
        if self._lot and not self.obstacle and not self.spread_of(f"deck-{self._lot + 1}"):
            more = self.cards_shown < CARDS_IN_THE_BOX
            lots = max(self.work.deck_pictures, self._lot + 1) if more else self._lot
            self.change(deck_pictures=lots, undoable=False)
        if self.step == NAMES and not self.obstacle and not self.work.runners:
            self.change(runners=self._likely_runners(), undoable=False)
        super().forward()

    def skip(self) -> None:
        """There are no more programme cards."""
        if self.may_skip:
            self._group_faces()
            self.go_to(NAMES, deck_pictures=self._lot - 1)

    def point_out(self, index: int) -> None:
        if sought := self.sought:
            self.relabel(index, sought + FORWARD)

    def give_colour(self, rival: str, colour: str) -> None:
        """Whoever had this colour gets the rival's old one."""
        runners = list(self.work.runners)
        old, new = runners.index(rival), RUNNER_COLOURS.index(colour)
        runners[old], runners[new] = runners[new], rival
        self.change(runners=tuple(runners))

    def place_in_row(self, competitor: str) -> tuple[str, int]:
        return ROW, self._taken(ROW).labels.index(competitor + FORWARD)

    def lesson(self) -> Json:
        deck = Counter(label for spread in self._open_spreads() for label in spread.labels)
        return {
            **super().lesson(),
            "row": " ".join(self._row()),
            "colours": dict(zip(RUNNER_COLOURS, self.work.runners, strict=True)),
            "deck": {label: deck[label] for label in PROGRAMME_CARDS if deck[label]},
        }

    @property
    def _lot(self) -> int:
        """Which lot of programme cards this step is for, if any."""
        return int(self.step.part.removeprefix("deck-")) if self.step.part.startswith("deck-") else 0

    def _row(self) -> list[str]:
        return [label for label in self._taken(ROW).labels if label and label != FACE_DOWN]

    def _deck_layout(self, number: int) -> CardLayout:
        earlier = sum(len(spread.cards) for n in range(1, number) if (spread := self.spread_of(f"deck-{n}")))
        count = max(1, min(_CARDS_A_PICTURE, CARDS_IN_THE_BOX - earlier))
        title = say("Programme cards, lot {number}", number=number)
        if number == 1:
            advice = say("Clear the table. Lay out 20 programme cards face up, with gaps.")
        elif count > FEW:
            advice = say("Put those cards away. Lay out {count} more.", count=count)
        else:
            title = say_n("One card is missing.", "{n} cards are missing.", count)
            advice = say_n(
                "If you find it, lay it out alone.", "If you find them, lay them out alone.", count
            )
        changes = count * 2 // 3 if number > 1 else 0
        return CardLayout(
            f"deck-{number}", title, advice, _in_rows([None] * count), (*PROGRAMME_CARDS,), changes
        )

    def _labelled(self, spread: Spread) -> Spread:
        """Each owner's starting row has its own order, so its competitors wait to be pointed out."""
        if spread.part == ROW and len(spread.cards) == len(self.layout.labels):
            return spread.labelled([ROUTE] * len(DEFAULT_ROW) + [FACE_DOWN])
        return super()._labelled(spread)

    def _store(self, spread: Spread) -> None:
        old = self.spread_of(ROW)
        if spread.part == ROW and (old is None or old.labels != spread.labels):
            # The picture of the turned row took its labels from this one.
            kept = (each for each in self.work.spreads if each.part not in (ROW, TURNED_ROW))
            self.change(spreads=(*kept, spread))
        else:
            super()._store(spread)

    def _likely_runners(self) -> tuple[str, ...]:
        tints = card_tints([self.close_up(*self.place_in_row(rival)) for rival in RIVALS], RUNNER_COLOURS)
        seems = set(zip(RIVALS, tints, strict=True))
        return max(
            permutations(RIVALS), key=lambda order: len(seems & {*zip(order, RUNNER_COLOURS, strict=True)})
        )


class ExtrasGuide(CardsGuide):
    """Adds the chosen extras to a kit: one picture of their fronts, one of their backs, one of the tricks."""

    draft_suffix = "-extras"

    @classmethod
    def offers(cls, kit: Kit | None) -> list[Offer]:
        return [ADD_EXTRAS] if kit else []

    @property
    def layouts(self) -> list[CardLayout]:
        chosen = [piece for piece in EXTRA_PIECES if piece in self.work.extras and piece != TRICK_CARDS]
        fronts = tuple(piece + FORWARD if piece in WITH_ARROWS else piece for piece in chosen)
        backs = tuple(OTHER_SIDE[label] for label in fronts)
        turning = len(set(backs) - set(fronts))
        layouts = {
            CardLayout(
                "fronts",
                say("The extra cards"),
                say("Lay them out like this, with gaps, and arrows to the right."),
                (fronts,),
                fronts,
            ): bool(fronts),
            CardLayout(
                "backs",
                say("Their other sides"),
                say("Turn over the two-sided cards, so that their arrows point left."),
                (backs,),
                backs,
                changes=turning,
            ): bool(turning),
            CardLayout(
                TRICK_CARDS,
                say("The trick cards"),
                say("Clear the table. Lay out your trick cards face up, with gaps."),
                _in_rows([None] * TRICKS_IN_THE_BOX),
                TRICKS,
                changes=TRICKS_IN_THE_BOX - 1,
            ): TRICK_CARDS in self.work.extras,
        }
        return [layout for layout, needed in layouts.items() if needed]

    @property
    def steps(self) -> list[GuideStep]:
        naming = [NAMES] if TRICK_CARDS in self.work.extras else []
        return [AIM, EXTRAS, *(GuideStep("spread", layout.part) for layout in self.layouts), *naming, TRIAL]

    @property
    def obstacle(self) -> Phrase | None:
        if self.step == EXTRAS and not self.work.extras:
            return say("Choose the cards that you want to add.")
        return super().obstacle

    def choose(self, piece: str, wanted: bool) -> None:
        extras = tuple(
            each for each in EXTRA_PIECES if (wanted if each == piece else each in self.work.extras)
        )
        self.change(extras=extras, spreads=())

    def _learn(self, folder: Path, adding_to: Kit | None = None) -> Kit:
        return super()._learn(folder, self._kit_to_change())


def _in_rows(labels: Sequence[str | None]) -> tuple[tuple[str | None, ...], ...]:
    return tuple(tuple(labels[start : start + _CARDS_A_ROW]) for start in range(0, len(labels), _CARDS_A_ROW))
