"""Accept or reject a card's best-fitting face, by thresholds on the measures of `photometry`.

A rejected card gets a cause: dark, glare, blur, sheen, something on it, or a face that was never taught.
"""

from collections.abc import Iterable

from vision.cards.differences import Difference
from vision.cards.params import LOOKALIKE, MATCH, PHOTOMETRY
from vision.cards.photometry import FaceComparison
from vision.cards.templates import Fit
from vision.imaging.colour import DARK_FLOOR
from vision.pictures import Picture
from vision.readings import Cause


def fault_of(fit: Fit, differences: Iterable[Difference], *, strict: bool) -> Cause | None:
    """Why a card cannot be accepted as its best face, or None. `differences` are from its lookalikes."""
    seen, most = fit.comparison, MATCH.strict if strict else MATCH.lenient
    is_marked = _is_marked(fit, strict=strict)
    is_misshapen = strict and seen.shape_error > MATCH.shape_error
    if not (is_marked or is_misshapen or fit.ncc < MATCH.least_ncc or seen.hue_error > most.hue_error):
        hidden = any(
            each.shows_something_else(seen) or (not strict and each.foreign_colour(seen) > MATCH.icon_colour)
            for each in differences
        )
        return _cover_of(seen) if hidden else None
    if cause := poor_view_of(seen.patch):
        return cause
    if fit.ncc > MATCH.recognisable_ncc and seen.contrast < MATCH.washed_out:
        return Cause.GLARE
    if seen.sharpness < -1:
        return Cause.BLURRED
    return _cover_of(seen) if is_marked and fit.ncc > MATCH.recognisable_ncc else Cause.UNTAUGHT


def poor_view_of(patch: Picture) -> Cause | None:
    """Whether the light alone would explain that nothing can be made out."""
    if (patch.max(axis=2) < DARK_FLOOR).mean() > 1 - MATCH.glaring / 4:
        return Cause.DARK
    return Cause.GLARE if (patch.min(axis=2) >= PHOTOMETRY.clipped).mean() > MATCH.glaring else None


def _is_marked(fit: Fit, *, strict: bool) -> bool:
    """Whether something is added or missing in one place."""
    seen, most = fit.comparison, MATCH.strict if strict else MATCH.lenient
    if seen.peak > most.peak or seen.tint > MATCH.most_tint:
        return True
    if seen.peak > MATCH.plain_peak and seen.recoloured_peak > most.recoloured_peak:
        return True
    # An icon that was never taught stands out where the face is blank.
    if (
        seen.peak > MATCH.plain_peak
        and seen.blank_peak > MATCH.plain_peak
        and _cover_of(seen) is Cause.HIDDEN
    ):
        return True
    # Fine print that dim light has blurred away is not missed: a lost icon would leave a residual.
    if (not strict and seen.peak < LOOKALIKE.copy_peak) or seen.missing <= most.missing:
        return False
    nothing_added = fit.ncc > MATCH.likely_ncc and seen.recoloured_peak < most.recoloured_peak / 2
    # Bold print that has faded keeps its hues, or is washed out all over. A lost icon does neither.
    has_faded = (
        seen.model.is_faint or seen.hue_error < LOOKALIKE.copy_error or seen.contrast < MATCH.washed_out
    )
    return strict or not (nothing_added and has_faded) or seen.missing > MATCH.faded_missing


def _cover_of(seen: FaceComparison) -> Cause:
    """Sheen if the blemish is white light added to the card's own colour; else something lies there."""
    least, _, most = sorted(seen.blemish.tolist())
    return Cause.SHEEN if most / 2 < least and most < MATCH.most_sheen else Cause.HIDDEN
