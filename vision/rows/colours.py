"""Check the cards' colours against each other, and their handedness.

One cast and one saturation are fitted to the mean colours of all the cards (least absolute deviations).
A card that needs other light than the rest to be its face is then in doubt.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from vision.cards.descriptors import gradient_descriptor, mean_chroma
from vision.cards.geometry import moved
from vision.cards.matcher import Match
from vision.cards.params import DESCRIPTOR, LOOKALIKE, MATCH, PHOTOMETRY
from vision.cards.pyramid import Pyramid
from vision.cards.templates import TemplateId
from vision.imaging.arrays import Floats, floats
from vision.readings import Cause
from vision.rows.edition import Edition, FoundCard
from vision.rows.params import DOUBT

_SATURATIONS = np.linspace(PHOTOMETRY.gains[0], 1, 16)


def checked(
    edition: Edition, pyramid: Pyramid, cards: Sequence[FoundCard], new: Collection[FoundCard]
) -> list[FoundCard]:
    """The cards, with the `new` ones judged again in the light that all of them show."""
    sure = [card for card in cards if card.is_recognised]
    if len(sure) < 3 or not new:
        return list(cards)
    seen = {card: mean_chroma(pyramid, card.match.pose) for card in sure}
    taught = edition.chromas[[card.match.face for card in sure]]
    casts = floats(list(seen.values())) - _SATURATIONS[:, None, None] * taught
    usual = np.median(casts, axis=1)
    best = np.abs(casts - usual[:, None]).sum(axis=(1, 2)).argmin()
    return [
        replace(card, match=_judged(edition, card.match, seen[card] - usual[best], float(_SATURATIONS[best])))
        if card in new and card in seen
        else card
        for card in cards
    ]


def _judged(edition: Edition, match: Match, seen: Floats, saturation: float) -> Match:
    def error(face: int) -> float:
        """Glare pales a card's colour along with its print."""
        own = edition.chromas[face]
        kept = np.clip(seen @ own / (own @ own + 1e-6), min(match.contrast, 1) * saturation, 1)
        return float(np.hypot(*(seen - kept * own)))

    own, is_faded = error(match.face), saturation < MATCH.washed_out
    if own > DOUBT.colour_margin / 2 and not is_faded:
        # The matcher allows each card a cast of its own, so in a poor picture black can pass for blue.
        alike = _of_the_same_design(edition, match.face)
        errors = {each: error(each.face) for each in alike}
        best = min(errors.values(), default=own)
        if best < own - DOUBT.colour_margin / 2:
            better = [each for each in alike if errors[each] < best + DOUBT.colour_margin / 2]
            return _recoloured(match, better, is_good_fit=best < DOUBT.colour_margin / 2)
    if own > MATCH.most_cast and match.cause is None:
        return replace(match, cause=Cause.FADED if is_faded else Cause.UNTAUGHT)
    twins = _more_colourful_twins(edition, match.face) if is_faded else []
    if twins := [each for each in twins if error(each.face) < own + DOUBT.colour_margin * saturation / 2]:
        return replace(match, cause=Cause.FADED, rivals=(*match.rivals, *twins))
    is_best = all(error(each.face) > own + DOUBT.colour_margin for each in match.rivals)
    if match.rivals and is_best and own < MATCH.most_cast / 2:
        return replace(match, cause=None, rivals=())
    return match


def _recoloured(match: Match, better: list[TemplateId], *, is_good_fit: bool) -> Match:
    """The likeliest of the faces whose colour fits better. It is sure if the matcher had it as a rival."""
    first, *others = better
    if first.quarter_turns:
        return replace(match, cause=Cause.CLOSE_CALL, rivals=(first, *others[:1]))
    if is_good_fit and [each for each in match.rivals if each in better] == [first]:
        return replace(match, face=first.face, cause=None, rivals=())
    return replace(
        match, face=first.face, cause=Cause.CLOSE_CALL, rivals=(*others[:1], TemplateId(match.face))
    )


def _of_the_same_design(edition: Edition, face: int) -> list[TemplateId]:
    """The faces that are like this one in grey, the most alike first."""
    templates = edition.templates
    ncc = templates.lightness @ templates.lightness[templates.row_of(TemplateId(face))]
    return [templates.ids[row] for row in np.argsort(-ncc) if ncc[row] > LOOKALIKE.least_ncc]


def _more_colourful_twins(edition: Edition, face: int) -> list[TemplateId]:
    """The faces of the same design, which could fade to look like this one."""
    strength, alike = np.hypot(*edition.chromas.T), _of_the_same_design(edition, face)
    return [each for each in alike if strength[each.face] > strength[face] + DOUBT.colour_margin]


def is_mirrored(edition: Edition, pyramid: Pyramid, cards: Sequence[FoundCard]) -> bool:
    """Whether the doubtful cards, of which there are several, are more like taught faces in a mirror."""
    doubtful = [card.match for card in cards if card.match.cause]
    if len(doubtful) < 2:
        return False
    gains = []
    for match in doubtful:
        poses = match.pose, moved(match.pose, wider=-1)
        seen = [gradient_descriptor(pyramid, pose, DESCRIPTOR.rough) for pose in poses]
        plain, mirrored = (edition.templates.descriptors() @ np.transpose(seen)).max(axis=0)
        gains.append(mirrored - plain)
    return bool(np.mean(gains) > DOUBT.mirror_gain)
