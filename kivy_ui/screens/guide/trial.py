"""The last step: the new kit reads the table, and the owner says whether it is right."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from kivy.properties import BooleanProperty

from companion.core.phrases import say
from companion.teaching.guide import Guide
from companion.teaching.trial import Trial
from kivy_ui.screens.guide.busy import wait_for
from kivy_ui.screens.guide.picture import region_around
from kivy_ui.screens.guide.step import StepView, no_camera_words
from kivy_ui.shell import AppPage
from kivy_ui.widgets import Action, Look, Outline, load_kv
from kivy_ui.widgets.theme import GREEN, ORANGE
from vision.readings import Card, Pawn, PawnsReading, Point, Reading, RowReading
from vision.tracking.tracker import Frame


class TrialView(StepView):
    """Outlines what was read on the camera's view. A game's subclass adds its own drawing to `ids.both`."""

    failed = BooleanProperty(False)
    """Then the thing to do is to mend the kit, and the prompt only says why."""

    def __init__(self, page: AppPage, guide: Guide[Any]) -> None:
        self.trial = Trial(guide)
        self._marks: list[Outline] = []
        super().__init__(page, guide)
        self.title = say("Try it out")
        self.app.work(page, self.trial.prepare, self._show_reading)

    def refresh(self) -> None:
        ready, keep = self.trial.has_seen_pieces, partial(wait_for, self.guide.finish, self._finished)
        self.failed = self.trial.has_failed
        if self.failed:
            self.actions = [
                Action(say("Mend it"), self._offer_mending, "tools", "wrong", Look.MAIN),
                Action(say("Keep it anyway"), keep, "check", "keep-anyway", enabled=ready),
            ]
        else:
            self.actions = [
                Action(say("No"), self._offer_mending, "close", "wrong"),
                Action(say("Yes, keep it"), keep, "check", "right", Look.MAIN, ready),
            ]

    def see(self, frame: Frame | None) -> None:
        camera = self.ids.camera
        camera.image = frame.picture if frame else None
        camera.overlays = self._marks if frame and frame.still else ()
        self.prompt = self.trial.words if frame or self.trial.fault else no_camera_words()
        if frame and self.trial.is_due(frame):
            self.app.work(self.page, partial(self.trial.read, frame.picture), self._show_reading)

    def _show_reading(self, _: object) -> None:
        if self.trial.reading:
            pieces, bounds = _pieces_and_bounds(self.trial.reading)
            self._marks = [Outline(piece.outline, GREEN if piece.sure else ORANGE) for piece in pieces]
            self.ids.camera.region = region_around(bounds, self.ids.camera.whole.width / 40)
        self.refresh()

    def _offer_mending(self) -> None:
        self.trial.rejected = True
        self.refresh()
        answers = (
            Action(words, partial(self.edit_slowly, self.guide.go_to, step), name=f"mend-{step.does}")
            for step, words in self.guide.mendable.items()
        )
        words = say("More light often helps. Or go back to what was wrong: all the rest is kept.")
        self.app.ask(say("What was wrong?"), words, *answers)

    def _finished(self, _: object) -> None:
        self.app.device.refresh_kit()
        self.page.close()
        self.app.ask(say("Your kit is ready!"), say("Start a new game, and I will watch the table."))


def _pieces_and_bounds(reading: Reading) -> tuple[Sequence[Card | Pawn], Sequence[Point]]:
    if isinstance(reading, PawnsReading):
        return list(reading.pawns.values()), reading.board or ()
    if isinstance(reading, RowReading):
        cards, deck = reading.row.cards + reading.programme.cards, reading.deck or ()
    else:
        cards, deck = reading.cards, ()
    return cards, [*(corner for card in cards for corner in card.outline), *deck]


load_kv(__file__)
