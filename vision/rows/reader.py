"""Reading a table of A Herceg Nyer!"""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from vision.cards.faces import Faces
from vision.cards.geometry import centre_of, moved, outline_of, turned
from vision.cards.matcher import Match
from vision.cards.scene import Scene
from vision.pictures import Picture
from vision.readings import Cause, Doubt, Line, RowReading
from vision.rows.cloth import Cloth
from vision.rows.edition import Edition
from vision.rows.layout import LONE_BACK_AISLE, beside_row, find_decks, find_programmes, find_row
from vision.rows.lines import Account
from vision.rows.survey import Survey

NOT_FOUND = RowReading(Line(whole=False), Line(whole=False), doubts=(Doubt(Cause.NOT_FOUND, "row"),))


class RowReader:
    def __init__(self, faces: Faces, row_labels: Collection[str], back: str = "back") -> None:
        self._edition = Edition(faces, row_labels, back)
        self._cards: list[Match] = []
        self._finish: NDArray[np.float64] | None = None

    def read(self, picture: Picture) -> RowReading:
        """Reads a picture alone."""
        return self._read(Survey(self._edition.templates, Scene(picture)), None)[0]

    def follow(self, picture: Picture) -> RowReading:
        """Reads the next still picture of a game."""
        scene = Scene(picture)
        survey = Survey(
            self._edition.templates, scene, [card for card in self._cards if card.still_lies_in(scene)]
        )
        reading, self._finish = self._read(survey, self._finish)
        self._cards = [card for card in survey.cards if card.cause is None]
        return reading

    def _read(
        self, survey: Survey, finish: NDArray[np.float64] | None
    ) -> tuple[RowReading, NDArray[np.float64] | None]:
        edition = self._edition
        self.survey = survey
        row = find_row(edition, survey, edition.row) if edition.row else []
        if len(row) < 2:
            return NOT_FOUND, finish
        decks = find_decks(edition, survey, row)
        along = centre_of(row[-1].pose) - centre_of(row[0].pose)
        end = decks[0].end if decks else None if finish is None else -1 if along @ finish > 0 else 0
        programmes = find_programmes(edition, survey, row)
        self.cloth = cloth = Cloth(survey.scene, row, survey.cards)
        track, programme = Account("row", survey.scene, cloth), Account("programme", survey.scene, cloth)
        track.read(_reversed(row) if end == 0 else row, decks[0].ahead if decks else None)
        if end is None:
            track.doubt(Cause.NO_DECK)
        else:
            finish = along if end else -along
        if programmes:
            self.aisle = programmes[0].aisle
            programme.read(programmes[0].cards if programmes[0].side > 0 else _reversed(programmes[0].cards))
        deck = outline_of(decks[0].card.corners) if decks else None
        return RowReading(track.line, programme.line, deck, (*track.doubts, *programme.doubts)), finish


def _reversed(line: Sequence[Match]) -> list[Match]:
    return [card.facing(turned(card.pose, 2)) for card in reversed(line)]
