"""A race on a kit's own board: under a camera that sees a rendered table, or with cards shown by hand."""

from contextlib import contextmanager
from functools import cache
from itertools import pairwise

import cv2
import numpy as np

from companion.kits import Kit
from companion.kits.drawn_cards import DrawnCards
from hardware.cameras import MockCamera
from tests.support.decks import RenderedDeck
from tests.support.pawn_sets import invented
from tests.support.screen.harness import running
from tests.support.screen.playing import ORDER, act, begin, hazzard
from tests.support.screen.sample_table import install_kit
from tests.support.screen.scenes.camera import look
from vision.drawn.reader import DrawnCardReader
from vision.readings import Card, Pawn, PawnsReading
from vision.tracking.tracker import Frame

EDITION = 1
_CARD_SIDE = 170  # Pixels.


@cache
def rendered_deck():
    return RenderedDeck(0, 4)


def card_table(screen, players):
    """Red has landed on a ? space of the sample kit's board, whose deck is empty. Returns a rendered deck."""
    setup = install_kit(screen.device.folder, "hazzard").record.setup
    kit = screen.device.kit_store.chosen("pawns")
    board = kit.with_setup(board={**setup["board"], "cards": []}).setup["board"]
    begin(screen, hazzard(players) | {"board": board}, *ORDER[: len(players)])
    screen.finish_work()
    to_next_card(screen)
    return rendered_deck()


def to_next_card(screen):
    """End the turn, and land the next car on a ? space."""
    if screen.state.expects == "police":
        act(screen, f"correct police-move {screen.state.police}")
    state = screen.state
    free = (space for space in state.board.main_road[6:] if space not in state.cars.values())
    question = next(space for space in free if state.board[space].kind == "question")
    act(screen, f"correct car {state.turn} {state.board.behind(question)}", "roll 1 1")
    screen.read_steps()


def show_card(screen, deck, number, candidates=()):
    """Give the screen a frame with this card in it, as the real recogniser reads it, or as a doubt."""
    picture, box = deck.draw(number)
    card = DrawnCardReader(DrawnCards(screen.device.kit.folder).known()).read(picture, box, 80)
    if candidates:
        card = Card(None, card.outline, sure=False, candidates=tuple(candidates))
    screen.device.frame = Frame(picture, 0, still=True, reading=PawnsReading({}, drawn=card))
    screen.frame()
    screen.frame()


def guessed_tow(screen, players):
    """With real dice out of view, red is seen behind blue: it threw 3, or 4 and was towed."""
    begin(screen, hazzard(players), *ORDER[: len(players)], "correct car red s16, car blue s20, police s30")
    _show_moves(screen, {"red": "s20"}, {"red": "s19"}, {"police": "s31"}, {"blue": "s22"})


def guessed_card(screen, players):
    """Red stops on a ? space, and drives on with no card in view."""
    begin(screen, hazzard(players), *ORDER[: len(players)], "correct police s30")
    _show_moves(screen, {"red": "s6"}, {"red": "s8"}, {"police": "s31"}, {"blue": "s5"})


def _show_moves(screen, *moves):
    """The camera sees the pieces as the game has them, and then after each move."""
    screen.read_steps()
    pieces = screen.state.pieces
    for moved in {}, *moves:
        pieces |= moved
        look(screen, PawnsReading({piece: Pawn(space) for piece, space in pieces.items()}))


class RenderedTable:
    """An invented edition's table. Only its first spaces are the kit's road, so that a race is short."""

    def __init__(self, folder, length):
        self.edition, pawn_set = invented(EDITION)
        points = {space["id"]: space["at"] for space in self.edition.board_file["space"]}
        ids = ["start", *(f"s{number}" for number in range(1, length + 1))]
        spaces = [{"id": name, "at": points[name], "next": ahead} for name, ahead in pairwise(ids)]
        spaces.append({"id": ids[-1], "at": points[ids[-1]], "kind": "finish"})
        spaces[6]["kind"] = "question"
        self.board = {"start": "start", "grid": ids[4:0:-1], "police": "s9", "bank": "s8", "space": spaces}
        Kit.write(folder / "kits" / "ours", "pawns", "Ours", {"board": self.board | {"cards": []}}, pawn_set)
        self.pieces, self._card, self._shift = {}, None, 0
        self.camera = MockCamera(self._picture())

    def put(self, **pieces):
        self.pieces |= pieces
        self.camera.show(self._picture())

    def lay_card(self, face, shift=0):
        """Or with None, take it away. No card falls twice on the very same pixels, so it can be shifted."""
        self._card, self._shift = face, shift
        self.camera.show(self._picture())

    def _picture(self):
        picture = self.edition.shoot(self.pieces, view="race").picture.copy()
        if self._card is not None:
            scale = _CARD_SIDE / self._card.shape[1]
            card = cv2.resize(self._card, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA) / 255
            (height, width), (left, top) = card.shape[:2], self._card_corner(picture) + self._shift
            under = picture[top : top + height, left : left + width]
            under[:] = under * (1 - card[..., 3:]) + 235 * card[..., :3] * card[..., 3:]
        return picture

    def _card_corner(self, picture):
        """Where a card lies farthest from the road."""
        road = np.array([space["at"] for space in self.edition.board_file["space"]])
        height, width = picture.shape[:2]
        corners = (
            np.mgrid[30 : width - _CARD_SIDE - 30 : 20, 30 : height - _CARD_SIDE - 30 : 20].reshape(2, -1).T
        )
        return max(corners, key=lambda corner: np.linalg.norm(road - corner - _CARD_SIDE / 2, axis=1).min())


@contextmanager
def rendered_table(folder, length=11, **options):
    table = RenderedTable(folder, length)
    with running(folder, camera=table.camera.open, lockstep=True, **options) as screen:
        yield table, screen
