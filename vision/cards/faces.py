"""`Faces`: the immutable set of taught cards, which can be added to, saved and loaded.

It caches the templates and the lookalikes that the matcher derives from them.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np

from vision.cards.face import Face
from vision.cards.lesson import check_distinct, faces_shown
from vision.cards.lookalikes import Lookalikes
from vision.cards.storage import MOST_FACES, load_faces, save_faces
from vision.cards.templates import Templates
from vision.errors import LessonError
from vision.pictures import Picture
from vision.readings import Outline


@dataclass(frozen=True, eq=False)
class Faces:
    """Immutable: teaching and forgetting give new Faces. A label may have several."""

    each: tuple[Face, ...] = ()

    @property
    def labels(self) -> tuple[str, ...]:
        """Each once, in the order first taught."""
        return tuple(dict.fromkeys(face.label for face in self.each))

    @cached_property
    def templates(self) -> Templates:
        return Templates(self.each)

    @cached_property
    def lookalikes(self) -> Lookalikes:
        return Lookalikes(self.templates)

    @cached_property
    def in_grey(self) -> "Faces":
        """The same faces in grey, for reading a picture that has no colour."""
        greys = (cv2.cvtColor(face.crop, cv2.COLOR_BGR2GRAY) for face in self.each)
        return Faces(
            tuple(replace(f, crop=np.dstack([grey] * 3)) for f, grey in zip(self.each, greys, strict=True))
        )

    def taught(
        self, picture: Picture, labels: Sequence[str], outlines: Sequence[Outline] | None = None
    ) -> "Faces":
        """These and the cards in a picture, labelled in reading order or in the order of `outlines`."""
        if len(self.each) + len(labels) > MOST_FACES:
            raise LessonError("A kit can hold at most {most} cards.", most=MOST_FACES)
        lesson = max((face.lesson for face in self.each), default=0) + 1
        faces = (*self.each, *faces_shown(picture, labels, outlines, lesson))
        check_distinct(Lookalikes(Templates(faces)), len(self.each))
        return Faces(faces)

    def without(self, label: str) -> "Faces":
        return Faces(tuple(face for face in self.each if face.label != label))

    def picture(self, label: str) -> Picture:
        """The card as it was first taught. Raises KeyError if it never was."""
        for face in self.each:
            if face.label == label:
                return face.picture
        raise KeyError(label)

    def save(self, folder: Path) -> None:
        save_faces(self.each, folder)

    @classmethod
    def load(cls, folder: Path) -> "Faces":
        return cls(tuple(load_faces(folder)))
