"""Every tuned number of the tracker.

A *pixel* here is a thumbnail's, and a *cell* is a square of 2 by 2 of them. A *level* is a step of log
brightness of a little under 1%. In a picture of a whole table, a card is about 9 cells wide and a pawn 3.
"""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class TrackingParams:
    # Taking out the light.
    thumbnail_side: int = 320
    """Pixels along the longer side, roughly."""
    dark_floor: int = 32
    """Grey values added before the logarithm, so that noise in the dark is not magnified."""
    light_scale: int = 7
    """Pixels. What varies more slowly than this is light."""
    band_share: float = 0.8
    """The share of a row that a lamp's band must lift or lower."""

    # Registration.
    corners: int = 48
    corner_spacing: int = 18
    """Pixels, so that no one object has most of the corners."""
    fewest_corners: int = 8
    inlier_distance: float = 0.3
    """Pixels."""
    most_sway: float = 1.5
    """Pixels of shift. More is a knock."""
    most_twist: float = 0.6
    """Pixels by which turning or zooming moves a corner of the picture. More is a knock."""

    # Change by place.
    least_change: float = 5.0
    """Levels, as a cell's mean."""
    noise_multiple: float = 4.0
    """A change is also this many times the median difference..."""
    certain_change: float = 16.0
    """...unless it is this many levels."""
    edge_tolerance: float = 0.2
    """The share of an edge's contrast that resampling, clipping or focus may add or remove."""
    gap: int = 2
    """Cells. Changes within twice this of each other are one object."""
    smallest_object: int = 3
    """Cells that differ. The smallest die makes about four."""
    motion_reach: int = 3
    """Cells. A change this near to motion is moving too: a plain sleeve shows motion only at its edges."""
    margin: float = 0.25
    """The share of the picture's shorter side, along each edge, where people may fidget."""
    arm_seconds: float = 0.7
    """The parts of an arm that have been steady for this long are read, at most this often."""
    thinnest_piece: int = 3
    """Cells. Thinner parts of an arm are not read."""
    pause_seconds: float = 1.1
    """An arm that reaches beyond that margin and stops is read only after this long."""
    piece_reach: int = 8
    """Cells. A change this near to a moving thing may be part of a covered piece, so it is read twice."""
    most_changed: float = 0.5
    """The share of cells beyond which the whole picture is read afresh."""

    # Stillness, for taking a picture of the whole table.
    still_seconds: float = 0.35
    """How long nothing may have moved."""
    fidget_reach: int = 16
    """Cells. Motion this near to earlier motion is the same fidgeting."""
    restless_seconds: float = 2.0
    """Motion in the margin is ignored once it has gone on for this long..."""
    lull_seconds: float = 3.0
    """...with no lull as long as this."""

    # Reading.
    covered_share: float = 0.2
    """The share of a piece's cells that must differ for it to count as covered."""
    retry_seconds: float = 1.0
    """A doubt is read again after this long, and then after twice as long each time..."""
    slowest_retry_seconds: float = 8.0
    """...up to this."""
    doubt_reach: int = 3
    """Cells round a doubt's place that are read again."""
    refresh_seconds: float = 4.0
    """One tile of the picture is read again this often, in case a change was too faint to notice."""
    patience_seconds: float = 2.0
    """A place that has not come to rest for this long is read with the next tile, in case it flickers."""
    refresh_tiles: tuple[int, int] = (4, 6)
    """Rows and columns."""


PARAMS = TrackingParams()
