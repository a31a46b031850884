"""The steps for the table: their order and words, and that doing just what they say is enough."""

import random
from collections import Counter
from itertools import pairwise, product

import pytest

from companion.hazzard import HAZZARD, TALLY, events, tasks
from companion.hazzard.ledger import Payment
from companion.i18n.language import LANGUAGES, words
from tests.support.hazzard.boards import play, race, random_instruction, random_record, record, road
from tests.support.hazzard.table import table
from vision.readings import Pawn, PawnsReading

BOARD = road(s6="?", s7=("garage", 4, "s10"), s9="back 1")
POLICE_DUE = "Anna, move the police car 1 space, forward or back."
HOUSES = [
    {"tow": tow, "police-move": police, "bank-pays": pays}
    for tow, police, pays in product(("arriving", "occupant"), ("must", "may"), (30, 20))
]


def steps(state, *actions, game=HAZZARD):
    """Those of the last action, and then the one that is due."""
    before = play(state, *actions[:-1], game=game)
    move = game.apply(before, actions[-1])
    return [*game.steps_after(before, move), *game.steps_due(move.state)]


def texts(state, *actions, game=HAZZARD):
    return [str(step.text) for step in steps(state, *actions, game=game)]


@pytest.mark.parametrize(
    ("setup", "actions", "expected"),
    [
        ({}, ["roll 1 1"], ["Anna, move your car 1 space forward.", POLICE_DUE]),
        (
            {"at": {"red": "s7"}},
            ["roll 2 1"],
            ["Anna, move your car 2 spaces forward, by the loop.", POLICE_DUE],
        ),
        (
            {"at": {"red": "s30"}},
            ["roll 2 1"],
            ["The red car stays: the finish needs the exact number.", POLICE_DUE],
        ),
        (
            {"at": {"red": "s30"}},
            ["roll 1 1"],
            ["Anna, move your car 1 space forward.", "Anna takes first place!", POLICE_DUE],
        ),
        (
            {},
            ["roll 5 1"],
            [
                "Anna, move your car 5 spaces forward.",
                "A yellow space!",
                "Anna, move your car 1 space back.",
                POLICE_DUE,
            ],
        ),
        (
            {"at": {"blue": "s8"}},
            ["roll 4 1"],
            [
                "Anna, move your car 4 spaces forward.",
                "Anna, give Bence $5.",
                "Anna, move your car 1 space back.",
                POLICE_DUE,
            ],
        ),
        (
            {"at": {"blue": "s8"}, "house": {"tow": "occupant"}},
            ["roll 4 1"],
            [
                "Anna, move your car 4 spaces forward.",
                "Move the blue car 1 space back.",
                "Anna, give Bence $5.",
                POLICE_DUE,
            ],
        ),
        (
            {},
            ["roll 2 1"],
            ["Anna, move your car 2 spaces forward.", "Anna, draw a ? card and lay it face up."],
        ),
        (
            {"at": {"blue": "s16"}, "money": {"blue": 5}},
            ["roll 1 1", "police s16"],
            [
                "Move the police car 1 space forward.",
                "Bence, pay the bank $5.",
                "Bence has run out of money, and must start again.",
                "Move the blue car to START.",
                "Bence, take $30 from the bank.",
                "Bence, roll the dice.",
            ],
        ),
        (
            {"devices": ["red"]},
            ["roll 1 1"],
            ["Move the red car 1 space forward.", "Anna is choosing where the police car goes."],
        ),
        ({}, ["correct money blue 12"], ["Bence now has $12.", "Anna, roll the dice."]),
        ({}, ["correct car blue s20"], ["The blue car is now here: the bank.", "Anna, roll the dice."]),
        ({}, ["stop"], ["Anna wins!"]),
        (
            {"players": 2},
            ["correct car blue finish", "another-race"],
            [
                "Everyone starts with $30 and no cards.",
                "Line up the cars like this. Bence starts.",
                "Bence, roll the dice.",
            ],
        ),
        (
            {"players": 2, "actions": []},
            ["throw 3", "throw 3"],
            [
                "Bence threw 3.",
                "A tie! Anna and Bence throw again.",
                "Anna, throw one die to see who starts.",
            ],
        ),
    ],
)
def test_the_steps_of_a_turn(setup, actions, expected):
    assert texts(race(BOARD, **setup), *actions) == expected


def test_landing_on_the_police_car_teaches_that_it_is_free():
    assert steps(race(BOARD), "correct police s5", "roll 1 1")[0].rules == ("meet-police",)
    assert steps(race(BOARD), "roll 1 1")[0].rules == ()


@pytest.mark.parametrize(("police", "way"), [("s30", "back"), ("s1", "forward")])
def test_near_an_end_the_police_car_is_offered_only_the_way_that_it_can_go(police, way):
    due = texts(race(BOARD), f"correct police {police}", "roll 1 3")[-1]
    assert due == f"Anna, the police can only go {way} now. Move 3 spaces."


@pytest.mark.parametrize(
    ("actions", "expected"),
    [
        (
            ["card again, miss 2"],
            ["Anna gets another turn after this one.", "Anna will miss 2 turns.", POLICE_DUE],
        ),
        (["card pay-each 5"], ["Anna, give Bence $5.", "Anna, give Éva $5.", POLICE_DUE]),
        (["card swap"], ["Anna, whose car do you swap places with?"]),
        (
            ["card swap", "choose blue"],
            [
                "Move the blue car to 1 space before the garage.",
                "Anna, move your car to 3 spaces past START.",
                POLICE_DUE,
            ],
        ),
        (["card throw-forward"], ["Anna, throw one die to see how far you go."]),
        (["card throw-forward", "die 2"], ["Anna, move your car 2 spaces forward.", POLICE_DUE]),
        (["card by-hand"], ["Anna, do what it says, then tap Done."]),
        (["card goto-next question"], ["The red car stays: no such space lies ahead.", POLICE_DUE]),
        (
            ["card keep fine, police-back 9"],
            [
                "Anna, keep this card in front of you.",
                "Move the police car 9 spaces back.",
                "Anna, hand in your card: you pay no fine!",
                POLICE_DUE,
            ],
        ),
        (
            ["card goto s20, pay 30"],
            [
                "Anna, move your car to the bank.",
                "Anna, pay the bank $30.",
                "Anna has run out of money, and must visit the bank.",
                "Anna, move your car to 1 space before the bank.",
                POLICE_DUE,
            ],
        ),
    ],
)
def test_the_steps_of_a_card(actions, expected):
    assert texts(race(BOARD), "roll 2 1", *actions) == expected


def test_the_last_card_a_missed_turn_and_a_stuck_police_car_are_told():
    state = race(road(7, police="s4", bank="s5", s5="?", cards=["miss 1"]), players=2)
    assert texts(state, "roll 1 6", "card miss 1") == [
        "Anna will miss 1 turn.",
        "The police car has nowhere to go, so it stays.",
        "If no ? cards are left, shuffle the used ones.",
        "Bence, roll the dice.",
    ]
    assert "Anna has to sit this turn out." in texts(state, "roll 1 6", "card miss 1", "roll 3 6")


def test_a_tally_tells_a_roll_under_the_name_of_whoever_rolled():
    written = record(game="hazzard-tally")
    state = play(TALLY.start(written), *written["actions"], game=TALLY)
    assert texts(state, "roll 3 1", game=TALLY) == [
        "Anna, move your car 3 spaces forward.",
        POLICE_DUE,
        "Did anything happen? Tap that player. Bence is next.",
    ]
    assert texts(state, "tow red blue", game=TALLY)[:2] == [
        "Anna, give Bence $5.",
        "Move the red car back to the first free space.",
    ]
    assert texts(state, "pay red 30", "broke before", game=TALLY)[:3] == [
        "Anna has run out of money, and must start again.",
        "Move the red car to START.",
        "Anna, take $30 from the bank.",
    ]
    assert texts(state, "next", game=TALLY) == ["It is your turn, Bence."]


def test_the_camera_ticks_a_move_only_when_it_is_sure_of_it():
    step, _ = steps(race(BOARD), "roll 1 1")
    seen = Pawn("s4"), Pawn("s5", sure=False), Pawn("s5")
    assert [step.is_done(PawnsReading({"red": pawn})) for pawn in seen] == [False, False, True]


def test_the_camera_does_not_wait_for_a_car_that_ends_where_it_began():
    assert not any(step.is_done for step in steps(race(BOARD, at={"blue": "s5"}), "roll 1 1"))


def test_through_the_session_a_move_waits_for_the_camera_and_a_seen_one_is_not_asked_for():
    watched = table()
    watched.roll(1, 2)
    watched.wait(10)
    assert str(watched.session.view.steps.current.text) == "Anna, move your car 1 space forward."
    watched.move(red="s5")
    assert str(watched.session.view.steps.current.text).startswith("Anna, move the police car")
    watched.move(police="s17")
    assert str(watched.session.view.steps.current.text) == "Bence, roll the dice."


def test_a_car_that_finishes_may_be_taken_straight_off_the_board():
    step, *_ = steps(race(BOARD, at={"red": "s30"}), "roll 1 1")
    seen = Pawn("s30"), Pawn(None, sure=False), Pawn(None), Pawn("finish")
    assert [step.is_done(PawnsReading({"red": pawn})) for pawn in seen] == [False, False, True, True]


class Family:
    """Does what each step's task says, and nothing else."""

    def __init__(self, colours):
        self.pieces, self.money, self.cards = {}, dict.fromkeys(colours, 0), Counter()

    def do(self, task):
        match task:
            case tasks.MovePiece(leg, positions):
                assert dict(positions) == self.pieces
                assert self.pieces[leg.colour] == leg.source
                self.pieces[leg.colour] = leg.target
            case tasks.PlacePieces(positions):
                self.pieces |= dict(positions)
            case tasks.DealMoney(amount):
                self.money, self.cards = dict.fromkeys(self.money, amount), Counter()
            case Payment(payer, payee, amount):
                for colour, change in (payer, -amount), (payee, amount):
                    if colour:
                        self.money[colour] += change
                        assert self.money[colour] >= 0
            case events.KeptCard(colour, penalty):
                self.cards[colour, penalty] += 1
            case events.LetOff(colour, penalty):
                self.cards[colour, penalty] -= 1


def random_steps(game, house, seed):
    """Each state of a random game, which is stopped and raced again, with the steps that led to it."""
    rng = random.Random(seed)
    state = game.start(random_record(rng, any_effect=True, house=house))
    for turn in range(160):
        action = rng.choice(game.choices(state) or ["another-race"])
        if state.expects == "card":
            action = f"card {random_instruction(rng, state.board.main_road, any_effect=True)}"
        elif state.expects == "done" and rng.random() < 0.5:
            action = f"correct money {state.turn} 5, car {state.turn} {rng.choice(state.board.main_road)}"
        elif turn == 120 and state.in_race:
            action = "stop" if game is HAZZARD else f"stop {', '.join(state.racing)}"
        move = game.apply(state, action)
        yield move.state, [*game.steps_after(state, move), *game.steps_due(move.state)]
        state = move.state


@pytest.mark.parametrize("game", [HAZZARD, TALLY], ids=lambda game: game.name)
@pytest.mark.parametrize("house", HOUSES, ids=str)
@pytest.mark.slow
def test_doing_just_what_the_steps_say_leaves_the_table_as_the_rules_have_it(game, house):
    for seed in range(4):
        family = None
        for state, shown in random_steps(game, house, f"{house}{seed}"):
            family = family or Family(state.setup.colours)
            for step in shown:
                family.do(step.task)
            if state.expects != "throw":
                assert family.money == {driver.colour: driver.money for driver in state.drivers}
                assert +family.cards == Counter((d.colour, card) for d in state.drivers for card in d.kept)
                assert game is TALLY or family.pieces == state.cars | {"police": state.police}


@pytest.mark.parametrize("game", [HAZZARD, TALLY], ids=lambda game: game.name)
def test_every_step_is_short_in_every_language_and_names_no_space_by_number(game):
    shown = {step.text for _, steps in random_steps(game, {}, 0) for step in steps}
    for text, language in product(shown, LANGUAGES):
        assert len(words(text, language).split()) <= 12, words(text, language)
        assert not any(word == "space" and after.isdigit() for word, after in pairwise(str(text).split()))
