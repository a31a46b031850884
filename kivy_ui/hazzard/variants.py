"""Choosing a new game's variants and house rules."""

from typing import TYPE_CHECKING, Any

from companion.core.phrases import Phrase, say, say_as
from companion.hazzard.setup import HOUSE_RULES, HouseRule
from kivy_ui.plan import EXTRAS
from kivy_ui.toolkit import (
    Button,
    Column,
    Drawn,
    Look,
    Page,
    Picker,
    Prose,
    Row,
    Space,
    Stepper,
    Text,
)

if TYPE_CHECKING:
    from kivy_ui.toolkit.adapter import OldShell as Shell

_RACES = range(1, 11)


def setting(title: Phrase, detail: Phrase, control: Drawn) -> Drawn:
    words = Prose(Text(title, bold=True), Text(detail, 16), gap=0)
    return Row(Space(width=1), words, control, fill=(1, 1, 1, 1), padding=5)


class _VariantsPage(Page):
    title = EXTRAS

    def tools(self) -> tuple[Drawn]:
        return (
            Button(
                say_as("button", "Done"), self.close, icon="check", look=Look.MAIN, name="done", width=170
            ),
        )


class HazzardVariantsPage(_VariantsPage):
    def __init__(self, shell: "Shell", plan: Any) -> None:
        super().__init__(shell)
        self._plan = plan

    def build(self) -> Drawn:
        races = Stepper(self._plan.races, _RACES, self._set_races, name="races")
        series = say("Places score 9, 7, 5 and 3. The most points win the series.")
        return Column(setting(say("Races"), series, races), *map(self._house_rule, HOUSE_RULES))

    def _house_rule(self, rule: HouseRule) -> Drawn:
        def pick(value: str | int) -> None:
            self._plan.house[rule.key] = value
            self.refresh()

        picker = Picker(rule.values, self._plan.house[rule.key], pick, name=rule.key, width=330, height=68)
        return setting(rule.title, rule.explanation, picker)

    def _set_races(self, races: int) -> None:
        self._plan.races = races
        self.refresh()
