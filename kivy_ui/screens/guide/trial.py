"""The last step: the new kit reads the table, and the owner says whether it is right."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from companion.core.phrases import Phrase, say
from companion.herceg.cards import OTHER_SIDE, PIECE, WITH_ARROWS
from companion.teaching.guide import Guide
from companion.teaching.hazzard.guide import BoardGuide
from companion.teaching.trial import Trial
from kivy_ui.hazzard.guide.roads import CarsOverlay
from kivy_ui.herceg.faces import CardFace, CardPainter
from kivy_ui.screens.guide.bench import around
from kivy_ui.screens.guide.step import BAR, StepPage, advice
from kivy_ui.screens.guide.waiting import wait_for
from kivy_ui.toolkit import Answer, Button, Column, Drawn, Icon, Live, Look, Outline, Picture, Row, Space
from kivy_ui.toolkit.theme import GREEN, ORANGE, SAND, SOFT_INK, WHITE, mix
from vision.readings import Card, Line, PawnsReading, RowReading

if TYPE_CHECKING:
    from kivy_ui.toolkit.adapter import OldShell as Shell

_CARD_WIDTH = 52
_MOST_CARDS = 13  # at that width


class TrialPage(StepPage[Guide[Any]]):
    title = say("Try it out")

    def __init__(self, shell: "Shell", guide: Guide[Any]) -> None:
        super().__init__(shell, guide)
        self._trial = Trial(guide)
        self._view = Picture(name="camera")
        self._marks: list[Outline] = []
        shell.work(self, self._trial.prepare, lambda _: self.refresh())

    def tick(self) -> None:
        sight = self.shell.device.sight
        self._view.show(sight.picture if sight else None, self._marks if sight and sight.still else ())
        if sight and self._trial.is_due(sight):
            self.shell.work(self, partial(self._trial.read, sight.picture), self._show)

    def build(self) -> Drawn:
        wrong = Button(say("No"), self._offer_mending, icon="close", name="wrong", width=120)
        right = Button(
            say("Yes, keep it"),
            partial(wait_for, self.shell, self.guide.finish, self._finished),
            icon="check",
            look=Look.MAIN,
            enabled=self._trial.has_seen_pieces,
            name="right",
            width=190,
        )
        footer = Row(Live(self._words, lambda: advice(self._words())), wrong, right, height=BAR)
        view = Column(self._view, padding=3)
        if isinstance(self.guide, BoardGuide):
            return Column(Row(view, Column(self._board(self.guide), padding=3), gap=10), footer)
        return Column(view, self._cards(), footer)

    def _words(self) -> Phrase:
        device = self.shell.device
        if device.sight is None and not self._trial.fault:
            return device.camera_fault or say("Waiting for the camera…")
        return self._trial.words

    def _show(self, _: object) -> None:
        reading = self._trial.reading
        pieces: Sequence[Any] = ()
        if isinstance(reading, PawnsReading):
            pieces, bounds = list(reading.pawns.values()), reading.board or ()
        elif isinstance(reading, RowReading):
            pieces = reading.row.cards + reading.programme.cards
            bounds = tuple(xy for piece in pieces for xy in piece.outline) + (reading.deck or ())
        else:
            return
        self._marks = [Outline(piece.outline, GREEN if piece.sure else ORANGE) for piece in pieces]
        self._view.region = around(bounds, self._view.whole.width / 40) if bounds else None
        self.refresh()

    def _board(self, guide: BoardGuide) -> Drawn:
        reading = self._trial.reading
        pawns = reading.pawns if isinstance(reading, PawnsReading) else {}
        spaces = {name: guide.map.find(pawn.space) for name, pawn in pawns.items() if pawn.sure}
        cars = CarsOverlay({name: space.at for name, space in spaces.items() if space}, guide.map.pitch)
        region = around([space.at for space in guide.map.spaces], guide.map.pitch)
        return Picture(guide.board_picture, [cars], region=region, name="understood")

    def _cards(self) -> Drawn:
        reading, kit = self._trial.reading, self._trial.kit
        row, programme = (
            (reading.row, reading.programme) if isinstance(reading, RowReading) else (Line(), Line())
        )
        painter = CardPainter(kit.setup.get("colours", {}) if kit else {})
        width = _CARD_WIDTH if len(row.cards) < _MOST_CARDS >= len(programme.cards) else None

        # The row is drawn as it lies on the table, so that the two can be compared.
        ends = [card.outline[0][0] for card in row.cards if card.outline]
        leftwards = bool(ends) and ends[-1] < ends[0]

        def face(card: Card) -> Drawn:
            if not (card.label and card.sure):
                return Row(Icon("question", 26, SOFT_INK), fill=SAND, width=width)
            mirrored = leftwards and PIECE.get(card.label) in WITH_ARROWS
            return CardFace(OTHER_SIDE[card.label] if mirrored else card.label, painter, width=width)

        track = [*map(face, row.cards), Icon("flag", 36) if row.cards else Space()]
        lines = Row(*(track[::-1] if leftwards else track), gap=3), Row(*map(face, programme.cards), gap=3)
        return Column(*lines, gap=4, padding=6, fill=mix(SAND, WHITE, 0.5), height=140, name="understood")

    def _offer_mending(self) -> None:
        answers = (
            Answer(
                label, partial(self.go, partial(self.guide.go_to, step)), f"mend-{step.does}", look=Look.PLAIN
            )
            for step, label in self.guide.mendable.items()
        )
        words = say("More light often helps. Or go back to what was wrong: all the rest is kept.")
        self.shell.ask(say("What was wrong?"), words, *answers)

    def _finished(self, _: object) -> None:
        self.shell.device.refresh_kit()
        self.close()
        self.shell.ask(say("Your kit is ready!"), say("Start a new game, and I will watch the table."))
