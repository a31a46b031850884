"""Naming the programme cards, giving the runners their colours, and choosing the extras."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from companion.core.phrases import say, say_n
from companion.herceg.cards import (
    FORWARD,
    PROGRAMME_CARDS,
    RIVALS,
    RUNNER_COLOURS,
    TRICK_TURN,
    TURNED,
    WHIMSICAL,
    WITH_ARROWS,
)
from companion.herceg.names import colour_name, piece_name
from companion.teaching.herceg.cards import CardsGuide, FaceGroup
from companion.teaching.herceg.guide import EXTRA_PIECES, TRICK_CARDS, BasicGuide, ExtrasGuide
from kivy_ui.herceg.faces import CardFace
from kivy_ui.herceg.guide.labels import (
    PLAIN_CARDS,
    LabelPage,
    LabelPicker,
    beside_picker,
    paint_programme_card,
)
from kivy_ui.screens.guide.step import StepPage
from kivy_ui.toolkit import (
    Box,
    Button,
    Column,
    Drawn,
    Grid,
    Look,
    PagedList,
    Picture,
    Row,
    Sketch,
    Text,
    Toggle,
    paint,
)
from kivy_ui.toolkit.theme import LARGE, SMALL, SOFT_INK, TOUCH, WHITE, ink_on, livery

if TYPE_CHECKING:
    from kivy_ui.toolkit.adapter import OldShell as Shell

_MOST_SHOWN = 6  # equal cards, beside the picker


class NamesPage(StepPage[CardsGuide]):
    """Asks for each face that has no name, and then shows them all."""

    def __init__(self, shell: "Shell", guide: CardsGuide) -> None:
        super().__init__(shell, guide)
        self._choices = guide.layouts[-1].choices

    def compose(self) -> Drawn:
        self.title = say("Which card is this?") if self.guide.obstacle else say("Your cards")
        return super().compose()

    def tools(self) -> Sequence[Drawn]:
        return [self.undo_button()]

    def build(self) -> Drawn:
        faces = self.guide.faces
        if face := next((face for face in faces if face.label is None), None):
            picker = LabelPicker(self._choices, face.tint, partial(self.guide.name_face, face))
            left = Text(self.guide.obstacle or "", SMALL, colour=SOFT_INK, align="center", height=42)
            return beside_picker(Column(self._members(face), left), picker)
        faces.sort(key=lambda face: self._choices.index(str(face.label)))
        total = say_n(
            "{n} card. Is it named rightly? Tap it to change that.",
            "{n} cards. Is each named rightly? Tap any that is not.",
            sum(len(face.cards) for face in faces),
        )
        return Column(PagedList(faces, self._entry, row_height=72, columns=5), self.footer(total))

    def _entry(self, face: FaceGroup) -> Drawn:
        label = str(face.label)
        ours: Drawn = CardFace(label, PLAIN_CARDS)
        if label in PROGRAMME_CARDS:
            ours = Sketch(partial(paint_programme_card, PROGRAMME_CARDS[label]))
        theirs = Column(Picture(self.guide.close_up(*face.cards[0])), padding=4)
        count = Text(f"×{len(face.cards)}", SMALL, bold=True, align="center", width=24)
        page = partial(
            LabelPage,
            self.shell,
            partial(self._members, face),
            self._choices,
            label,
            partial(self.guide.name_face, face),
        )
        content = Row(theirs, ours, count, gap=2)
        return Button(None, lambda: self.shell.open(page()), content=content, name=f"face-{face.number}")

    def _members(self, face: FaceGroup) -> Drawn:
        if len(face.cards) == 1:
            return Picture(self.guide.close_up(*face.cards[0]))
        close_ups = [
            Picture(self.guide.close_up(*card), on_tap=partial(self._set_apart, card), name=f"equal-{place}")
            for place, card in enumerate(face.cards[:_MOST_SHOWN])
        ]
        hint = Text(say("These look the same. Tap one that is not."), SMALL, align="center", height=60)
        return Column(Grid(close_ups, 2, gap=10), hint)

    def _set_apart(self, card: tuple[str, int], _point: object) -> None:
        if self.shell.page is not self:
            self.shell.page.close()
        self.guide.set_apart(card)


class RunnersPage(StepPage[BasicGuide]):
    title = say("Whose colour is which?")

    def build(self) -> Drawn:
        return Column(
            Row(*map(self._runner, RIVALS), gap=10),
            self.footer(say("Choose the colour of the programme cards that move each runner.")),
        )

    def _runner(self, rival: str) -> Drawn:
        theirs = RUNNER_COLOURS[self.guide.work.runners.index(rival)]

        def choice(colour: str) -> Button:
            def swatch(box: Box) -> None:
                paint.rounded(box.inset(2, 3), livery(colour).paint, 10)
                paint.words(
                    colour_name(colour), box.part(0.08, 0.08, 0.84, 0.4), SMALL, ink_on(livery(colour).paint)
                )
                if colour == theirs:
                    paint.icon("ok", Box.around(box.at(0.5, 0.68), 28), WHITE)

            look = Look.CHOSEN if colour == theirs else Look.PLAIN
            give = partial(self.guide.give_colour, rival, colour)
            return Button(None, give, content=Sketch(swatch), look=look, name=f"{rival}-{colour}")

        return Column(
            Text(piece_name(rival), LARGE, bold=True, align="center", height=34),
            Picture(self.guide.close_up(*self.guide.place_in_row(rival))),
            Row(*map(choice, RUNNER_COLOURS), gap=4, height=TOUCH + 20),
            padding=8,
            gap=10,
            fill=WHITE,
        )


class ExtrasPage(StepPage[ExtrasGuide]):
    title = say("Add the extras")

    def build(self) -> Drawn:
        return Column(
            Grid(map(self._toggle, EXTRA_PIECES), 2),
            self.footer(say("Choose the cards that you want to add.")),
        )

    def _toggle(self, piece: str) -> Toggle:
        tricks = piece == TRICK_CARDS
        token = (
            TRICK_TURN if tricks else piece + TURNED * (piece in WHIMSICAL) + FORWARD * (piece in WITH_ARROWS)
        )
        return Toggle(
            say("The trick cards") if tricks else piece_name(piece),
            None,
            piece in self.guide.work.extras,
            partial(self.guide.choose, piece),
            lead=CardFace(token, PLAIN_CARDS, width=42),
            name=f"extra-{piece}",
        )
