"""What the owner can do next about a game's kit. Nothing here needs OpenCV until it is taken up."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any

from companion.kits import Kit, KitStore
from companion.teaching.drafts import Draft
from companion.teaching.guide import Guide


class Offer(StrEnum):
    RESUME = "resume"
    ADD_EXTRAS = "extras"
    CORRECT = "correct"
    REPLACE = "replace"
    NEW = "new"


@dataclass(frozen=True, slots=True)
class GuideMenu:
    """The guides for one kind of kit. Each kind has one unfinished draft at most."""

    data: Path
    shelf: KitStore
    kind: str

    @property
    def kit(self) -> Kit | None:
        return self.shelf.chosen(self.kind)

    @property
    def is_unfinished(self) -> bool:
        return any(draft.exists for draft in self._drafts)

    def offers(self) -> list[Offer]:
        kit = self.kit
        possible = {
            Offer.RESUME: self.is_unfinished,
            Offer.ADD_EXTRAS: kit and self.kind == "herceg",
            Offer.CORRECT: kit and "board" in kit.setup,
            Offer.REPLACE: kit,
            Offer.NEW: True,
        }
        return [offer for offer, fits in possible.items() if fits]

    def take_up(self, offer: Offer, name: str) -> Guide[Any]:
        """`name` is for a new kit. Any offer but to resume throws unfinished work away."""
        from companion.teaching.hazzard.guide import BoardGuide
        from companion.teaching.herceg.guide import BasicGuide, ExtrasGuide

        whole, extras = self._drafts
        guide: type[Guide[Any]] = BasicGuide if self.kind == "herceg" else BoardGuide
        if offer == Offer.RESUME:
            return (
                ExtrasGuide.resume(extras, self.shelf) if extras.exists else guide.resume(whole, self.shelf)
            )
        kit = None if offer == Offer.NEW else self.kit
        extras.discard()
        if offer == Offer.ADD_EXTRAS:
            whole.discard()
            return ExtrasGuide.begin(extras, self.shelf, name, kit)
        if offer == Offer.CORRECT and kit:
            return BoardGuide.correct(whole, self.shelf, kit)
        return guide.begin(whole, self.shelf, name, kit)

    @property
    def _drafts(self) -> tuple[Draft, Draft]:
        return Draft(self.data, self.kind), Draft(self.data, f"{self.kind}-extras")
