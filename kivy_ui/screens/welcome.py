"""The pages of the first start: choose the language, then aim the camera, set up, learn or play."""

from functools import partial

from kivy.properties import BooleanProperty

from companion.core.phrases import say
from companion.i18n.language import LANGUAGES
from kivy_ui.screens.guide.menu import SetUpPage
from kivy_ui.screens.new_game import learn_game, new_game
from kivy_ui.shell import AppPage
from kivy_ui.widgets import Action, load_kv

GREETING = say("Hello! I watch your game, and help you play it.")


class LanguagePage(AppPage):
    def languages(self) -> list[Action]:
        return [
            Action(name, partial(self._pick, code), name=f"language-{code}")
            for code, name in LANGUAGES.items()
        ]

    def _pick(self, code: str) -> None:
        self.device.change_settings(language=code)
        self.app.publish()
        self.app.replace(self, WelcomePage())
        self.app.speak(GREETING)


class WelcomePage(AppPage):
    has_kit = BooleanProperty(False)

    def on_show(self) -> None:
        self.has_kit = bool(self.device.kit_store.kits())

    def back(self) -> None:
        self.app.go_home()

    def aim(self) -> None:
        from kivy_ui.screens.guide.aim import AimPage  # It imports OpenCV, which would slow the start.

        self.app.open(AimPage())

    def show_copy(self) -> None:
        self.app.open(SetUpPage())

    def learn(self) -> None:
        learn_game()

    def play(self) -> None:
        new_game()


load_kv(__file__)
