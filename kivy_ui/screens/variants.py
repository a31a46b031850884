"""Choosing a new game's variants and house rules."""

from functools import partial
from typing import TYPE_CHECKING

from companion.core.phrases import listing, say, say_as
from companion.hazzard.setup import HOUSE_RULES, HouseRule
from companion.herceg.cards import GUESTS, WHIMSICAL
from companion.herceg.variants import GROUPS, VARIANTS, Variant
from kivy_ui.screens.plans import HazzardPlan, HercegPlan
from kivy_ui.screens.settings import setting
from kivy_ui.toolkit import Button, Column, Drawn, Entry, Figure, Look, Page, Picker, Space, Stepper, Toggle

if TYPE_CHECKING:
    from kivy_ui.app import Shell

EXTRAS = say("Extras and house rules")
_RACES = range(1, 11)
_ICONS = {
    "short": "timer",
    "tricks": "wand",
    "easers": "heart",
    "gentle": "hand",
    "aggravators": "rain",
    "invisible": "no-eye",
}


class _VariantsPage(Page):
    title = EXTRAS

    def tools(self) -> tuple[Drawn]:
        return (
            Button(
                say_as("button", "Done"), self.close, icon="check", look=Look.MAIN, name="done", width=170
            ),
        )


class HercegVariantsPage(_VariantsPage):
    def __init__(self, shell: "Shell", plan: HercegPlan) -> None:
        super().__init__(shell)
        self._plan = plan
        self.group = next(iter(GROUPS))

    def build(self) -> Drawn:
        tabs = Picker(list(GROUPS.items()), self.group, lambda group: self.change(group=group), name="group")
        switches = [self._switch(variant) for variant in VARIANTS if variant.group == self.group]
        return Column(tabs, *switches, *(Space() for _ in range(len(switches), 4)))

    def _switch(self, variant: Variant) -> Drawn:
        key = variant.key
        if not self._plan.allows(variant):
            needed = [other.name for other in VARIANTS if other.key in variant.needs]
            why = say("{line} It needs one of these: {extras}.", line=variant.line, extras=listing(needed))
            return Entry(variant.name, why, self.refresh, lead="lock", enabled=False, name=key)
        lead = Figure(key, width=56) if key in GUESTS + WHIMSICAL else _ICONS.get(key, "home")
        choose = partial(self._choose, variant)
        return Toggle(variant.name, variant.line, key in self._plan.chosen, choose, lead=lead, name=key)

    def _choose(self, variant: Variant, wanted: bool) -> None:
        self._plan.choose(variant, wanted)
        self.refresh()


class HazzardVariantsPage(_VariantsPage):
    def __init__(self, shell: "Shell", plan: HazzardPlan) -> None:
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
