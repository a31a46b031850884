"""Identify the card that was laid in a changed part of the picture: known, new or doubtful.

`CardMatcher` ranks the known cards by their difference from it. Two thresholds on the best difference, and
its lead over the runner-up, decide. A new card's outline comes from its own edges.
"""

import cv2
import numpy as np

from vision.drawn.matcher import CardMatcher, KnownCards
from vision.drawn.outline import rectangles
from vision.drawn.params import DRAWN_CARDS, DrawnCardParams
from vision.imaging.arrays import Floats
from vision.imaging.geometry import area_of, outline_of
from vision.pictures import Picture
from vision.readings import Card
from vision.tracking.change import Box


class DrawnCardReader:
    def __init__(self, cards: KnownCards, params: DrawnCardParams = DRAWN_CARDS) -> None:
        self._params = params
        self._matcher = CardMatcher(cards, params)

    def read(self, picture: Picture, box: Box, least_side: float) -> Card | None:
        """The card that covers the middle of a box, if one does. A new card is sure, and has no label."""
        left, top, right, bottom = box
        # Of a card laid on a pile, only the words and some edges are a change.
        reach = round(
            max(least_side / 3, (1.2 * self._matcher.long_side - max(right - left, bottom - top)) / 2)
        )
        origin = np.maximum((left - reach, top - reach), 0)
        part = picture[origin[1] : bottom + reach, origin[0] : right + reach]
        middle = (np.array([left + right, top + bottom]) / 2 - origin).tolist()

        def covers_middle(corners: Floats) -> bool:
            return cv2.pointPolygonTest(corners, middle, False) > 0

        fits = [fit for fit in self._matcher.fits(part) if covers_middle(fit.corners)]
        labels, params = tuple(dict.fromkeys(fit.label for fit in fits)), self._params
        if not fits or fits[0].difference > params.new_above:
            # Another card's pose fits a new card only roughly, so its own edges are preferred.
            own = max(filter(covers_middle, rectangles(part, least_side)), key=area_of, default=None)
            corners = fits[0].corners if fits and own is None else own
            return None if corners is None else Card(None, outline_of(corners + origin), candidates=labels)
        best, outline = fits[0], outline_of(fits[0].corners + origin)
        rivals = tuple(
            dict.fromkeys(fit.label for fit in fits if fit.difference <= params.lead * best.difference)
        )
        if best.difference > params.same_below:
            return Card(None, outline, sure=False, candidates=labels)
        return Card(best.label, outline) if len(rivals) < 2 else Card(None, outline, False, rivals)
