"""Every tuned number of the row reader, by stage.

Units: "cards" are the sides of a square with a card's area, unless widths or heights are named. "Log" is
log opponent colour, and "ncc" a normalised cross-correlation. "Points" score a layout, like log odds.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class SearchParams:
    """Finding the cards on the table (`seeds`, `search`)."""

    outlines_tried: int = 14  # contours from each mask that are tried as a first card
    fewest_across: int = 5  # at least so many cards fit across a picture of a row
    pitch: float = 1.1  # widths from one card's centre to the next, as a rule
    near: float = 0.35  # cards: how far from its predicted place a neighbour is sought
    wide: float = 0.55  # cards: how far around a patch of foreground a card is sought
    far: float = 5.5  # cards: how far a line, or the deck, may lie beyond a hand or a gap
    pull: float = 0.25  # ncc that a candidate loses for each card away from the predicted place
    aligned_ncc: float = 0.86  # a doubtful card this like its face is not tried from other starts
    laggard: float = 0.15  # a sure card this far below the others' median ncc gets other starts too
    most_stretch: float = 0.26  # log length: the most that alignment may stretch a card
    other_size: float = 1.22  # scale also tried, as a pile is nearer the camera and kits are inexact
    same_card: float = 0.4  # a card is unchanged if no spot of its descriptor changes by more (squared)
    most_failures: int = 6  # probing stops after so many places that hold no card
    watched: tuple[float, float] = (2.6, 5.0)  # cards around the lines; and with no programme or no deck


@dataclass(frozen=True)
class BackgroundParams:
    """Telling the table from what lies on it (`background`).

    A "spread" is the least difference from the table that means anything, in each of a cell's features.
    """

    cells: int = 6  # along the side of a card
    tiles: int = 8  # along each side of the picture
    agreeing: int = 14  # tiles that must hold a like cell for it to be table. An arm is in fewer.
    samples: int = 24  # cells that are kept from each tile
    finest: float = 0.004  # log: added to the grain, so that a smooth table has a finite log
    # The least spreads. Shadow and sheen change the first two a great deal.
    lightness: float = 0.45  # log
    saturation: float = 0.12  # share of the table's own, added to `hue`
    hue: float = 0.017  # log
    grain: float = 0.32  # natural log of a ratio of textures
    spread: float = 0.6  # or this share of the usual difference between near cells, if that is more
    odd: float = 1.25  # spreads from the table, for a cell to join the foreground
    strange: float = 2.1  # spreads, for a cell to start a patch of foreground
    other_hue: float = 0.1  # log: such a cell must also differ this much in hue, or else
    sharper: float = 0.6  # natural log: be this much sharper than the table, or 1 smoother


@dataclass(frozen=True)
class LayoutParams:
    aside: float = 0.6  # heights that a card may lie out of line with its neighbour
    bend: float = 0.12  # more, for each length of the way between them
    room_for_one: float = 0.8  # widths of table between two cards
    margin: float = 1.0  # points by which a layout must beat any that reads differently
    face_up: float = 6.0  # points for each face-up card that is in the programme
    link: float = 5.0  # points for each two of its cards that lie side by side
    aisle: float = 1.33  # cards between the row and a lone face-down card that may be a programme or a pile
    line_gap: float = 0.6  # cards, the same between two lines of the programme
    distance: float = 5.5  # points for each card further off than those
    askew: float = 6.0  # points against a lone face-down card at 45°
    fanned: float = 25.0  # points against one that has more cards all along one side
    remembered: float = 16.0  # points for or against a card, from what the game has shown so far
    deck: float = 7.0  # points, less a point a card beyond the row and the square of the cards aside
    turned_round: float = 4.0  # points against a deck at the end that was not the finish before
    same_way: float = 0.25  # share of the labels by which a row must be more like itself than its reverse


@dataclass(frozen=True)
class DoubtParams:
    slot: float = 0.75  # of a card's width and height: the part of its place that is looked at
    covered: float = 0.3  # share of that, for something to lie there
    filled: float = 0.7  # share, for it to be as large as a card
    bare_aisle: float = 0.95  # cards beside the row that must be bare, for the programme to be empty
    longest_card: float = 1.6  # cards: a card or a pile with its shadow. Anything longer is a mug or a lid.
    mirror_gain: float = 0.05  # ncc that doubtful cards gain in a mirror, if the picture is mirrored
    colour_margin: float = 0.16  # log: how much better one face's colour must fit than another's


SEARCH = SearchParams()
BACKGROUND = BackgroundParams()
LAYOUT = LayoutParams()
DOUBT = DoubtParams()
