"""What every guide does: go from step to step, undo, put the kit on trial, and only then shelve it."""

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
from companion.teaching.troubles import in_plain_words

if TYPE_CHECKING:
    from vision.pictures import Picture

_UNDOS = 200


@dataclass(frozen=True, slots=True)
class Step:
    """`part` tells apart the steps that do the same thing, such as taking each picture."""

    does: str
    part: str = ""


AIM, TRIAL = Step("aim"), Step("trial")


@dataclass(frozen=True, slots=True)
class Work:
    """`replaces` is the folder, on the shelf, of the kit that this one is to replace."""

    name: str
    replaces: str | None = None
    step: Step = AIM


AnyWork = TypeVar("AnyWork", bound=Work)


class Guide(ABC, Generic[AnyWork]):
    """Every change is on disk before it shows. A method that cannot do its job raises `Fault`."""

    kind: ClassVar[str]
    shape: type[AnyWork]

    def __init__(self, draft: Draft, shelf: KitStore, work: AnyWork) -> None:
        self.draft, self.shelf, self.work = draft, shelf, work
        self._earlier: deque[AnyWork] = deque(maxlen=_UNDOS)
        self._on_trial: Kit | None = None

    @classmethod
    def begin(cls, draft: Draft, shelf: KitStore, name: str, replacing: Kit | None = None) -> Self:
        draft.discard()
        work = cls.shape(replacing.name, replacing.folder.name) if replacing else cls.shape(name)
        return cls(draft, shelf, work)

    @classmethod
    def resume(cls, draft: Draft, shelf: KitStore) -> Self:
        guide = cls(draft, shelf, draft.load(cls.shape))
        if guide.step not in guide.steps:
            raise Fault(say("The unfinished work is damaged. Please start again."))
        return guide

    @property
    @abstractmethod
    def steps(self) -> list[Step]: ...

    @property
    @abstractmethod
    def obstacle(self) -> Phrase | None:
        """What must be done before the next step."""

    @property
    @abstractmethod
    def mendable(self) -> Mapping[Step, Phrase]:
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
    def step(self) -> Step:
        return self.work.step

    @property
    def old_kit(self) -> Kit | None:
        return next((kit for kit in self.shelf.kits() if kit.folder.name == self.work.replaces), None)

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    def forward(self) -> None:
        if obstacle := self.obstacle:
            raise Fault(obstacle)
        self.go_to(self.steps[self.steps.index(self.step) + 1])

    def back(self) -> None:
        self.go_to(self.steps[max(self.steps.index(self.step) - 1, 0)])

    def go_to(self, step: Step, **changes: Any) -> None:
        self.change(step=step, **changes)
        self._earlier.clear()

    def change(self, **changes: Any) -> None:
        work = replace(self.work, **changes)
        if work != self.work:
            self.draft.save(work)
            self._earlier.append(self.work)
            self.work, self._on_trial = work, None

    def undo(self) -> None:
        if self._earlier:
            self.draft.save(self._earlier[-1])
            self.work = self._earlier.pop()

    def kit_on_trial(self) -> Kit:
        """It stays in the draft. This takes some seconds the first time."""
        if self._on_trial is None:
            with in_plain_words():
                self._on_trial = self._learn(self.draft.folder / "kit")
        return self._on_trial

    def finish(self) -> Kit:
        """The trial went well: shelve the kit, and have its game use it."""
        tried, old = self.kit_on_trial(), self.old_kit
        folder = old.folder if old else self.shelf.free_folder(self.kind)
        name = old.name if old else self.shelf.free_name(self.work.name)
        kit = Kit.write(folder, self.kind, name, tried.setup, tried.learnt)
        self.shelf.choose(kit)
        self.draft.discard()
        return kit

    def _learn(self, folder: Path, adding_to: Kit | None = None) -> Kit:
        lesson = {"format": lessons.FORMAT, "kind": self.kind, "name": self.work.name, **self.lesson()}
        file = self.draft.write("lesson.json", json.dumps(lesson, ensure_ascii=False, indent=1).encode())
        return teach(file, folder, adding_to=adding_to)

    def _kit_to_change(self) -> Kit:
        if (kit := self.old_kit) is None:
            raise Fault(say("The kit that you were changing has been deleted."))
        return kit
