import pytest

from companion.core.game import Move
from companion.core.phrases import verbatim
from companion.core.steps import RuleCard, TableStep, Tutorial
from companion.core.verdicts import Status, Verdict
from companion.device.family import FILE_NAME, Avatar, Family
from companion.session.steps import MOST_CARRIED_OVER, StepQueue
from tests.support.sample_games import Clock

FINE = Verdict()
TOW = RuleCard("tow", verbatim("Tows"), verbatim("about tows"))
DRAGON = RuleCard("dragon", verbatim("Dragon"), verbatim("about the dragon"), extra=True)


def step(text, *, done_at=None, **more):
    """A reading is just a number here."""
    return TableStep(verbatim(text), is_done=done_at and done_at.__eq__, **more)


class Scripted:
    """Each move's events are its steps."""

    name = "scripted"

    def __init__(self, opening_rules):
        self.opening_rules = opening_rules

    def steps_after(self, before, move):
        return move.events

    def steps_due(self, state):
        return [step("roll", rules=() if state else self.opening_rules)]

    def tutorial(self, state):
        return Tutorial((), (), (TOW, DRAGON))


class Players:
    def __init__(self, learner=None, opening_rules=(), **options):
        self.clock, self.moves = Clock(), [Move("", 0)]
        self.queue = StepQueue(Scripted(opening_rules), self.moves, self.clock, learner, **options)

    @property
    def shown(self):
        return str(self.queue.view.current.text)

    def move(self, *steps):
        self.moves.append(Move("go", len(self.moves), steps))
        self.queue.refresh(self.moves)

    def wait(self, verdict=None):
        self.clock.now += 10
        self.queue.tick(verdict)

    def read_all(self):
        texts = [self.shown]
        while self.queue.view.waiting:
            self.wait()
            texts.append(self.shown)
        return texts


@pytest.fixture
def players():
    return Players()


def test_without_a_camera_steps_pass_by_themselves_and_the_last_stays(players):
    players.move(step("move", done_at=1), step("pay"))
    players.queue.tick(None)
    assert players.read_all() == ["move", "pay", "roll"]
    players.wait()
    assert players.shown == "roll"
    assert [str(each.text) for each in players.queue.view.earlier] == ["roll", "move", "pay"]


def test_a_step_that_the_camera_can_see_waits_until_it_is_done(players):
    players.move(step("move", done_at=1), step("pay"))
    players.queue.see(0)
    players.wait(FINE)
    assert players.shown == "move"
    players.queue.see(1)
    players.queue.tick(FINE)
    assert players.shown == "pay"


def test_a_blind_camera_holds_no_step_up(players):
    players.move(step("move", done_at=1))
    players.queue.see(0)
    players.wait(Verdict(Status.CANNOT_SEE))
    assert players.shown == "roll"


def test_doing_it_all_at_once_leaves_only_what_cannot_be_seen(players):
    players.move(step("move", done_at=1), step("pay"), step("move on", done_at=2))
    players.queue.see(0)
    players.queue.see(2)
    assert players.read_all() == ["pay", "roll"]


def test_a_way_that_ends_where_it_began_is_not_done_before_it_starts(players):
    players.move(step("forward", done_at=2), step("back", done_at=1))
    players.queue.see(1)
    assert players.shown == "forward"


def test_a_move_that_the_camera_saw_first_is_not_asked_for(players):
    players.queue.see(1)
    players.move(step("move", done_at=1, skip_if_done=True), step("pay"))
    assert players.shown == "pay"


def test_a_step_that_waits_needs_a_tap(players):
    players.queue.put_first([step("put it back", waits=True)])
    players.wait()
    assert players.shown == "put it back"
    players.queue.skip()
    assert players.shown == "roll"


def test_no_step_passes_behind_a_warning(players):
    players.move(step("pay"))
    players.wait(Verdict(Status.MISTAKE, verbatim("wrong")))
    players.queue.tick(FINE)
    assert players.shown == "pay"


def test_only_the_newest_essential_steps_outlast_the_next_move(players):
    players.move(*(step(f"pay {n}", essential=True) for n in range(5)), step("cheer"))
    players.move(step("move"))
    assert players.read_all() == [*(f"pay {n}" for n in range(5 - MOST_CARRIED_OVER, 5)), "move", "roll"]


def test_undo_drops_the_steps_and_a_revision_repeats_none(players):
    pay = step("pay", essential=True)
    players.move(pay)
    players.read_all()
    players.moves.pop()
    players.move(pay, step("fine", essential=True))
    assert players.shown == "fine"
    players.moves.pop()
    players.queue.refresh(players.moves)
    assert players.read_all() == ["roll"]


def test_a_rule_is_taught_once_before_its_step_even_across_a_restart(tmp_path):
    Family(tmp_path).start_learning("scripted", 1)
    for expected in ["about tows", "tow", "tow", "roll"], ["tow", "tow", "roll"]:
        players = Players(Family(tmp_path))
        players.move(step("tow", rules=("tow",)), step("tow", rules=("tow",)))
        assert players.read_all() == expected


def test_a_first_game_waits_for_taps_unless_a_camera_is_watching(tmp_path):
    Family(tmp_path).start_learning("scripted", 1)
    players = Players(Family(tmp_path), opening_rules=("tow",), is_first_game=True)
    players.wait()
    assert players.shown == "about tows"
    players.queue.skip()
    players.move(step("pay"))
    players.wait()
    assert players.shown == "pay"
    players.wait(FINE)
    assert players.shown == "roll"

    second_game = Players(Family(tmp_path), opening_rules=("tow", "dragon"))
    assert second_game.read_all() == ["about the dragon", "roll"]


def test_a_family_that_just_plays_is_taught_only_the_extras(tmp_path):
    players = Players(Family(tmp_path))
    players.move(step("run", rules=("tow", "dragon")))
    assert players.read_all() == ["about the dragon", "run", "roll"]


@pytest.mark.parametrize("content", ["{", '{"format": 2}', '{"avatars": 3}'])
def test_a_family_file_that_cannot_be_read_is_reported_and_kept(tmp_path, content):
    (tmp_path / FILE_NAME).write_text(content)
    family = Family(tmp_path)
    family.set_avatar("Anna", Avatar("cook", "red"))
    assert FILE_NAME in str(family.trouble)
    assert (tmp_path / FILE_NAME).read_text() == content


def test_a_payment_is_not_asked_for_once_its_move_has_been_revised_away():
    players = Players()
    players.move(step("drive"), step("pay", essential=True))
    players.moves.pop()
    players.move(step("drive further"))
    assert players.read_all() == ["drive further", "roll"]
