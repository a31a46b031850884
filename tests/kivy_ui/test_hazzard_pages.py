from companion.session import session
from kivy_ui.hazzard.race import STEP_SECONDS
from tests.support.screen.inspection import flaws
from tests.support.screen.playing import ORDER, act, begin, hazzard, tap_space


def test_the_car_drives_to_its_space_and_the_police_options_are_marked(screen):
    begin(screen, hazzard(), *ORDER, "roll 1 2")
    assert screen.find("board").scene.pieces["red"] == "s4"
    screen.wait(STEP_SECONDS + 0.01)
    scene = screen.find("board").scene
    assert scene.pieces["red"] == "s5"
    assert [leg.target for leg in scene.legs] == ["s5"]
    assert scene.options == {"s13": "A", "s17": "B"}
    tap_space(screen, "s30")
    assert screen.state.expects == "police"
    tap_space(screen, "s17")
    assert screen.state.police == "s17"


def test_a_tow_shows_in_the_money_and_the_ledger(screen):
    begin(screen, hazzard(("A", "B")), *ORDER[:2], "roll 1 1", "police s16", "roll 2 1")
    assert [screen.find(f"change-{car}").text for car in ("red", "blue")] == ["+$5", "−$5"]
    screen.tap("menu", "ledger")
    assert screen.says("B gave A $5")


def test_cars_and_money_are_corrected_by_touch(screen):
    begin(screen, hazzard(), *ORDER)
    screen.tap("menu", "pencil", "piece-blue")
    tap_space(screen, "s20")
    screen.tap("ahead", "piece-police", "behind", "done")
    assert screen.device.view.move.action == "correct car blue s21, police s14"
    screen.tap("driver-green", "by-5", "by-1", "done")
    assert screen.find("money-green").text == "$24"


def test_the_hint_names_whom_the_police_can_fine(screen):
    begin(screen, hazzard(("A", "B")), *ORDER[:2], "correct car blue s16", "roll 1 1")
    screen.tap("hint")
    screen.finish_work()
    assert screen.says("B is fined.")
    screen.tap(screen.page.advice.best)
    assert screen.find("money-blue").text == "$25"


def test_the_device_takes_a_seat_and_plays_its_turn(screen, monkeypatch):
    monkeypatch.setattr(session, "OWN_TURN_SECONDS", 0)
    screen.tap("new-game", "hazzard", "device", "device")
    assert not screen.has("start"), "somebody has to move the cars"
    screen.tap("leave-1", "new-name", "key-a", "done", "start")
    screen.until(lambda: screen.wait(2) or screen.state.turn == "blue")
    assert screen.state.throws


def test_the_players_are_asked_to_make_the_devices_moves(screen, monkeypatch):
    monkeypatch.setattr(session, "OWN_TURN_SECONDS", 0)
    setup = hazzard(("Tableside", "B"))
    setup["players"][0]["device"] = True
    begin(screen, setup, *ORDER[:2], "roll 1 1")
    screen.until(lambda: screen.wait(2) or screen.state.turn == "blue")
    assert screen.says("Move the red car 1 space forward. Move the police car")
    assert [leg.colour for leg in screen.find("board").scene.legs] == ["red"]


def test_a_board_without_coordinates_is_laid_out_all_the_same(screen):
    setup = hazzard()
    for space in setup["board"]["space"]:
        del space["at"]
    begin(screen, setup, *ORDER, "roll 1 2")
    board = screen.find("board")
    places = {board.where(space.id) for space in screen.state.board.spaces}
    assert len(places) == len(screen.state.board.spaces)
    assert all(map(board.box.holds, places))
    assert not flaws(screen)


def test_the_device_draws_a_card_from_the_deck(screen):
    begin(screen, hazzard(), *ORDER)
    act(screen, "roll 2 1")
    screen.tap("card", "draw")
    assert len(screen.state.cards_left) == len(screen.state.board.cards) - 1
