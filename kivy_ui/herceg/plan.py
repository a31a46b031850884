"""A new game, while it is being put together."""

from companion.core.game import Json
from companion.core.phrases import Phrase, say_n
from companion.herceg.cards import DEFAULT_ROW
from companion.herceg.setup import MOST_PLAYERS, starting_row
from companion.herceg.variants import VARIANTS, Variant, record_for
from companion.kits import Kit
from kivy_ui.herceg.variants import HercegVariantsPage
from kivy_ui.plan import BASIC_GAME, Plan
from kivy_ui.toolkit.adapter import host
from kivy_ui.widgets.pages import Page


class HercegPlan(Plan):
    sizes = range(1, MOST_PLAYERS + 1)

    def __init__(self, kit: Kit | None) -> None:
        super().__init__(kit)
        self.chosen: frozenset[str] = frozenset()

    @property
    def summary(self) -> Phrase:
        return say_n("{n} chosen", "{n} chosen", self.extras) if self.extras else BASIC_GAME

    def options_page(self) -> Page:
        page: Page = host(HercegVariantsPage, self)
        return page

    @property
    def extras(self) -> int:
        return len(self.chosen)

    def allows(self, variant: Variant) -> bool:
        return not variant.needs or not self.chosen.isdisjoint(variant.needs)

    def choose(self, variant: Variant, wanted: bool) -> None:
        """A guest sends any other guest home, and a house rule goes with what it needs."""
        rivals = {other.key for other in VARIANTS if other.group == variant.group == "guest"}
        self.chosen = (self.chosen - rivals) | {variant.key} if wanted else self.chosen - {variant.key}
        self.chosen -= {other.key for other in VARIANTS if not self.allows(other)}

    def record(self) -> Json:
        owned = dict(self.kit.setup) if self.kit else {}
        row = starting_row(owned.pop("row", DEFAULT_ROW))
        return record_for([seat.name for seat in self.seats], self.chosen, row, **owned)
