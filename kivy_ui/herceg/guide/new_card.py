"""Teaching a card on the spot, in the middle of a game."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from companion.core.phrases import Phrase, say
from companion.herceg.names import card_name
from kivy_ui.herceg.guide.labels import LabelPage
from kivy_ui.screens.guide.bench import Bench, nearest
from kivy_ui.screens.guide.waiting import wait_for
from kivy_ui.toolkit import Button, Column, Drawn, IconButton, Outline, Page, Picture, Row, Text
from kivy_ui.toolkit.theme import GREEN, ORANGE, SMALL, TOUCH, WHITE
from vision import readings

if TYPE_CHECKING:
    from companion.teaching.herceg.in_game import TableCard
    from kivy_ui.toolkit.adapter import OldShell as Shell


class TeachCardPage(Page):
    """Holds the last picture that was read. If just one card in it is unknown, it asks for that at once."""

    title = say("Teach me a card")
    needs_table = True

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self._bench = Bench(self._tapped)
        self._cards: list[TableCard] = []
        self._wants_picture = True

    def tools(self) -> Sequence[Drawn]:
        again = IconButton("camera", partial(self.change, _wants_picture=True), name="again")
        return [*self._bench.zoom_buttons(), again]

    def watched(self) -> Phrase:
        device = self.shell.device
        if device.kit is None or device.kit.kind != "herceg":
            return say("There is no kit to add a card to. Make one under Set-up.")
        if self._wants_picture:
            return device.camera_fault or say("Take your hands away, and I will take the picture.")
        if not self._cards:
            return say("I cannot find the row. Tidy the cards, and take the picture again.")
        return say("Tap the card that I should learn.")

    def build(self) -> Drawn:
        words = Row(Text(self.watched(), name="advice"), padding=10, fill=WHITE, height=64)
        return Column(Column(self._bench, padding=3), words)

    def tick(self) -> None:
        from companion.teaching.herceg.in_game import cards_in

        sight = self.shell.device.sight
        if self._wants_picture and self.shell.page is self and sight and sight.still and sight.reading:
            self._wants_picture = False
            self._bench.show(sight.picture)
            wait_for(self.shell, partial(cards_in, sight.picture, sight.reading), self._show)

    def _show(self, cards: list["TableCard"]) -> None:
        self._cards = cards
        marks = [Outline(card.outline, *((GREEN,) if card.known else (ORANGE, "?"))) for card in cards]
        self._bench.mark(marks)
        self._bench.frame([xy for card in cards for xy in card.outline], self._bench.whole.width / 30)
        unknown = [card for card in cards if not card.known]
        if len(unknown) == 1:
            self._ask(unknown[0].outline, unknown[0].choices)

    def _tapped(self, point: readings.Point) -> None:
        middles = [(sum(x for x, _ in c.outline) / 4, sum(y for _, y in c.outline) / 4) for c in self._cards]
        if (index := nearest(middles, point, 2 * self._bench.reach)) is not None:
            self._ask(self._cards[index].outline, self._cards[index].choices)

    def _ask(self, outline: readings.Outline, choices: Sequence[str]) -> None:
        from companion.teaching.herceg.in_game import close_up, teach_card

        picture, kit = self._bench.image, self.shell.device.kit
        if picture is None or kit is None:
            return
        card, tint = close_up(picture, outline)

        def turn() -> None:
            self.shell.page.close()
            self._ask((outline[-1], *outline[:-1]), choices)

        def beside() -> Drawn:
            label = say("Turn it upright")
            return Column(
                Picture(card), Button(label, turn, icon="rotate", size=SMALL, name="turn", height=TOUCH)
            )

        def learn(label: str) -> None:
            wait_for(
                self.shell, partial(teach_card, kit, picture, outline, label), lambda _: self._learnt(label)
            )

        self.shell.open(LabelPage(self.shell, beside, choices, tint, learn))

    def _learnt(self, label: str) -> None:
        self.shell.device.refresh_kit()
        self.close()
        self.shell.toast(say("Now I know this card: {card}.", card=card_name(label)))
