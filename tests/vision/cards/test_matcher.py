"""White cards on a white table: only their print shows where they lie, and which way up."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from vision.cards import Faces
from vision.cards.geometry import moved, pose_of, turned
from vision.cards.matcher import identify
from vision.cards.pyramid import Pyramid
from vision.cards.templates import Candidate
from vision.readings import Cause

OUTLINE = ((60, 50), (150, 50), (150, 185), (60, 185))
CROWN = (78, 66)
PIPS = {1: (131,), 2: (121, 141), 3: (113, 131, 149)}
# The oval lies a tenth of the card below its middle.
UPSIDE_DOWN = Candidate(0.8, turned(moved(pose_of(OUTLINE), 0, 0.2), 2), 0)
UPRIGHT = Candidate(0.8, pose_of(OUTLINE), 0)


def photograph(crown=False, finger=None, shadow=1.0, seed=0, pips=(131,)):
    picture = np.full((260, 210, 3), (200, 210, 215), np.uint8)
    cv2.ellipse(picture, (105, 131), (38, 30), 0, 0, 360, (170, 90, 30), -1, cv2.LINE_AA)
    for y in pips:
        cv2.circle(picture, (105, y), 8, (235, 235, 235), -1, cv2.LINE_AA)
    if crown:
        cv2.circle(picture, CROWN, 9, (30, 180, 230), -1, cv2.LINE_AA)
    if finger:
        cv2.line(picture, CROWN, (20, 0), finger, 28, cv2.LINE_AA)
    light = np.ones(picture.shape)
    light[:84] = shadow
    noise = np.random.default_rng(seed).normal(0, 1.5, picture.shape)
    return (cv2.GaussianBlur(picture * cv2.blur(light, (9, 9)), (0, 0), 0.8) + noise).astype(np.uint8)


@pytest.fixture(scope="module")
def lookalikes():
    faces = Faces().taught(photograph(seed=1), ["plain"], [OUTLINE])
    return faces.taught(photograph(crown=True, seed=2), ["crowned"], [OUTLINE]).lookalikes


@pytest.mark.parametrize("start", [UPRIGHT, UPSIDE_DOWN], ids=["upright", "upside-down"])
@pytest.mark.parametrize("label", ["plain", "crowned"])
def test_a_crown_is_sought_whichever_way_up_the_card_was_first_taken(lookalikes, start, label):
    match = identify(lookalikes, Pyramid(photograph(crown=label == "crowned")), start)
    assert (*match.labels(lookalikes.templates), match.cause) == (label, None)


@pytest.mark.slow
@pytest.mark.parametrize("count", PIPS)
def test_a_crown_is_sought_upside_down_among_many_faces_of_one_design(count):
    faces = Faces()
    for number, pips in PIPS.items():
        for label, crown in ((f"{number}", False), (f"{number}-crown", True)):
            faces = faces.taught(photograph(crown, pips=pips, seed=1), [label], [OUTLINE])
    start = replace(UPSIDE_DOWN, face=faces.labels.index(f"{count}"))
    match = identify(faces.lookalikes, Pyramid(photograph(crown=True, pips=PIPS[count])), start)
    assert match.labels(faces.templates) == (f"{count}-crown",)


def test_a_finger_of_the_cards_own_hue_hides_the_crown(lookalikes):
    match = identify(lookalikes, Pyramid(photograph(crown=True, finger=(150, 160, 167))), UPRIGHT)
    assert match.cause is Cause.HIDDEN


def test_a_shadow_where_the_crown_would_be_hides_nothing(lookalikes):
    match = identify(lookalikes, Pyramid(photograph(shadow=0.5)), UPRIGHT)
    assert (*match.labels(lookalikes.templates), match.cause) == ("plain", None)


def test_an_untaught_icon_does_not_take_the_name_of_another_in_the_same_corner(lookalikes):
    picture = cv2.drawMarker(photograph(), CROWN, (30, 180, 230), cv2.MARKER_TILTED_CROSS, 17, 3, cv2.LINE_AA)
    assert identify(lookalikes, Pyramid(picture), UPRIGHT).cause is not None


def test_another_card_on_the_crowns_place_leaves_both_names_open(lookalikes):
    above = np.array(((0, 0), (210, 0), (210, 76), (0, 76)))
    picture = cv2.fillConvexPoly(photograph(crown=True), above, (200, 210, 215))
    match = identify(lookalikes, Pyramid(picture), replace(UPRIGHT, under=(above.astype(np.float32),)))
    assert (set(match.labels(lookalikes.templates)), match.cause) == ({"plain", "crowned"}, Cause.CLOSE_CALL)
