import json

import cv2
import numpy as np
import pytest

from tests.support.card_samples import lesson
from vision.cards import Faces
from vision.errors import KitError, LessonError

pytestmark = pytest.mark.slow

RUNNERS = np.s_[300:800, 500:1450]


@pytest.fixture
def saved(tmp_path):
    picture, _, outlines = lesson(1)
    faces = Faces().taught(picture, ["../Δήμητρα", "Örs"], [outlines[0], outlines[2]])
    faces.save(tmp_path)
    return faces


def test_teaching_adds_to_what_is_there_and_changes_nothing():
    first = Faces().taught(*lesson(0))
    both = first.taught(*lesson(1))
    assert first.labels[:2] == ("route", "star")
    assert both.labels == (*first.labels, *lesson(1)[1])
    assert both.without("route").labels == both.labels[1:]


def test_refuses_more_labels_than_cards():
    picture, labels, _ = lesson(1)
    with pytest.raises(LessonError, match="Labels: 13, but cards found: 12"):
        Faces().taught(picture[RUNNERS], [*labels, "extra"])


def test_refuses_a_blurred_lesson():
    picture, labels, _ = lesson(1)
    with pytest.raises(LessonError, match="blurred"):
        Faces().taught(cv2.GaussianBlur(picture[RUNNERS], (0, 0), 4), labels)


def test_refuses_cards_that_are_too_small():
    picture, labels, _ = lesson(1)
    with pytest.raises(LessonError, match="too small"):
        Faces().taught(cv2.resize(picture, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA), labels)


def test_refuses_one_face_under_two_labels():
    picture, labels, outlines = lesson(3)
    with pytest.raises(LessonError, match="deck and back look the same"):
        Faces().taught(*lesson(0)).taught(picture, [*labels[:-1], "deck"], outlines)


def test_an_arrow_may_be_taught_by_turning_the_same_card_round():
    picture, _, (outline, *_) = lesson(1)
    faces = Faces().taught(picture, ["prince>", "prince<"], [outline, outline[2:] + outline[:2]])
    assert faces.labels == ("prince>", "prince<")


@pytest.mark.parametrize(
    ("outline", "cause"),
    [
        (((0, 0), (90, 90), (90, 0), (0, 90)), "not the shape"),
        (((0, 0), (90, 0), (90, 90)), "not the shape"),
        (((0, 0), (90, 0), (90, float("nan")), (0, 90)), "not the shape"),
        (((-60, 10), (40, 10), (40, 150), (-60, 150)), "outside the picture"),
    ],
)
def test_refuses_a_bad_outline(outline, cause):
    picture, labels, outlines = lesson(1)
    with pytest.raises(LessonError, match=cause):
        Faces().taught(picture, labels, [*outlines[:-1], outline])


def test_loads_what_it_saved_and_keeps_labels_out_of_file_names(saved, tmp_path):
    loaded = Faces.load(tmp_path)
    assert loaded.labels == saved.labels
    assert np.array_equal(loaded.picture("Örs"), saved.picture("Örs"))
    assert sorted(path.name for path in tmp_path.iterdir()) == ["face-000.png", "face-001.png", "faces.json"]


@pytest.mark.parametrize(
    "change", [{"label": ""}, {"label": 7}, {"margin": 500}, {"margin": -1}, {"span": float("inf")}]
)
def test_refuses_a_damaged_entry(saved, tmp_path, change):
    index = json.loads((tmp_path / "faces.json").read_text())
    index["faces"][0] |= change
    (tmp_path / "faces.json").write_text(json.dumps(index))
    with pytest.raises(KitError, match=r"faces\.json"):
        Faces.load(tmp_path)


@pytest.mark.parametrize(
    ("name", "contents", "cause"),
    [
        ("faces.json", b"[" * 100_000, "damaged"),
        ("faces.json", b"\xff\x00\x01", "damaged"),
        ("faces.json", b'{"format": 2}', "newer"),
        ("face-001.png", b"", "face-001"),
        ("face-001.png", cv2.imencode(".png", np.zeros((900, 900), np.uint8))[1].tobytes(), "face-001"),
    ],
    ids=["nested", "binary", "newer", "empty", "huge"],
)
def test_refuses_a_damaged_file(saved, tmp_path, name, contents, cause):
    (tmp_path / name).write_bytes(contents)
    with pytest.raises(KitError, match=cause):
        Faces.load(tmp_path)


def test_follows_no_link(saved, tmp_path):
    (tmp_path / "face-001.png").unlink()
    (tmp_path / "face-001.png").symlink_to(tmp_path / "face-000.png")
    with pytest.raises(KitError, match="face-001"):
        Faces.load(tmp_path)
