"""Every tuned number of the card reader, by stage.

Units: "px" are pixels of the resampled card that the stage works on, "log" is log opponent colour,
"cards" are a card's own widths and heights, and "ncc" is a normalised cross-correlation, up to 1.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class DescriptorParams:
    coarsest: int = 8  # px a side, for windows that slide at every angle
    coarse: int = 10  # px a side, for windows at one angle
    rough: int = 18  # px a side, for choosing a face
    fine: int = 32  # px a side, for the last alignment
    shapes: int = 28  # px a side, for the lightness descriptor
    shape_blurs: tuple[float, float] = (0.8, 3.0)  # px, its two sigmas
    faint_edge: float = 0.032  # log a px: a gradient well above this counts as one whole edge
    usual_strength: float = 0.45  # of a whole edge, taken off the strength plane to centre it
    rim: float = 0.06  # cards: the border in which only an edge's strength counts


@dataclass(frozen=True)
class AlignmentParams:
    steps: int = 5
    settled: float = 0.6  # px: a step this short is the last; a third of it, if the card matches poorly
    longest_step: float = 2.0  # px
    damping: float = 4.0  # px², Levenberg's, for stretch and shear; a quarter for shift, 4 times for tilt
    stiffness: float = 3.0  # times the damping: the pull of size and shape back to the first guess


@dataclass(frozen=True)
class PhotometryParams:
    side: int = 48  # px
    crop: float = 0.93  # cards: the rim is left out, as corners are round and neighbours overlap
    taper: float = 3.0  # px over which weights fall to 0 at the rim
    noise_blur: float = 0.75  # px, sigma
    pool_blur: float = 1.3  # px, sigma over which squared residuals are pooled
    detail_window: int = 7  # px: detail is what a box filter this wide takes away
    light_window: int = 7  # px at half size: the median filter that gives the light
    icon_window: int = 13  # px: about an icon's width
    ridge: float = 0.01  # of the data's weight, for contrast, saturation and sharpness
    firm_ridge: float = 0.08  # the same, for glare and for slopes of contrast
    gains: tuple[float, float] = (0.25, 2.4)  # least and most contrast and saturation, as taught is 1
    most_slope: float = 0.4  # of contrast, from a card's middle to its side
    tolerance: float = 0.03  # log: the residual allowed anywhere, and the faintest print
    noise_tolerance: float = 1.5  # more, for each unit of noise
    edge_tolerance: float = 0.45  # more, for each unit of the print's own edges
    faint_print: float = 0.04  # of the boldest print's energy
    least_printed: float = 0.15  # share of a neighbourhood that is taken to be printed in any case
    quiet_share: float = 0.3  # of the pixels, whose residual is only noise
    above_noise: float = 8.0  # times the energy of the noise in a lesson, for print to count half
    saturation: tuple[float, float] = (0.5, 3.2)  # how much cameras differ in the strength of colour
    grey_weight: float = 0.16  # of lightness, in the energy that an error of hue is measured against
    clipped: int = 245  # level of 255 at which a channel is burnt out


@dataclass(frozen=True)
class LookalikeParams:
    slant: float = 0.33  # log aspect: how much a slanted view changes a card's shape
    least_ncc: float = 0.66  # for a face to be a lookalike at all
    most: int = 10  # lookalikes kept by each descriptor
    shifted_ncc: float = 0.76  # for one that lies out of line
    shifted_gain: float = 0.12  # ncc that a shift must add, for a lookalike to be sought out of line
    twin_ncc: float = 0.9  # above this the descriptors cannot tell two faces apart
    ruled_out: float = 0.09  # ncc behind the best, at which a lookalike that is no twin needs no test
    copy_ncc: float = 0.82  # two copies of one card reach this
    copy_peak: float = 1.3  # tolerances: and leave no larger residual
    copy_error: float = 0.25  # and no larger share of wrong hue, or of missing print
    marked: float = 0.35  # from 0 to 1: how much a pixel must differ between two faces to be an icon's
    icon_area: tuple[float, float] = (0.004, 0.125)  # of a card
    shadow_hue: float = 0.14  # log hue that a shadow may add for each log of darkening


@dataclass(frozen=True)
class Limits:
    """Beyond any of these, a card is not the face that it is most like."""

    peak: float  # tolerances
    recoloured_peak: float  # tolerances
    missing: float  # share of the print in one neighbourhood
    hue_error: float  # share of the print's colour


@dataclass(frozen=True)
class MatchParams:
    least_ncc: float = 0.42  # below this there is no card
    named_ncc: float = 0.48  # below this a card gets no name
    likely_ncc: float = 0.56  # above this a doubtful card is still taken for a card
    recognisable_ncc: float = 0.68  # above this a faulty card is its face, with something on it
    plain_ncc: float = 0.76  # above this, and below `plain_peak`, only lookalikes need a test
    plain_peak: float = 2.3  # tolerances
    leaning: float = 0.27  # from 0 to 1: a lookalike that a card leans to this much is fitted in full
    worse_misfit: float = 1.25  # times the best: it then loses if it fits this much worse all over
    worse_hue: float = 0.2  # or has this much more error of hue
    most_refits: int = 7
    # Every face in a line is expected to be taught. Among loose cards, untaught lookalikes are common.
    lenient: Limits = Limits(5.5, 3.4, 0.5, 0.7)
    strict: Limits = Limits(2.6, 2.6, 0.36, 0.45)
    shape_error: float = 0.55  # share of a loose card's fine shapes that may be wrong
    faded_missing: float = 0.8  # share of faint print that shade or glare may take, if nothing is added
    most_tint: float = 0.4  # log: how much the light's hue may vary over one card
    icon_colour: float = 0.085  # log: foreign colour that hides a lookalike's icon
    icon_rim: float = 0.07  # log that each tolerance of residual around the icon adds to that
    most_cast: float = 0.27  # log: a card that needs light this unlike the others' is an untaught colour
    washed_out: float = 0.6  # of the taught contrast or saturation
    most_sheen: float = 0.35  # of white, in linear light: anything brighter is a thing
    darkest: int = 28  # level of 255
    glaring: float = 0.3  # share of burnt-out pixels


@dataclass(frozen=True)
class ProposalParams:
    working_side: int = 1200  # pixels of the picture in which outlines and keypoints are sought
    least_edges: float = 0.3  # of the plainest face's: a window with fewer is not scored
    angles: int = 16  # in a whole turn
    same_place: float = 0.35  # share of a card that two different cards may have in common
    framing: float = 1.1  # an outline may be a printed frame or a shadow, so much smaller or larger
    keypoint_side: int = 80  # px of a face
    most_keypoints: int = 2500
    keypoint_contrast: float = 0.02  # SIFT's threshold
    keypoint_ncc: float = 0.86  # for two keypoints to match
    vote_reach: float = 0.25  # cards: how near two votes for a pose must be
    most_voted: int = 16  # poses tried
    loose_side: int = 640  # the same for loose cards, which are larger
    loose_top_k: int = 5  # faces fitted to a loose card, by each descriptor
    convincing_ncc: float = 0.8  # a loose card this like its face needs no outline
    fills_outline: float = 0.9  # any other must fill so much of its outline


DESCRIPTOR = DescriptorParams()
ALIGNMENT = AlignmentParams()
PHOTOMETRY = PhotometryParams()
LOOKALIKE = LookalikeParams()
MATCH = MatchParams()
PROPOSAL = ProposalParams()
