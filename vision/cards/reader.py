"""Naming loose cards."""

from vision.cards.faces import Faces
from vision.cards.finder import Finder
from vision.cards.geometry import Quad, from_top_left, outline_of, overlap, pose_of, reading_order
from vision.cards.matcher import Match
from vision.cards.scene import Scene
from vision.pictures import Picture
from vision.readings import Card, CardsReading

SAME_PLACE = 0.3
WORTH_A_LOOK = 0.35


class CardReader:
    def __init__(self, faces: Faces) -> None:
        self._matcher = faces.matcher

    def read(self, picture: Picture) -> CardsReading:
        """Every card in reading order. One that is untaught or doubtful has no label."""
        scene, finder = Scene(picture), Finder(picture)
        outlined = finder.cards()
        matches: list[Match] = []
        for quad in (*outlined, *finder.shapes()):
            if not _taken(quad, [match.corners for match in matches if match.cause is None]):
                matches += self._identify(scene, quad)
        self.kept = kept = []
        for match in sorted(matches, key=lambda match: (match.cause is not None, -match.likeness)):
            if not _taken(match.corners, [other.corners for other in kept]):
                kept.append(match)
        named = [match for match in kept if match.cause is None or match.candidates]
        cards = [_card(match) for match in named]
        quads = [match.corners for match in named]
        unnamed = [quad for quad in outlined if not _taken(quad, quads)]
        cards += [Card(None, outline_of(quad), sure=False) for quad in unnamed]
        return CardsReading(tuple(cards[index] for index in reading_order(quads + unnamed)))

    def follow(self, picture: Picture) -> CardsReading:
        """Loose cards have no history."""
        return self.read(picture)

    def _identify(self, scene: Scene, quad: Quad) -> list[Match]:
        guess = self._matcher.guess(scene, pose_of(quad))
        match = self._matcher.identify(scene, *guess[1:]) if guess and guess[0] > WORTH_A_LOOK else None
        return [match] if match else []


def _taken(quad: Quad, others: list[Quad]) -> bool:
    return any(overlap(quad, other) > SAME_PLACE for other in others)


def _card(match: Match) -> Card:
    sure = match.cause is None
    return Card(
        match.face.label if sure else None, outline_of(from_top_left(match.corners)), sure, match.candidates
    )
