"""Herceg's coach: which card of a hand to lay, and what lost the game."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from companion.core.game import Advice
from companion.core.phrases import Fault, say
from companion.herceg import State
from companion.herceg.cards import COLOURS, PROGRAMME_CARDS, TRICKS
from companion.herceg.coach.postmortem import PostMortem, post_mortem
from companion.herceg.prompts import advice_banned
from companion.kits import Kit
from kivy_ui.herceg.faces import CardFace, CardPainter
from kivy_ui.herceg.pickers import CardSheet
from kivy_ui.herceg.table import ProgrammeView, RowView, paint_meadow
from kivy_ui.screens.play.advice import BEST, THINKING
from kivy_ui.screens.play.banner import Banner, Message
from kivy_ui.screens.play.passing import Passing
from kivy_ui.toolkit import (
    CANCEL,
    Answer,
    Button,
    Column,
    Drawn,
    Icon,
    IconButton,
    Layers,
    Look,
    Prose,
    Row,
    Sketch,
    Text,
)
from kivy_ui.toolkit.textures import Pixels
from kivy_ui.toolkit.theme import PLUM, SAND, SMALL, SUN, TOUCH, WHITE, faded, mix

if TYPE_CHECKING:
    from kivy_ui.toolkit.adapter import OldShell as Shell


class HandPage(Passing):
    """`hand` is the player's own list, which is kept from one of their turns to the next."""

    needs_table = True

    def __init__(self, shell: "Shell", painter: CardPainter, hand: list[str]) -> None:
        super().__init__(shell)
        self.state: State = self.view.state
        self.title = say("{name}, what is in your hand?", name=self.state.player)
        self._painter, self._hand = painter, hand
        self._most = self.state.hand_size + bool(self.state.tricks_left)
        self.advice: Advice | None = None
        self._hold([card for card in hand if card in PROGRAMME_CARDS or card in self.state.tricks_left])

    def build(self) -> Drawn:
        add = Button(
            say("Add a card"),
            self._ask_for_card,
            icon="plus",
            look=Look.PLAIN if self._hand else Look.MAIN,
            stacked=True,
            name="add",
        )
        cards = [self._column(place, card) for place, card in enumerate(self._hand)]
        empty = [add, *(Row(fill=faded(SAND, 0.6)) for _ in range(self._most))]
        return Column(Row(*[*cards, *empty][: self._most], gap=6), self._footer())

    def _column(self, place: int, card: str) -> Drawn:
        action = f"play {card}"
        options = self.advice.options if self.advice else ()
        why = next((option.why for option in options if option.action == action), THINKING)
        best = self.advice is not None and self.advice.best == action and place == self._hand.index(card)
        others = self._hand[:place] + self._hand[place + 1 :]
        lay = Button(
            None,
            partial(self.finish, action),
            icon="check",
            look=Look.MAIN if best else Look.PLAIN,
            name=action,
        )
        return Column(
            CardFace(card, self._painter, height=112),
            Prose(
                Text(BEST, SMALL, bold=True, align="center") if best else None,
                Text(why, SMALL, align="center"),
            ),
            Row(
                IconButton("trash", partial(self._hold, others), name=f"drop-{place}"),
                lay,
                gap=2,
                height=TOUCH,
            ),
            fill=mix(WHITE, SUN, 0.3) if best else WHITE,
            padding=5,
            gap=4,
        )

    def _footer(self) -> Drawn:
        banned = say("The rules forbid advice, so the others must look away. The game is marked as hinted.")
        note = banned if advice_banned(self.state) else say("The game is marked as hinted.")
        device = self.shell.device
        camera = Button(
            say("Show it to the camera"), self._explain, icon="camera", size=16, name="show", width=220
        )
        return Row(
            Icon("info", 28, PLUM),
            Text(note, SMALL, colour=PLUM, bold=True, name="note"),
            camera if device.kit and device.sight else None,
            height=TOUCH,
        )

    def _ask_for_card(self) -> None:
        sheet = CardSheet(self.shell, self._painter, COLOURS[0], lambda card: self._hold([*self._hand, card]))
        self.shell.open(sheet)

    def _explain(self) -> None:
        how = say("Lay your cards face up on a clear part of the table, and take your hands away.")
        self.shell.ask(
            say("Show it to the camera"), how, CANCEL, Answer(say("Look now"), self._look, icon="camera")
        )

    def _look(self) -> None:
        kit, sight = self.shell.device.kit, self.shell.device.sight
        if kit and sight:
            self.shell.work(self, partial(_cards_shown, kit, sight.picture, self.state), self._hold)

    def _hold(self, hand: Sequence[str]) -> None:
        self._hand[:] = hand = tuple(hand[: self._most])
        self.change(advice=None)
        if hand:
            self.session.mark_hinted()
            self.shell.work(
                self, partial(self.view.game.advise, self.state, hand), partial(self._advised, hand)
            )

    def _advised(self, hand: Sequence[str], advice: Advice) -> None:
        if list(hand) == self._hand:
            self.change(advice=advice)


def _cards_shown(kit: Kit, picture: Pixels, state: State) -> list[str]:
    """The face-up cards in the picture that are not the programme's."""
    from vision.cards import CardReader, Faces

    assert isinstance(kit.learnt, Faces)
    seen = Counter(card.label for card in CardReader(kit.learnt).read(picture).cards if card.label)
    lying = (
        card
        for place, card in enumerate(state.programme)
        if place >= state.resolved and place not in state.hidden
    )
    hand = [card for card in (seen - Counter(lying)).elements() if card in PROGRAMME_CARDS or card in TRICKS]
    if not hand:
        raise Fault(say("I could not see your cards. Lay them apart, or tap them in."))
    return hand


class PostMortemPage(Passing):
    title = say("What went wrong?")

    def __init__(self, shell: "Shell", painter: CardPainter) -> None:
        super().__init__(shell)
        self._painter = painter
        self.finding: PostMortem | None = None
        self.saved = False
        past = [move.state for move in self.session.journal.moves]
        shell.work(self, partial(post_mortem, past), lambda finding: self.change(finding=finding))

    def build(self) -> Drawn:
        finding = self.finding
        if finding is None:
            return Banner(Message(THINKING), ())
        if self.saved and finding.saved_row:
            row = RowView(finding.saved_row, self._painter)
        else:
            row = RowView(finding.row, self._painter, marks=finding.marks)
        label = say("What happened") if self.saved else say("What could have been")
        switch = Button(
            label, lambda: self.change(saved=not self.saved), look=Look.MAIN, size=18, name="switch"
        )
        return Column(
            Layers(Sketch(paint_meadow), row, height=146),
            Layers(ProgrammeView(finding.programme, self._painter, due=finding.index), height=84),
            Banner(Message(finding.text, finding.remedy), [switch] if finding.saved_row else []),
        )
