"""A picture for each step's task, which says it to a child who cannot read.

A picture plays its movement twice and then stands still, so that an idle screen draws nothing.
"""

import math
from collections.abc import Sequence
from typing import Any

from kivy.animation import Animation
from kivy.properties import NumericProperty
from kivy.uix.widget import Widget

from companion.hazzard import events, tasks
from companion.hazzard.board import Board
from companion.hazzard.events import Leg, Why
from companion.hazzard.ledger import Payment, Reason
from companion.hazzard.setup import POLICE
from companion.hazzard.state import Contest, Race
from kivy_ui.hazzard import symbols
from kivy_ui.hazzard.board import BoardScene, BoardView, hop
from kivy_ui.hazzard.layout import layout_of
from kivy_ui.widgets import Box, Column, Sketch, paint
from kivy_ui.widgets.theme import GREEN, INK, PLUM, RED, SAND, SOFT_INK, SUN, TEAL, WHITE

PLAY_SECONDS = 1.3
_ASPECT = 2.6  # Of a picture's drawing area.
_MOST_TILES = 6
_JUMPS = (Why.GOTO, Why.SWAP, Why.RESTART, Why.QUEUE)
_CAR_BADGES = {
    events.MustMiss: "hourglass",
    events.Skipped: "hourglass",
    events.GoesAgain: "again",
    events.NoSpaceAhead: "pause",
}


def illustrate(task: object, state: Contest) -> Widget:
    if not isinstance(task, tasks.RoadExample):
        return TaskPicture(task, state)
    scene = BoardScene(dict(task.positions), task.legs, raised=True)
    road = BoardView(scene, layout=layout_of(task.board), name="example", disabled=True)
    return (
        Column(road, TaskPicture(task.payment, state, size_hint_y=0.7), spacing=0) if task.payment else road
    )


class TaskPicture(Sketch):
    progress = NumericProperty(0)
    """Of the movement, from 0 to 1."""

    def __init__(self, task: object, state: Contest, **properties: Any) -> None:
        self.task, self._state = task, state
        super().__init__(name="task", **properties)
        rest, rewind = Animation(progress=1, duration=PLAY_SECONDS / 2), Animation(progress=0, duration=0)
        plays = [Animation(progress=1, duration=PLAY_SECONDS) for _ in range(2)]
        (plays[0] + rest + rewind + plays[1]).start(self)

    def draw(self, box: Box) -> None:
        box = box.fitting(_ASPECT)
        for painter in _paint_move, _paint_money, _paint_dice, _paint_cards, _paint_outcome:
            painter(self.task, self._state, box, self.progress)


def _paint_move(task: object, state: Contest, box: Box, progress: float) -> None:
    match task:
        case tasks.MovePiece(leg) if leg.why in _JUMPS or len(leg.path) > _MOST_TILES:
            assert isinstance(state, Race)
            _paint_jump(leg, state.board, box, progress)
        case tasks.MovePiece(leg):
            _paint_count(leg.colour, len(leg.path), leg.why in (Why.BACK, Why.TOW), box, progress)
        case tasks.CountSpaces(piece, 0):
            left, right = _slots(box, 2)
            paint.icon("back", left.inset(box.height * 0.15), RED)
            paint.car(piece, right.moved(-right.width * 0.3 * progress, 0))
        case tasks.CountSpaces(piece, steps):
            _paint_count(piece, steps, False, box, progress)
        case tasks.PlacePieces(positions):
            # The police car starts elsewhere, so it is not drawn in the cars' line.
            pieces = [piece for piece, _ in positions if piece != POLICE] or [POLICE]
            for number, (piece, slot) in enumerate(zip(pieces, _slots(box, len(pieces))[::-1], strict=True)):
                drop = max(0, 1 - progress * len(pieces) + number)
                paint.car(piece, slot.moved(0, min(1, drop) * box.height * 0.15))


def _paint_count(piece: str, steps: int, backward: bool, box: Box, progress: float) -> None:
    """The piece hops along numbered tiles: to the right for forward, to the left for back."""
    side = min(box.height * 0.42, box.width / (steps + 1.8))
    size = box.height * 0.72
    across = [(number - steps / 2) * side * (-1 if backward else 1) for number in range(steps + 1)]
    tiles = [Box.around((box.centre[0] + x, box.y + side / 2), side - 3) for x in across]
    for number, tile in enumerate(tiles):
        paint.rounded(tile, (RED if backward else GREEN) if number else SAND, side * 0.25)
        paint.words(str(number or ""), tile, round(side * 0.7), WHITE)
    done, share = divmod(progress * steps, 1)
    x, y = hop(tiles[int(done)].centre, tiles[min(steps, int(done) + 1)].centre, share, size / 8)
    paint.car(piece, Box.around((x, y + side / 2 + size * 0.3), size))


def _paint_jump(leg: Leg, board: Board, box: Box, progress: float) -> None:
    left, _, right = _slots(box, 3)
    landmark = board.bank if leg.why == Why.QUEUE else leg.target
    tile = right.fitting().inset(box.height * 0.1)
    paint.rounded(tile.inset(-3), SOFT_INK, tile.width * 0.33)
    if leg.why == Why.SWAP:
        paint.icon("swap", tile.inset(6), WHITE)
    else:
        symbols.paint_space(board, board[landmark], tile)
    paint.arrow(left.at(0.4, 0.3), right.at(-0.1, 0.3), TEAL, bend=box.height * 0.12)
    paint.car(
        leg.colour, Box.around(hop(left.at(0.4, 0.62), box.at(0.5, 0.68), progress, 6), box.height * 0.75)
    )


def _paint_money(task: object, state: Contest, box: Box, progress: float) -> None:
    match task:
        case Payment(payer, payee, amount, Reason.CORRECTION):
            left, right = _slots(box, 2)
            colour = payer or payee or ""
            paint.car(colour, left)
            symbols.paint_notes(state.driver(colour).money, right.inset(box.height * 0.15))
        case Payment(payer, payee, amount, reason):
            left, middle, right = _slots(box, 3)
            paint.arrow(middle.at(0, 0.14), middle.at(0.95, 0.14), GREEN)
            symbols.paint_party(payer, left)
            symbols.paint_party(payee, right)
            if reason == Reason.FINE:
                paint.car(POLICE, Box.around(right.at(0.7, 0.16), box.height * 0.5))
            centre = hop(left.at(0.8, 0.62), middle.at(0.6, 0.6), progress, box.height * 0.12)
            symbols.paint_notes(amount, Box.around(centre, middle.width * 0.92))
        case tasks.DealMoney(amount):
            colours = state.setup.colours
            for colour, slot in zip(colours, _slots(box, len(colours)), strict=True):
                paint.car(colour, slot.part(0, 0, 1, 0.56))
                symbols.paint_notes(amount, slot.part(0.1, 0.54 - 0.06 * progress, 0.8, 0.3))
        case events.RanOut(colour):
            left, right = _slots(box, 2)
            paint.car(colour, left)
            with paint.turned(right.centre, _wobble(progress)):
                symbols.paint_notes(0, right.inset(box.height * 0.15))
            symbols.paint_badge("sad", RED, Box.around(right.at(0.85, 0.75), box.height * 0.42))


def _paint_dice(task: object, state: Contest, box: Box, progress: float) -> None:
    match task:
        case tasks.ThrowDice(colour, count):
            car, *dice = _slots(box, count + 1)
            paint.car(colour, car)
            for slot, ground in zip(dice, (WHITE, symbols.POLICE_BLUE), strict=False):
                # A question mark, because any pips would be taken for the throw.
                die = slot.fitting().inset(box.height * 0.14)
                with paint.turned(die.centre, 10 + _wobble(progress)):
                    paint.rounded(die, ground, die.width * 0.22)
                    paint.frame(die, INK, die.width * 0.22, 2.5)
                    paint.icon("ask", die.inset(die.width * 0.2), INK if ground == WHITE else WHITE)
        case events.Threw(colour, pips):
            car, die = _slots(box, 2)
            paint.car(colour, car)
            symbols.paint_die(pips, WHITE, die.inset(box.height * 0.12))
        case events.Rolled(colour, car_pips, police_pips):
            pairs = (colour, car_pips, WHITE), (POLICE, police_pips, symbols.POLICE_BLUE)
            for (piece, pips, ground), half in zip(pairs, _slots(box, 2), strict=True):
                symbols.paint_die(pips, ground, half.part(0.02, 0.25, 0.36, 0.5))
                paint.car(piece, half.part(0.36 + 0.04 * progress, 0, 0.58, 1))
        case events.Tied(colours):
            *cars, last = _slots(box, len(colours) + 1)
            for colour, slot in zip(colours, cars, strict=True):
                paint.car(colour, slot)
            paint.icon("again", last.inset(8), TEAL)
        case tasks.SteerPolice(steps):
            back, car, die, ahead = (
                box.part(x, 0, width, 1) for x, width in ((0, 0.17), (0.17, 0.38), (0.57, 0.25), (0.83, 0.17))
            )
            paint.icon("back", back, RED)
            paint.icon("next", ahead, GREEN)
            paint.car(POLICE, car.moved(_wobble(progress) / 2, 0))
            symbols.paint_die(steps, symbols.POLICE_BLUE, die)


def _paint_cards(task: object, state: Contest, box: Box, progress: float) -> None:
    left, right = _slots(box, 2)
    card = right.inset(box.height * 0.08)
    match task:
        case tasks.DrawCard(colour):
            paint.car(colour, left)
            symbols.paint_card("ask", card)
            with paint.turned(card.at(0.5, 0), 18 * progress):
                symbols.paint_card("ask", card)
        case events.KeptCard(colour, penalty) | events.LetOff(colour, penalty):
            away = progress if isinstance(task, events.LetOff) else 1 - progress
            paint.car(colour, left)
            symbols.paint_card(symbols.PENALTY_ICONS[penalty], card.moved((away - 0.7) * card.width * 0.5, 0))
        case events.Reshuffled():
            paint.icon("shuffle", left.inset(box.height * 0.15), TEAL)
            for lean in -1, 1, 0:
                with paint.turned(card.at(0.5, 0), lean * (10 + _wobble(progress))):
                    symbols.paint_card("ask", card)
        case events.Instructed(colour, (effect, *_)) | tasks.Decide(colour, effect):
            tile = card.fitting()
            paint.car(colour, left)
            paint.rounded(tile, SUN, tile.width * 0.3)
            paint.icon(symbols.effect_icon(effect), tile.inset(tile.width * 0.16))


def _paint_outcome(task: object, state: Contest, box: Box, progress: float) -> None:
    left, right = _slots(box, 2)
    sign = right.inset(box.height * 0.12)
    match task:
        case events.Placed(colour, place):
            paint.car(colour, left)
            symbols.paint_medal(place, sign)
        case events.Overshot(colour):
            paint.car(colour, left.moved(_wobble(progress) / 2, 0))
            paint.figure("flag", right)
            symbols.paint_badge("pause", RED, Box.around(box.centre, box.height * 0.45))
        case events.PoliceStayed():
            paint.car(POLICE, left)
            symbols.paint_badge("pause", PLUM, sign)
        case tasks.Celebrate(colours):
            *cars, last = _slots(box, len(colours) + 1)
            for colour, slot in zip(colours, cars, strict=True):
                paint.car(colour, slot.moved(0, abs(_wobble(progress)) / 2))
            paint.figure("trophy", last)
        case events.MustMiss() | events.Skipped() | events.GoesAgain() | events.NoSpaceAhead():
            paint.car(task.colour, left)
            symbols.paint_badge(_CAR_BADGES[type(task)], PLUM, sign)


def _slots(box: Box, count: int) -> Sequence[Box]:
    """Equal parts, from left to right."""
    return [box.part(number / count, 0, 1 / count, 1) for number in range(count)]


def _wobble(progress: float) -> float:
    """Swings between -12 and 12, and is 0 at both ends of the movement."""
    return 12 * math.sin(4 * math.pi * progress)
