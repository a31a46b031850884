"""Check the cards' colours against each other, and their handedness.

One cast and one saturation are fitted to the mean colours of all the cards (least absolute deviations).
A card that needs other light than the rest to be its face is then in doubt.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from vision.cards.descriptors import gradient_descriptor, mean_chroma
from vision.cards.geometry import moved, turned
from vision.cards.matcher import Match, identify
from vision.cards.params import DESCRIPTOR, LOOKALIKE, MATCH, PHOTOMETRY
from vision.cards.pyramid import Pyramid
from vision.cards.templates import Candidate, TemplateId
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
    judged = {
        card: _judged(edition, pyramid, card.match, seen[card] - usual[best], float(_SATURATIONS[best]))
        for card in sure
        if card in new
    }
    return [
        card if judged.get(card, card.match) is card.match else edition.card(pyramid, judged[card])
        for card in cards
    ]


def _judged(edition: Edition, pyramid: Pyramid, match: Match, seen: Floats, saturation: float) -> Match:
    errors = _colour_errors(edition, seen, min(match.contrast, 1) * saturation, max(match.contrast, 1))
    if saturation >= MATCH.washed_out:
        match = _among_its_colour(edition, pyramid, match, errors)
        is_foreign = errors[match.face] > MATCH.most_cast and match.cause is None
        return replace(match, cause=Cause.UNTAUGHT) if is_foreign else match
    limit = errors[match.face] + DOUBT.colour_margin * saturation / 2
    twins = [each for each in _more_colourful_twins(edition, match.face) if errors[each.face] < limit]
    if errors[match.face] > MATCH.most_cast and match.cause is None:
        return replace(match, cause=Cause.FADED)
    return replace(match, cause=Cause.FADED, rivals=(*match.rivals, *twins)) if twins else match


def _colour_errors(edition: Edition, seen: Floats, palest: float, strongest: float) -> Floats:
    """How far a mean colour is from each face's, which may be paler or stronger along with the print."""
    taught = edition.chromas
    kept = np.clip(taught @ seen / (np.square(taught).sum(axis=1) + 1e-6), palest, strongest)
    return floats(np.hypot(*(seen - kept[:, None] * taught).T))


def _among_its_colour(edition: Edition, pyramid: Pyramid, match: Match, errors: Floats) -> Match:
    """Name a card again, without the faces that its colour rules out, if the matcher chose or kept one.

    The matcher allows each card a cast of its own, so in a poor picture black can pass for blue.
    """
    options = [TemplateId(match.face), *match.rivals]
    if max(errors[each.face] for each in options) < DOUBT.colour_margin / 2:
        return match
    best = min((*options, *_of_the_same_design(edition, match.face)), key=lambda each: errors[each.face])
    is_other_colour = np.hypot(*(edition.chromas - edition.chromas[best.face]).T) > DOUBT.colour_margin
    fits_worse = errors > errors[best.face] + DOUBT.colour_margin / 2
    ruled_out = frozenset(np.flatnonzero(is_other_colour & fits_worse).tolist())
    if ruled_out.isdisjoint(each.face for each in options):
        return match
    start = Candidate(match.ncc, turned(match.pose, best.quarter_turns), best.face, ruled_out=ruled_out)
    again = identify(edition.lookalikes, pyramid, start)
    if not again or not (again.cause is None or again.rivals):
        return replace(match, cause=Cause.CLOSE_CALL, rivals=match.rivals or (best,))
    # Where the colour is itself a poor fit, it does not overrule a face that the print showed.
    if errors[best.face] > DOUBT.colour_margin / 2 and match.face in ruled_out:
        return replace(again, cause=Cause.CLOSE_CALL, rivals=(*again.rivals, options[0].seen_from(best)))
    return again


def _of_the_same_design(edition: Edition, face: int) -> list[TemplateId]:
    """The faces that are like this one in grey, the most alike first."""
    templates = edition.templates
    ncc = templates.lightness @ templates.lightness[templates.row_of(TemplateId(face))]
    return [templates.ids[row] for row in np.argsort(-ncc) if ncc[row] > LOOKALIKE.least_ncc]


def _more_colourful_twins(edition: Edition, face: int) -> list[TemplateId]:
    """The faces of the same design, which could fade to look like this one."""
    strength, alike = (
        np.hypot(*edition.chromas.T),
        _of_the_same_design(edition, face),
    )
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
