"""An owner's board and pawns: the pictures that taught them, and the models that are learnt from those."""

import copy
from collections import Counter
from collections.abc import Mapping
from itertools import combinations
from pathlib import Path
from types import MappingProxyType

import numpy as np

from vision.errors import KitError, LessonError, PictureError
from vision.pawns import params, storage
from vision.pawns.blur import require_sharp
from vision.pawns.board_model import BoardModel
from vision.pawns.learning import CloseUp, PawnModels, is_occupied, learn
from vision.pawns.params import PITCH
from vision.pawns.reference import require_size
from vision.pawns.storage import MAX_LESSONS, PawnLesson
from vision.pictures import Picture
from vision.readings import Point

MAX_PAWNS = 12


class PawnSet:
    """Immutable: teaching gives a new set. `spaces` are centres, in pixels of the empty board's picture."""

    def __init__(self, board_picture: Picture, spaces: Mapping[str, Point]) -> None:
        self.board_picture = board_picture
        self.spaces: Mapping[str, Point] = MappingProxyType(
            {id_: (float(x), float(y)) for id_, (x, y) in spaces.items()}
        )
        self.board = BoardModel(board_picture, self.spaces)
        self.models: PawnModels | None = None
        self._lessons: tuple[PawnLesson, ...] = ()
        self._close_ups: Mapping[str, tuple[CloseUp, ...]] = {}

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self._close_ups)

    def taught(self, picture: Picture, pawns: Mapping[str, str | None]) -> "PawnSet":
        """This set, with what a picture of pawns on known spaces adds to it. None is off the board."""
        if len(self._lessons) >= MAX_LESSONS:
            raise LessonError("A kit holds at most {limit} pictures of pawns.", limit=MAX_LESSONS)
        lesson = PawnLesson.of(picture, {name: space for name, space in pawns.items() if space is not None})
        taught = copy.copy(self)
        taught._add_lesson(lesson)
        if taught.names:
            taught.models = learn(taught._close_ups)
            _require_distinct(taught.models)
            for name, space in lesson.pawns.items():
                if not taught.models.shows(name, taught._close_ups[name][-1]):
                    raise _not_there(name, space)
        return taught

    def save(self, folder: Path) -> None:
        storage.write(folder, self.board_picture, self.spaces, self._lessons)

    @classmethod
    def load(cls, folder: Path) -> "PawnSet":
        try:
            board_picture, spaces, lessons = storage.read(folder)
            loaded = cls(board_picture, spaces)
            for lesson in lessons:
                loaded._add_lesson(lesson)
        except (LessonError, PictureError) as error:
            raise KitError(error.template, **error.values) from error
        loaded.models = learn(loaded._close_ups) if loaded.names else None
        return loaded

    def _add_lesson(self, lesson: PawnLesson) -> None:
        """Take a close-up of each pawn that has a space to itself."""
        if len({*self.names, *lesson.pawns}) > MAX_PAWNS:
            raise LessonError("A kit holds at most {limit} pawns.", limit=MAX_PAWNS)
        for space in lesson.pawns.values():
            if space not in self.spaces:
                raise LessonError("The board has no space called {space}.", space=space)
        comparison = self.board.compare(lesson.picture)
        if comparison is None:
            raise LessonError("I cannot find the board in this picture.")
        require_size(comparison.view.warp.scale * PITCH)
        require_sharp(comparison.conditions.blur)

        close_ups, crowd = dict(self._close_ups), Counter(lesson.pawns.values())
        for name, space in lesson.pawns.items():
            reference = self.board.reference
            close_up = CloseUp.of(comparison, reference.centres[reference.ids.index(space)])
            if not is_occupied(close_up):
                raise _not_there(name, space)
            if crowd[space] == 1:
                close_ups[name] = (*close_ups.get(name, ()), close_up)
            elif name not in close_ups:
                raise LessonError("{pawn}: put it on a space of its own.", pawn=name)
        self._close_ups, self._lessons = close_ups, (*self._lessons, lesson)


def _require_distinct(models: PawnModels) -> None:
    for (first, ours), (second, theirs) in combinations(zip(models.names, models.tables, strict=True), 2):
        if np.minimum(ours, theirs).sum() / ours.sum() > params.SAME_COLOURS:
            raise LessonError("These two look the same: {first} and {second}.", first=first, second=second)


def _not_there(name: str, space: str) -> LessonError:
    return LessonError("{pawn}: I cannot see it on the space {space}.", pawn=name, space=space)
