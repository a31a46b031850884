"""Reading a table of A Herceg Nyer!"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher

import numpy as np

from vision.cards.faces import Faces
from vision.cards.geometry import centre_of, moved, outline_of, turned
from vision.cards.matcher import Match
from vision.cards.scene import Scene
from vision.cards.verdict import poor_view_of
from vision.pictures import Picture
from vision.readings import Cause, Doubt, Line, RowReading
from vision.rows.cloth import Cloth
from vision.rows.deck import Deck, find_deck
from vision.rows.edition import Edition
from vision.rows.lines import Account
from vision.rows.programme import Place, Programme, Surroundings
from vision.rows.row import find_row
from vision.rows.survey import Survey

FEWEST_IN_ROW = 3
# The deck's sides and shadow reach beyond its top card.
DECK_SPREAD = 1.35
CLEARLY_THE_SAME_WAY = 0.25


@dataclass
class Memory:
    """What earlier pictures of a game showed. `row` runs towards the finish, and `place` is seen along it."""

    cards: list[Match] = field(default_factory=list)
    row: list[Match] = field(default_factory=list)
    place: Place | None = None

    def finish_of(self, row: Sequence[Match]) -> int | None:
        """Which end of a row is the finish, 0 or -1: by its direction, unless the camera has been turned."""
        if not self.row:
            return None
        if not any(card.is_same_card(old) for card in row for old in self.row):
            before = [card.label for card in self.row]
            same, reverse = (
                SequenceMatcher(None, before, [card.label for card in way]).ratio()
                for way in (row, _reversed(row))
            )
            if abs(same - reverse) > CLEARLY_THE_SAME_WAY:
                return -1 if same > reverse else 0
        now, then = (centre_of(line[-1].pose) - centre_of(line[0].pose) for line in (row, self.row))
        return -1 if now @ then > 0 else 0


class RowReader:
    """Labels that are not in `row_labels` are programme cards. One that ends in `>` or `<` has an arrow."""

    def __init__(self, faces: Faces, row_labels: Collection[str], back: str = "back") -> None:
        self._faces, self._row_labels, self._back = faces, frozenset(row_labels), back
        self._editions: dict[bool, Edition] = {}
        self._memory = Memory()

    def read(self, picture: Picture) -> RowReading:
        """Reads a picture alone."""
        return self._read(Scene(picture), Memory())

    def follow(self, picture: Picture) -> RowReading:
        """Reads the next still picture of a game, keeping the finish and every card that has not changed."""
        return self._read(Scene(picture), self._memory)

    def _edition(self, grey: bool) -> Edition:
        if grey not in self._editions:
            faces = self._faces.in_grey if grey else self._faces
            self._editions[grey] = Edition(faces.templates, self._row_labels, self._back)
        return self._editions[grey]

    def _read(self, scene: Scene, memory: Memory) -> RowReading:
        edition = self._edition(scene.is_grey)
        survey = Survey(
            edition.templates, scene, [card for card in memory.cards if card.still_lies_in(scene)]
        )
        row = find_row(edition, survey) if edition.row.labels and scene.can_show_a_card else []
        if len(row) < FEWEST_IN_ROW:
            cause = poor_view_of(scene.halved(scene.halvings_to(64))) or Cause.NOT_FOUND
            return RowReading(Line(whole=False), Line(whole=False), doubts=(Doubt(cause, "row"),))

        finish = memory.finish_of(row)
        deck = find_deck(edition, survey, row, finish)
        finish = deck.end if deck else finish
        row = _reversed(row) if finish == 0 else row
        cloth, found = _beside_row(Surroundings(edition, survey, row, memory.place), survey, row, deck)

        light = np.median([card.comparison.cast for card in row], axis=0)
        track, programme = (Account(part, scene, cloth, light) for part in ("row", "programme"))
        track.read(row, deck.ahead if deck else None)
        if finish is None:
            track.incomplete(Doubt(Cause.NO_DECK, "row"))
        else:
            memory.row = row
        if isinstance(found, Doubt):
            programme.incomplete(found)
        elif found:
            programme.read(found.cards if found.place.side > 0 else _reversed(found.cards))
            if finish is not None and len(found.cards) > 1:
                memory.place = found.place
        memory.cards = [card for card in survey.cards if card.cause is None]
        outline = outline_of(deck.card.corners) if deck else None
        return RowReading(track.line, programme.line, outline, (*track.doubts, *programme.doubts))


def _beside_row(
    surroundings: Surroundings, survey: Survey, row: Sequence[Match], deck: Deck | None
) -> tuple[Cloth, Programme | Doubt | None]:
    """The table around the cards; and the programme, or the reason not to believe that there is none."""
    programme = surroundings.programme()
    known = [card.pose for card in (*row, *(programme.cards if programme else ()))]
    pile = [moved(deck.card.pose, 0, 0, DECK_SPREAD, DECK_SPREAD)] if deck else []
    cloth = Cloth(survey.scene, [card.pose for card in row], known + pile)
    return cloth, programme or surroundings.closer_look(cloth)


def _reversed(line: Sequence[Match]) -> list[Match]:
    return [card.facing(turned(card.pose, 2)) for card in reversed(line)]
