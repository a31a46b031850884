"""The guides on the real window, with pictures as the camera."""

from collections import Counter
from contextlib import contextmanager

import numpy as np
import pytest

from companion.hazzard.board_file import read_board
from companion.kits import sticks
from companion.teaching.guide import TRIAL
from companion.teaching.hazzard.guide import CARS
from hardware.cameras import MockCamera
from kivy_ui.widgets import Look, PushButton
from tests.support.card_box import DATA, card_box, kit_ids, misread, taught
from tests.support.screen.harness import running
from tests.support.screen.inspection import flaws
from tests.support.screen.owner import BARE_TABLE, COLOURS, DECK, LOOP_NAMES, ROW, BoardOwner, CardsOwner
from vision.pictures import load_picture

HERCEG, HAZZARD = DATA / "herceg-a", DATA / "hazzard-a"
pytestmark = pytest.mark.slow


@pytest.fixture
def start(tmp_path):
    @contextmanager
    def start(kind, folder):
        camera = MockCamera(BARE_TABLE)
        with running(tmp_path / "data", camera=camera.open) as screen:
            yield kind(screen, camera, folder)

    return start


def walk(owner, stops):
    for stop in stops:
        assert flaws(owner.screen) == [], stop


def test_herceg_is_taught_in_five_pictures_and_its_extras_added_later(start):
    with start(CardsOwner, HERCEG) as owner:
        walk(owner, owner.teach_basic_game())
        store = owner.screen.device.kit_store
        assert owner.screen.taps <= 80
        assert len({face.lesson for face in store.chosen("herceg").learnt.each}) == 5
        walk(owner, owner.add_extras())
    (kit,) = store.kits()
    assert kit.setup == {"colours": COLOURS, "row": " ".join(ROW), "deck": Counter(DECK)}
    assert misread(kit, HERCEG) == []


def test_hazzard_is_mapped_across_a_restart(start):
    with start(BoardOwner, HAZZARD) as owner:
        walk(owner, owner.photograph_board())
        walk(owner, owner.map_road())
        taps = owner.screen.taps
    with start(BoardOwner, HAZZARD) as owner:
        owner.open_guide("pawns", "resume")
        for part in owner.mark_spaces, owner.enter_instructions, owner.show_cars, owner.try_out:
            walk(owner, part())
        assert taps + owner.screen.taps <= 150
        kit = owner.screen.device.kit_store.chosen("pawns")

    ours, theirs, ids = read_board(kit.setup["board"]), read_board(owner.board), kit_ids(kit, HAZZARD)
    assert sorted(ids.values()) == sorted(space.id for space in theirs.spaces)
    for space in ours.spaces:
        true = theirs[ids[space.id]]
        assert (space.kind, ids.get(space.next), ids.get(space.detour)) == (true.kind, true.next, true.detour)
        assert [(e.do, e.amount, ids.get(e.space, "")) for e in space.do] == [
            (e.do, e.amount, e.space) for e in true.do
        ]
    assert [space.name for space in ours.spaces if space.detour] == list(LOOP_NAMES)
    landmarks = [[b.start, b.police, b.bank, *b.grid] for b in (ours, theirs)]
    assert [ids[name] for name in landmarks[0]] == landmarks[1]
    assert misread(kit, HAZZARD) == []


def test_the_map_is_zoomed_panned_mended_and_undone(start):
    with start(BoardOwner, HAZZARD) as owner:
        owner.screen.device.kit_store.import_(taught("hazzard-a").folder)
        owner.open_guide("pawns", "correct")
        board, before = owner.screen.find("board"), owner.guide.map
        at, far = before.find("s31").at, board.magnification
        owner.tap("zoom-in")
        assert board.magnification > 1.5 * far
        shown = board.to_screen(at)
        owner.screen.touch(board.center, (board.center_x + 40, board.center_y))
        assert board.to_screen(at) == pytest.approx((shown[0] + 40, shown[1]), abs=2)

        owner.touch("board", at)
        owner.touch("board", at, (at[0], at[1] + 20))
        assert owner.guide.map.find("s31").at == pytest.approx((at[0], at[1] + 20), abs=3)
        owner.tap("remove")
        assert owner.screen.says("The road jumps here")
        assert [flaw.space.id for flaw in board.overlays[0].flaws] == ["s32"]
        owner.tap("tool-plus")
        owner.touch("board", at)
        assert (owner.guide.map.road[31].at, owner.guide.flaws) == (pytest.approx(at, abs=3), [])
        owner.tap("undo", "undo", "undo")
        assert owner.guide.map == before


def test_outlines_and_labels_are_mended_by_touch(start):
    with start(CardsOwner, HERCEG) as owner:
        owner.open_guide("herceg")
        owner.tap("next")
        places = owner.lay([*ROW, "back"])
        owner.wait_for_picture()
        for card in "prince>", "cook>", "courtier>", "knight>":  # Two of these are pointed out wrongly.
            owner.touch("spread", places[ROW.index(card)])
        owner.touch("spread", places[ROW.index("cook>")])
        owner.tap("rename", "label-cook>")
        assert owner.guide.spread.labels == (*ROW, "back")

        owner.touch("spread", places[2])
        found = owner.guide.spread.cards[2].outline
        owner.tap("remove")
        assert owner.screen.says("One card has no outline")
        assert not owner.screen.has("next")
        owner.touch("spread", np.add(places[2], (0, 25)))
        owner.touch("spread", np.add(places[2], (0, 25)), places[2])
        assert np.array(owner.guide.spread.cards[2].outline) == pytest.approx(np.array(found), abs=7)
        corner = owner.guide.spread.cards[2].outline[0]
        owner.touch("spread", corner, np.add(corner, (0, -25)))
        assert owner.guide.spread.cards[2].outline[0] == pytest.approx((corner[0], corner[1] - 25), abs=3)


def test_a_slip_in_naming_is_caught_and_mended_in_two_taps(start):
    with start(CardsOwner, HERCEG) as owner:
        walk(owner, owner.slip_in_naming())
        assert owner.guide.spread_of("deck-1").labels == ("red-2", "red-turn-2")
        assert owner.screen.has("next")


def test_this_is_really_mends_the_kit_and_tells_the_game(start):
    told = []
    with start(CardsOwner, HERCEG) as owner:
        walk(owner, owner.mend_in_play(told.append))
        kit = owner.screen.device.kit
    assert told == ["red-turn-2"]
    for label in "red-2", "red-turn-2":
        assert np.array_equal(kit.face(label), taught("herceg-a").face(label))


def test_a_road_is_mapped_from_a_photo_after_a_scribble_and_a_gap(tmp_path):
    with running(tmp_path) as screen:
        owner = BoardOwner(screen, None, HAZZARD)
        walk(owner, owner.map_from_photo(sticks.exchange_folder(tmp_path)))
        mapped = [space.at for space in owner.guide.map.road]
        assert np.array(mapped) == pytest.approx(np.array([s["at"] for s in owner.road]), abs=owner.near)


def test_with_no_camera_the_board_alone_is_kept(tmp_path):
    with running(tmp_path) as screen:
        owner = BoardOwner(screen, None, HAZZARD)
        old = screen.device.kit_store.import_(taught("hazzard-a").folder)
        owner.open_guide("pawns", "correct")
        owner.guide.go_to(CARS, known=())
        screen.app.page.refresh()
        screen.frame()
        assert screen.says("the cars' bases")
        owner.tap("no-camera", "ok")
        kit = screen.device.kit_store.chosen("pawns")
    assert (kit.labels, kit.setup["board"]["space"]) == ((), old.setup["board"]["space"])


def test_after_a_failed_trial_mending_comes_first(start):
    with start(BoardOwner, HAZZARD) as owner:
        owner.screen.device.kit_store.import_(taught("hazzard-a").folder)
        owner.open_guide("pawns", "correct")
        owner.guide.go_to(TRIAL)
        owner.screen.app.page.refresh()
        next(owner.try_out())
        owner.tap("wrong", "back")
        assert [button.name for button in owner.screen.widgets(PushButton)][-2:] == ["wrong", "keep-anyway"]
        assert (owner.screen.find("wrong").look, flaws(owner.screen)) == (Look.MAIN, [])


def test_aiming_says_what_to_do_and_turns_the_view(start):
    with start(CardsOwner, HERCEG) as owner:
        owner.show(load_picture(HAZZARD / "board.jpg") // 6)
        owner.tap("set-up", "aim")
        owner.screen.until(lambda: owner.screen.says("Switch on a lamp"))
        owner.show(np.roll(load_picture(HAZZARD / "board.jpg"), 500, axis=1)[:, 200:].copy())
        owner.screen.until(lambda: owner.screen.says("out of view"))
        owner.show(card_box(HERCEG).table)
        owner.tap("turn")
        owner.screen.until(lambda: owner.screen.find("camera").image.shape == (1920, 1080, 3))


def test_a_card_first_met_in_play_is_taught_on_the_spot(start):
    with start(CardsOwner, HERCEG) as owner:
        walk(owner, owner.teach_in_play("red-1"))
        kit = owner.screen.device.kit
    assert kit.setup["deck"] == {"blue-1": 2, "red-1": 1}
    assert "photos/001.jpg" not in misread(kit, HERCEG)


def test_a_kit_is_renamed_exported_deleted_and_imported_by_touch(start, tmp_path, monkeypatch):
    stick = tmp_path / "media" / "sda1"
    stick.mkdir(parents=True)
    monkeypatch.setattr(sticks, "MOUNT_FOLDERS", [stick.parent])
    monkeypatch.setattr(sticks.os.path, "ismount", lambda path: path == stick)
    with start(BoardOwner, HAZZARD) as owner:
        store = owner.screen.device.kit_store
        kit = store.rename(store.import_(taught("hazzard-a").folder), "M")
        owner.tap("set-up", "kits", "kit-pawns-1", "rename")
        owner.screen.type("ienk")
        owner.tap("done", "kit-pawns-1", "export", "to-sda1", "ok", "kit-pawns-1", "delete", "yes")
        assert (store.kits(), list(stick.iterdir())) == ([], [stick / "Mienk.tableside"])
        owner.tap("import", "file-Mienk")
    assert (store.chosen("pawns").name, store.chosen("pawns").setup) == ("Mienk", kit.setup)
