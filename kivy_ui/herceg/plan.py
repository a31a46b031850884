"""A new game while it is being put together: its players, and a level or a mix of variants."""

from companion.core.game import Json
from companion.core.phrases import Phrase, say
from companion.herceg.cards import DEFAULT_ROW
from companion.herceg.ladder import LADDER, description
from companion.herceg.setup import MOST_PLAYERS, starting_row
from companion.herceg.variants import record_for
from companion.kits import Kit
from kivy_ui.herceg.variants import LadderPage
from kivy_ui.plan import Plan


class HercegPlan(Plan):
    sizes = range(1, MOST_PLAYERS + 1)
    options_title = say("Level")
    who_starts = say("Who went for a run most recently? That player starts.")

    def __init__(self, kit: Kit | None) -> None:
        super().__init__(kit)
        self.chosen: frozenset[str] = frozenset()
        """The keys of the variants."""

    @property
    def summary(self) -> Phrase:
        return description(self.chosen)

    def options_page(self) -> LadderPage:
        page = LadderPage(self.chosen)
        page.bind(chosen=lambda _, chosen: setattr(self, "chosen", chosen))
        return page

    def choose_first_game(self) -> None:
        self.chosen = LADDER[0].variants

    def record(self) -> Json:
        owned = dict(self.kit.setup) if self.kit else {}
        row = starting_row(owned.pop("row", DEFAULT_ROW))
        return record_for([seat.name for seat in self.seats], self.chosen, row, **owned)
