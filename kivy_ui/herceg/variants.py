"""The pages for choosing a level from the ladder, or one's own mix of variants and house rules."""

from functools import partial

from kivy.properties import NumericProperty, ObjectProperty, StringProperty

from companion.core.phrases import listing, say
from companion.herceg import HERCEG
from companion.herceg.cards import GUESTS, WHIMSICAL
from companion.herceg.ladder import LADDER, MOST_STARS, LadderLevel, best_stars, level_of, suggested
from companion.herceg.variants import GROUPS, HOUSE_VARIANTS, VARIANTS, Variant, allows, switched
from companion.storage.saved_games import SavedGame
from kivy_ui.shell import AppPage
from kivy_ui.widgets import Box, Look, PanelButton, Sketch, Toggle, load_kv, paint
from kivy_ui.widgets.theme import SAND, SOFT_INK, WHITE, mix

_FIGURES = {
    "first": "prince",
    "tricks": "wand",
    "easers": "crown",
    "race": "castle",
    "magic": "merlin",
    "bumpy": "pit",
    "grumpy": "knight",
    "bodyguard": "black-knight",
    "fog": "cloud",
    "circus": "clown",
    "dragon": "dragon",
    "everything": "trophy",
}
_FOG = mix(WHITE, SOFT_INK, 0.45)
_ICONS = {
    "short": "timer",
    "tricks": "wand",
    "easers": "heart",
    "gentle": "hand",
    "aggravators": "rain",
    "invisible": "no-eye",
}


class StarRow(Sketch):
    stars = NumericProperty(0)

    def draw(self, box: Box) -> None:
        side = min(box.height, box.width / MOST_STARS)
        for place in range(MOST_STARS):
            star = Box.around((box.x + (place + 0.5) * side, box.centre[1]), side)
            if place < self.stars:
                paint.figure("star", star)
            else:
                paint.icon("star", star.inset(side * 0.1), SAND)


class LevelButton(PanelButton):
    words = ObjectProperty("")
    painter = ObjectProperty(None)
    number = NumericProperty(0)
    stars = NumericProperty(0)


class LadderPage(AppPage):
    """The level that the family's wins suggest stands out. No level is locked."""

    chosen = ObjectProperty(frozenset())

    def __init__(self, chosen: frozenset[str]) -> None:
        super().__init__(chosen=chosen)
        for number, level in enumerate(LADDER, 1):
            button = LevelButton(
                name=f"level-{level.key}",
                words=level.name,
                painter=partial(
                    paint.figure, _FIGURES[level.key], tint=_FOG if level.key == "fog" else WHITE
                ),
                number=number,
                look=Look.CHOSEN if level is level_of(chosen) else Look.PLAIN,
            )
            button.fbind("on_release", self._pick, level)
            self.ids.levels.add_widget(button)
        self.app.with_results(self, self._count_stars)

    def open_mix(self) -> None:
        page = VariantsPage(self.chosen)
        page.bind(chosen=self.setter("chosen"))
        page.ids.done.bind(on_release=lambda _: self.close())
        self.app.open(page)

    def _count_stars(self, games: list[SavedGame]) -> None:
        records = [saved.record for saved in games if saved.record.game is HERCEG]
        ends = ((record.final_state(), record.hinted) for record in records)
        self.app.work(self, partial(best_stars, ends), self._show_stars)

    def _show_stars(self, stars: dict[str, int]) -> None:
        for level, button in zip(LADDER, reversed(self.ids.levels.children), strict=True):
            button.stars = stars[level.key]
            if level is suggested(stars):
                button.look = Look.MAIN

    def _pick(self, level: LadderLevel, _button: object) -> None:
        self.chosen = level.variants | (self.chosen & HOUSE_VARIANTS)
        self.close()


class VariantsPage(AppPage):
    chosen = ObjectProperty(frozenset())
    groups = tuple(GROUPS.items())
    group = StringProperty()

    def __init__(self, chosen: frozenset[str]) -> None:
        super().__init__(chosen=chosen)
        self.group = self.groups[0][0]

    def on_group(self, *_: object) -> None:
        self.ids.switches.clear_widgets()
        for variant in VARIANTS:
            if variant.group == self.group:
                self.ids.switches.add_widget(self._switch(variant))

    def _switch(self, variant: Variant) -> Toggle:
        key = variant.key
        toggle = Toggle(name=key, words=variant.name, detail=variant.line, value=key in self.chosen)
        if not allows(self.chosen, variant):
            needed = listing(other.name for other in VARIANTS if other.key in variant.needs)
            toggle.detail = say("{line} It needs one of these: {extras}.", line=variant.line, extras=needed)
            toggle.icon, toggle.disabled = "lock", True
        elif key in GUESTS + WHIMSICAL:
            toggle.painter = partial(paint.figure, key)
        else:
            toggle.icon = _ICONS.get(key, "home")
        toggle.fbind("on_change", self._choose, variant)
        return toggle

    def _choose(self, variant: Variant, _toggle: Toggle, wanted: bool) -> None:
        self.chosen = switched(self.chosen, variant, wanted)
        for toggle in self.ids.switches.children:
            toggle.value = toggle.name in self.chosen


load_kv(__file__)
