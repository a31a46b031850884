"""The settings page: a switch or a picker for each setting. A change is saved at once by the device."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from kivy.metrics import dp
from kivy.properties import ObjectProperty
from kivy.uix.widget import Widget

from companion.core.phrases import Phrase, say, say_as
from companion.core.steps import Cue
from companion.i18n.language import LANGUAGES
from hardware.cameras.webcam import webcam_numbers
from hardware.speaker import sound_cards
from kivy_ui.shell import AppPage
from kivy_ui.widgets import Picker, SettingRow, Toggle, Words, load_kv

_MOST_DEVICES = 2
_NEEDS_RESTART = say("It changes when Tableside next starts.")


@dataclass(frozen=True, slots=True)
class SettingLine:
    """One field of `Settings`. With no `options` it is a switch."""

    key: str
    title: Phrase
    detail: Phrase | None = None
    options: Sequence[tuple[Any, Words]] = ()
    icon: str = ""


class SettingsPage(AppPage):
    lines = ObjectProperty(())

    def on_show(self) -> None:
        self.lines = _lines(has_speaker=self.device.outputs.voice.available)

    def on_settings(self, *_: object) -> None:
        for control in self.walk(restrict=True):
            if isinstance(control, Toggle | Picker):
                control.value = getattr(self.settings, control.name)

    def make_row(self, line: SettingLine) -> Widget:
        value = getattr(self.settings, line.key)
        if line.options:
            control = Picker(
                name=line.key, value=value, options=line.options, size_hint_x=None, width=dp(400)
            )
            row = SettingRow(control, words=line.title, detail=line.detail)
        else:
            row = control = Toggle(
                name=line.key, value=value, words=line.title, detail=line.detail, icon=line.icon
            )
        control.bind(on_change=lambda _, chosen: self._change(line.key, chosen))
        return row

    def _change(self, key: str, value: object) -> None:
        self.device.change_settings(**{key: value})
        if key in ("volume", "speaker"):
            self.device.outputs.voice.speak("", self.settings.language, after=Cue.CHEER)

    def open_maintenance(self) -> None:
        from kivy_ui.screens.maintenance import MaintenancePage  # It imports OpenCV too.

        self.app.open(MaintenancePage())

    def check_device(self) -> None:
        from kivy_ui.screens.doctor import DoctorPage  # It imports OpenCV, which would slow the start.

        self.app.open(DoctorPage())


def _lines(*, has_speaker: bool) -> list[SettingLine]:
    voice = (
        say("I say whose turn it is, the dice and the warnings.")
        if has_speaker
        else say("It needs a speaker.")
    )
    dimming = [(0, say("Never")), *((n, say("{n} min", n=n)) for n in (2, 5, 15))]
    turns: list[tuple[int | None, Words]] = [
        (None, say_as("rotation", "Auto")),
        *((angle, f"{angle}°") for angle in (0, 90, 180, 270)),
    ]
    webcams = [(str(number), f"USB {number}") for number in webcam_numbers()[:_MOST_DEVICES]]
    cameras: list[tuple[str, Words]] = [
        ("auto", say_as("camera", "Auto")),
        *webcams,
        ("none", say_as("camera", "Off")),
    ]
    cards = [(card.name.casefold(), card.name) for card in sound_cards()[:_MOST_DEVICES]]
    volumes: list[tuple[int, Words]] = [
        (0, say_as("volume", "Off")),
        *((percent, str(percent // 20)) for percent in (20, 40, 60, 80, 100)),
    ]
    recording = say("Saves what the camera sees, to track down a fault.")
    return [
        SettingLine("language", say("Language"), options=list(LANGUAGES.items())),
        SettingLine("voice", say("Voice"), voice, icon="voice"),
        SettingLine("volume", say("Volume"), options=volumes),
        SettingLine("real_dice", say("Real dice"), say("You throw your own dice."), icon="dice"),
        SettingLine("buzzer", say("Buzzer"), say("Short beeps, if one is wired up."), icon="bell"),
        SettingLine("speaker", say("Speaker"), options=[("auto", say_as("speaker", "Auto")), *cards]),
        SettingLine("dim_minutes", say("Dim the screen"), say("When nobody is playing."), dimming),
        SettingLine("rotation", say("Turn the screen"), _NEEDS_RESTART, turns),
        SettingLine("camera", say("Camera"), _NEEDS_RESTART, cameras),
        SettingLine(
            "mains_hz", say("Mains, against flicker"), _NEEDS_RESTART, [(50, "50 Hz"), (60, "60 Hz")]
        ),
        SettingLine("record", say("Keep a recording"), recording, icon="record"),
    ]


load_kv(__file__)
