from functools import reduce

import cv2
import numpy as np
import pytest

from tests.support.card_samples import (
    PROGRAMME,
    ROW,
    SET,
    busy_edition,
    centre,
    photo,
    reader_of,
    rendered_faces,
    shot,
    shows,
)
from tests.support.editions.herceg_layout import EVERYTHING
from tests.support.editions.shots import Cover
from vision.cards import Faces
from vision.cards.pyramid import Pyramid
from vision.readings import Cause
from vision.rows.background import BackgroundModel

pytestmark = pytest.mark.slow

PLAIN = SET["cases"][0]


def read(*cards, **changes):
    return reader_of(busy_edition()[1]).read(shot(*cards, **changes))


def doubts(reading):
    return [(doubt.cause, doubt.part, doubt.index) for doubt in reading.doubts]


@pytest.mark.parametrize("case", SET["cases"], ids=lambda case: case["tags"][0])
def test_reads_rendered_tables_in_every_condition(case):
    reading = reader_of(rendered_faces()).read(photo(case))
    assert not reading.sure if case.get("hidden") else shows(reading, case["row"], case["programme"])


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_the_camera_may_be_mounted_any_way_round(quarters):
    picture = np.ascontiguousarray(np.rot90(photo(PLAIN), quarters))
    assert shows(reader_of(rendered_faces()).read(picture), PLAIN["row"], PLAIN["programme"])


def test_a_grey_picture_gives_the_row_and_no_wrong_colour():
    grey = cv2.cvtColor(cv2.cvtColor(photo(PLAIN), cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    reading = reader_of(rendered_faces()).read(grey)
    assert list(reading.row.labels) == PLAIN["row"]
    for card, truth in zip(reading.programme.cards, PLAIN["programme"], strict=True):
        assert card.label == truth or not card.sure


def test_a_fingertip_on_a_corner_icon_does_not_make_a_blank_route():
    reader, picture = reader_of(rendered_faces()), photo(PLAIN)
    index = PLAIN["row"].index("star")
    outline = np.array(reader.read(picture).row.cards[index].outline)
    corner = max(outline, key=lambda point: point[0] - point[1])
    at = np.rint(corner + 0.34 * (centre(outline) - corner)).astype(int).tolist()
    reading = reader.read(cv2.circle(picture, at, 21, (140, 165, 215), -1))
    assert [card.sure for card in reading.row.cards] == [n != index for n in range(len(PLAIN["row"]))]


def test_an_untaught_card_does_not_take_the_name_of_its_twin_in_another_colour():
    case = SET["cases"][-1]
    black = next(label for label in case["programme"] if label.startswith("black"))
    reading = reader_of(rendered_faces().without(black)).read(photo(case))
    assert reading.programme.labels == tuple(None if label == black else label for label in case["programme"])


@pytest.mark.parametrize(
    ("shape", "level", "cause"),
    [((360, 640), 8, Cause.DARK), ((360, 640), 255, Cause.GLARE), ((1, 1), 128, Cause.NOT_FOUND)],
)
def test_says_why_it_sees_no_row(shape, level, cause):
    reading = reader_of(rendered_faces()).read(np.full((*shape, 3), level, np.uint8))
    assert doubts(reading) == [(cause, "row", None)]


def test_an_arrow_upside_down_points_the_other_way():
    assert shows(read(spun=(2, 4)))


@pytest.mark.parametrize("kind", ["fingertip", "die"])
@pytest.mark.parametrize("piece", [("row", 1), ("programme", 1)], ids=str)
def test_a_small_thing_makes_only_its_card_unsure(kind, piece):
    reading = read(cover=Cover(kind, piece))
    line = getattr(reading, piece[0])
    assert [index for index, card in enumerate(line.cards) if not card.sure] == [piece[1]]
    assert piece in [(doubt.part, doubt.index) for doubt in reading.doubts]


@pytest.mark.parametrize("piece", [("row", 0), ("programme", 3)], ids=str)
def test_a_line_ends_only_at_bare_table(piece):
    reading = read(cover=Cover("hand", piece))
    assert not getattr(reading, piece[0]).whole


@pytest.mark.parametrize("kind", ["hand", "die"])
def test_a_covered_lone_card_is_not_an_empty_programme(kind):
    assert not read(ROW, ("red-1",), cover=Cover(kind, ("programme", 0))).programme.sure


def beside_the_row(aisle):
    """An empty table, its reading, and the centre of a card that leaves such an aisle below the row."""
    picture = shot(ROW, ()).copy()
    reading = read(ROW, ())
    width, height = np.hypot(*np.diff(reading.row.cards[4].outline, axis=0)[:2].T)
    middle = np.mean([centre(card.outline) for card in reading.row.cards[3:6]], axis=0)
    return picture, reading, middle + np.array([0, height + aisle * np.sqrt(width * height)])


def with_copy(picture, outline, at, degrees):
    """The picture, with a copy of one of its cards at another place."""
    move = cv2.getRotationMatrix2D(centre(outline).tolist(), degrees, 1)
    move[:, 2] += at - centre(outline)
    card = cv2.fillConvexPoly(
        np.zeros_like(picture), cv2.transform(outline[None], move).astype(int), (1, 1, 1)
    )
    return np.where(card, cv2.warpAffine(picture, move, picture.shape[1::-1]), picture)


def read_with_a_back(aisle, degrees):
    picture, reading, aside = beside_the_row(aisle)
    deck = np.array(reading.deck)
    (x, y), (right, down) = (
        deck[1] - deck[0],
        np.diff([c.outline[0] for c in reading.row.cards[::8]], axis=0)[0],
    )
    askew = np.degrees(np.arctan(y / x) - np.arctan(down / right))
    return reader_of(busy_edition()[1]).read(with_copy(picture, deck, aside, degrees + askew))


def test_a_lone_face_down_card_is_a_programme_only_near_the_row():
    assert shows(read_with_a_back(0.6, 0), ROW, ("back",))
    assert doubts(read_with_a_back(1.33, 0)) == [(Cause.CLOSE_CALL, "programme", None)]
    assert shows(read_with_a_back(1.9, 0), ROW, ())


def test_a_face_down_card_put_aside_askew_is_not_a_programme():
    assert shows(read_with_a_back(1.05, 65), ROW, ())


def test_a_mug_does_not_make_an_empty_programme_doubtful_but_an_arm_does():
    reader, (picture, reading, spot) = reader_of(busy_edition()[1]), beside_the_row(0.9)
    at, radius = np.rint(spot).astype(int).tolist(), round(0.8 * np.ptp(reading.deck, axis=0).max())
    mug = cv2.circle(picture.copy(), at, radius, (200, 60, 200), -1)
    assert shows(reader.read(mug), ROW, ())
    arm = cv2.line(picture, at, (at[0] + 200, picture.shape[0]), (200, 60, 200), radius * 3 // 2)
    assert doubts(reader.read(arm)) == [(Cause.HIDDEN, "programme", None)]


def test_the_end_of_a_programme_far_longer_than_the_row_is_seen_to_be_bare():
    row, programme = ROW[2:7], (*PROGRAMME, *PROGRAMME, "red-1")
    assert shows(read(row, programme), row, programme)
    for end in (0, len(programme) - 1):
        assert not read(row, programme, cover=Cover("hand", ("programme", end))).programme.whole


def test_an_empty_programme_needs_its_place_in_view():
    picture = shot(ROW, ())
    reader = reader_of(busy_edition()[1])
    reading = reader.read(picture)
    assert shows(reading, ROW, ())
    lowest = max(y for card in reading.row.cards for _, y in card.outline)
    assert (Cause.OUT_OF_FRAME, "programme", None) in doubts(reader.read(picture[: round(lowest) + 10]))


def test_a_hand_that_hides_nothing_is_no_doubt():
    assert shows(read(cover=Cover("hand")))


def test_a_gap_is_not_a_card():
    reading = read((*ROW[:3], None, *ROW[3:]))
    assert reading.row.labels == ROW
    assert doubts(reading) == [(Cause.GAP, "row", 3)]
    assert not reading.row.whole


def test_an_untaught_card_keeps_its_place():
    reading = read(ROW, ("red-1", "trick-turn"))
    assert reading.programme.labels == ("red-1", None)
    assert doubts(reading) == [(Cause.UNTAUGHT, "programme", 1)]


def test_the_deck_may_lie_well_beyond_the_row():
    assert shows(read(deck_gap=2))


def test_without_the_deck_the_finish_is_unknown():
    assert doubts(read(deck_gap=None)) == [(Cause.NO_DECK, "row", None)]


@pytest.mark.parametrize("habits", [("two-lines",), ("deck-aside",), EVERYTHING], ids="+".join)
def test_reads_a_table_as_children_leave_it(habits):
    programme = (*PROGRAMME, "green-3", "red-turn-2", "blue-1")
    assert shows(read(ROW, programme, habits=habits), ROW, programme)


def test_overlapping_cards_are_read_unless_an_icons_place_is_covered():
    reading = read(habits=("overlapping",))
    assert reading.row.sure
    assert (reading.row.labels, reading.programme.labels) == (ROW, PROGRAMME)
    assert {doubt.cause for doubt in reading.doubts} <= {Cause.CLOSE_CALL}


def test_piles_are_not_a_programme():
    assert shows(read(ROW, (), habits=("piles",)), ROW, ())


@pytest.mark.parametrize(("part", "index"), [("row", 2), ("programme", 1)])
def test_a_face_up_card_that_belongs_to_nothing_is_a_doubt(part, index):
    card = np.array(getattr(read(), part).cards[index].outline)
    above_the_row = centre(read().row.cards[4].outline) - (0, 3.2 * np.ptp(card[:, 1]))
    reading = reader_of(busy_edition()[1]).read(with_copy(shot(), card, above_the_row, 40))
    assert (reading.row.labels, reading.programme.labels) == (ROW, PROGRAMME)
    assert doubts(reading) == [(Cause.STRAY, "table", None)]


def test_says_that_a_picture_is_mirrored():
    reading = reader_of(rendered_faces()).read(cv2.flip(photo(PLAIN), 1))
    assert doubts(reading) == [(Cause.MIRRORED, "table", None)]


def test_an_untaught_route_with_an_icon_is_called_untaught():
    basic = reduce(Faces.without, ("star", "pit", "trampoline", "clown"), rendered_faces())
    reading = reader_of(basic).read(photo(PLAIN))
    assert doubts(reading) == [(Cause.UNTAUGHT, "row", PLAIN["row"].index("star"))]


def test_a_lamps_reflection_on_a_sleeve_is_called_sheen():
    reading = read()
    card = np.array(reading.programme.cards[2].outline)
    gloss = cv2.circle(
        np.zeros(shot().shape[:2], np.float32), np.int32((2 * card[0] + card[2]) / 3), 12, 0.2, -1
    )
    light = (shot() / 255) ** 2.2 + cv2.GaussianBlur(gloss, (0, 0), 3)[..., None]
    reading = reader_of(busy_edition()[1]).read(np.uint8(255 * light.clip(0, 1) ** (1 / 2.2)))
    assert doubts(reading) == [(Cause.SHEEN, "programme", 2)]


def test_faded_colours_give_no_wrong_card():
    picture = photo(PLAIN)
    faded = np.uint8(0.25 * picture + 0.75 * picture.mean(axis=2, keepdims=True))
    reading = reader_of(rendered_faces()).read(faded)
    for card, truth in zip(reading.programme.cards, PLAIN["programme"], strict=True):
        assert card.label == truth or not card.sure


def test_a_soft_patch_is_foreground_if_it_has_a_hue_that_light_cannot_give():
    picture = np.full((600, 900, 3), (70, 80, 90), np.float32)
    for left, colour in ((150, (50, 110, 50)), (600, (125, 130, 135))):
        picture[250:340, left : left + 90] = colour
    noise = np.random.default_rng(0).normal(0, 6, (600, 900, 1))
    pyramid = Pyramid(np.uint8(cv2.GaussianBlur(picture, (0, 0), 8) + noise))
    background = BackgroundModel(pyramid, 72, [])
    cells = background.foreground([]).cells
    assert [background.grid.at(cells, np.array([x, 295])) for x in (195, 645)] == [1, 0]


@pytest.mark.parametrize(("condition", "view"), [("plain", "v1"), ("cloth", "v2")])
def test_finds_a_sideways_card_between_two_that_overlap_it(condition, view):
    programme = ("back", "green-3", "blue-2", "red-turn-crown", "black-1")
    reading = read(ROW, programme, condition=condition, view=view, habits=("turned", "overlapping"))
    assert reading.programme.labels == programme
