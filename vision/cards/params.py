"""Every tuned number of the card reader, by stage.

Units: "px" are pixels of the resampled card that the stage works on, "log" is log opponent colour,
"cards" are a card's own widths and heights, and "ncc" is a normalised cross-correlation, up to 1.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class DescriptorParams:
    """How a card is turned into a vector of normalised gradients (`descriptors`)."""

    coarsest: int = 8  # px a side, for templates that are slid at every angle
    coarse: int = 10  # px a side, for templates that are slid at one angle
    rough: int = 18  # px a side, for the first alignment and for ranking the faces
    fine: int = 32  # px a side, for the last alignment and for the descriptor that ignores colour
    shape_blurs: tuple[float, float] = (0.9, 3.4)  # px: the sigmas of that one's difference of Gaussians
    faint_edge: float = 0.032  # log a px: gradients well above this all count the same
    noise_edge: float = 5.0  # times the noise's energy, which raises that bar at the fine size
    usual_strength: float = 0.45  # taken off the edge-strength plane, so that its mean is near 0
    rim: float = 0.06  # cards: this near the border, only the strength of an edge is compared


@dataclass(frozen=True)
class AlignmentParams:
    """Lucas-Kanade alignment (`alignment`)."""

    steps: int = 5  # iterations, at most
    settled: float = 0.9  # px: stop after a step this short, or a third of it for a poor match
    longest_step: float = 2.0  # px: a longer step is cut down to this
    least_gain: float = 0.01  # ncc: a smaller change, either way, is noise
    damping: float = 4.0  # px²: Levenberg damping of stretch and shear. Shift gets 1/4, tilt 4 times.
    stiffness: float = 3.0  # times the damping: pulls size and shape back to the first guess


@dataclass(frozen=True)
class PhotometryParams:
    """The pixel-by-pixel comparison of a card with a face (`closeup`, `photometry`).

    A "tolerance" is the residual that noise and the print's own edges may leave at a pixel.
    """

    side: int = 48  # px a side of the resampled card
    crop: float = 0.93  # cards that are compared, as corners are round and neighbours overlap
    taper: float = 3.0  # px over which weights fall to 0 at the rim
    noise_blur: float = 0.75  # px: sigma of the blur that removes sensor noise
    pool_blur: float = 1.3  # px, sigma over which squared residuals are pooled
    detail_window: int = 7  # px: "detail" is the card less its box-filtered self
    icon_window: int = 13  # px: about an icon's width
    ridge: float = 0.01  # ridge penalty on contrast, saturation and sharpness, relative to the data
    glare_ridge: float = 0.08  # ridge penalty on glare
    gains: tuple[float, float] = (0.25, 2.4)  # range of contrast and saturation. The lesson is 1.
    tolerance: float = 0.03  # log: the least tolerance, and also the faintest print that counts
    noise_tolerance: float = 1.5  # times the card's measured noise, added to the tolerance
    edge_tolerance: float = 0.45  # times the strength of the print's edges, added too
    faint_print: float = 0.04  # share of the boldest print's energy, below which print counts less
    least_printed: float = 0.15  # keeps "share of print missing" small where there is little print
    quiet_share: float = 0.3  # share of the pixels with the least residual, which measure the noise
    above_noise: float = 8.0  # print with so many times the lesson's noise energy gets half weight
    saturation: tuple[float, float] = (0.5, 3.2)  # how much cameras differ in the strength of colour
    grey_weight: float = 0.16  # weight of lightness in the print's energy, when hue error is scaled
    least_shade: float = 0.25  # log: light that varies this much over a card means a shadow
    clipped: int = 245  # level of 255 at which a channel is burnt out


@dataclass(frozen=True)
class LookalikeParams:
    """Faces that could be taken for each other (`lookalikes`, `differences`)."""

    slant: float = 0.33  # log aspect ratio: how much a slanted view may change a card's shape
    least_ncc: float = 0.66  # between two faces, for them to be lookalikes
    most: int = 6  # other labels that a card is tested against, besides its twins
    shifted_ncc: float = 0.76  # between two faces that are only roughly lined up
    shifted_gain: float = 0.12  # ncc that a shift must add, for a lookalike to be kept as shifted
    twin_ncc: float = 0.9  # faces this alike are "twins", which descriptors cannot tell apart
    ruled_out: float = 0.09  # ncc behind the best face at which another needs no test, unless a twin
    copy_ncc: float = 0.82  # two copies of one card or icon reach this, and need no outline as proof
    copy_peak: float = 1.3  # tolerances: two copies leave no larger residual
    copy_error: float = 0.25  # two copies have no larger share of wrong hue or of missing print
    marked: float = 0.35  # from 0 to 1: how much two faces must differ at a pixel for it to be marked
    icon_area: tuple[float, float] = (0.004, 0.125)  # range of an icon's share of a card
    shadow_hue: float = 0.14  # log hue that a shadow may add for each log of darkening


@dataclass(frozen=True)
class Limits:
    """Beyond any of these, a card is not the face that it is most like."""

    peak: float  # tolerances: the largest residual
    recoloured_peak: float  # tolerances: the same, once each ink may change its colour
    missing: float  # share of the print that is absent in any one icon-sized window
    hue_error: float  # share of the print's colour that is wrong


@dataclass(frozen=True)
class MatchParams:
    """Choosing a face, and accepting or doubting it (`matcher`, `causes`)."""

    least_ncc: float = 0.42  # below this there is no card
    likely_ncc: float = 0.56  # above this a doubtful card is still taken for a card
    recognisable_ncc: float = 0.68  # above this it is surely a card, and a fault is something on it
    plain_ncc: float = 0.76  # above this the match is good enough for a quick look
    plain_peak: float = 2.3  # tolerances: below this no other face is fitted unless the card leans to it
    leaning: float = 0.27  # from 0 (the face) to 1 (a lookalike): above this the lookalike is fitted too
    # What adds to a face's lead over another: the log ratios of misfit and of peak, and less hue error.
    lead_weights: tuple[float, float, float] = (1.5, 0.4, 1.05)
    most_recoloured: int = 9  # faces of the same design that are tried when the hues are wrong
    # Every face in a line is expected to be taught. Among loose cards, untaught lookalikes are common.
    lenient: Limits = Limits(5.5, 3.4, 0.5, 0.7)
    strict: Limits = Limits(2.6, 2.6, 0.36, 0.45)
    shape_error: float = 0.55  # share of a loose card's fine shapes that may be wrong
    faded_missing: float = 0.8  # share of print that shade or glare may wash out, if nothing is added
    most_tint: float = 0.4  # log: how much the light's hue may vary over one card
    icon_colour: float = 0.085  # log: this much foreign colour at a lookalike's icon may be hiding it
    most_cast: float = 0.27  # log: a card that needs light this unlike the others' is an untaught colour
    washed_out: float = 0.6  # below this share of the taught contrast or saturation, a card is faded
    most_sheen: float = 0.35  # share of white, in linear light: a brighter patch is an object
    glaring: float = 0.3  # share of burnt-out pixels at which a card cannot be read


@dataclass(frozen=True)
class ProposalParams:
    """Finding places where a card may lie (`sliding`, `keypoints`, `reader`)."""

    working_sides: tuple[int, int] = (480, 1280)  # pixels: range of the long side that is searched
    least_edges: float = 0.3  # share of the plainest face's edges that a window needs to be scored
    angles: int = 16  # steps in a whole turn
    same_place: float = 0.35  # share of a card that two different cards may have in common
    framing: float = 1.1  # an outline may be a printed frame or a shadow, so this scale is tried too
    least_for_keypoints: int = 320  # pixels: the least long side for SIFT, which doubles the picture
    keypoint_side: int = 80  # px a side at which a face gives its keypoints
    most_keypoints: int = 2500
    keypoint_contrast: float = 0.02  # SIFT's threshold
    keypoint_ncc: float = 0.86  # for two keypoints to match
    vote_reach: float = 0.25  # cards: two votes this near agree on a pose
    most_voted: int = 16  # poses from keypoints that are tried
    loose_card: int = 56  # pixels: a picture is shrunk until a loose card should be this large
    fills_outline: float = 0.9  # share of a quadrilateral that a shape must cover, to be taken for it


@dataclass(frozen=True)
class ContourParams:
    """Which contours could be a card (`outlines/contours`)."""

    shortest_side: int = 14  # pixels
    longest_shape: float = 2.4  # the longest side over the shortest
    most_taper: float = 1.4  # a side over the one opposite, in perspective
    most_skew: float = 0.45  # cosine of the angle between the card's two directions
    least_fill: float = 0.78  # share of its convex hull that a contour fills. Also its most of a picture.
    outliers: float = 0.3  # per cent of the pixels left out at each end of the range of thresholds


@dataclass(frozen=True)
class BorderParams:
    """How plainly a border shows (`outlines/borders`).

    A "grain" is the standard deviation of the bare table's colour gradients.
    """

    grain: tuple[float, float] = (0.003, 0.025)  # log a pixel: a grain's range, so no cloth hides cards
    quiet_share: float = 0.88  # share of the gradients, the weakest, that are taken to be the table
    long_blur: float = 4.0  # pixels: sigma of a blur along upright and level lines, for faint ones
    long_grain: float = 0.0012  # log a pixel: the least grain once it is averaged along a line
    half_border: float = 3.5  # grains at which an edge scores 0.5
    faintest: float = 0.8  # share of `half_border` that an edge needs to be traced
    samples: int = 32  # points along each side
    reach: int = 3  # pixels that a side may move when it is snapped to an edge
    corner: float = 0.08  # share of a side that is left out at each end, as corners are round
    outward: float = 0.02  # quality gained for each pixel outwards, so the outer of two edges wins
    overrun_cost: float = 0.3  # quality lost if two sides run on past their corners
    most_segments: int = 250  # straight edges that are paired up
    slid_turn: float = 6.0  # degrees each way, for a rectangle that is slid over the picture
    most_slid: int = 80  # places that are kept from that sliding


@dataclass(frozen=True)
class OutlineParams:
    """Choosing the cards among candidate shapes (`outlines/finder`, `choosing`, `merging`).

    A shape's "quality" runs from 0, with no border, to 1. A "stray" is a shape that is no card.
    """

    levels: int = 12  # thresholds at which each colour plane is cut for contours
    most_shapes: int = 2500  # candidates that are scored
    least_quality: float = 0.3  # below this a shape is dropped
    shows: float = 0.5  # quality of a border that is probably real
    clear: float = 0.73  # quality of a card that is never dropped to suit the number of labels
    crisp: float = 0.82  # quality that wood grain does not reach
    fainter: float = 0.15  # a shape this far below the others in quality is a stray
    much_better: float = 0.25  # a difference of quality that settles a choice between two shapes
    oddity: float = 0.7  # how far being the only one of its size, or in its row, makes a stray
    # Shares of the usual quality that a card needs. The next is tried while cards are missing.
    shares: tuple[float, ...] = (0.76, 0.62, 0.48)
    outermost: float = 0.1  # quality gained for each log of area, among shapes in one place
    same_size: float = 0.09  # log length: sides that differ by less are the same size
    touching: float = 0.12  # share of a card that two cards in a lesson may overlap
    least_card: float = 0.58  # least share of the usual card's area, or of its border's quality
    largest_panel: float = 0.82  # share of a card: a smaller outline may be a panel printed on it
    most_area_ratio: float = 2.8  # largest card over the usual one, or usual over smallest
    largest_mat: float = 300  # areas of a card: the largest sheet that cards are taken to lie on
    least_margin: float = 0.015  # cards between a printed frame and the border
    many: float = 0.2  # share of a lesson's cards that is too many to be exceptions
    spilt: float = 0.004  # share of a card's area: the most print that an outline may cut off
    fewest_joined: int = 5  # cards for a joint fit, as fewer cannot average the grain away


@dataclass(frozen=True)
class BlobParams:
    """Clustering patches of print into cards (`outlines/blobs`).

    A "pitch" is the usual distance between the centres of neighbouring cards.
    """

    table_window: int = 31  # pixels of the shrunk picture, for the median that gives the table
    least_variation: float = 0.008  # log: the least standard deviation of the table's colour
    faintest: float = 5.0  # such deviations from the table at which a pixel may be print
    bolder: float = 1.4  # ratio of each threshold for print to the one before
    smallest: int = 10  # pixels of a blob that must pass the next threshold too. A knot has none.
    most: int = 200  # blobs that are clustered, the largest first
    crack: float = 5.5  # a blob thinner than so many pixels, and so many times as long, is a crack
    speck: float = 0.05  # a cluster with less than this share of the usual one's print is ignored
    nearest: float = 0.72  # pitches: the least distance between two cards
    reach: float = 0.8  # pitches: the furthest that print lies from its card's centre
    miscount: float = 0.3  # share by which the number of clusters may differ from that of the labels


@dataclass(frozen=True)
class JointParams:
    """Aligning all of a lesson's cards together (`outlines/joint_alignment`, `profiles`).

    The picture is resampled so that neighbouring cards are `pitch` "samples" apart.
    """

    pitch: int = 64  # samples from one card's centre to the next
    pitch_of_print: tuple[float, float] = (0.9, 2.0)  # range of the pitch, in sizes of a card's print
    strips: int = 8  # into which a card is cut, so that a slanting side can be followed
    least_variance: float = 0.002  # grains²: the least variance between cards, so no weight is infinite
    slides: tuple[int, ...] = (16, 12, 8, 4)  # samples that a card may slide, round by round
    print_decay: float = 0.4  # the print's weight is multiplied by this in each round
    most_turn: int = 4  # degrees that a card may turn in a round
    most_stretch: float = 0.06  # log length by which it may stretch in a round
    jitter: float = 0.01  # log length, or radians of skew, by which a card may depart from perspective
    astray: float = 5.0  # samples: the scale of the penalty on sliding far
    steep: float = 0.2  # a range of log scale over the table that shows a tilted camera
    rim: int = 4  # samples: an edge this near to a side is the border, not print
    ink_worth: float = 10  # score for each sample of print that lies inside a card
    ridge: float = 0.15  # ridge penalty that pulls a trend over the table towards a constant


@dataclass(frozen=True)
class SideParams:
    """Scoring each pair of places as the two sides of the cards (`outlines/sides`).

    The "flanks" are the other two sides, which run between them.
    """

    bleed: int = 3  # samples over which print or a shadow blurs
    trace_of_ink: float = 0.05  # a sample with a larger share of print is not bare
    inked: float = 0.3  # a sample with a larger share of print is print
    blurs: tuple[float, float] = (0.3, 1.5)  # samples, sigma: for a thin shadow, and for a faint step
    bold: float = 5.0  # grains: a stronger gradient is an edge of print
    most_change: float = 8.0  # grains to which a gradient off the print is clipped
    half_sure: float = 5.5  # z-score at which a faint line scores 0.5
    least_flank: float = 0.35  # from 0 to 1: flanks that show less count against a place
    edge_worth: float = 0.7  # score for an edge at either side, or between them
    ink_worth: float = 0.15  # score for each sample of print between them
    flank_worth: float = 0.06  # score for each sample between them along which the flanks show
    length_cost: float = 0.005  # score lost for each sample between them
    roomy: float = 0.85  # pitches: a card's length if it leaves the usual gap
    crowding_cost: float = 6.0  # score lost for each pitch beyond that
    longest: float = 0.97  # pitches: the longest that a card can be


@dataclass(frozen=True)
class LessonParams:
    """Checking and keeping taught faces (`lesson`, `face`)."""

    shortest_side: int = 36  # pixels: smaller cards are refused
    longest_side: int = 192  # pixels: a larger face is shrunk to this to be kept
    margin: float = 0.2  # cards of table that are kept around it
    focus_side: int = 64  # px a side at which focus is judged
    added_blur: float = 1.2  # px: sigma of a test blur, which changes a blurred card little
    steepest: float = 98  # percentile of the gradients that stands for the steepest edge
    most_blur: float = 0.78  # if it keeps more than this share of its slope, the lesson is blurred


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
