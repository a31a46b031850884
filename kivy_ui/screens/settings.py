"""The owner's settings."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from companion.core.phrases import Phrase, say, say_as
from companion.i18n.language import LANGUAGES
from kivy_ui.toolkit import Button, Drawn, Page, PagedList, Picker, Prose, Row, Space, Text, Toggle, Words
from kivy_ui.toolkit.theme import SMALL, SOFT_INK, WHITE

SETTINGS = say_as("title", "Settings")
_NEEDS_RESTART = say("It changes when Tableside next starts.")


def setting(title: Phrase, detail: Phrase | None, control: Drawn) -> Drawn:
    words = Prose(Text(title, bold=True), Text(detail, SMALL, colour=SOFT_INK) if detail else None, gap=0)
    return Row(Space(width=1), words, control, fill=WHITE, padding=5)


class SettingsPage(Page):
    title = SETTINGS

    def watched(self) -> object:
        return self.shell.device.settings

    def tools(self) -> tuple[Drawn]:
        return (Button(say("Check the device"), self._check, icon="doctor", name="doctor", width=290),)

    def build(self) -> Drawn:
        speaks = self.shell.device.signals.voice.available
        voice = (
            say("I say whose turn it is, the dice and the warnings.")
            if speaks
            else say("It needs espeak-ng, which is not installed.")
        )
        dimming = [(0, say("Never")), *((n, say("{n} min", n=n)) for n in (2, 5, 15))]
        turns: list[tuple[int | None, Words]] = [
            (None, say_as("rotation", "Auto")),
            *((angle, f"{angle}°") for angle in (0, 90, 180, 270)),
        ]
        cameras = [("auto", say_as("camera", "On")), ("none", say_as("camera", "Off"))]
        rows: Sequence[Callable[[], Drawn]] = (
            partial(self._choice, "language", say("Language"), None, list(LANGUAGES.items())),
            partial(self._switch, "voice", say("Voice"), voice, "voice"),
            partial(self._switch, "real_dice", say("Real dice"), say("You throw your own dice."), "dice"),
            partial(self._switch, "buzzer", say("Buzzer"), say("Short beeps, if one is wired up."), "bell"),
            partial(
                self._choice, "dim_minutes", say("Dim the screen"), say("When nobody is playing."), dimming
            ),
            partial(self._choice, "rotation", say("Turn the screen"), _NEEDS_RESTART, turns),
            partial(self._choice, "camera", say("Camera"), _NEEDS_RESTART, cameras),
            partial(
                self._choice,
                "mains_hz",
                say("Mains, against flicker"),
                _NEEDS_RESTART,
                [(n, f"{n} Hz") for n in (50, 60)],
            ),
            partial(
                self._switch,
                "record",
                say("Keep a recording"),
                say("Saves what the camera sees, to track down a fault."),
                "record",
            ),
        )
        return PagedList(rows, lambda row: row(), row_height=70)

    def _switch(self, key: str, title: Phrase, detail: Phrase, icon: str) -> Drawn:
        return Toggle(
            title,
            detail,
            getattr(self.shell.device.settings, key),
            partial(self._set, key),
            lead=icon,
            name=key,
        )

    def _choice(
        self, key: str, title: Phrase, detail: Phrase | None, options: Sequence[tuple[Any, Words]]
    ) -> Drawn:
        chosen = getattr(self.shell.device.settings, key)
        return setting(title, detail, Picker(options, chosen, partial(self._set, key), name=key, width=400))

    def _set(self, key: str, value: object) -> None:
        self.shell.device.change_settings(**{key: value})

    def _check(self) -> None:
        from kivy_ui.screens.doctor import (
            DoctorPage,  # It brings OpenCV, which the first screen does not wait for.
        )

        self.shell.open(DoctorPage(self.shell))
