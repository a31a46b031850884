import pytest

from companion.core.game import Button
from companion.core.verdicts import Status
from companion.session.journal import Decision
from companion.session.refereeing import RETRY_SECONDS
from companion.session.session import HOLD_SECONDS, OWN_TURN_SECONDS, REFUSAL_SECONDS, Session
from companion.session.view import Judged
from tests.support.sample_games import DRIVERS, HAZZARD, Clock, journal_of, race
from vision.readings import Pawn, PawnsReading


def board(red="s4", blue="s3", police="s15"):
    return PawnsReading({"red": Pawn(red), "blue": Pawn(blue), "police": Pawn(police)})


class Table:
    def __init__(self, journal, dice=(2, 3, 4, 5, 6, 1)):
        self.clock = Clock()
        self.session = Session(journal, clock=self.clock, die=iter(dice).__next__)

    def shows(self, reading, seconds=1.6):
        for _ in range(round(seconds * 5)):
            self.clock.now += 0.2
            self.session.see(reading)

    @property
    def actions(self):
        return list(self.session.journal.record.actions[2:])


@pytest.fixture
def table():
    return Table(race())


def test_the_view_is_the_same_object_until_something_changes(table):
    table.shows(board())
    view = table.session.view
    table.shows(board())
    assert table.session.view is view
    table.session.press(Button.ROLL)
    assert table.session.view.pips == (2, 3)


def test_a_refusal_says_why_for_a_while(table):
    table.session.press(Button.FLIP)
    assert str(table.session.view.refusal)
    assert table.actions == []
    table.clock.now += REFUSAL_SECONDS + 1
    table.session.tick()
    assert table.session.view.refusal is None


def test_undo_is_no_way_to_better_dice(table):
    session = table.session
    for police in "s18", "s12":
        session.press(Button.ROLL)
        session.act(f"police {police}")
        session.press(Button.ROLL)
        assert table.actions == ["roll 2 3", f"police {police}", "roll 4 5"]
        for _ in range(3):
            session.press(Button.UNDO)


def test_real_dice_can_be_typed_in(table):
    table.session.act("roll 6 6")
    assert table.session.view.pips == (6, 6)


def test_rolls_that_are_revised_around_still_use_their_dice():
    table = Table(race(), dice=(2, 3, 2, 3, 6, 1))
    session, journal = table.session, table.session.journal
    session.press(Button.ROLL)
    session.act("police s18")
    session.press(Button.ROLL)
    for decision in journal.revise(3, ["roll 2 3", "police s12", "roll 2 3"]):
        journal.take(decision)
    journal.take(Decision("police s15"))
    session.press(Button.ROLL)
    assert table.actions[-1] == "roll 6 1"


def test_undo_and_redo_stop_at_the_ends(table):
    session = table.session
    for _ in range(3):
        session.undo()
    assert (session.view.played, str(session.view.refusal)) == (0, "There is nothing to undo.")
    for _ in range(3):
        session.redo()
    assert (session.view.played, str(session.view.refusal)) == (2, "There is nothing to redo.")


def test_another_action_ends_the_redoing(table):
    table.session.undo()
    table.session.act("throw 2")
    assert not table.session.view.can_redo


def test_a_reading_from_before_the_last_change_is_dropped(table):
    table.shows(board())
    table.session.act("roll 2 3")
    for _ in range(10):
        table.clock.now += 0.2
        table.session.see(board("s6", police="s18"), taken_at=1.0)
    assert table.actions == ["roll 2 3"]


def test_a_roll_waits_for_the_hand_to_go_and_rolls_once(table):
    table.shows(board())
    table.session.press(Button.ROLL)
    table.shows(board("s6"))
    table.shows(None, 0.4)
    table.session.press(Button.ROLL)
    table.session.press(Button.ROLL)
    assert table.session.view.held
    table.shows(board("s6", police="s18"))
    assert table.actions == ["roll 2 3", "police s18", "roll 4 5"]


def test_a_roll_is_not_held_for_ever(table):
    table.shows(board())
    table.session.press(Button.ROLL)
    table.shows(None, 0.4)
    table.session.press(Button.ROLL)
    table.shows(None, HOLD_SECONDS + 0.2)
    assert not table.session.view.held


def test_a_mistake_is_news_once_and_the_table_can_be_declared_right(table):
    table.shows(board())
    table.session.act("roll 2 3")
    for reading in board("s9"), None, board("s9"):
        table.shows(reading, 3)
    events = table.session.take_events()
    assert sum(isinstance(n, Judged) and n.verdict.status is Status.MISTAKE for n in events) == 1
    choice = next(c for c in table.session.view.verdict.choices if str(c.label) == "The table is right")
    table.session.choose(choice)
    table.session.choose(choice)
    assert [action.split()[0] for action in table.actions] == ["roll", "correct"]
    assert table.session.journal.game.summary(table.session.view.state)["cars"]["red"] == "s9"


def test_the_device_plays_its_seat_and_undo_goes_back_past_it():
    players = [DRIVERS[0], DRIVERS[1] | {"device": True}]
    table = Table(journal_of(HAZZARD | {"players": players}, "throw 6", "throw 1", "roll 1 1", "police s16"))
    for _ in range(20):
        table.clock.now += OWN_TURN_SECONDS + 0.1
        table.session.tick()
        table.session.play_own_seat()
    assert [action.split()[0] for action in table.actions] == ["roll", "police", "roll", "police"]
    table.session.undo()
    assert table.actions == ["roll 1 1"]


def test_a_referee_that_raises_gives_one_notice_and_then_watches_again(table, monkeypatch):
    table.shows(board())
    with monkeypatch.context() as patch:
        patch.setattr(table.session.journal.game.referee, "step", lambda *args: 1 / 0)
        table.shows(board(), 3 * RETRY_SECONDS)
        table.session.press(Button.ROLL)
        assert (table.session.view.verdict, table.actions) == (None, ["roll 2 3"])
    said = [event.verdict.text for event in table.session.take_events() if isinstance(event, Judged)]
    assert said.count(table.session.referee_fault) == 1
    table.shows(board("s6"), RETRY_SECONDS + 1)
    table.shows(board("s6", police="s18"))
    assert table.actions == ["roll 2 3", "police s18"]


def test_an_earlier_action_is_amended_only_if_all_that_followed_stays_lawful(table):
    for action in "roll 2 3", "police s18", "roll 4 5":
        table.session.act(action)
    table.session.amend(range(3, 4), ["roll 2 1"])
    assert table.session.view.refusal
    table.session.amend(range(3, 4), ["roll 1 3"])
    assert table.actions == ["roll 1 3", "police s18", "roll 4 5"]


def test_a_roll_is_not_refused_on_a_frame_that_was_taken_before_it(table):
    table.shows(board())
    table.session.press(Button.ROLL)
    table.shows(board("s6"))
    table.clock.now += 2
    table.session.press(Button.ROLL)
    table.session.see(board("s6"), taken_at=table.clock.now - 1.8)
    table.shows(board("s6", police="s18"))
    assert table.actions == ["roll 2 3", "police s18", "roll 4 5"]
