"""Paint any card on a Kivy canvas: from our own icons, or in the row from the kit's photographs."""

from collections.abc import Mapping

from kivy.graphics.texture import Texture

from companion.core.phrases import Fault
from companion.herceg.cards import (
    AGGRAVATOR_BACK,
    AGGRAVATORS,
    BACKWARD,
    BLANKS,
    DEFAULT_COLOURS,
    EASER_BACK,
    EASERS,
    FORWARD,
    OTHER_SIDE,
    PIECE,
    PROGRAMME_CARDS,
    TRICK_ROUTES,
    TRICK_TURN,
    TRICKS,
    TURNED,
    WHIMSICAL,
    Instruction,
    whim_card,
)
from companion.kits import Kit
from kivy_ui.widgets import Box, Painter, paint
from kivy_ui.widgets.textures import texture_of
from kivy_ui.widgets.theme import (
    GRASS,
    GREEN,
    INK,
    ORANGE,
    PLUM,
    RED,
    SAND,
    SKY,
    SUN,
    WHITE,
    Colour,
    colour,
    faded,
    mix,
    piece_style,
)

ASPECT = 0.66  # a card's width over its height
UNSEEN = "unseen"  # the token for a card that the camera missed
_PHOTOGRAPH_WIDTH = 160
_GUEST_GROUNDS = {"black-knight": colour("#b9b2c9"), "merlin": colour("#d9c8ff"), "dragon": colour("#ffd0a1")}

_WHIM_ICONS = {
    "extra-route": "plus",
    "advice": "talk",
    "short-programme": "timer",
    "split-programme": "split",
    "five-cards": "cards",
    "fewer-routes": "minus",
    "all-crowns": "crown",
    "prince-first": "medal",
    "two-steps": "steps",
    "invisible": "no-eye",
}
_WHIM_CARDS = {whim_card(whim): whim for whim in EASERS + AGGRAVATORS}


def whim_icon(whim: str) -> str:
    return _WHIM_ICONS[whim]


class CardPainter:
    """Paints any card by its token. `colours` says which runner each colour is."""

    def __init__(self, colours: Mapping[str, str] = DEFAULT_COLOURS, kit: Kit | None = None) -> None:
        self.colours = colours
        self._kit = kit
        self._photographs: dict[str, Texture | None] = {}

    def paint(self, token: str, box: Box) -> None:
        """Fills the box, whatever its shape."""
        radius = min(box.width, box.height) * 0.14
        paint.rounded(box.inset(-1).moved(0, -1.5), faded(INK, 0.28), radius + 1)
        paint.rounded(box, WHITE, radius)
        inner = box.inset(min(box.width, box.height) * 0.055)
        radius *= 0.7
        if token in PROGRAMME_CARDS:
            self._programme_card(PROGRAMME_CARDS[token], inner, radius)
        elif token in TRICKS:
            _trick(token, inner, radius)
        elif token in _WHIM_CARDS or token in (EASER_BACK, AGGRAVATOR_BACK):
            _whim(token, inner, radius)
        elif token == UNSEEN:
            paint.icon("ask", inner.inset(inner.width * 0.1), PLUM)
        elif token in PIECE:
            self._row_card(token, inner, radius)
        else:
            paint.rounded(inner, PLUM, radius)
            paint.frame(inner.inset(3), mix(PLUM, WHITE, 0.35), radius, 1.5)
            paint.figure("castle", inner.inset(inner.width * 0.1))

    def painter(self, token: str) -> Painter:
        """Paints the card in its own shape, as large as fits."""
        return lambda box: self.paint(token, box.inset(2).fitting(ASPECT))

    def ground(self, piece: str) -> Colour:
        """The colour that goes with a runner."""
        if piece in _GUEST_GROUNDS:
            return _GUEST_GROUNDS[piece]
        return next(
            (piece_style(name).paint for name, runner in self.colours.items() if runner == piece), SUN
        )

    def _row_card(self, token: str, box: Box, radius: float) -> None:
        piece, backward = PIECE[token], token.endswith(BACKWARD)
        if photograph := self._photograph(token):
            paint.picture(photograph, box.inset(-0.5))
            paint.frame(box.inset(-3.5), WHITE, radius + 3, 3.5)
        elif piece in BLANKS or piece in WHIMSICAL:
            _route(token, box, radius)
        else:
            paint.rounded(box, mix(self.ground(piece), WHITE, 0.25), radius)
            figure = Box.around(box.at(0.5, 0.62), min(box.width * 1.2, box.height * 0.72))
            paint.figure(piece, figure, mirrored=backward)
        if token.endswith((FORWARD, BACKWARD)):
            badge = box.part(0.06, 0.03, 0.88, 0.23)
            paint.rounded(badge, INK if backward else WHITE)
            arrow = Box.around(badge.centre, badge.height * 1.15)
            paint.icon("arrow", arrow, WHITE if backward else INK, mirrored=backward)

    def _programme_card(self, card: Instruction, box: Box, radius: float) -> None:
        paint.rounded(box, piece_style(card.colour).paint, radius)
        side = min(box.width, box.height * 0.7)
        portrait = Box.around(box.at(0.5, 0.71), side * 0.72)
        if runner := self.colours.get(card.colour):
            paint.figure(runner, portrait)
        else:
            paint.icon("players", portrait.inset(side * 0.08), WHITE)
        plate = box.part(0.06, 0.045, 0.88, 0.41)
        paint.rounded(plate, WHITE, radius)
        paint_instruction(card, plate)
        if card.crown:
            with paint.turned(corner := box.at(0.86, 0.93), -18):
                paint.figure("crown", Box.around(corner, side * 0.46))

    def _photograph(self, token: str) -> Texture | None:
        if token not in self._photographs:
            self._photographs[token] = self._load(token) if self._kit else None
        return self._photographs[token]

    def _load(self, token: str) -> Texture | None:
        assert self._kit
        try:
            picture = self._kit.face(token)
            if picture is None and token.endswith((FORWARD, BACKWARD)):
                other = self._kit.face(OTHER_SIDE[token])
                picture = None if other is None else other[:, ::-1].copy()
        except Fault:  # The device gives notice of a damaged kit, and our own drawing will do.
            self._kit = picture = None
        return None if picture is None else texture_of(picture, _PHOTOGRAPH_WIDTH, brighten=True)


def paint_instruction(card: Instruction, box: Box) -> None:
    """The turn, then the steps."""
    both = card.turn and card.steps
    box = box.fitting(1.6)
    if card.turn:
        paint.icon("turn", Box.around(box.at(0.27 if both else 0.5, 0.5), box.height * 0.82))
    if card.steps:
        digit = Box.around(box.at(0.76 if both else 0.5, 0.5), box.height * 1.4)
        paint.words(str(card.steps), digit, max(1, round(box.height * 0.98)))


def _route(token: str, box: Box, radius: float) -> None:
    piece, turned = PIECE[token], token.endswith(TURNED)
    paint.rounded(box, mix(ORANGE, WHITE, 0.45) if turned else SKY, radius)
    paint.rounded(box.part(0, 0, 1, 0.48), GRASS, radius)
    paint.fill(box.part(0, 0.12, 1, 0.17), mix(SAND, ORANGE, 0.12))
    for dash in 0.1, 0.6:
        paint.rounded(box.part(dash, 0.19, 0.3, 0.03), WHITE)
    if turned:
        paint.figure(piece, Box.around(box.at(0.5, 0.52), box.width * 1.15))
    elif piece == "route":
        paint.figure("cloud", Box.around(box.at(0.42, 0.8), box.width * 0.55))
    else:
        paint.figure(piece, Box.around(box.at(0.5, 0.71), box.width * 0.78))


def _trick(token: str, box: Box, radius: float) -> None:
    paint.rounded(box, mix(PLUM, WHITE, 0.65), radius)
    top, bottom = Box.around(box.at(0.5, 0.66), box.width * 0.85), box.part(0.15, 0.04, 0.7, 0.3)
    if token == TRICK_ROUTES:
        for across in 0.28, 0.72:
            _route("route", Box.around(box.at(across, 0.64), box.width * 0.38, box.height * 0.42), 3)
    else:
        paint.figure("wand" if token == TRICK_TURN else token.removeprefix("trick-"), top)
    paint.icon("turn" if token == TRICK_TURN else "swap", bottom)


def _whim(token: str, box: Box, radius: float) -> None:
    """As in the box, a heart marks an easer and a monster an aggravator. A back shows just that mark."""
    whim = _WHIM_CARDS.get(token)
    easer = token == EASER_BACK or whim in EASERS
    paint.rounded(box, mix(RED if easer else GREEN, WHITE, 0.8), radius)
    middle = Box.around(box.centre, box.width * 0.7)
    mark = Box.around(box.at(0.76, 0.84), box.width * 0.36) if whim else middle
    if easer:
        paint.icon("heart", mark, RED)
    else:
        paint.figure("dragon", mark)
    if whim:
        paint.icon(whim_icon(whim), middle.moved(0, -box.height * 0.06), PLUM)
