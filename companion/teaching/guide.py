"""The base class of every guide: a list of steps over immutable work, with undo.

Each change is saved to a draft. At the last step the work becomes a lesson, and the lesson a kit on trial.
Only a kit that the owner accepts enters the store.
"""

import json
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar

from companion.core.game import Json
from companion.core.phrases import Fault, Phrase, say
from companion.kits import Kit, KitStore, lessons, teach
from companion.teaching.drafts import Draft
from companion.teaching.errors import in_plain_words

if TYPE_CHECKING:
    from companion.kits.learning import Learnt
    from vision.pictures import Picture

_UNDOS = 200


@dataclass(frozen=True, slots=True)
class GuideStep:
    """`part` tells apart the steps that do the same thing, such as taking each picture."""

    does: str
    part: str = ""


AIM, TRIAL = GuideStep("aim"), GuideStep("trial")


@dataclass(frozen=True, slots=True)
class Offer:
    """One way to begin a guide, as the menu lists it."""

    key: str
    icon: str
    title: Phrase
    detail: Phrase


RESUME = Offer("resume", "play", say("Carry on"), say("From where you left off"))
REPLACE = Offer("replace", "again", say("Teach it again"), say("The old kit stays until the new one works"))
NEW = Offer("new", "plus", say("Make a new kit"), say("From the beginning, beside any that you have"))


@dataclass(frozen=True, slots=True)
class GuideWork:
    """What the owner has entered so far. `replaces` is the folder name of the kit that is being changed."""

    name: str
    replaces: str | None = None
    step: GuideStep = AIM


AnyWork = TypeVar("AnyWork", bound=GuideWork)


class Guide(ABC, Generic[AnyWork]):
    """Every change is on disk before it shows. A method that cannot do its job raises `Fault`."""

    kind: ClassVar[str]
    """The name of the `KitKind` that it makes."""
    draft_suffix: ClassVar[str] = ""
    """Tells apart the draft folders of one kind's guides. It begins with a hyphen."""
    work_type: type[AnyWork]
    default_name: ClassVar[Phrase]
    aim_advice: ClassVar[Phrase]
    trial_advice: ClassVar[Phrase]

    def __init__(self, draft: Draft, store: KitStore, work: AnyWork) -> None:
        self.draft, self.store, self.work = draft, store, work
        self._earlier: deque[AnyWork] = deque(maxlen=_UNDOS)
        self._on_trial: Kit | None = None

    @classmethod
    def offers(cls, kit: Kit | None) -> list[Offer]:
        """The ways to begin, given the kit that is in use."""
        return [REPLACE, NEW] if kit else [NEW]

    @classmethod
    def begin(cls, draft: Draft, store: KitStore, offer: Offer, name: str, replacing: Kit | None) -> Self:
        work = cls.work_type(replacing.name, replacing.folder.name) if replacing else cls.work_type(name)
        return cls(draft, store, work)

    @classmethod
    def resume(cls, draft: Draft, store: KitStore) -> Self:
        guide = cls(draft, store, draft.load(cls.work_type))
        if guide.step not in guide.steps:
            raise Fault(say("The unfinished work is damaged. Please start again."))
        return guide

    @abstractmethod
    def piece_name(self, label: str) -> Phrase:
        """A card or a pawn, in the players' words."""

    @property
    @abstractmethod
    def steps(self) -> list[GuideStep]: ...

    @property
    @abstractmethod
    def obstacle(self) -> Phrase | None:
        """What must be done before the next step."""

    @property
    @abstractmethod
    def mendable(self) -> Mapping[GuideStep, Phrase]:
        """The steps to go back to when the trial goes wrong."""

    @property
    @abstractmethod
    def has_picture(self) -> bool:
        """Whether this step, if it takes a picture, has taken it."""

    @abstractmethod
    def look(self, picture: "Picture", *, asked: bool) -> Phrase | None:
        """Take this step's picture, if it will do or was asked for. Otherwise say what is missing."""

    @abstractmethod
    def take_again(self) -> None: ...

    @abstractmethod
    def lesson(self) -> Json:
        """As `tablesidectl teach` takes it, with its other files written into the draft."""

    @property
    def step(self) -> GuideStep:
        return self.work.step

    @property
    def old_kit(self) -> Kit | None:
        return next((kit for kit in self.store.kits() if kit.folder.name == self.work.replaces), None)

    @property
    def can_undo(self) -> bool:
        """Changes made at this step or a later one can be undone, so going back loses no undo."""
        return bool(self._earlier) and self._earlier[-1].step in self.steps[self.steps.index(self.step) :]

    def forward(self) -> None:
        if obstacle := self.obstacle:
            raise Fault(obstacle)
        self.go_to(self.steps[self.steps.index(self.step) + 1])

    def back(self) -> None:
        self.go_to(self.steps[max(self.steps.index(self.step) - 1, 0)])

    def go_to(self, step: GuideStep, **changes: Any) -> None:
        self.change(step=step, undoable=False, **changes)

    def change(self, *, undoable: bool = True, **changes: Any) -> None:
        """What the guide works out by itself is not `undoable`: only the owner's own changes are."""
        before, after = self.work, replace(self.work, **changes)
        if after != before:
            self._save(after)
            if undoable:
                self._earlier.append(before)

    def undo(self) -> None:
        """Take back the last change, and return to the step at which it was made."""
        if self.can_undo:
            self._save(self._earlier[-1])
            self._earlier.pop()

    def kit_on_trial(self) -> Kit:
        """It stays in the draft. This takes some seconds the first time."""
        if self._on_trial is None:
            with in_plain_words(self.piece_name):
                self._on_trial = self._learn(self.draft.folder / "kit")
        return self._on_trial

    def finish(self) -> Kit:
        """The trial went well: store the kit, and have its game use it."""
        tried = self.kit_on_trial()
        return self._keep(tried.setup, tried.learnt)

    def _keep(self, setup: Json, learnt: "Learnt") -> Kit:
        old = self.old_kit
        folder = old.folder if old else self.store.free_folder(self.kind)
        name = old.name if old else self.store.free_name(self.work.name)
        kit = Kit.write(folder, self.kind, name, setup, learnt)
        self.store.choose(kit)
        self.draft.discard()
        return kit

    def _save(self, work: AnyWork) -> None:
        self.draft.save(work)
        self.work, self._on_trial = work, None

    def _learn(self, folder: Path, adding_to: Kit | None = None) -> Kit:
        lesson = {"format": lessons.FORMAT, "kind": self.kind, "name": self.work.name, **self.lesson()}
        file = self.draft.write("lesson.json", json.dumps(lesson, ensure_ascii=False, indent=1).encode())
        return teach(file, folder, adding_to=adding_to)

    def _kit_to_change(self) -> Kit:
        if (kit := self.old_kit) is None:
            raise Fault(say("The kit that you were changing has been deleted."))
        return kit
