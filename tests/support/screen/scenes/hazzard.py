"""The Dukes of Hazzard, by touch."""

from companion.hazzard import HAZZARD
from kivy_ui.screens.play.rules import RulesPage
from tests.support.screen.playing import (
    HOSTILE,
    ORDER,
    act,
    act_until,
    begin,
    enter_instruction,
    hazzard,
    tally,
    tap_space,
)
from tests.support.screen.race_table import card_table, guessed_card, guessed_tow, show_card, to_next_card
from tests.support.screen.scenes.camera import look
from vision.readings import Cause, Doubt, Pawn, PawnsReading

FAMILY = ("Anna", "Bence", "Éva", "Νίκος")


def each_step(screen, name):
    """A stop at each step for the table, up to the one that is due."""
    for number in range(1, screen.device.view.steps.waiting + 2):
        for _ in range(6):  # The picture plays to its end, and the step must not pass meanwhile.
            screen.device.session.steps.hold()
            screen.wait(1)
        yield f"{name}-{number}", screen
        if screen.device.view.steps.waiting:
            screen.tap("next-step")


def tour_hazzard(start):
    with start() as screen:
        begin(screen, hazzard(races=2, **{"police-move": "may"}))
        yield "throw", screen
        act(screen, *ORDER)
        screen.read_steps()
        yield "roll", screen
        screen.tap("menu")
        yield "menu", screen
        screen.tap("dice", "car-2")
        yield "real-dice", screen
        screen.tap("police-5")
        screen.read_steps()
        yield "card", screen
        screen.tap("card")
        yield "cards", screen
        screen.tap("enter", "group-moves")
        yield "effects", screen
        screen.tap("group-usual", "verb-pay")
        yield "amount", screen
        screen.tap("amount-5", "verb-goto")
        yield "goto", screen
        tap_space(screen, "s10")
        screen.tap("verb-miss", "amount-2")
        yield "instruction", screen
        screen.tap("done")
        screen.read_steps()
        yield "police", screen
        screen.tap("hint")
        screen.finish_work()
        yield "hint", screen
        screen.tap("police s10", "driver-red", *["by-5"] * 4)
        yield "balance", screen
        screen.tap("done")
        yield "no-money", screen
        screen.tap("broke", "menu", "ledger")
        yield "ledger", screen
        screen.tap("back", "menu", "pencil", "ahead")
        yield "correct", screen
        screen.tap("back")
        act_until(screen, lambda state: state.expects == "flip")
        screen.read_steps()
        screen.wait(2)
        yield "race-over", screen
        screen.tap("flip", "menu", "moon")
        yield "bedtime", screen
        screen.tap("stop")
        screen.read_steps()
        screen.wait(9)
        screen.wait(9)
        yield "game-over", screen
        begin(screen, hazzard((HOSTILE, "Anna")), *ORDER[:2], "roll 5 1")
        screen.read_steps()
        yield "two-ways", screen


def tour_race_steps(start):
    with start() as screen:
        begin(screen, hazzard(FAMILY, **{"police-move": "may"}), *ORDER[:3])
        act(screen, ORDER[3])
        yield from each_step(screen, "line-up")
        act(screen, "correct car red s18, car blue s22, car yellow garage2, car green s30, police s26")
        act(screen, "correct money green 5")
        screen.read_steps()
        act(screen, "roll 4 4")
        yield from each_step(screen, "tow")
        act(screen, "police s30")
        yield from each_step(screen, "fine")
        act(screen, "correct police s9", "roll 1 3")
        screen.read_steps()
        act(screen, "card keep fine, miss 1, swap, by-hand")
        yield from each_step(screen, "card")
        screen.tap("yellow")
        yield from each_step(screen, "swap")
        screen.tap("done")
        screen.read_steps()
        yield "three-ways", screen


def tour_race_rules(start):
    with start() as screen:
        begin(screen, hazzard(FAMILY, tow="occupant"), *ORDER)
        screen.read_steps()
        tutorial = HAZZARD.tutorial(screen.state)
        screen.device.session.steps.put_first([card.as_step() for card in tutorial.cards])
        screen.frame()
        yield from each_step(screen, "rule")
        screen.tap("menu", "book")
        assert isinstance(screen.page, RulesPage)
        screen.tap(screen.leaf_to("topic-tow", "topics"))
        screen.wait(3)
        yield "look-up", screen


def tour_unplaced_board(start):
    with start() as screen:
        setup = hazzard(FAMILY[:3])
        for space in setup["board"]["space"]:
            del space["at"]
        begin(screen, setup, *ORDER[:3])
        screen.read_steps()
        yield "roll", screen


def tour_drawn_cards(start):
    with start() as screen:
        deck = card_table(screen, FAMILY[:2])
        for number in range(3):
            show_card(screen, deck, number)
            if number == 0:
                yield "new", screen
            enter_instruction(screen, deck.meanings[number])
            to_next_card(screen)
        show_card(screen, deck, 1, candidates=deck.meanings[1::-1])
        yield "doubt", screen
        screen.tap("back", "menu", "cards")
        yield "deck", screen
        screen.tap(f"card {deck.meanings[0]}")
        yield "correct", screen
        screen.tap("back", f"remove {deck.meanings[0]}")
        yield "remove", screen


def tour_race_doubts(start):
    """The readings are made up, and the referee is the real one."""
    with start() as screen:
        guessed_tow(screen, FAMILY[:3])
        yield "guess", screen
        screen.tap("menu", "camera", "pin", "back")
        yield "guess-beside-camera", screen
        screen.tap("menu", "ledger")
        yield "ledger", screen
        screen.tap("back")
        guessed_card(screen, FAMILY[:2])
        yield "guessed-card", screen
    with start() as screen:
        begin(screen, hazzard(FAMILY[:3]), *ORDER[:3])
        screen.read_steps()
        pawns = {piece: Pawn(space) for piece, space in screen.state.pieces.items()}
        look(screen, PawnsReading(pawns))
        fallen = {"red": Pawn(None, sure=False, candidates=("s4",))}
        look(screen, PawnsReading(pawns | fallen, doubts=(Doubt(Cause.FALLEN, "red"),)))
        yield "fallen", screen


def tour_tally(start):
    with start() as screen:
        begin(screen, tally(), *ORDER)
        screen.read_steps()
        act(screen, "roll 3 5")
        yield from each_step(screen, "roll")
        act(screen, "miss yellow 1", "keep blue fine", "finish green")
        screen.tap("driver-red")
        yield "notes", screen
        screen.tap("tow")
        yield "tow", screen
        screen.tap("blue", "driver-red", "money")
        yield "amount", screen
        screen.tap("amount-30")
        screen.read_steps()
        yield "broke", screen
        screen.tap("after")
        screen.device.change_settings(real_dice=True)
        screen.read_steps()
        yield "real-dice", screen
        screen.tap("menu", "moon")
        yield "bedtime", screen
        screen.tap("blue", "red")
        screen.read_steps()
        screen.wait(9)
        screen.wait(9)
        yield "over", screen
