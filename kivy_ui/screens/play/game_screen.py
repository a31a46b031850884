"""The screen of a game in play. Each game subclasses it, and lays out its table in its own kv file.

That file places a `GameBar` and a `StepPanel`, each with `screen: root`, and with a camera an `AdviceBar`
and a `CameraView`.
"""

from collections.abc import Callable, Sequence
from functools import partial
from operator import is_
from typing import Any

from kivy.properties import AliasProperty, BooleanProperty, ObjectProperty

from companion.core.game import Button
from companion.core.phrases import Fault, Phrase, say, say_as
from companion.core.rulebook import Topic
from companion.core.verdicts import Choice, Guess, Status
from companion.kits import Kit
from companion.session.session import Session
from kivy_ui.screens.play import advice_bar, game_bar, step_panel  # noqa: F401 (for the games' kv files)
from kivy_ui.screens.play.camera_view import CameraViewPage
from kivy_ui.screens.play.messages import Message, message_for
from kivy_ui.screens.play.outlines import FacePainter, Legend
from kivy_ui.screens.play.rules import EarlierStepsSheet, RulesPage
from kivy_ui.screens.tutorial import TutorialPage
from kivy_ui.shell import AppPage
from kivy_ui.widgets import Action, Confetti, Look, MenuSheet, Painter, Words, spell
from kivy_ui.widgets.fonts import drawable, needs_respelling

_REDO_KEY = "y"
_MOST_WORDED_CHOICES = 3
_SHORT_LABEL = 8  # characters


class GameScreen(AppPage):
    shows_game = True
    has_hints = True

    state = ObjectProperty(None, rebind=True, comparator=is_)
    step = ObjectProperty(None, rebind=True)
    """The `TableStep` that is on show."""
    kit = ObjectProperty(None, allownone=True, comparator=is_)
    """The device's kit, once its pictures have been loaded."""
    shows_camera = BooleanProperty(False)
    """The players have asked to keep the camera in view."""
    has_guess = BooleanProperty(False)
    """The game bar asks about a guess, which leaves less room for the table."""
    has_camera = AliasProperty(
        lambda self: self.shows_camera and not self.has_guess, bind=("shows_camera", "has_guess"), cache=True
    )
    """The pinned camera is on show. It makes way for a guess."""
    message = ObjectProperty(None)
    advice = ObjectProperty(None, allownone=True)
    """The message's, for an `AdviceBar`."""
    actions = ObjectProperty(())
    hint_enabled = BooleanProperty(False)

    def __init__(self, **properties: Any) -> None:
        self._awaited_kit: Kit | None = None
        super().__init__(**properties)
        self.shows_camera = self.device.demo is not None
        self._confetti = Confetti()
        self.add_widget(self._confetti)
        self.bind(view=self.refresh, settings=self.refresh, on_show=self.refresh)
        self._remark_on_names()

    def buttons(self) -> Sequence[Action]:
        """The step panel's buttons, while the referee has none of its own."""
        raise NotImplementedError

    def topics(self) -> tuple[Sequence[Topic], str]:
        """The rule look-up, and the key of the topic in play."""
        raise NotImplementedError

    def tiles(self) -> Sequence[Action]:
        """What this game adds to the menu."""
        return ()

    def can_hint(self) -> bool:
        return False

    def hint(self) -> None:
        raise NotImplementedError

    def name_of(self, label: str) -> Words:
        """What to call something that the camera has seen."""
        return label

    def face_painter(self) -> FacePainter | None:
        """For cards whose names are too long to stand side by side in the camera's view."""
        return None

    def camera_buttons(self) -> Sequence[Action]:
        """Offered under the camera's large view, for what it sees now."""
        return ()

    def other_answers(self, guess: Guess) -> Sequence[Action]:
        """Ways to mend a guess besides its own choices, such as a card picker."""
        return ()

    def answer_picture(self, actions: Sequence[str]) -> Painter | None:
        """Drawn in place of the words of the answer that stands for these actions."""
        return None

    def compose_message(self) -> Message:
        return message_for(self.view)

    @property
    def session(self) -> Session:
        assert self.device.session
        return self.device.session

    @property
    def by_touch(self) -> Look:
        """The look of a button for something that the camera would see by itself."""
        verdict = self.view.verdict
        return Look.MAIN if verdict is None or verdict.status is Status.CANNOT_SEE else Look.PLAIN

    def act(self, action: str) -> Callable[[], None]:
        return partial(self.session.act, action)

    def press_button(self, button: Button, words: Phrase, icon: str) -> Action:
        """The screen's twin of a GPIO button."""
        return Action(words, partial(self.session.press, button), icon, button.value, Look.MAIN)

    def next_button(self) -> Action:
        return Action(say_as("button", "Next"), self.session.steps.skip, "next", look=self.by_touch)

    def again_button(self) -> Action:
        return Action(
            say("Play again"), partial(self.app.start_game, self.view.setup), "again", look=Look.MAIN
        )

    def take_state(self) -> None:
        view = self.app.view
        self.state, self.step = view.state, view.steps.current
        super().take_state()

    def refresh(self, *_: object) -> None:
        """Work out the message and the buttons again. Call it if they depend on a property of your own."""
        self.message = self.compose_message()
        self.advice, self.has_guess = self.message.advice, self.view.fresh_guess is not None
        self.actions = self._actions()
        self.hint_enabled = self.can_hint()
        if self.device.kit is not self._awaited_kit:
            self._awaited_kit = self.device.kit
            self.app.work(self, partial(_loaded, self.device.kit), partial(setattr, self, "kit"))

    def on_state(self, *_: object) -> None:
        if self.view.game.standing(self.state).winners:
            self._confetti.fall()

    def keyed(self, key: str) -> bool:
        if key.casefold() == _REDO_KEY:
            self.session.redo()
        return key.casefold() == _REDO_KEY

    def open_menu(self) -> None:
        speaking = self.settings.voice
        voice = Action(
            say("Stop speaking") if speaking else say("Speak to us"),
            lambda: self.device.change_settings(voice=not speaking),
            "mute" if speaking else "voice",
            enabled=self.device.outputs.voice.available,
        )
        tiles = [
            Action(say("The last steps"), lambda: self.app.open(EarlierStepsSheet()), "steps"),
            Action(say_as("title", "Rules"), self._open_rules, "book"),
        ]
        if not self.view.played and (tutorial := self.view.game.tutorial(self.state)):
            tiles[0] = Action(say("Setting up"), lambda: self.app.open(TutorialPage(tutorial)), "list")
        if self.view.game.kit_kind:
            tiles.append(Action(say("What the camera sees"), self.open_camera, "camera"))
        self.app.open(MenuSheet(self.view.game.title, [*tiles, *self.tiles(), voice]))

    def open_camera(self) -> None:
        legend = Legend(self.name_of, self.face_painter())
        page = CameraViewPage(legend, self.camera_buttons, pinned=self.shows_camera)
        page.bind(pinned=self.setter("shows_camera"))
        self.app.open(page)

    def open_guess(self) -> None:
        guess = self.view.guesses[-1]
        self.app.open(MenuSheet(guess.text, self.answers(guess)))

    def answers(self, guess: Guess) -> list[Action]:
        """The one that was assumed, then the others."""

        def answer(choice: Choice, name: str, look: Look = Look.PLAIN) -> Action:
            painter = self.answer_picture(choice.actions)
            settle = partial(self.session.settle, guess, choice)
            return Action(None if painter else choice.label, settle, name=name, look=look, painter=painter)

        taken = tuple(self.session.journal.moves[number].action for number in guess.span)
        return [
            answer(Choice(guess.taken, taken), "guess-right", Look.CHOSEN),
            *(answer(other, f"guess-{place}") for place, other in enumerate(guess.others)),
            *self.other_answers(guess),
        ]

    def _open_rules(self) -> None:
        tutorial = self.view.game.tutorial(self.session.journal.moves[0].state)
        self.app.open(RulesPage(*self.topics(), tutorial.cards if tutorial else ()))

    def _actions(self) -> Sequence[Action]:
        verdict = self.view.verdict
        if verdict is None or not verdict.choices or self.view.is_over:
            return self.buttons()
        choices = [
            Action(choice.label, partial(self.session.choose, choice), name=f"choice-{place}")
            for place, choice in enumerate(verdict.choices)
        ]
        if len(choices) > _MOST_WORDED_CHOICES and not _are_short(choices):
            more = partial(MenuSheet, self.message.headline, choices)
            return [choices[0], Action(game_bar.SOMETHING_ELSE, lambda: self.app.open(more()), name="more")]
        if verdict.status in (Status.MISTAKE, Status.QUESTION) or verdict.marks:
            return choices
        both = [*choices, *self.buttons()]
        return both if len(both) <= _MOST_WORDED_CHOICES else choices

    def _remark_on_names(self) -> None:
        for name in filter(needs_respelling, self.view.game.standing(self.state).players):
            remark = say(
                "I cannot write the letters of one name, so I show it as “{name}”.", name=drawable(name)
            )
            self.device.notices.set(("name", name), remark)


def _are_short(actions: Sequence[Action]) -> bool:
    return all(len(spell(action.words or "")) <= _SHORT_LABEL for action in actions)


def _loaded(kit: Kit | None) -> Kit | None:
    try:
        return kit if kit and kit.learnt else None
    except Fault:  # The device gives notice of a damaged kit, and our own drawings will do.
        return None
