"""Cut out cards that have no names yet, and group those that the matcher cannot tell apart."""

from collections.abc import Sequence

import numpy as np

from vision.cards.face import Face
from vision.cards.lookalikes import Lookalikes
from vision.cards.pyramid import Pyramid
from vision.cards.templates import Templates
from vision.pictures import Picture
from vision.readings import Outline


def cut_out(picture: Picture, outline: Outline) -> Picture:
    """A card as seen from straight above, with its first corner at the top left."""
    return Face.cut("", Pyramid(picture), np.array(outline, np.float32)).picture


def group_equal(picture: Picture, outlines: Sequence[Outline]) -> list[list[int]]:
    """The indices of cards that show the same face, either way up, in order of first appearance."""
    pyramid = Pyramid(picture)
    faces = [Face.cut(str(n), pyramid, np.array(each, np.float32)) for n, each in enumerate(outlines)]
    lookalikes = Lookalikes(Templates(faces))
    groups = {index: [index] for index in range(len(outlines))}
    for index in range(len(outlines)):
        for lookalike in lookalikes.of(index):
            ours, theirs = groups[index], groups[lookalike.other.face]
            if ours is not theirs and lookalike.looks_the_same():
                ours += theirs
                groups.update(dict.fromkeys(theirs, ours))
    return [sorted(group) for index, group in groups.items() if index == min(group)]
