"""List the ways to begin or resume a game's set-up guides, given its kit and drafts, and open one."""

from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from companion.core.phrases import Phrase
from companion.kits import Kit, KitStore
from companion.registry import ENTRIES, GameEntry
from companion.teaching.drafts import Draft, drafts_of
from companion.teaching.guide import NEW, RESUME, Guide, Offer


@dataclass(frozen=True, slots=True)
class GuideMenu:
    """A game has one unfinished draft at most. Only `offers`, `default_name` and `take_up` load OpenCV."""

    data: Path
    store: KitStore
    kind: str

    @property
    def entry(self) -> GameEntry:
        return next(entry for entry in ENTRIES.values() if entry.kit and entry.kit.name == self.kind)

    @property
    def kit(self) -> Kit | None:
        return self.store.chosen(self.kind)

    @property
    def is_unfinished(self) -> bool:
        return any(draft.exists for draft in drafts_of(self.data, self.kind))

    def offers(self) -> list[Offer]:
        """The smallest job first."""
        kit = self.kit
        beginnings = [offer for guide in reversed(self._guides()) for offer in guide.offers(kit)]
        return [RESUME, *beginnings] if self.is_unfinished else beginnings

    def default_name(self) -> Phrase:
        return self._guides()[0].default_name

    def take_up(self, offer: Offer, name: str) -> Guide[Any]:
        """`name` is for a new kit. Any offer but `RESUME` throws unfinished work away."""
        guides = self._guides()
        if offer == RESUME:
            guide = next((each for each in guides if self._draft(each).exists), guides[0])
            return guide.resume(self._draft(guide), self.store)
        kit = None if offer == NEW else self.kit
        guide = next(each for each in guides if offer in each.offers(kit))
        for draft in drafts_of(self.data, self.kind):
            draft.discard()
        return guide.begin(self._draft(guide), self.store, offer, name, kit)

    def _guides(self) -> list[type[Guide[Any]]]:
        return [resolve_name(name) for name in self.entry.guides]

    def _draft(self, guide: type[Guide[Any]]) -> Draft:
        return Draft(self.data, self.kind + guide.draft_suffix)


def guide_menus(data: Path, store: KitStore) -> list[GuideMenu]:
    """One for each game that has a guide."""
    return [
        GuideMenu(data, store, entry.kit.name) for entry in ENTRIES.values() if entry.kit and entry.guides
    ]
