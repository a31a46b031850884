"""Games to play, and the touches that make each of their actions."""

import random

from companion.hazzard.instructions import parse
from companion.hazzard.sample import sample_board
from companion.herceg.cards import DEFAULT_ROW, PROGRAMME_CARDS, TRICK_TURN
from companion.herceg.row import moved
from companion.herceg.tricks import trick_pieces
from companion.herceg.variants import record_for

HOSTILE = "[b]Δήμητρα-Örs[/b] & {0}"
NAMES = (HOSTILE, "Anna", "Κωνσταντίνος-Παναγιώτης", "Bence", "Őz Zsófia")
CARS = ("red", "blue", "yellow", "green")
ORDER = ("throw 6", "throw 5", "throw 4", "throw 3")
QUIET_ROUND = ("play red-turn",) * 8 + ("resolve",) * 8  # of a short programme, and leaves the row as it was


def seeded_die(seed):
    dice = random.Random(seed)
    return lambda: dice.randint(1, 6)


def herceg(*variants, players=NAMES[:2]):
    return record_for(players, variants, DEFAULT_ROW)


def tally(players=NAMES[:4], races=1, **house):
    seats = [{"name": name, "colour": colour} for name, colour in zip(players, CARS, strict=False)]
    return {"game": "hazzard-tally", "players": seats, "setup": {"races": races}, "house": house}


def hazzard(players=NAMES[:4], races=1, **house):
    return tally(players, races, **house) | {"game": "hazzard", "board": sample_board()}


def begin(screen, setup, *actions):
    """A short cut to a moment of a game, for tests that are not about getting there."""
    screen.app.start_game(setup)
    act(screen, *actions)


def act(screen, *actions):
    for action in actions:
        screen.device.session.act(action)
        assert screen.device.view.refusal is None, screen.device.view.refusal
    screen.frame()


def act_until(screen, reached, seed=0):
    """Take legal actions at random."""
    chance = random.Random(seed)
    while not reached(screen.state):
        screen.device.session.act(chance.choice(screen.device.view.game.choices(screen.state)))
    screen.frame()
    screen.wait(10)


def tap_card(screen, card):
    suit = PROGRAMME_CARDS[card].colour if card in PROGRAMME_CARDS else "trick"
    screen.tap(f"suit-{suit}", card)


def tap_row(screen, place):
    screen.touch_sketch("row", screen.find("row").card_box(place).centre)


def tap_programme(screen, place):
    screen.touch_sketch("programme", screen.find("programme").card_box(place).centre)


def tap_space(screen, space):
    screen.touch_sketch("board", screen.find("board").places()[space])


def enter_instruction(screen, written, pick_space=tap_space):
    """On the instruction sheet, such as "pay 5, goto s3". Amounts must be on its keys."""
    for effect in parse(written):
        key = f"verb-{effect.do} {effect.kind}".rstrip()
        for group, _ in screen.page.groups:
            if not screen.has(key):
                screen.tap(f"group-{group}")
        screen.tap(key)
        if effect.amount:
            screen.tap(f"amount-{effect.amount}")
        elif effect.space:
            pick_space(screen, effect.space)
    screen.tap("done")


def touch_hazzard(screen, action):
    """The dice of a throw or a roll are the device's own."""
    verb, _, words = action.partition(" ")
    if verb == "card":
        screen.tap("card")
        screen.tap(screen.leaf_to(action))
    else:
        screen.tap({"throw": "roll", "roll": "roll", "die": "roll", "choose": words}.get(verb, action))


def touch_herceg(screen, action):
    """The steps that come before it are left to pass."""
    verb, _, words = action.partition(" ")
    screen.read_steps()
    if verb == "play":
        tap_card(screen, words)
    elif verb == "whim":
        screen.tap("whims", words)
    elif verb == "arrange":
        _arrange(screen, tuple(words.split()))
    else:
        screen.tap("done" if action == "resolve" else action)


def _arrange(screen, wanted):
    trick, row = screen.state.trick, screen.state.row
    if trick == TRICK_TURN:
        places = [place for place, card in enumerate(row) if card != wanted[place]]
    else:
        places = next(places for places, result in _lifts(trick, row) if result == wanted)
        places = places if trick == "trick-routes" else places[1:]
    for place in places:
        tap_row(screen, place)
    if screen.state.expects == "arrange" and screen.state.row is row:
        screen.tap("done")


def _lifts(trick, row, more=2):
    yield (), row
    for source in trick_pieces(trick, row) if more else ():
        for target in range(len(row)):
            after = moved(row, source, target)
            for places, result in _lifts(trick, after, (more - 1) * (trick == "trick-routes")):
                yield (source, target, *places), result
