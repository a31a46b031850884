"""A page on which to tap where each piece really stands. The differences become a `correct` action."""

from functools import partial

from kivy.properties import DictProperty, ObjectProperty, StringProperty

from companion.core.phrases import say
from companion.hazzard.places import space_name
from companion.hazzard.setup import POLICE
from kivy_ui.hazzard.board import BoardScene
from kivy_ui.hazzard.layout import BoardLayout
from kivy_ui.hazzard.scenes import pieces_of
from kivy_ui.screens.play.moment import MomentPage
from kivy_ui.widgets import Action, Look, load_kv, paint

CORRECT_CARS = say("Correct the cars")


class CarCorrectionPage(MomentPage):
    """Spaces are smaller than a fingertip, so two keys nudge the piece after a tap."""

    layout = ObjectProperty(None)
    pieces = DictProperty()
    chosen = StringProperty()
    corrections = ObjectProperty(())

    def __init__(self, layout: BoardLayout) -> None:
        super().__init__(title=CORRECT_CARS, layout=layout)
        self.pieces, self.chosen = pieces_of(self.state), self.state.turn
        self.bind(pieces=self._show, chosen=self._show)
        self._show()

    def put(self, space: str) -> None:
        self.pieces[self.chosen] = space

    def _show(self, *_: object) -> None:
        board, here, before = self.state.board, self.pieces[self.chosen], pieces_of(self.state)
        moved = [piece for piece, space in self.pieces.items() if space != before[piece]]
        # A car that is put on the finish may end the race, after which nothing can be corrected.
        moved.sort(key=lambda piece: piece != POLICE and self.pieces[piece] == board.finish)
        self.corrections = [
            f"{'' if piece == POLICE else 'car '}{piece} {self.pieces[piece]}" for piece in moved
        ]
        self.ids.board.show(BoardScene(dict(self.pieces), on_turn=self.chosen))
        self.ids.space.words = space_name(board, here)
        self.ids.cars.actions = [self._piece_button(piece) for piece in self.pieces]
        ahead = board[here].next
        self.ids.nudges.actions = [
            Action(
                None, partial(self.put, board.behind(here)), "minus", "behind", enabled=here != board.start
            ),
            Action(None, partial(self.put, ahead or here), "plus", "ahead", enabled=bool(ahead)),
        ]

    def _piece_button(self, piece: str) -> Action:
        return Action(
            None,
            partial(setattr, self, "chosen", piece),
            name=f"piece-{piece}",
            look=Look.CHOSEN if piece == self.chosen else Look.PLAIN,
            painter=partial(paint.car, piece),
        )


load_kv(__file__)
