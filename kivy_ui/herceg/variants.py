"""Choosing a new game's variants and house rules."""

from functools import partial
from typing import TYPE_CHECKING, Any

from companion.core.phrases import listing, say, say_as
from companion.herceg.cards import GUESTS, WHIMSICAL
from companion.herceg.variants import GROUPS, VARIANTS, Variant
from kivy_ui.plan import EXTRAS
from kivy_ui.toolkit import (
    Button,
    Column,
    Drawn,
    Entry,
    Figure,
    Look,
    Page,
    Picker,
    Space,
    Toggle,
)

if TYPE_CHECKING:
    from kivy_ui.toolkit.adapter import OldShell as Shell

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
    def __init__(self, shell: "Shell", plan: Any) -> None:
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
