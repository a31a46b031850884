from dataclasses import replace

import numpy as np
import pytest

from companion.core.phrases import Fault
from companion.herceg.cards import COMPETITORS, DEFAULT_ROW, OTHER_SIDE
from companion.kits import Kit, KitStore, sticks
from companion.teaching.auto_capture import AutoCapture
from companion.teaching.guide import NEW, RESUME, GuideStep
from companion.teaching.hazzard.guide import CAR_PICTURES, CORRECT
from companion.teaching.herceg.cards import NAMES
from companion.teaching.herceg.guide import ADD_EXTRAS
from companion.teaching.menu import GuideMenu
from tests.support.card_box import DATA, card_box, misread, read_set, taught
from vision.pictures import load_picture
from vision.tracking.tracker import Frame

pytestmark = pytest.mark.slow

ROW = [*DEFAULT_ROW, "back"]


@pytest.fixture
def box():
    return card_box(DATA / "herceg-a")


def menu_for(folder, kind):
    return GuideMenu(folder, KitStore(folder / "kits"), kind)


@pytest.fixture
def guide(tmp_path):
    guide = menu_for(tmp_path, "herceg").take_up(NEW, "Ours")
    guide.forward()
    return guide


def looks(capture, frames, busy=()):
    """The frames, a fifth of a second apart, at which a look falls due. A dot is still, a tilde is not."""
    captured = (Frame(None, n / 5, still=frame == ".") for n, frame in enumerate(frames))
    return [n for n, frame in enumerate(captured) if capture.is_due(frame, busy=n in busy)]


def test_the_capture_waits_for_the_hands_to_go_and_looks_once_at_each_rest():
    assert looks(AutoCapture(rest=0.5), "~~..~......~....") == [8, 15]
    assert looks(AutoCapture(rest=0.5, after_a_change=True), "......~....") == [10]
    assert looks(AutoCapture(rest=0.5), "....~.......", busy=range(4, 10)) == [3, 10]


def test_a_picture_is_taken_unasked_only_when_it_shows_the_layout(guide, box, tmp_path):
    assert "One card is missing" in str(guide.look(box.lay(ROW[1:], 12)[0], asked=False))
    assert guide.look(box.lay(ROW, 12)[0], asked=False) is None
    for competitor in COMPETITORS:
        guide.point_out(ROW.index(competitor + ">"))
    guide.forward()
    turned = [OTHER_SIDE.get(card, card) for card in ROW]
    half_turned = [*turned[:6], *ROW[6:]]
    assert "last picture" in str(guide.look(box.lay(half_turned, 12)[0], asked=False))
    assert guide.look(box.lay(turned, 12)[0], asked=False) is None
    assert guide.spread.labels == tuple(turned)
    assert menu_for(tmp_path, "herceg").take_up(RESUME, "").work == guide.work


def test_a_row_that_no_game_can_start_from_is_not_kept(guide, box):
    guide.look(box.lay(ROW, 12)[0], asked=True)
    for index in range(len(COMPETITORS)):
        guide.point_out(index)
    with pytest.raises(Fault, match="prince is ahead"):
        guide.forward()
    guide.relabel(3, "prince>")
    assert guide.spread.labels[:4] == ("cook>", "knight>", "courtier>", "prince>")
    assert guide.obstacle is None


def test_equal_cards_are_named_together_and_the_name_carries_to_other_colours(guide, box):
    cards = ["red-1", "blue-1-crown", "red-1", "green-1", "red-1-crown", "black-1", "blue-2", "green-turn"]
    guide.go_to(GuideStep("spread", "deck-1"))
    guide.look(box.lay(cards)[0], asked=True)
    guide.forward()
    guide.skip()
    assert guide.step == NAMES
    assert [face.tint for face in guide.faces] == ["red", "blue", "green", "red", "black", "blue", "green"]
    guide.name_face(guide.faces[0], "red-1")
    assert guide.spread_of("deck-1").labels == (
        "red-1",
        None,
        "red-1",
        "green-1",
        None,
        "black-1",
        None,
        None,
    )
    guide.set_apart(("deck-1", 2))
    assert guide.spread_of("deck-1").labels[:3] == ("red-1", None, None)
    guide.undo()
    assert len(guide.faces[0].cards) == 2


def test_trick_cards_are_added_to_a_kit(box, tmp_path):
    menu = menu_for(tmp_path, "herceg")
    faces = taught("herceg-a").learnt.without("red-1").without("blue-2")
    Kit.write(menu.store.free_folder("herceg"), "herceg", "Ours", {"deck": {"red-2": 1}}, faces)
    guide = menu.take_up(ADD_EXTRAS, "")
    guide.forward()
    guide.choose("tricks", True)
    guide.forward()
    picture, _ = box.lay(["red-1", "blue-2"])  # The set has no trick cards, so these stand in.
    guide.look(picture, asked=True)
    guide.forward()
    for face, label in zip(guide.faces, ["trick-turn", "trick-cook"], strict=True):
        guide.name_face(face, label)
    guide.forward()
    kit = guide.finish()
    assert kit.labels == (*faces.labels, "trick-turn", "trick-cook")
    assert (menu.store.kits(), kit.setup) == ([kit], {"deck": {"red-2": 1}})


def test_the_old_kit_stays_until_the_new_one_has_succeeded(tmp_path):
    menu = menu_for(tmp_path, "pawns")
    old = menu.store.import_(taught("hazzard-a").folder)
    guide = menu.take_up(CORRECT, "")
    guide.move_space("s3", (583, 915))
    guide.go_to(CAR_PICTURES[0])
    with pytest.raises(Fault, match="The red car: I cannot see it where it is drawn"):
        guide.look(guide.board_picture, asked=True)
    with pytest.raises(Fault):
        guide.finish()
    assert menu.store.kits() == [old]

    for step, entry in zip(CAR_PICTURES, read_set(DATA / "hazzard-a")["teach"], strict=True):
        guide.go_to(step)
        for pawn, space in entry["pawns"].items():
            guide.stand(pawn, space)
        guide.look(load_picture(DATA / "hazzard-a" / entry["photo"]), asked=True)
    guide.kit_on_trial()
    assert menu.store.kits() == [old]
    guide.finish()
    (new,) = menu.store.kits()
    assert new.learnt.spaces["s3"] == (583, 915)
    assert (new.folder, menu.is_unfinished) == (old.folder, False)


def test_a_map_whose_spaces_stay_is_corrected_without_showing_the_cars(tmp_path):
    menu = menu_for(tmp_path, "pawns")
    old = menu.store.import_(taught("hazzard-a").folder)
    guide = menu.take_up(CORRECT, "")
    guide.add_card(["pay 5"])
    assert CAR_PICTURES[0] not in guide.steps
    new = guide.finish()
    assert new.setup["board"] == {**old.setup["board"], "name": old.name, "cards": [["pay 5"]]}
    assert misread(new, DATA / "hazzard-a") == []


@pytest.mark.parametrize(
    "damage", ["{", '{"name": 3}', '{"name": "x", "step": {"does": "fly"}}', '{"format": 2}']
)
def test_a_damaged_draft_is_refused_and_can_be_begun_again(guide, tmp_path, damage):
    (guide.draft.folder / "draft.json").write_text(damage)
    with pytest.raises(Fault):
        menu_for(tmp_path, "herceg").take_up(RESUME, "")
    assert menu_for(tmp_path, "herceg").take_up(NEW, "Ours").work == replace(
        guide.work, step=GuideStep("aim")
    )


def test_an_outline_cannot_be_dragged_inside_out_or_off_the_picture(guide, box):
    guide.look(box.lay(ROW, 12)[0], asked=True)
    before, outline = guide.work, guide.spread.cards[0].outline
    guide.move_outline(0, (outline[1], outline[0], *outline[2:]))
    guide.move_outline(0, tuple(map(tuple, np.add(outline, (5000, 0)))))
    assert guide.work == before


def test_only_mounted_folders_are_sticks(tmp_path, monkeypatch):
    for folder in "sda1/kits", "unplugged", "anna/STICK":
        (tmp_path / folder).mkdir(parents=True)
    for file in "sda1/kits/Ours.TABLESIDE", "sda1/holiday.jpg", "sda1/._Ours.tableside":
        (tmp_path / file).touch()
    monkeypatch.setattr(sticks, "MOUNT_FOLDERS", [tmp_path, tmp_path / "absent"])
    monkeypatch.setattr(sticks.os.path, "ismount", lambda path: path.name in ("sda1", "STICK"))
    assert sticks.sticks() == [tmp_path / "sda1", tmp_path / "anna/STICK"]
    assert sticks.files_in(sticks.sticks(), [".tableside"]) == [tmp_path / "sda1/kits/Ours.TABLESIDE"]
