"""Saying which card a picture shows."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from companion.core.phrases import say, say_as
from companion.herceg.cards import COLOURS, PROGRAMME_CARDS, Instruction
from companion.herceg.names import card_name, colour_name
from kivy_ui.herceg.faces import CardFace, CardPainter, paint_instruction
from kivy_ui.toolkit import Box, Button, Column, Drawn, Grid, Look, Page, Row, Sketch, Text, paint
from kivy_ui.toolkit.theme import SMALL, TOUCH, WHITE, ink_on, livery

if TYPE_CHECKING:
    from kivy_ui.toolkit.adapter import OldShell as Shell

PLAIN_CARDS = CardPainter({})
"""It gives no runner a colour, for the owner has not yet said who has which."""
_OTHERS = "others"
_MOST_NAMED = 8  # cards to choose from; more leave no room for their names


class LabelPicker(Drawn):
    """Programme cards take one tap for what they say, and one more if the colour was guessed wrong."""

    def __init__(self, choices: Sequence[str], likely: str | None, on_pick: Callable[[str], object]) -> None:
        """`likely` is the card's present label, or its colour."""
        super().__init__()
        self._cards = [PROGRAMME_CARDS[label] for label in choices if label in PROGRAMME_CARDS]
        self._others = [label for label in choices if label not in PROGRAMME_CARDS]
        self._likely, self._on_pick = likely, on_pick
        colour = PROGRAMME_CARDS[likely].colour if likely and likely in PROGRAMME_CARDS else likely
        self._turn_to(colour if colour in COLOURS else _OTHERS if self._others else COLOURS[0])

    def _turn_to(self, tab: str) -> None:
        if not self._cards:
            self.hold(self._other_cards())
            return
        tabs = [self._tab(colour, tab) for colour in (*COLOURS, *[_OTHERS] * bool(self._others))]
        tiles = (self._tile(card) for card in self._cards if card.colour == tab)
        self.hold(
            Column(
                Row(*tabs, gap=6, height=TOUCH),
                self._other_cards() if tab == _OTHERS else Grid(tiles, 7, gap=6),
            )
        )

    def _tab(self, tab: str, shown: str) -> Button:
        def swatch(box: Box) -> None:
            paint.rounded(box, livery(tab).paint, 9)
            paint.words(colour_name(tab), box.inset(4, 0), SMALL + 2, ink_on(livery(tab).paint))

        label, content = (
            (say_as("cards", "Others"), None) if tab == _OTHERS else (None, Sketch(swatch, height=36))
        )
        look = Look.CHOSEN if tab == shown else Look.PLAIN
        return Button(label, partial(self._turn_to, tab), content=content, look=look, name=f"colour-{tab}")

    def _tile(self, card: Instruction) -> Button:
        return self._choice(card.token, Sketch(partial(paint_programme_card, card)))

    def _other_cards(self) -> Drawn:
        named = len(self._others) <= _MOST_NAMED

        def tile(label: str) -> Button:
            name = Text(card_name(label), SMALL - 2, bold=True, align="center", height=50) if named else None
            return self._choice(label, Column(CardFace(label, PLAIN_CARDS), name, gap=0, padding=3))

        return Grid(map(tile, self._others), 4 if named else 8, gap=6)

    def _choice(self, label: str, content: Drawn) -> Button:
        look = Look.MAIN if label == self._likely else Look.PLAIN
        return Button(None, partial(self._on_pick, label), content=content, look=look, name=f"label-{label}")


class LabelPage(Page):
    """A card's close-up beside the cards that it could be."""

    title = say("Which card is this?")
    needs_table = True

    def __init__(
        self,
        shell: "Shell",
        close_up: Callable[[], Drawn],
        choices: Sequence[str],
        likely: str | None,
        on_pick: Callable[[str], object],
    ) -> None:
        super().__init__(shell)
        self._close_up, self._choices, self._likely, self._on_pick = close_up, choices, likely, on_pick

    def build(self) -> Drawn:
        return beside_picker(self._close_up(), LabelPicker(self._choices, self._likely, self._pick))

    def _pick(self, label: str) -> None:
        self.close()
        self._on_pick(label)


def beside_picker(close_up: Drawn, picker: LabelPicker) -> Drawn:
    return Row(Column(close_up, width=216, padding=10, fill=WHITE), picker, gap=12)


def paint_programme_card(card: Instruction, box: Box) -> None:
    """Only what the card says, large enough to tell from its fellows."""
    box = box.inset(2, 3).fitting(0.68)
    paint.rounded(box, livery(card.colour).paint, box.width * 0.14)
    plate = box.part(0.07, 0.07, 0.86, 0.46)
    paint.rounded(plate, WHITE, box.width * 0.1)
    paint_instruction(card, plate)
    if card.crown:
        paint.figure("crown", Box.around(box.at(0.5, 0.76), box.width * 0.68))
