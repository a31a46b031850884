"""The page for a new game's house rules: one row with a picker for each `HouseRule`."""

from collections.abc import Sequence

from kivy.uix.widget import Widget

from companion.hazzard.setup import HouseRule
from kivy_ui.plan import EXTRAS
from kivy_ui.shell import AppPage
from kivy_ui.widgets import Picker, SettingRow, load_kv


class HouseRuleRow(SettingRow):
    """A house rule's explanation, and a picker with the id `picker`."""


class HouseRulesPage(AppPage):
    """`house` is the plan's own, by each rule's key, and is changed in place."""

    def __init__(self, rules: Sequence[HouseRule], house: dict[str, str | int]) -> None:
        super().__init__(title=EXTRAS)
        self._house = house
        for rule in rules:
            self.ids.rules.add_widget(self._make_row(rule))

    def _make_row(self, rule: HouseRule) -> Widget:
        def choose(picker: Picker, value: str | int) -> None:
            self._house[rule.key] = picker.value = value

        row = HouseRuleRow(words=rule.title, detail=rule.explanation)
        picker = row.ids.picker
        picker.name, picker.options, picker.value = rule.key, rule.values, self._house[rule.key]
        picker.bind(on_change=choose)
        return row


load_kv(__file__)
