"""The coach's pages: hints with their reasons on the row, and the peek. Both mark the game as hinted."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from kivy.properties import ObjectProperty

from companion.core.phrases import Fault, say
from companion.herceg import State
from companion.herceg.cards import COLOURS, PROGRAMME_CARDS, TRICKS
from companion.herceg.coach.hints import PicturedHint, hints
from companion.herceg.coach.preview import peek
from companion.herceg.prompts import advice_banned
from companion.herceg.row import BACK
from companion.herceg.tasks import TableTask
from companion.kits import Kit
from kivy_ui.herceg import pictures  # noqa: F401 (the kv file uses it)
from kivy_ui.herceg.faces import ASPECT, CardPainter
from kivy_ui.herceg.lines import paint_badge
from kivy_ui.herceg.pickers import ProgrammeCardSheet
from kivy_ui.screens.play.hint import THINKING
from kivy_ui.screens.play.moment import MomentPage
from kivy_ui.widgets import CANCEL, Action, Box, Look, load_kv, paint
from kivy_ui.widgets.textures import Pixels
from kivy_ui.widgets.theme import GREEN, INK, ORANGE, RED, WHITE

PEEK = say("Take a peek")


class ChoicesPage(MomentPage):
    """The choices that there are, each with a badge. The one that is tapped is acted out on the row."""

    faces = ObjectProperty(None)
    found = ObjectProperty(())
    """The hints, the best first."""
    selected = ObjectProperty(None, allownone=True, rebind=True)
    task = ObjectProperty(TableTask())
    """Shown while no hint is selected, with `note`."""
    note = ObjectProperty(THINKING)
    options = ObjectProperty(())
    tools = ObjectProperty(())
    """Buttons in the title bar."""

    def __init__(self, faces: CardPainter) -> None:
        super().__init__(faces=faces)
        self.task = TableTask(self.state.row)
        self.begin()

    def begin(self) -> None:
        self.think(())

    def think(self, hand: tuple[str, ...]) -> None:
        self.session.mark_hinted()
        self.app.work(self, partial(hints, self.state, hand), self.show)

    def show(self, found: Sequence[PicturedHint]) -> None:
        self.found = found
        self.select(found[0] if found else None)

    def select(self, hint: PicturedHint | None) -> None:
        self.selected = hint
        self.options = self.offer()
        if hint:
            self.app.speak(hint.why)

    def offer(self) -> list[Action]:
        return [self.option(hint, f"option-{rank}") for rank, hint in enumerate(self.found)]

    def option(self, hint: PicturedHint, name: str) -> Action:
        look = Look.CHOSEN if hint is self.selected else Look.PLAIN
        return Action(
            None, partial(self.select, hint), name=name, look=look, painter=partial(self._paint, hint)
        )

    def _paint(self, hint: PicturedHint, box: Box) -> None:
        verb, *words = hint.action.split()
        card = box.fitting(ASPECT)
        if verb in ("play", "resolve"):
            self.faces.paint(words[0] if verb == "play" else words[0] + ">", card)
        elif verb == "arrange":
            paint.words(str(self.found.index(hint) + 1), card, 44, WHITE if hint is self.selected else INK)
        else:
            paint.icon("back" if words == [BACK] else "next", card.inset(6))
        best = hint is self.found[0] and hint.safe
        icon, colour = ("star", ORANGE) if best else ("check", GREEN) if hint.safe else ("close", RED)
        paint_badge(icon, card, (1.1, 0.8), colour)


class HandPage(ChoicesPage):
    """`hand` is the player's own list, which is kept from one of their turns to the next."""

    needs_table = True

    def __init__(self, faces: CardPainter, hand: list[str]) -> None:
        self._hand = hand
        super().__init__(faces)

    def begin(self) -> None:
        state = self.state
        self.title = say("{name}, what is in your hand?", name=state.player)
        self._most = state.hand_size + bool(state.tricks_left)
        self._hold([card for card in self._hand if card in PROGRAMME_CARDS or card in state.tricks_left])

    def offer(self) -> list[Action]:
        by_card = {hint.action.split()[1]: hint for hint in self.found}
        cards = [
            self.option(by_card[card], f"hand-{place}")
            if card in by_card
            else Action(None, name=f"hand-{place}", painter=self.faces.painter(card))
            for place, card in enumerate(self._hand)
        ]
        look = Look.PLAIN if self._hand else Look.MAIN
        add = Action(say("Add a card"), self._ask_for_card, "plus", "add", look)
        return [*cards, add][: self._most]

    def select(self, hint: PicturedHint | None) -> None:
        super().select(hint)
        watched = self.device.kit is not None and self.frame is not None
        self.tools = [
            *[Action(None, self._drop_selected, "trash")] * (hint is not None),
            *[Action(None, self._explain, "camera", "show")] * watched,
            Action(None, lambda: self.app.open(PeekPage(self.faces)), "eye", "peek"),
        ]

    def show(self, found: Sequence[PicturedHint]) -> None:
        """Hints for a hand that has since lost a card are out of date."""
        if all(hint.action.split()[1] in self._hand for hint in found):
            super().show(found)

    def _hold(self, hand: Sequence[str]) -> None:
        self._hand[:] = hand[: self._most]
        if self._hand:
            self.note = THINKING
            self.think(tuple(self._hand))
        elif advice_banned(self.state):
            self.note = say("Tap in your cards. The others must look away!")
        else:
            self.note = say("Tap in your cards.")
        self.show(())

    def _drop_selected(self) -> None:
        self._hand.remove(self.selected.action.split()[1])
        self._hold(self._hand)

    def _ask_for_card(self) -> None:
        def add(card: str) -> None:
            self._hold([*self._hand, card])

        self.app.open(ProgrammeCardSheet(self.faces, COLOURS[0], add, self.state.tricks_left))

    def _explain(self) -> None:
        how = say("Lay your cards face up on a clear part of the table, and take your hands away.")
        look = Action(say("Look now"), self._look, "camera", look=Look.MAIN)
        self.app.ask(say("Show it to the camera"), how, CANCEL, look)

    def _look(self) -> None:
        if self.device.kit and self.frame:
            self.app.work(
                self, partial(_cards_shown, self.device.kit, self.frame.picture, self.state), self._hold
            )


def _cards_shown(kit: Kit, picture: Pixels, state: State) -> list[str]:
    """The face-up cards in the picture that are not the programme's."""
    from vision.cards import CardReader, Faces  # It brings OpenCV, which start-up does not wait for.

    assert isinstance(kit.learnt, Faces)
    seen = Counter(card.label for card in CardReader(kit.learnt).read(picture).cards if card.label)
    others = seen - Counter(TableTask.of(state).cards)
    if not (hand := [card for card in others.elements() if card in PROGRAMME_CARDS or card in TRICKS]):
        raise Fault(say("I could not see your cards. Lay them apart, or tap them in."))
    return hand


class PeekPage(MomentPage):
    """The row as it is, and as the cards laid so far would leave it."""

    faces = ObjectProperty(None)
    ahead = ObjectProperty(None, allownone=True, rebind=True)

    def __init__(self, faces: CardPainter) -> None:
        super().__init__(faces=faces, title=PEEK)
        self.session.mark_hinted()
        self.app.work(self, partial(peek, self.state), partial(setattr, self, "ahead"))

    def on_ahead(self, *_: object) -> None:
        self.app.speak(self.ahead.text)


load_kv(__file__)
