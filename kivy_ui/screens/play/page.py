"""The page of a game in play: its bar, its banner and its menu. Each game adds its own table."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Generic, TypeVar

from companion.core.game import Button as Key
from companion.core.phrases import Fault, Phrase, say, say_as
from companion.core.rulebook import Topic
from companion.core.verdicts import Status
from companion.kits import Kit
from companion.session.session import Session
from companion.session.view import View
from kivy_ui.screens.play.banner import CAUTION, Banner, Message, message_for
from kivy_ui.screens.play.camera import CameraInset, CameraPage
from kivy_ui.screens.play.lookup import LookUpPage
from kivy_ui.screens.play.menu import MenuSheet, Tile
from kivy_ui.screens.play.outlines import FacePainter, Legend
from kivy_ui.toolkit import Button, Drawn, IconButton, Live, Look, Page, Row, Words
from kivy_ui.toolkit.theme import TOUCH

if TYPE_CHECKING:
    from kivy_ui.toolkit.adapter import OldShell as Shell

State = TypeVar("State")
_REDO_KEY = "y"


class GamePage(Page, Generic[State]):
    shows_game = True
    has_hints = True

    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self.camera_in_view = shell.device.demo is not None
        self.kit: Kit | None = None
        """The device's kit, once its pictures have been loaded."""
        self._awaited_kit: Kit | None = None

    @property
    def session(self) -> Session:
        assert self.shell.device.session
        return self.shell.device.session

    @property
    def view(self) -> View:
        return self.session.view

    @property
    def state(self) -> State:
        state: State = self.view.state
        return state

    @property
    def shows_camera(self) -> bool:
        return self.camera_in_view and self.shell.device.camera_fault is None

    @property
    def by_touch(self) -> Look:
        """The look of a button for something that the camera would see by itself."""
        verdict = self.view.verdict
        return Look.MAIN if verdict is None or verdict.status is Status.CANNOT_SEE else Look.PLAIN

    def actions(self) -> Sequence[Drawn]:
        """The banner's buttons, while the referee has none of its own."""
        raise NotImplementedError

    def chapters(self) -> tuple[Sequence[Topic], str]:
        """The rule look-up, and the key of what is in play."""
        raise NotImplementedError

    def tiles(self) -> Sequence[Tile]:
        """What this game adds to the menu."""
        raise NotImplementedError

    def hint(self) -> None:
        raise NotImplementedError

    def can_hint(self) -> bool:
        return False

    def name_of(self, label: str) -> Words:
        """What to call something that the camera has seen."""
        return label

    def face_painter(self) -> FacePainter | None:
        """For cards whose names are too long to stand side by side."""
        return None

    def asides(self) -> Sequence[Phrase]:
        return [remark.phrase for remark in self.view.remarks]

    def message(self) -> Message:
        view = self.view
        if view.refusal:
            return Message(view.refusal, mood=CAUTION)
        if view.held:
            return Message(say("Just a moment. I am looking at the table."), mood=CAUTION)
        return message_for(None if view.is_over else view.verdict, view.prompt, self.asides())

    def banner_state(self) -> object:
        """What the banner depends on, besides the view."""
        return None

    def watched(self) -> object:
        return self.kit, self.shows_camera

    def tick(self) -> None:
        kit = self.shell.device.kit
        if kit is not self._awaited_kit:
            self._awaited_kit = kit
            self.shell.work(self, partial(_loaded, kit), lambda loaded: self.change(kit=loaded))

    def keyed(self, key: str) -> bool:
        if key.casefold() == _REDO_KEY:
            self.session.redo()
        return key.casefold() == _REDO_KEY

    def uncovered(self) -> None:
        """Every part keeps up with the game by itself."""

    def back(self) -> None:
        self.shell.go_home()

    def bar(self, *middle: Drawn) -> Drawn:
        def keys() -> Drawn:
            return Row(
                IconButton("undo", self.session.undo, enabled=self.view.can_undo or self.view.held),
                IconButton("redo", self.session.redo, enabled=self.view.can_redo),
                IconButton("hint", self.hint, enabled=self.can_hint()) if self.has_hints else None,
                IconButton("menu", self._open_menu),
                gap=6,
            )

        def enabled() -> object:
            return self.view.can_undo, self.view.held, self.view.can_redo, self.can_hint()

        width = (3 + self.has_hints) * (TOUCH + 6) - 6
        return Row(IconButton("home", self.back), *middle, Live(enabled, keys, width=width), height=TOUCH)

    def banner(self, height: float | None = None) -> Drawn:
        def build() -> Drawn:
            return Banner(self.message(), self._buttons())

        def watched() -> object:
            return self.view, self.shell.device.settings.real_dice, self.banner_state()

        return Live(watched, build, height=height)

    def camera(self) -> Drawn:
        return CameraInset(self.shell, self._open_camera)

    def act(self, action: str) -> Callable[[], None]:
        return partial(self.session.act, action)

    def key_button(self, key: Key, label: Phrase, icon: str) -> Button:
        """The screen's twin of a GPIO button."""
        return Button(label, partial(self.session.press, key), icon=icon, look=Look.MAIN, name=key.value)

    def again_button(self) -> Button:
        def again() -> None:
            self.shell.device.new_game(self.view.setup)
            self.shell.replace(self, type(self)(self.shell))

        return Button(say("Play again"), again, icon="again", look=Look.MAIN, name="again")

    def _buttons(self) -> Sequence[Drawn]:
        verdict = self.view.verdict
        if verdict is None or not verdict.choices or self.view.is_over:
            return self.actions()
        choices = [
            Button(choice.label, partial(self.session.choose, choice), size=18, name=f"choice-{place}")
            for place, choice in enumerate(verdict.choices)
        ]
        if verdict.status in (Status.MISTAKE, Status.QUESTION) or verdict.marks:
            return choices
        actions = self.actions()
        return [*choices, *actions] if len(choices) + len(actions) <= 3 else choices

    def _open_menu(self) -> None:
        device = self.shell.device
        voice = Tile(
            say("Stop speaking") if device.settings.voice else say("Speak to us"),
            "mute" if device.settings.voice else "voice",
            lambda: device.change_settings(voice=not device.settings.voice),
            enabled=device.outputs.voice.available,
        )
        camera = Tile(say("What the camera sees"), "camera", self._open_camera)
        tiles = (
            Tile(
                say_as("title", "Rules"),
                "book",
                lambda: self.shell.open(LookUpPage(self.shell, *self.chapters())),
            ),
            *[camera] * (self.view.game.kit_kind is not None),
            *self.tiles(),
            voice,
        )
        self.shell.open(MenuSheet(self.shell, self.view.game.title, tiles))

    def _open_camera(self) -> None:
        def keep_in_view(wanted: bool) -> None:
            self.camera_in_view = wanted

        legend = Legend(self.name_of, self.face_painter())
        self.shell.open(CameraPage(self.shell, legend, self.camera_in_view, keep_in_view))


def _loaded(kit: Kit | None) -> Kit | None:
    try:
        return kit if kit and kit.learnt else None
    except Fault:  # The device gives notice of a damaged kit, and our own drawings will do.
        return None
