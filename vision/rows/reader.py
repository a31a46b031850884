"""Reading a table of A Herceg Nyer!"""

from collections.abc import Collection, Sequence

import numpy as np

from vision.cards.faces import Faces
from vision.cards.geometry import moved, outline_of
from vision.cards.matcher import Match
from vision.cards.scene import Scene
from vision.cards.verdict import poor_view_of
from vision.pictures import Picture
from vision.readings import Cause, Doubt, Line, RowReading
from vision.rows.changes import Changes
from vision.rows.cloth import Cloth
from vision.rows.deck import Deck, find_deck
from vision.rows.edition import Edition
from vision.rows.lines import Account
from vision.rows.memory import Memory, Settled
from vision.rows.programme import Programme, Surroundings
from vision.rows.row import find_row
from vision.rows.survey import Survey, reversed_line
from vision.tracking.change import Change

FEWEST_IN_ROW = 3
# The deck's sides and shadow reach beyond its top card.
DECK_SPREAD = 1.35


class RowReader:
    """Labels that are not in `row_labels` are programme cards. One that ends in `>` or `<` has an arrow."""

    def __init__(self, faces: Faces, row_labels: Collection[str], back: str = "back") -> None:
        self._faces, self._row_labels, self._back = faces, frozenset(row_labels), back
        self._editions: dict[bool, Edition] = {}
        self._memory = Memory()

    def read(self, picture: Picture) -> RowReading:
        """Reads a picture alone."""
        return self._read(Scene(picture), Memory())

    def follow(self, picture: Picture, change: Change | None = None) -> RowReading:
        """Reads the next still picture of a game, keeping the finish and all that has not changed."""
        return self._read(Scene(picture), self._memory)

    def _edition(self, grey: bool) -> Edition:
        if grey not in self._editions:
            faces = self._faces.in_grey if grey else self._faces
            self._editions[grey] = Edition(faces.lookalikes, self._row_labels, self._back)
        return self._editions[grey]

    def _read(self, scene: Scene, memory: Memory) -> RowReading:
        edition = self._edition(scene.is_grey)
        kept, changes = memory.recall(scene)
        survey = Survey(edition, scene, kept, changes)
        row = find_row(edition, survey) if edition.row.labels and scene.can_show_a_card else []
        if len(row) < FEWEST_IN_ROW:
            cause = poor_view_of(scene.halved(scene.halvings_to(64))) or Cause.NOT_FOUND
            return RowReading(Line(whole=False), Line(whole=False), doubts=(Doubt(cause, "row"),))

        finish = memory.finish_of(row)
        deck = find_deck(edition, survey, row, finish)
        finish = deck.end if deck else finish
        row = reversed_line(row) if finish == 0 else row
        surroundings = Surroundings(edition, survey, row, memory.place)
        programme = surroundings.programme()
        cloth = _cloth(scene, row, programme, deck, changes, memory.settled)
        found = programme or surroundings.closer_look(cloth)
        reading = _account(scene, cloth, row, found, deck, finish_known=finish is not None)

        memory.keep(survey.cards, reading.doubts)
        if finish is not None:
            memory.row = row
            if isinstance(found, Programme) and len(found.cards) > 1:
                memory.place = found.place
        if reading.sure:
            memory.settled = Settled(changes.thumbnail, survey.cards, cloth)
        return reading


def _cloth(
    scene: Scene,
    row: Sequence[Match],
    programme: Programme | None,
    deck: Deck | None,
    changes: Changes,
    settled: Settled | None,
) -> Cloth:
    """The table around the cards: as it was, if only they have changed."""
    known = [card.pose for card in (*row, *(programme.cards if programme else ()))]
    known += [moved(deck.card.pose, 0, 0, DECK_SPREAD, DECK_SPREAD)] if deck else []
    if settled and settled.cloth.surrounds(known) and not changes.unexplained(settled.cloth.area, known):
        return settled.cloth
    return Cloth(scene, [card.pose for card in row], known)


def _account(
    scene: Scene,
    cloth: Cloth,
    row: Sequence[Match],
    found: Programme | Doubt | None,
    deck: Deck | None,
    *,
    finish_known: bool,
) -> RowReading:
    """`found` is the programme, or the reason not to believe that there is none."""
    light = np.median([card.comparison.cast for card in row], axis=0)
    track, programme = (Account(part, scene, cloth, light) for part in ("row", "programme"))
    track.read(row, deck.ahead if deck else None)
    if not finish_known:
        track.incomplete(Doubt(Cause.NO_DECK, "row"))
    if isinstance(found, Doubt):
        programme.incomplete(found)
    elif found:
        programme.read(found.cards if found.place.side > 0 else reversed_line(found.cards))
    outline = outline_of(deck.card.corners) if deck else None
    return RowReading(track.line, programme.line, outline, (*track.doubts, *programme.doubts))
