"""Small drawings that the screens share: dice, notes, cards, spaces and the police car's signposts."""

from companion.hazzard.board import Board, Kind, Space
from companion.hazzard.instructions import Do, Effect, Penalty
from companion.hazzard.setup import dollars
from kivy_ui.widgets import Box, paint
from kivy_ui.widgets.theme import (
    BLUE,
    GREEN,
    INK,
    ORANGE,
    PLUM,
    RED,
    SAND,
    SUN,
    TEAL,
    WHITE,
    Colour,
    colour,
    faded,
    ink_on,
    mix,
)

POLICE_BLUE = colour("#2c4a8c")
MEDALS = (SUN, colour("#cfd6e2"), colour("#e5a46b"), SAND)
KIND_COLOURS = {Kind.QUESTION: RED, Kind.YELLOW: SUN, Kind.BLUE: BLUE}
PENALTY_ICONS = {Penalty.FINE: "shield", Penalty.MISS: "skip"}
EFFECT_ICONS = {
    Do.FORWARD: "plus",  # A road winds, so an arrow on it would point the wrong way half of the time.
    Do.BACK: "minus",
    Do.GOTO: "pin",
    Do.GOTO_NEXT: "skip",
    Do.THROW_FORWARD: "dice",
    Do.THROW_BACK: "dice",
    Do.PAY: "money",
    Do.COLLECT: "coins",
    Do.PAY_EACH: "money",
    Do.COLLECT_EACH: "coins",
    Do.PAY_PLAYER: "money",
    Do.COLLECT_PLAYER: "coins",
    Do.SWAP: "swap",
    Do.OTHER_FORWARD: "car",
    Do.OTHER_BACK: "car",
    Do.POLICE_FORWARD: "siren",
    Do.POLICE_BACK: "siren",
    Do.POLICE_GOTO: "siren",
    Do.POLICE_SEND: "siren",
    Do.MISS: "hourglass",
    Do.AGAIN: "again",
    Do.KEEP: "shield",
    Do.BY_HAND: "hand",
    Do.NOTHING: "player",
}
_SIGNPOSTS = (("moon", POLICE_BLUE), ("sun", ORANGE), ("bolt", PLUM), ("bell", TEAL), ("crown", INK))
_NOTE = colour("#8fd19e")
_NOTE_VALUE = 5  # A sum is drawn as one note for each $5, up to `_MOST_NOTES`.
_MOST_NOTES = 4
# A face's pips, as places in a three by three grid.
_PIPS = ((), (4,), (2, 6), (2, 4, 6), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8))


def paint_die(pips: int, ground: Colour, box: Box) -> None:
    """With 0 pips, an empty place for a die."""
    box = box.fitting()
    radius = box.width * 0.22
    if not pips:
        paint.rounded(box, faded(SAND, 0.8), radius)
        return
    paint.shadow(box, radius)
    paint.rounded(box, ground, radius)
    paint.frame(box, INK, radius, 2.5)
    for place in _PIPS[pips]:
        centre = box.at(0.27 + 0.23 * (place % 3), 0.27 + 0.23 * (place // 3))
        paint.disc(centre, box.width * 0.09, ink_on(ground))


def paint_notes(amount: int, box: Box) -> None:
    """A fan of notes with the sum on the top one."""
    note = box.fitting(1.7)
    for below in reversed(range(max(1, min(_MOST_NOTES, amount // _NOTE_VALUE)))):
        with paint.turned(note.at(0.3, 0.5), 9 * below):
            paint.rounded(note, _NOTE if amount else SAND, 5)
            paint.frame(note, mix(GREEN, INK, 0.3), 5, 2.5)
    paint.words(dollars(amount), note.inset(3, 1), round(note.height * 0.6))


def paint_card(icon: str, box: Box) -> None:
    """A ? card."""
    card = box.fitting(0.72)
    paint.shadow(card, 7)
    paint.rounded(card, RED, 7)
    paint.frame(card.inset(card.width * 0.07), WHITE, 5, 2)
    paint.icon(icon, card.inset(card.width * 0.18), WHITE)


def paint_party(party: str | None, box: Box) -> None:
    """A player's car, or for None the bank."""
    if party:
        paint.car(party, box)
    else:
        paint.figure("bank", box)


def paint_medal(place: int, box: Box) -> None:
    """`place` counts from 1."""
    box = box.fitting()
    paint.disc(box.centre, box.width / 2, INK)
    paint.disc(box.centre, box.width / 2 - 2, MEDALS[place - 1])
    paint.words(str(place), box, round(box.width * 0.66))


def paint_badge(icon: str, ground: Colour, box: Box) -> None:
    box = box.fitting()
    paint.disc(box.centre, box.width / 2, WHITE)
    paint.disc(box.centre, box.width / 2 - 2, ground)
    paint.icon(icon, box.inset(box.width * 0.19), ink_on(ground))


def signpost_colour(number: int) -> Colour:
    return _SIGNPOSTS[number % len(_SIGNPOSTS)][1]


def paint_signpost(number: int, box: Box) -> None:
    """The coloured shape that ties one of the police car's options on the board to its button."""
    paint_badge(*_SIGNPOSTS[number % len(_SIGNPOSTS)], box)


def paint_space(board: Board, space: Space, box: Box) -> None:
    ground = GREEN if space.id == board.start else KIND_COLOURS.get(space.kind, WHITE)
    paint.rounded(box, ground, box.width * 0.3)
    if space.kind == Kind.FINISH or space.id == board.bank:
        paint.figure("flag" if space.kind == Kind.FINISH else "bank", box.inset(1))
        return
    by_kind = {Kind.QUESTION: "ask", Kind.BLUE: "split"}.get(space.kind)
    icon = "play" if space.id == board.start else effect_icon(space.do[0]) if space.do else by_kind
    if icon:
        paint.icon(icon, box.inset(box.width * 0.16), ink_on(ground))


def effect_icon(effect: Effect) -> str:
    return PENALTY_ICONS[Penalty(effect.kind)] if effect.do == Do.KEEP else EFFECT_ICONS[effect.do]
