"""The two lines of cards: the row in its meadow, and the programme. They draw the poses they are given."""

from kivy.properties import ColorProperty, NumericProperty, ObjectProperty

from companion.core.verdicts import Mark
from companion.herceg.cards import PIECE
from companion.herceg.names import whim_name
from kivy_ui.herceg.faces import ASPECT, CardPainter, whim_icon
from kivy_ui.herceg.poses import CardPose, LinePose
from kivy_ui.widgets import Box, Sketch, TouchSketch, lettering, paint, spell
from kivy_ui.widgets.theme import (
    BLUE,
    GRASS,
    GREEN,
    INK,
    PLUM,
    SAND,
    SKY,
    SOFT_INK,
    SUN,
    TEAL,
    WHITE,
    Colour,
    faded,
    mix,
)
from vision.readings import Point

_CASTLE_PLACES = 1.3
_WIDEST_PITCH = 96  # dp from one card to the next
_SKY_SHARE = 0.3  # of the row's height, kept free for hops and arrows
_HOP = 0.2  # of a card's height
_DEEP_GRASS = mix(GRASS, GREEN, 0.42)


class Meadow(Sketch):
    """The ground of the row, with a tag for each of the `whims` in force."""

    whims = ObjectProperty(())

    def draw(self, box: Box) -> None:
        radius, lawn = min(20, box.height / 6), box.height * 0.4
        paint.rounded(box, mix(SKY, BLUE, 0.12), radius)
        for across, size in (0.08, 0.4), (0.37, 0.29), (0.66, 0.36), (0.9, 0.26):
            side = min(box.height * size, box.width * size / 4.5)
            paint.figure("cloud", Box.around(box.at(across, 0.85), side), faded(WHITE, 0.9))
        paint.rounded(box._replace(height=lawn), _DEEP_GRASS, radius)
        paint.fill(Box(box.x, box.y + lawn / 2, box.width, lawn / 2), _DEEP_GRASS)
        right = box.right - 6
        for whim in reversed(self.whims):
            width = lettering.width_of(spell(whim_name(whim)), 18) + 50
            tag = Box(right - width, box.top - 32, width, 28)
            paint.rounded(tag, WHITE)
            paint.icon(whim_icon(whim), Box.around((tag.x + 20, tag.centre[1]), 22), PLUM)
            paint.words(whim_name(whim), Box(tag.x + 34, tag.y, tag.width - 40, tag.height), 18)
            right = tag.x - 6


class CardLine(TouchSketch):
    """Its event `on_card` gives the place of a tapped card."""

    line = ObjectProperty(LinePose())
    faces = ObjectProperty(CardPainter())
    __events__ = ("on_card",)

    def card_box(self, place: float) -> Box:
        """In dp."""
        raise NotImplementedError

    def on_tap(self, point: Point) -> None:
        places = range(len(self.line.cards))
        if (
            place := next((p for p in places if self.card_box(p).inset(-3, -60).holds(point)), None)
        ) is not None:
            self.dispatch("on_card", place)

    def on_card(self, place: int) -> None:
        """Does nothing by itself."""

    def paint_card(self, pose: CardPose, halo: Colour | None = None) -> Box:
        box = self.card_box(pose.place)
        centre = box.moved(0, pose.lift * _HOP * box.height).centre
        box = Box.around(centre, max(2, box.width * pose.width * pose.scale), max(3, box.height * pose.scale))
        with paint.turned(centre, pose.tilt):
            if halo:
                paint.rounded(box.inset(-box.height * 0.05), halo, box.width * 0.2)
            self.faces.paint(pose.card, box)
        return box


class RowView(CardLine):
    """The row, from the back of the track on the left to the castle, which stands for the deck."""

    marks = ObjectProperty(())
    mark_color = ColorProperty(TEAL)
    chosen = ObjectProperty(None, allownone=True)
    """The place of a card that has been picked up."""
    margins = ObjectProperty((0, 0))
    """Places left free behind the row and before the castle, for a runner to fall into."""

    def card_box(self, place: float) -> Box:
        box, places = self.box.inset(4), sum(self.margins) + self.line.places + _CASTLE_PLACES
        pitch = min(box.width / places, _WIDEST_PITCH, box.height * (1 - _SKY_SHARE) * ASPECT / 0.93)
        left, width = box.centre[0] + (self.margins[0] - places / 2) * pitch, pitch * 0.93
        return Box(left + (place + 0.035) * pitch, box.y + box.height * 0.06, width, width / ASPECT)

    def draw(self, box: Box) -> None:
        end = self.card_box(self.line.places + self.margins[1] + (_CASTLE_PLACES - 1) / 2)
        castle = Box.around((end.centre[0], end.y + end.width * 0.72), end.width * 1.6)
        paint.figure("castle", castle)
        for pose in sorted(self.line.cards, key=lambda pose: (pose.lit, pose.lift)):
            chosen = pose.place == self.chosen
            pose = CardPose(pose.card, pose.place, lift=1) if chosen else pose
            card = self.paint_card(pose, TEAL if chosen else SUN if pose.lit else None)
            if pose.count:
                paint.tag(str(pose.count), card.at(0.5, 1.04), INK, max(12, round(card.width * 0.34)))
            elif abs(pose.tilt) > 60:  # The fallen runner sees stars.
                for across, up in (0.1, 0.95), (0.5, 1.1), (0.9, 0.95):
                    paint.figure("star", Box.around(card.at(across, up), card.width * 0.45))
        if self.line.winner:
            self._paint_winner(self.line.winner, castle)
        for mark in filter(self._fits, self.marks):
            self._paint_mark(mark, tuple(self.mark_color))

    def _paint_winner(self, pose: CardPose, castle: Box) -> None:
        card = self.card_box(pose.place + (_CASTLE_PLACES - 1) / 2)
        figure = Box.around(card.at(0.5, 0.36 + pose.lift * _HOP), card.width * 1.15)
        paint.figure(PIECE[pose.card], figure)
        if pose.place == self.line.places:
            paint.figure("trophy", Box.around(castle.at(0.42, 1.12), castle.width * 0.55))

    def _fits(self, mark: Mark) -> bool:
        """A mark that was made for another row would point at the wrong card."""
        lying = (PIECE[pose.card] for pose in self.line.cards if pose.place == mark.source)
        return mark.source is None or PIECE.get(mark.piece, mark.piece) in lying

    def _paint_mark(self, mark: Mark, colour: Colour) -> None:
        source, target = (
            self.card_box(p) if isinstance(p, int) else None for p in (mark.source, mark.target)
        )
        if source:
            paint.frame(source.inset(-3), colour, source.width * 0.18, min(4, source.width / 10))
        if source and target and source != target:
            paint.arrow(source.at(0.5, 1.02), target.at(0.5, 1.1), colour, bend=source.height * 0.2)
        elif source and not target and not mark.turn:
            paint_badge("close", source, (0.5, 1.05), colour)
        elif target and not source:
            if mark.piece in PIECE:
                self.faces.paint(
                    mark.piece, Box.around(target.at(0.25, 1.08), target.width / 2, target.height / 2)
                )
            paint_badge("plus", target, (0.7, 1.2), colour)
        if source and mark.turn:
            paint_badge("turn", source, (0.05, 0.98) if target else (0.5, 1.1), colour)


class ProgrammeView(CardLine):
    """A place for each card, numbered while it is empty. The place that is `due` stands out."""

    length = NumericProperty(0)
    due = ObjectProperty(None, allownone=True)
    badges = ObjectProperty(())
    """Pairs of a place and an icon."""

    def card_box(self, place: float) -> Box:
        box, places = self.box, max(self.length, self.line.places, 1)
        pitch = min(box.width / places, box.height * ASPECT * 1.2, _WIDEST_PITCH * 1.5)
        x = box.centre[0] + (place + 0.5 - places / 2) * pitch
        return Box.around((x, box.centre[1]), pitch * 0.92, box.height * 0.9).fitting(ASPECT)

    def draw(self, box: Box) -> None:
        for place in range(self.length):
            card, is_due = self.card_box(place), place == self.due
            paint.rounded(card, WHITE if is_due else faded(SAND, 0.7), card.width * 0.14)
            if is_due:
                paint.frame(card.inset(-2), SUN, card.width * 0.18, 4)
            paint.words(
                str(place + 1),
                card,
                max(1, round(card.width * 0.5)),
                INK if is_due else mix(SAND, SOFT_INK, 0.55),
            )
        for pose in self.line.cards:
            self.paint_card(pose, SUN if pose.place == self.due else None)
        for place, icon in self.badges:
            paint_badge(icon, self.card_box(place), (0.5, 0.75), TEAL, 0.34)


def paint_badge(icon: str, card: Box, at: Point, colour: Colour, share: float = 0.27) -> None:
    """`at` is in shares of the card, and the radius is `share` of its width."""
    centre, radius = card.at(*at), min(18, max(7, card.width * share))
    paint.disc(centre, radius + 2, WHITE)
    paint.disc(centre, radius, colour)
    paint.icon(icon, Box.around(centre, radius * 1.35), WHITE)
