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
    noise_edge: float = 5.0  # times the noise's energy, which a fine descriptor adds to that
    usual_strength: float = 0.45  # of a whole edge, taken off the strength plane to centre it
    rim: float = 0.06  # cards: the border in which only an edge's strength counts


@dataclass(frozen=True)
class AlignmentParams:
    steps: int = 5
    settled: float = 0.9  # px: a step this short is the last; a third of it, if the card matches poorly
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
    glare_ridge: float = 0.08  # the same, for glare
    gains: tuple[float, float] = (0.25, 2.4)  # least and most contrast and saturation, as taught is 1
    tolerance: float = 0.03  # log: the residual allowed anywhere, and the faintest print
    noise_tolerance: float = 1.5  # more, for each unit of noise
    edge_tolerance: float = 0.45  # more, for each unit of the print's own edges
    faint_print: float = 0.04  # of the boldest print's energy
    least_printed: float = 0.15  # share of a neighbourhood that is taken to be printed in any case
    quiet_share: float = 0.3  # of the pixels, whose residual is only noise
    above_noise: float = 8.0
    saturation: tuple[float, float] = (0.5, 3.2)  # how much cameras differ in the strength of colour
    grey_weight: float = 0.16  # of lightness, in the energy that an error of hue is measured against
    least_shade: float = 0.25  # log: the range of the light over a card that a shadow crosses
    clipped: int = 245  # level of 255 at which a channel is burnt out


@dataclass(frozen=True)
class LookalikeParams:
    slant: float = 0.33  # log aspect: how much a slanted view changes a card's shape
    least_ncc: float = 0.66  # for a face to be a lookalike at all
    most: int = 6  # labels that a card is tested against, besides twins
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
    likely_ncc: float = 0.56  # above this a doubtful card is still taken for a card
    recognisable_ncc: float = 0.68  # above this a faulty card is its face, with something on it
    plain_ncc: float = 0.76  # above this, and below `plain_peak`, only lookalikes need a test
    plain_peak: float = 2.3  # tolerances
    leaning: float = 0.27  # from 0 to 1: a lookalike that a card leans to this much is fitted in full
    # More lead: for each log ratio of the two misfits, the same of the peaks, and each unit of hue error.
    lead_weights: tuple[float, float, float] = (1.5, 0.4, 1.05)
    most_recoloured: int = 9  # labels of the same design that are tried when the best has the wrong hues
    # Every face in a line is expected to be taught. Among loose cards, untaught lookalikes are common.
    lenient: Limits = Limits(5.5, 3.4, 0.5, 0.7)
    strict: Limits = Limits(2.6, 2.6, 0.36, 0.45)
    shape_error: float = 0.55  # share of a loose card's fine shapes that may be wrong
    faded_missing: float = 0.8  # share of faint print that shade or glare may take, if nothing is added
    most_tint: float = 0.4  # log: how much the light's hue may vary over one card
    icon_colour: float = 0.085  # log: foreign colour that hides a lookalike's icon
    most_cast: float = 0.27  # log: a card that needs light this unlike the others' is an untaught colour
    washed_out: float = 0.6  # of the taught contrast or saturation
    most_sheen: float = 0.35  # of white, in linear light: anything brighter is a thing
    darkest: int = 28  # level of 255
    glaring: float = 0.3  # share of burnt-out pixels


@dataclass(frozen=True)
class ProposalParams:
    working_sides: tuple[int, int] = (480, 1280)  # pixels: the picture in which cards are sought
    least_edges: float = 0.3  # of the plainest face's: a window with fewer is not scored
    angles: int = 16  # in a whole turn
    same_place: float = 0.35  # share of a card that two different cards may have in common
    framing: float = 1.1  # an outline may be a printed frame or a shadow, so much smaller or larger
    least_for_keypoints: int = 320  # pixels: they are costly, and SIFT doubles the picture anyway
    keypoint_side: int = 80  # px of a face
    most_keypoints: int = 2500
    keypoint_contrast: float = 0.02  # SIFT's threshold
    keypoint_ncc: float = 0.86  # for two keypoints to match
    vote_reach: float = 0.25  # cards: how near two votes for a pose must be
    most_voted: int = 16  # poses tried
    loose_card: int = 56  # pixels that a loose card should measure in it
    convincing_ncc: float = 0.8  # a loose card this like its face needs no outline
    fills_outline: float = 0.9  # any other must fill so much of its outline


@dataclass(frozen=True)
class ContourParams:
    shortest_side: int = 14  # pixels
    longest_shape: float = 2.4  # longest side over shortest
    most_taper: float = 1.4  # a side over the one opposite
    most_skew: float = 0.45  # cosine of a corner
    least_fill: float = 0.78  # of its convex hull, by a contour; and the most of the picture
    least_hull_fill: float = 0.9  # of the quadrilateral, by that hull
    outliers: float = 0.3  # per cent of the pixels, left out at each end of a plane's range


@dataclass(frozen=True)
class BorderParams:
    """A "grain" is the spread of the table's own colour gradients."""

    grain: tuple[float, float] = (0.003, 0.025)  # log a pixel: least and most, so that no cloth hides cards
    quiet_share: float = 0.88  # of the gradients, which are taken for grain
    long_blur: float = 4.0  # pixels, sigma along an upright or level line
    long_grain: float = 0.0012  # log a pixel: the least grain after that
    half_border: float = 3.5  # grains at which an edge counts as half a border
    faintest: float = 0.8  # of that, for an edge to be traced
    samples: int = 32  # along a side
    reach: int = 3  # pixels that a side may move in one snap
    corner: float = 0.08  # of a side, left out as corners are rounded
    outward: float = 0.02  # quality for each pixel outwards
    overrun_cost: float = 0.3  # quality, if two sides run on past their corners
    most_segments: int = 250
    slid_turn: float = 6.0  # degrees each way, for a rectangle that is slid over the picture
    most_slid: int = 80


@dataclass(frozen=True)
class OutlineParams:
    """A shape's "quality" runs from 0, with no border, to 1."""

    levels: int = 12  # thresholds of each colour plane
    most_shapes: int = 2500
    same_corner: float = 1.5  # pixels
    least_quality: float = 0.3
    shows: float = 0.5  # quality
    clear: float = 0.73  # quality: such a card is not dropped to suit the labels
    crisp: float = 0.82  # quality
    fainter: float = 0.15  # quality below the others that makes a stray
    much_better: float = 0.25  # quality
    oddity: float = 0.7  # of a stray, for being alone in size, or alone in a row
    shares: tuple[float, ...] = (
        0.76,
        0.62,
        0.48,
    )  # of the usual quality: tried in turn, if cards are missing
    outermost: float = 0.1  # quality for each log of area, among shapes in one place
    same_size: float = 0.09  # log length
    touching: float = 0.12  # share of a card
    least_card: float = 0.58  # share of the usual card's area, or of its border's quality
    largest_panel: float = 0.82  # share of a card: a printed panel that leaves room for an icon beside it
    most_area_ratio: float = 2.8  # between the cards of one game, at a slant too
    largest_mat: float = 300  # cards
    least_margin: float = 0.015  # cards around a printed frame
    many: float = 0.2  # share of a lesson's cards
    spilt: float = 0.004  # share of a card: print that an outline may cut off
    fewest_joined: int = 5  # cards, as fewer cannot average their grain away


@dataclass(frozen=True)
class BlobParams:
    table_window: int = 31  # pixels of the shrunk picture, for the median that gives the table
    least_variation: float = 0.008  # log: of the table's colour
    faintest: float = 5.0  # such variations, for print
    bolder: float = 1.4  # from one threshold to the next
    smallest: int = 10  # pixels of a blob that are bolder still. A knot in the wood has none.
    most: int = 200
    crack: float = 5.5  # a crack is thinner than so many pixels, and so many times as long
    speck: float = 0.05  # the same, for what is passed over
    nearest: float = 0.72  # pitches between two cards
    reach: float = 0.8  # pitches from a card's centre to its print
    miscount: float = 0.3  # share by which the clusters may miss the number of labels


@dataclass(frozen=True)
class JointParams:
    pitch: int = 64  # samples from one card to the next
    pitch_of_print: tuple[float, float] = (0.9, 2.0)  # least and most pitch, over the size of the print
    strips: int = 8  # across a card
    least_grain: float = 0.0006  # log a sample
    quiet_share: float = 0.75
    least_variance: float = 0.002  # grains², between the cards
    slides: tuple[int, ...] = (16, 12, 8, 4)  # samples, round by round
    print_decay: float = 0.4  # of the print's weight, from round to round
    most_turn: int = 4  # degrees a round
    most_stretch: float = 0.06  # log length a round
    jitter: float = 0.01  # log length, or radians of skew, from what perspective gives
    astray: float = 5.0
    steep: float = 0.2
    rim: int = 4  # samples from a side within which an edge is its border
    ink_worth: float = 10  # score for each sample of print that a card holds
    ridge: float = 0.15  # the pull of a trend towards a constant


@dataclass(frozen=True)
class SideParams:
    bleed: int = 3  # samples over which print or a shadow blurs
    trace_of_ink: float = 0.05  # share of a sample, above which it is not bare
    inked: float = 0.3  # share, above which it is print
    blurs: tuple[float, float] = (0.3, 1.5)  # samples, sigma: for a thin shadow, and for a faint step
    bold: float = 5.0  # grains, for an edge of print
    most_change: float = 8.0  # grains that count anywhere else
    half_sure: float = 5.5  # z-score at which a faint line counts half
    least_flank: float = 0.35  # from 0 to 1: how surely the other two sides must run past a place
    edge_worth: float = 0.7  # score for an edge at either side, or between them
    ink_worth: float = 0.15  # score for each sample of print between them
    flank_worth: float = 0.06  # the same, of flanks
    length_cost: float = 0.005
    off_centre_cost: float = 0.02
    roomy: float = 0.85  # pitches: the length that leaves a usual gap
    crowding_cost: float = 6.0  # for each pitch more
    longest: float = 0.97  # pitches


@dataclass(frozen=True)
class LessonParams:
    shortest_side: int = 36  # pixels
    longest_side: int = 192  # pixels at which a face is kept
    margin: float = 0.2  # cards of table that are kept around it
    focus_side: int = 64  # px
    added_blur: float = 1.2  # px, sigma
    steepest: float = 98  # percentile of the gradients
    most_blur: float = 0.78  # share of their slope that they may keep


DESCRIPTOR = DescriptorParams()
ALIGNMENT = AlignmentParams()
PHOTOMETRY = PhotometryParams()
LOOKALIKE = LookalikeParams()
MATCH = MatchParams()
PROPOSAL = ProposalParams()
CONTOUR = ContourParams()
BORDER = BorderParams()
OUTLINE = OutlineParams()
BLOB = BlobParams()
JOINT = JointParams()
SIDES = SideParams()
LESSON = LessonParams()
