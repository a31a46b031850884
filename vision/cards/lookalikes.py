"""Which taught faces could be taken for each other, and where they differ. Worked out as it is needed."""

import numpy as np

from vision.cards.comparison import Difference
from vision.cards.geometry import TURNS, Pose, moved, turned
from vision.cards.sketch import sketches_around
from vision.cards.templates import ROUGH, SAME_SHAPE, Fit, Templates, Views, turned_view

RIVAL_LIKENESS = 0.66
RIVALS_A_MEASURE = 10
# A rival may only match out of line: print that is off centre and upside down, or a card outlined askew.
# It is slid so many rough pixels each way, and must then be this like, and this much more so than in line.
REACH, SHIFTED_LIKENESS, SHIFTED_GAIN, MOST_SHIFTED = 5, 0.72, 0.12, 3
# Only a card with no blot at all has its rivals sifted by their rough sketches, which cannot show an icon.
SPOTLESS, RULED_OUT, TWINS = 1.15, 0.09, 0.9
# Two copies of one card, in good light.
SAME_LIKENESS, SAME_BLOT, SAME_HUE, SAME_PRINT = 0.82, 1.3, 0.28, 0.2

Pair = tuple[int, int]
"""The index of an upright face, and a view that it could be taken for."""


class Lookalikes:
    def __init__(self, templates: Templates) -> None:
        self.templates = templates
        self._are_grey = all(face.scene.is_grey for face in templates.faces)
        self._rivals: dict[int, list[int]] = {}
        self._shifts: dict[int, dict[int, Pose]] = {}
        self._twins: dict[Pair, bool] = {}
        self._differences: dict[Pair, Difference | None] = {}

    def rivals(self, view: int) -> list[int]:
        """The views that mean something else and look most like this one."""
        index, turns = divmod(view, 4)
        if index not in self._rivals:
            others, alike = self._others(index), []
            for measure in (self.templates.sketches(ROUGH), self.templates.glances):
                likeness = (measure @ measure[4 * index])[others]
                alike += [i for i in np.argsort(-likeness)[:RIVALS_A_MEASURE] if likeness[i] > RIVAL_LIKENESS]
            self._rivals[index] = list(dict.fromkeys([*others[alike].tolist(), *self._out_of_line(index)]))
        return [turned_view(rival, turns) for rival in self._rivals[index]]

    def close_rivals(self, fit: Fit) -> list[int]:
        """Those rivals that are worth the time of a test."""
        views = self.rivals(fit.view)
        if fit.comparison.blot > SPOTLESS:
            return views
        own, *scores = self.templates.sketches(ROUGH)[[fit.view, *views]] @ fit.sketch
        return [
            view
            for view, score in zip(views, scores, strict=True)
            if score > own - RULED_OUT or self._are_twins(*_pair(fit.view, view))
        ]

    def shift(self, view: int, rival: int) -> Pose:
        """Where a card that is the rival lies, in the frame of the view that it is taken for."""
        index, other = _pair(view, rival)
        shift = self._out_of_line(index).get(other)
        return TURNS[0] if shift is None else turned(TURNS[view % 4] @ shift, -view)

    def look_the_same(self, index: int, view: int) -> bool:
        """Each is taken for the other, as a missing icon shows less than an added one."""
        return _is_copy(self._mistaken(index, view)) and _is_copy(self._mistaken(*_pair(view, 4 * index)))

    def difference(self, view: int, rival: int) -> Difference | None:
        """None if nothing within the view's outline tells the two apart."""
        pair = index, other = _pair(view, rival)
        if pair not in self._differences:
            fit = self._mistaken(index, other)
            blind = self._cannot_be_told(index, other, fit)
            self._differences[pair] = (
                None if blind else self.templates.print(index).difference(fit.comparison)
            )
        return self._differences[pair]

    def leaning(self, fit: Fit, rival: int) -> float:
        """On the pixels where the two differ: 0 if the card is as its view, 1 if it is as the rival."""
        difference = self.difference(fit.view, rival)
        return difference.leaning(fit.comparison) if difference else 0.5

    def _mistaken(self, index: int, view: int) -> Fit:
        """How a taught view fares when it is taken for the upright face at `index`."""
        scene, pose = self.templates.lying(view)
        return self.templates.fit(scene, pose @ np.linalg.inv(self.shift(4 * index, view)), 4 * index)

    def _cannot_be_told(self, index: int, view: int, mistaken: Fit) -> bool:
        if _is_copy(mistaken) and (view in self._out_of_line(index) or self.look_the_same(index, view)):
            return True
        # Without colour a difference of tone proves nothing, as glare makes a dark ground paler.
        back = _pair(view, 4 * index)
        return self._are_grey and _has_its_shapes(mistaken) and _has_its_shapes(self._mistaken(*back))

    def _are_twins(self, index: int, view: int) -> bool:
        """The two are lined up first, as a lesson outlines no two cards quite alike."""
        if (index, view) not in self._twins:
            likeness = self.templates.rough_fit(*self.templates.lying(view), 4 * index)[1]
            self._twins[index, view] = likeness > TWINS or view in self._out_of_line(index)
        return self._twins[index, view]

    def _out_of_line(self, index: int) -> dict[int, Pose]:
        if index not in self._shifts:
            face, others = self.templates.faces[index], self._others(index)
            around = sketches_around(face.scene, face.pose, ROUGH, REACH)
            likeness = self.templates.sketches(ROUGH)[others] @ around.T
            best, in_line = likeness.max(axis=1), likeness[:, len(around) // 2]
            down, across = (np.array(divmod(likeness.argmax(axis=1), 2 * REACH + 1)) - REACH) / ROUGH
            least = np.maximum(SHIFTED_LIKENESS, in_line + SHIFTED_GAIN)
            shifted = [n for n in np.argsort(-best) if best[n] > least[n]][:MOST_SHIFTED]
            self._shifts[index] = {int(others[n]): moved(TURNS[0], across[n], down[n]) for n in shifted}
        return self._shifts[index]

    def _others(self, index: int) -> Views:
        shapes, label = self.templates.shapes, self.templates.faces[index].label
        others = np.flatnonzero(np.abs(shapes - shapes[4 * index]) < SAME_SHAPE)
        return others[[self.templates.meaning(int(other)) != label for other in others]]


def _pair(view: int, rival: int) -> Pair:
    """The same two, turned together until the first is upright."""
    return view // 4, turned_view(rival, -view)


def _is_copy(fit: Fit) -> bool:
    return fit.likeness > SAME_LIKENESS and fit.comparison.blot < SAME_BLOT and fit.comparison.hue < SAME_HUE


def _has_its_shapes(fit: Fit) -> bool:
    return fit.likeness > SAME_LIKENESS and fit.comparison.missing < SAME_PRINT
