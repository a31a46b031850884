"""Slips in set-up are caught, or mended in a few taps."""

from dataclasses import replace

import cv2
import pytest

from companion.core.phrases import Fault
from companion.herceg.cards import DEFAULT_ROW
from companion.kits import Kit, KitStore
from companion.teaching.camera_step import RETAKE_SECONDS, CameraStep
from companion.teaching.guide import NEW, GuideStep
from companion.teaching.hazzard.guide import BOARD, CAR_PICTURES, CORRECT, LOOPS, ROAD
from companion.teaching.herceg.renaming import designs_named, rename_design
from companion.teaching.herceg.spreads import LaidCard, Spread
from companion.teaching.menu import GuideMenu
from companion.teaching.trial import Trial
from tests.support.card_box import DATA, card_box, plain_cases, read_set, taught
from vision.cards import Faces
from vision.pictures import load_picture
from vision.readings import Cause, Doubt
from vision.tracking.tracker import Frame

pytestmark = pytest.mark.slow
HERCEG, HAZZARD = DATA / "herceg-a", DATA / "hazzard-a"


@pytest.fixture
def store(tmp_path):
    return KitStore(tmp_path / "kits")


@pytest.fixture
def cards(tmp_path, store):
    return GuideMenu(tmp_path, store, "herceg").take_up(NEW, "Ours")


@pytest.fixture
def board(tmp_path, store):
    kit = taught("hazzard-a")
    Kit.write(store.free_folder("pawns"), "pawns", "Ours", kit.setup, kit.learnt)
    return GuideMenu(tmp_path, store, "pawns").take_up(CORRECT, "")


def test_two_faces_with_one_name_stop_the_guide_until_one_is_renamed(cards):
    labels = ["red-2", "red-turn-2", "green-2", "green-turn-2"]
    cards.go_to(GuideStep("spread", "deck-1"))
    cards.look(card_box(HERCEG).lay(labels)[0], asked=True)
    cards.forward()
    cards.skip()
    for face in cards.faces[:2]:
        cards.name_face(face, "red-2")
    with pytest.raises(Fault, match=r"Two different cards are named Red \(2 steps\)"):
        cards.forward()
    cards.name_face(cards.namesakes[1], "red-turn-2")
    assert (list(cards.spread_of("deck-1").labels), cards.obstacle) == (labels, None)


def test_namesakes_that_the_owner_calls_the_same_are_merged(cards):
    cards.go_to(GuideStep("spread", "deck-1"))
    cards.look(card_box(HERCEG).lay(["red-1", "red-1"])[0], asked=True)
    cards.forward()
    cards.skip()
    cards.set_apart(("deck-1", 1))
    for face in cards.faces:
        cards.name_face(face, "red-1")
    cards.merge(*cards.namesakes)
    assert ([len(face.cards) for face in cards.faces], cards.obstacle) == ([2], None)


def test_a_misnamed_card_is_renamed_in_the_kit_and_its_deck(store):
    true = taught("herceg-a").learnt
    twos, turns = (sum(face.label == label for face in true.each) for label in ("red-2", "red-turn-2"))
    slipped = Faces(tuple(replace(f, label="red-2") if f.label == "red-turn-2" else f for f in true.each))
    kit = Kit.write(store.free_folder("herceg"), "herceg", "Ours", {"deck": {"red-2": twos + turns}}, slipped)
    (wrong,) = (d for d in designs_named(kit, "red-2") if true.each[d.indices[0]].label == "red-turn-2")
    rename_design(kit, wrong, "red-turn-2")
    mended = store.chosen("herceg")
    assert [face.label for face in mended.learnt.each] == [face.label for face in true.each]
    assert mended.setup == {"deck": {"red-2": twos, "red-turn-2": turns}}


def test_59_cards_of_60_is_one_missing(cards):
    lots = (Spread(f"deck-{n}", "", (LaidCard(()),) * count) for n, count in enumerate((20, 20, 19), 1))
    cards.go_to(GuideStep("spread", "deck-3"), spreads=tuple(lots))
    cards.forward()
    assert (str(cards.layout.title), cards.may_skip) == ("One card is missing.", True)
    assert (
        str(cards.look(card_box(HERCEG).lay(["red-1", "red-2"])[0], asked=False)) == "Lay out just one card."
    )


def test_a_retake_needs_no_change_on_the_table(cards):
    cards.forward()
    picture, step = card_box(HERCEG).lay([*DEFAULT_ROW, "back"], 12)[0], CameraStep(cards, automatic=True)
    cards.look(picture, asked=True)
    step.retake()
    due = [n / 5 for n in range(50) if step.is_due(Frame(picture, n / 5, still=True))]
    assert due == [pytest.approx(RETAKE_SECONDS, abs=0.3)]
    step.look(picture)
    assert cards.has_picture


def test_cars_that_are_swapped_between_the_pictures_are_refused(board):
    first, second = read_set(HAZZARD)["teach"]
    swapped = second["pawns"] | {"red": second["pawns"]["blue"], "blue": second["pawns"]["red"]}

    def show(step, entry, places):
        board.go_to(step)
        for pawn, space in places.items():
            board.stand(pawn, space)
        board.look(load_picture(HAZZARD / entry["photo"]), asked=True)

    show(CAR_PICTURES[0], first, first["pawns"])
    with pytest.raises(Fault, match=r"red car.*blue car.*swapped"):
        show(CAR_PICTURES[1], second, swapped)
    assert not board.has_picture


def test_a_trial_fails_on_a_doubt_and_on_the_owners_word(board):
    trial = Trial(board)
    trial.prepare()
    trial.read(load_picture(HAZZARD / plain_cases(HAZZARD)[0]["photo"]))
    assert (trial.has_seen_pieces, trial.has_failed) == (True, False)
    sure, trial.reading = trial.reading, replace(trial.reading, doubts=(Doubt(Cause.CLOSE_CALL, "red"),))
    assert trial.has_failed
    trial.reading, trial.rejected = sure, True
    assert trial.has_failed


def test_a_cleared_road_comes_back_by_undo_even_after_going_back(board):
    whole = board.map
    board.clear()
    assert not board.map.spaces
    board.back()
    board.undo()
    assert (board.step, board.map) == (ROAD, whole)
    board.go_to(LOOPS)
    board.clear()
    assert (board.map.road, board.map.loops) == (whole.road, ())


def test_a_board_is_mapped_from_a_photo_with_no_camera(board, store, tmp_path):
    mapped, photo = board.map, tmp_path / "IMG_0001.jpg"
    cv2.imwrite(str(photo), cv2.resize(board.board_picture, None, fx=2, fy=2))
    board.go_to(BOARD)
    photo.with_name("notes.jpg").write_text("no picture")
    with pytest.raises(Fault, match=r"notes\.jpg"):
        board.use_photo(photo.with_name("notes.jpg"))
    board.use_photo(photo)
    assert max(board.board_picture.shape) == 2000
    board.change(map=mapped)
    kit = KitStore(tmp_path / "theirs").import_(store.export(board.finish_without_cars(), tmp_path))
    assert (kit.labels, len(kit.setup["board"]["space"])) == ((), len(mapped.spaces))
    with pytest.raises(Fault, match="knows only the board"):
        kit.reader()
    assert CAR_PICTURES[0] in GuideMenu(tmp_path, store, "pawns").take_up(CORRECT, "").steps
