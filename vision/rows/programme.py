"""Finding the programme, which lies beside the row on either side, or making sure that there is none."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from vision.cards.geometry import Pose, moved, point_of, rotated, size_of
from vision.cards.matcher import Match
from vision.cards.sweep import Span
from vision.readings import Cause, Doubt
from vision.rows.cloth import Cloth
from vision.rows.edition import Edition
from vision.rows.survey import Survey, frame_at, offset, stretch_in

# The aisle is the strip of table between the lines, in the side of a square as large as a row card.
WIDEST_AISLE = 2.8
# Further off, face-down cards are someone's hand. A lone one is only sure to be a programme nearer still.
USUAL_AISLE, LONE_AISLE = 1.5, 1.15
# Up to the bare aisle, a thing as small as a card may be one, and a long one that runs out of view is an arm.
# Anything else is a mug or a lid, unless it reaches from out of view into the narrow aisle.
NARROW_AISLE, BARE_AISLE = 0.5, 0.95
LONGEST_CARD, SHORTEST_ARM = 1.6, 3.4
SAME_AISLE = 0.4
# How far past the ends of the row the programme is sought, and how far the table must be bare.
SOUGHT_BEYOND, BARE_BEYOND = 3.0, 2.0
CARDS_A_STRETCH = 4
MOST_ASKEW, LONE_ASKEW = math.radians(18), math.radians(12)
LEAST_SCORE = 0.58
# Size and degrees for a closer look at something that was not recognised in passing.
LIES = ((1, 0), (0.87, 0), (1.15, 0), (0.74, 0), (1, 10), (1, -10), (1, 90))
ANY_WAY_ROUND = tuple((1, degrees) for degrees in range(20, 180, 20))
AT_SPOT = (-0.6, 0.6)
LEAST_CLOSE_SCORE = 0.45
COVERED = 0.75
IN_VIEW = 0.6


@dataclass(frozen=True)
class Place:
    """`side` is 1 if the programme lies clockwise of the row's direction, or else -1."""

    side: int
    aisle: float


@dataclass(frozen=True, eq=False)
class Programme:
    """Its cards are in the row's order."""

    cards: list[Match]
    place: Place


class Surroundings:
    """The table on both sides of a row. `usual` is where the programme lay earlier in the game."""

    def __init__(self, edition: Edition, survey: Survey, row: Sequence[Match], usual: Place | None) -> None:
        self._edition, self._survey, self._row, self._usual = edition, survey, row, usual
        self._frames = [frame_at(row, index) for index in range(len(row))]
        self._found: list[Programme] = []

    def programme(self) -> Programme | None:
        for seed in self._seeds():
            self._trace(seed)
            if any(len(each.cards) > 2 and self._shows_a_face(each) for each in self._found):
                break
        return self._likeliest()

    def closer_look(self, cloth: Cloth) -> Programme | Doubt | None:
        """An empty programme is only believed where its place is seen to be bare."""
        self._clear_backs(cloth)
        for spot in self._things(cloth, BARE_AISLE, SOUGHT_BEYOND):
            self._look_at(spot)
        self._clear_backs(cloth)
        if programme := self._likeliest():
            cloth.clear([card.pose for card in programme.cards])
            return programme
        return next(self._reasons_for_doubt(cloth), None)

    def _reasons_for_doubt(self, cloth: Cloth) -> Iterator[Doubt]:
        for aisle, shortest_arm in ((NARROW_AISLE, 0), (BARE_AISLE, SHORTEST_ARM)):
            for spot in self._things(cloth, aisle, BARE_BEYOND):
                thing = cloth.thing_at(spot)
                is_arm = thing.runs_out and thing.length > shortest_arm
                if is_arm or thing.length < LONGEST_CARD or self._usual:
                    yield Doubt(Cause.HIDDEN, "programme", None, point_of(spot))
        for each in self._found:
            if self._usual is None and each.place.aisle < USUAL_AISLE and not self._is_spare(each.cards[0]):
                yield Doubt(Cause.CLOSE_CALL, "programme", None, point_of(each.cards[0].pose))
        middle = self._frames[len(self._frames) // 2]
        for side in (self._usual.side,) if self._usual else (1, -1):
            down = self._down(self._usual.aisle if self._usual else SAME_AISLE)
            if self._survey.scene.share_in_view(moved(middle, 0, side * down)) < IN_VIEW:
                yield Doubt(Cause.OUT_OF_FRAME, "programme")

    def _clear_backs(self, cloth: Cloth) -> None:
        cloth.clear(
            [card.pose for card in self._survey.cards if card in self._edition.deck and not card.cause]
        )

    def _things(self, cloth: Cloth, widest: float, beyond: float) -> Iterator[Pose]:
        """Where something as large as a card lies in the programme's place."""
        if usual := self._usual:
            stretches = self._stretches(
                (usual.side,), usual.aisle - SAME_AISLE, usual.aisle + SAME_AISLE, beyond
            )
        else:
            stretches = self._stretches((1, -1), 0, widest, beyond)
        side = math.sqrt(math.prod(self._edition.programme_size))
        worst = (cloth.most_covered(*stretch, side) for stretch in stretches)
        return (spot for share, spot in worst if share > COVERED)

    def _look_at(self, spot: Pose) -> None:
        edition, (width, height) = self._edition, self._edition.programme_size
        for suit, lies in ((edition.programme, LIES), (edition.deck, ANY_WAY_ROUND)):
            for scale, degrees in lies:
                lying = rotated(moved(spot, 0, 0, width * scale, height * scale), degrees)
                sightings = suit.sweep.over(self._survey.scene, lying, AT_SPOT, AT_SPOT, LEAST_CLOSE_SCORE)
                card = self._survey.card_at(sightings[0]) if sightings else None
                if card and card in suit and not card.cause:
                    if not self._is_spare(card):
                        self._trace(card.facing(lying))
                    return

    def _is_spare(self, card: Match) -> bool:
        """A face-down card that lies askew, and not right beside the row, was only put aside."""
        frame, place = self._place_of(card.pose)
        usual = self._usual
        in_place = usual and place.side == usual.side and place.aisle < usual.aisle + SAME_AISLE
        return card in self._edition.deck and not (
            _in_line(card, frame, LONE_ASKEW) or in_place or place.aisle < BARE_AISLE
        )

    def _seeds(self) -> Iterator[Match]:
        survey, suit = self._survey, self._edition.programme
        stretches = list(self._stretches((1, -1), 0, WIDEST_AISLE))
        for frame, across, down in stretches:
            yield from [
                c.facing(frame)
                for c in survey.within(frame, across, down)
                if c in suit and _in_line(c, frame)
            ]
        for narrowest, widest in ((0, USUAL_AISLE), (USUAL_AISLE, WIDEST_AISLE)):
            if self._likeliest():
                return
            for frame, across, down in self._stretches((1, -1), narrowest, widest):
                lying = moved(frame, 0, 0, *self._edition.programme_size)
                sightings = survey.search(suit, lying, *stretch_in(lying, frame, across, down), LEAST_SCORE)
                cards = filter(None, map(survey.card_at, sightings))
                yield from (card for card in cards if card in suit and _in_line(card, frame))

    def _trace(self, seed: Match) -> None:
        if any(seed.is_same_card(card) for each in self._found for card in each.cards):
            return
        cards = self._survey.line_through(seed, self._edition.programme)
        self._found.append(Programme(cards, self._place_of(cards[len(cards) // 2].pose)[1]))

    def _place_of(self, pose: Pose) -> tuple[Pose, Place]:
        """With the frame of the nearest card in the row."""
        frame = min(self._frames, key=lambda frame: abs(offset(frame, pose)[0]))
        down = offset(frame, pose)[1]
        aisle = (abs(down) - self._down(0)) / (self._down(1) - self._down(0))
        return frame, Place(1 if down > 0 else -1, aisle)

    def _likeliest(self) -> Programme | None:
        likely = [each for each in self._found if self._shows_a_face(each) or self._is_in_place(each)]
        return max(
            likely,
            key=lambda each: (
                self._is_in_place(each),
                len(each.cards) + self._shows_a_face(each),
                -each.place.aisle,
            ),
            default=None,
        )

    def _is_in_place(self, programme: Programme) -> bool:
        place, usual = programme.place, self._usual
        if len(programme.cards) > 2:
            return True
        lone = len(programme.cards) == 1 and not self._shows_a_face(programme)
        if lone and self._is_spare(programme.cards[0]):
            return False
        widest = LONE_AISLE if lone else USUAL_AISLE
        if usual is None:
            return place.aisle < widest
        return place.side == usual.side and place.aisle < max(widest, usual.aisle + SAME_AISLE)

    def _shows_a_face(self, programme: Programme) -> bool:
        return any(card not in self._edition.deck for card in programme.cards)

    def _stretches(
        self, sides: Sequence[int], narrowest: float, widest: float, beyond: float = SOUGHT_BEYOND
    ) -> Iterator[tuple[Pose, Span, Span]]:
        """Where a programme card's centre may lie, from the row's middle outwards."""
        count = len(self._row)
        pieces = math.ceil(count / CARDS_A_STRETCH)
        centres = [int((piece + 0.5) * count / pieces) for piece in range(pieces)]
        for piece in sorted(range(pieces), key=lambda piece: abs(2 * piece + 1 - pieces)):
            frame = self._frames[centres[piece]]
            places = [offset(frame, self._row[index].pose)[0] for index in (0, *centres, -1)]
            left = places[piece] / 2 - 0.2 if piece else places[0] - beyond
            right = places[piece + 2] / 2 + 0.2 if piece + 1 < pieces else places[-1] + beyond
            for side in sides:
                yield frame, (left, right), (side * self._down(narrowest), side * self._down(widest))

    def _down(self, aisle: float) -> float:
        """How many row cards' heights from the row a programme card's centre is, across such an aisle."""
        return (1 + self._edition.programme_size[1]) / 2 + aisle * math.sqrt(self._edition.row.aspect)


def _in_line(card: Match, frame: Pose, askew: float = MOST_ASKEW) -> bool:
    own = card.facing(frame).flat
    return bool(own[:2, 0] @ frame[:2, 0] > math.cos(askew) * size_of(own)[0] * size_of(frame)[0])
