"""Every tuned number of the pawn reader, by stage.

Lengths are in pixels of the reference board, written as shares of `PITCH`. "Linear" is linear light, in
which the board's white is `WHITE`. A "log" is a natural logarithm of that, so 0.1 is about 10%.
A "score" is a base's fit, from -0.35 on bare board to about 0.6 for a clear pawn. A "tone" is a log of linear
light above a floor (`colours`). A "strange" pixel shows some sign of not being the board (`scoring`).
"""

from typing import Final

PITCH: Final = 32
"""Pixels of the reference board from one space to the next."""

# Reference (reference.py)
MARGIN: Final = 1.5 * PITCH  # kept around the outermost spaces
VERGE: Final = 1.5 * PITCH  # nothing further than this from a space's centre is looked at
ROAD_HALF_WIDTH: Final = 0.5 * PITCH
WIDEST_INFIELD: Final = 3 * PITCH  # radius of the widest bay in the road that is surely board

# Keypoint search (keypoints.py)
QUICK_SEARCH_PIXELS: Final = 480 * 270  # the picture's area for the first search
FULL_SEARCH_PIXELS: Final = 960 * 540  # and for the later ones
QUICK_KEYPOINTS: Final = 400
FULL_KEYPOINTS: Final = 1500
MATCH_RATIO: Final = 0.85  # Lowe's ratio test
MIN_MATCHES: Final = 8
MATCH_TOLERANCE: Final = 4.0  # pixels of the searched picture
SURROUNDINGS_MATCHED: Final = 0.35  # share of the road's extent, on each side, for boards with little print

# Warp (warp.py)
SPLINE_INTERVALS: Final = 10  # along the board's longer side
BEND_STIFFNESS: Final = 0.01  # weight of the curvature penalty, where a landmark weighs 1
FLAT_TOLERANCE: Final = 12.0  # pixels from the homography, for RANSAC
# The rounds of the robust fit: the misfit in pixels at which a landmark's weight is a quarter, and the
# weight of the penalty on whatever is not cubic.
FIT_ROUNDS: Final = ((12.0, 30.0), (4.0, 3.0), (3.0, 0.0), (2.0, 0.0))
EARLY_HALVING: Final = 0.2  # octaves by which a picture may be halved to below the reference's scale
FOCAL_LENGTH: Final = 0.85  # lengths of the picture's longer side
MIN_LANDMARKS: Final = 12

# Registration (registration.py, repeats.py, texture.py)
LANDMARKS: Final = 240
COARSE_LANDMARKS: Final = 400  # at half size each is less exact, and a quarter of the work
COARSE_STIFFNESS: Final = 30.0  # multiplies BEND_STIFFNESS, so that the bend does not follow their noise
MAX_REFINEMENTS: Final = 5
MAX_TRACK_ERROR: Final = 0.75  # a landmark's mean difference, as a share of its own contrast
ALIGNED: Final = 0.5  # pixels: landmarks that lie this near need no better warp
SETTLED: Final = 3.0  # pixels: after so small a correction, tracking again would add nothing
FOUND: Final = 0.45  # NCC of the whole board
CERTAIN: Final = 0.65  # NCC at which the search stops
AS_GOOD: Final = 0.93  # a later guess must beat an earlier one by this factor
AS_GOOD_AS_SHIFTED: Final = 0.8  # share of the best coarse correlation that the board must have where it is
NEAR_AS_TAUGHT: Final = 3 * PITCH
FAINTEST_TEXTURE: Final = 0.035  # log contrast that is half amplified
BOLD_TEXTURE: Final = 0.2  # the same, where the table's grain and thin lines must not count
FLAT_ENERGY: Final = 0.1  # texture energy below which a place matches anything flat
FADED_ENERGY: Final = 0.25  # share of the print's energy below which it is not seen

# Blur (blur.py, board_model.py)
STEEP_EDGE_PERCENTILE: Final = 96  # of the road's gradients
PROBE_BLUR: Final = 1.5  # sigma, in pixels, as are the next three
BLUR_STEP: Final = 0.35
MAX_BLUR_TO_TEACH: Final = 0.056 * PITCH
MAX_BLUR_TO_READ: Final = 0.07 * PITCH

# Illumination (illumination.py)
WHITE: Final = 0.75  # linear
DARK: Final = 0.02  # linear: added wherever a dark pixel's noise would otherwise weigh too much
CLIPPED: Final = 246.0  # level of 255
TRUSTED_NCC: Final = (0.5, 0.75)  # from no weight in the fits to full weight
TRUST_OUTSIDE: Final = 0.05  # weight of what may be table
COLOUR_OUTLIER: Final = 0.1  # relative misfit at which a colour's weight is halved
MATRIX_RIDGE: Final = 0.003  # share of the normal matrix's diagonal
LEAST_SATURATION: Final = 0.25  # the smallest singular value of the matrix that is undone in full
LEAST_COLOUR_SPREAD: Final = 0.03  # log
NO_GLARE_WEIGHT: Final = 2.0  # a place with bold, clean print weighs about 500
GLARE_WINDOW: Final = PITCH * 3 // 4
GLARE_BLUR: Final = 0.7 * PITCH
LEVEL_BLUR: Final = 0.5 * PITCH
LEVEL_WINDOW: Final = PITCH * 5 // 8
TINT_WINDOW: Final = PITCH
WIDE_WEIGHT: Final = 0.1  # of a blur four times as wide, which fills in where no print is seen

# Background subtraction (background.py, changed_pixels.py). Errors are standard deviations.
LEAST_CHANGE: Final = (0.06, 0.22)  # mean difference of tones: on the board, and where the table may be
NOISE_MULTIPLE: Final = 2.0  # of the bare road's median difference, added to that
CHANGE_WINDOW: Final = PITCH // 4
CHANGE_SPREAD: Final = PITCH // 4  # taken in around a changed pixel
SHADE_RANGE: Final = (-2.66, 0.47)  # log
SHARE_IN_SHADE: Final = 0.3  # prior probability
TINT_IN_SHADE: Final = 0.09  # log tint for each log of shade
TINT_ERROR: Final = 0.035  # log
GAIN_ERROR: Final = 0.08  # log
GLARE_ERROR: Final = 0.08  # share of the glare
REGISTRATION_ERROR: Final = 0.33  # pixels, as are the next two
LEVEL_BLUR_ERROR: Final = 0.8
TINT_BLUR_ERROR: Final = 1.3  # cameras blur colour more than brightness
FAINT_GLARE: Final = 0.015  # linear
CLEAR_EDGE: Final = 0.07  # log a pixel
FAINT_EDGE: Final = 0.04  # log
EDGE_AGREEMENT: Final = 0.4  # of two gradients, from -1 to 1, below which an edge is lost
ODDS_OF_GLARE_ON_PAWN: Final = 0.4

# Colour likelihoods (colours.py). Spreads are standard deviations, in logs unless they say otherwise.
TONE_FLOOR: Final = 0.03  # linear
TABLE_BLUR: Final = 0.08
PAINT_GAIN: Final = 0.35
PAINT_IN_SHADE: Final = 0.45  # probability that the gain is uniform over the next range instead
PAINT_SHADE_RANGE: Final = (-1.7, 0.8)
PAINT_TINT: Final = 0.08
PAINT_GAMMA: Final = 0.15
PAINT_GLOSSY: Final = 0.3  # probability of the stronger sheen
PAINT_SHEEN: Final = (0.04, 0.012)  # linear means
PAINT_BLACK_LEVEL: Final = 0.007  # linear
PAINT_BLEED: Final = 0.022  # share of the strongest channel that leaks into the others
SHARE_GREY: Final = 0.45  # of the things that are no pawn, as is the next
SHARE_SKIN: Final = 0.35
ANY_COLOUR: Final = 0.04  # density
GREY_RANGE: Final = (0.03, 1.5)  # linear
GREY_TINT: Final = 0.17
SKIN: Final = (0.33, 0.5, 1.0)  # linear BGR
SKIN_DEPTH: Final = (0.6, 1.4)  # powers of that

# Scoring (scoring.py)
ODDS_OF_BOARD: Final = 6.0  # prior, for a changed pixel
ODDS_OF_KEPT_PRINT: Final = 3.0  # log odds added where the print's edges are kept
CAMOUFLAGE: Final = 0.9  # how far a pawn's colour on print of that colour is taken for the print
RING: Final = 1.7  # radii: as far as this, a pawn's colour outside its base counts against it
# What a base-sized disc scores when it is full of each kind of pixel. The pawn's own colour scores 1.
SCORE_ALIKE: Final = 0.7
SCORE_UNKNOWN: Final = 0.15
SCORE_RIVAL: Final = -0.3
SCORE_SHADED_BOARD: Final = -0.1
SCORE_BARE_BOARD: Final = -0.35
SCORE_PRINT_KEPT: Final = -0.8
SCORE_PRINT_LOST: Final = 0.2
SCORE_OWN_IN_RING: Final = -0.8
MOST_PER_COLOUR: Final = 2.0  # the highest score, as a multiple of the disc's share in the pawn's colour
LEAST_COLOUR: Final = 0.06  # share of a base, as are the next four; a window with less is not scored
ENOUGH_LOST: Final = 0.06
STRAY_FOREIGN: Final = 0.05
ENOUGH_FOREIGN: Final = 0.3
WORTH_SCORING: Final = 0.3

# Learning (learning.py, pawn_set.py)
BASE_RADII: Final = (0.16 * PITCH, 0.52 * PITCH)
LEAST_SIZE: Final = 0.37 * PITCH
BASE_WITHIN: Final = 0.33 * PITCH  # of its space's centre, as is the next
PAINT_WITHIN: Final = 0.4 * PITCH
PAINTS_TRIED: Final = 5
SAME_TONE: Final = 0.3  # log
VIVID: Final = 2.0  # the strongest channel over the weakest
LIT_VIVID: Final = 0.55  # linear: the brightest that a vivid paint in shade is taken to be when lit
IF_ON_EVERY_PAWN: Final = 0.7  # share of its merit that a colour loses
OCCUPIED: Final = 0.12  # strange share of a base
MISTAKEN: Final = 0.25  # score by which another pawn must fit better for a lesson to be refused
SAME_COLOURS: Final = 0.6  # overlap of two pawns' tables at which a lesson is refused

# Candidates (candidates.py)
OFF_BOARD_SCORE: Final = 0.16
FAINTEST_PEAK: Final = 0.02  # score
PEAK_TOP: Final = 0.06  # score below a peak that still counts towards its centre
PEAKS_KEPT: Final = 8  # for each pawn
OFF_CENTRE_COST: Final = 0.25 / PITCH**2  # score for each squared pixel from the space's centre
FURTHEST_FROM_SPACE: Final = 0.8 * PITCH
COLOUR_HEIGHTS: Final = (0.1 * PITCH, 0.2 * PITCH)  # above the board: where a pawn's colour is centred
SURROUND: Final = 1.7  # radii from a peak, where a base's score has fallen off
NEAR_LINE: Final = 0.08 * PITCH  # a second space is a candidate if it is at most this much further

# Decoding (decoding.py)
BEAM: Final = 800  # layouts kept
OVERLAP_COST: Final = 0.8  # score
OVERLAP_REACH: Final = (0.55, 1.2)  # radii between two bases, from the full cost to none
CARD_REACH: Final = (1.6, 2.5)  # pawn sizes from a base, from surely under its card to clear of it
BORROWED_OFF_CENTRE_COST: Final = 0.9 / PITCH**2  # as OFF_CENTRE_COST, for a candidate that owes its score
MADE_ROOM: Final = 0.2 * PITCH  # how far aside a pawn stands when it shares its space

# Occlusion (occlusion.py). The first five are distances from a base's centre, in pawn sizes.
BASE_REACH: Final = 1.2
CONTACT: Final = 1.45
NEXT_BASE: Final = 1.7
FIGURE_REACH: Final = 2.1
NEIGHBOURHOOD: Final = 3.0
PRINT_GONE: Final = 0.3  # NCC
SOLID: Final = 0.6  # probability of not being the board
LARGE: Final = 0.5 * PITCH**2  # area, as are the next two
LARGE_IF_CUT_OFF: Final = 0.15 * PITCH**2
LARGE_ON_BOARD: Final = 0.1 * PITCH**2
OTHER_CLOTH: Final = 0.12  # share of the verge beyond the board that differs
COLOUR_RUNS_ON: Final = 0.12  # a pawn's colour in a large thing, in areas of a base
HELD: Final = 0.06  # skin's share of a ring, both against the base and further out
ENCLOSED: Final = 0.5  # share of the ring around a base
HIDES: Final = 0.3  # strange share of a base-sized disc that could hide a base
HIDES_BESIDE_PAWN: Final = 0.75
HIDDEN_WITHIN: Final = 0.4 * PITCH  # of a space's centre, as are the next two
GLIMPSED_WITHIN: Final = 0.56 * PITCH
CENTRED: Final = 0.25 * PITCH
GLIMPSE: Final = 0.12  # share of a base-sized disc, as are the next two
BLENDS: Final = 0.65
FAINT_OUTLINE: Final = 0.05

# Pips (pips.py). Contrasts are in logs of the grey level.
PIP_RINGS: Final = ((1.9, 2.9), (2.9, 3.9), (3.3, 5.5))  # radii: between a six's pips, round one, on a one
PIPS_WITHIN: Final = 0.36 * PITCH
PIP_CONTRAST: Final = 0.25
CLEAN_PIP_CONTRAST: Final = 0.33  # less the unevenness of the ring
LONE_PIP_CONTRAST: Final = 0.38  # less twice the unevenness of the face
DARK_PIP_FACTOR: Final = 1.5  # dark pips need this much more, since pictures on pawns have dark dots

# Confidence (confidence.py). Margins are differences of score.
SURE_MARGIN: Final = 0.07
SURE_IF_ABSENT: Final = 0.12
SURE_IF_HIDING: Final = 0.15  # over being off the board, if something on the road could hide the pawn
MARGIN_FOR_CAMOUFLAGE: Final = 0.1  # more margin, for each unit of camouflaged score
WOULD_DO: Final = 0.17  # a second place's margin over being off the board
SHOWS_THROUGH: Final = 0.6  # NCC with the print, at which a pale patch is no base
STAYED: Final = 0.1 * PITCH
PLAINLY_SEEN: Final = 0.3  # score

# Causes (causes.py, occlusion.py, reader.py)
STRONG_GLARE: Final = 0.2  # linear
MOSTLY_CLIPPED: Final = 0.7  # share of a space
FADED: Final = 0.5  # the picture's saturation, as a share of the reference's
SOME_PRINT: Final = 0.4  # standard deviation of a space's texture
CLEAR_PRINT: Final = 0.12  # standard deviation of the grey level, as a share of its mean
PRINT_SEEN: Final = 0.45  # NCC, as is the next
PRINT_DISPLACED: Final = 0.75
DISPLACED: Final = 0.06 * PITCH
WASHED_OUT: Final = 0.5  # share of the print's contrast that is left
SURE_COLOUR: Final = 0.7  # mean probability of a pawn's colour, where it shows
SLIVER: Final = 0.3  # a pawn's colour, as a share of the thing that it is on
OVERHEAD: Final = 0.6  # tangent of the steepest view in which a standing pawn always shows its base
DARK_PLACE: Final = 0.04  # gain
TOO_DARK: Final = 0.022  # the road's median gain

# Following (reader.py, score_maps.py)
CHANGE_MARGIN: Final = PITCH // 2  # read around each changed place
LIGHT_MARGIN: Final = PITCH * 3 // 4  # the light in a window is judged from this far around it
MAY_HAVE_SLID: Final = 0.7  # median NCC of the places read, below which the board is registered again
SLID: Final = 0.8  # pixels by which that must differ for them to be read once more
READING_OVERHEAD: Final = 16 * PITCH**2  # area that takes as long as starting on a window
SCORING_OVERHEAD: Final = 20 * PITCH**2
