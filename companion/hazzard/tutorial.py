"""Learning by playing: the goal, the checklist for setting up, and a card for each rule.

A step names the cards that it needs by key. Most cards play their rule out on a short road.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import cache

from companion.core.phrases import say
from companion.core.steps import RuleCard, TableStep, Tutorial
from companion.hazzard import events, rulebook, tasks
from companion.hazzard.board import Board, Kind, Space
from companion.hazzard.events import Leg, Why
from companion.hazzard.instructions import Do, Effect, Penalty
from companion.hazzard.ledger import BANK, Payment, Reason
from companion.hazzard.setup import POLICE, STARTING_MONEY, House
from companion.hazzard.state import Contest, Race
from companion.hazzard.steps import stands_on
from companion.hazzard.turn import FINE, TOW_FEE

_LENGTH = 5  # Spaces on an example's road. Their ids are "0" to "4", and those of its loop "a" and "b".
_OFF_ROAD = "off"  # The start, the bank or the finish of an example that does not show it.


def tutorial(state: Contest) -> Tutorial:
    own, other = state.setup.colours[:2]
    goal = TableStep(
        say("Get your car to the finish first, and dodge the police!"),
        _example({own: "1", other: "0", POLICE: "2"}, _leg(own, "1234"), finish="4"),
        title=say("The goal"),
    )
    house = state.setup.house
    cards = (*_turn_cards(own, other, house), *_space_cards(own), *_money_cards(own, other, house))
    return Tutorial((goal,), tuple(_checklist(state)), cards)


def _checklist(state: Contest) -> Iterator[TableStep]:
    cars = dict.fromkeys(state.setup.colours, "")
    police = {POLICE: state.board.police if isinstance(state, Race) else ""}
    for text, pieces in (
        (say("Open the board, and stand these cars on any spaces near START."), cars),
        (say("Put the police car on its own space."), police),
    ):
        is_done = stands_on(pieces) if isinstance(state, Race) else None
        yield TableStep(text, tasks.PlacePieces(tuple(pieces.items())), is_done=is_done)
    text = say("Give everyone ${amount}. The rest is the bank.", amount=STARTING_MONEY)
    yield TableStep(text, tasks.DealMoney(STARTING_MONEY))
    yield TableStep(say("Shuffle the ? cards, and lay them face down."), events.Reshuffled())


def _turn_cards(own: str, other: str, house: House) -> Iterator[RuleCard]:
    text = say("Everyone throws one die. The highest number goes first.")
    yield RuleCard("start", say("Who starts?"), text, events.Threw(own, 6))
    text = say("One die moves your car, the other moves the police car.")
    yield RuleCard("turn", say("Two dice"), text, events.Rolled(own, 3, 2))
    text = say("You steer the police car too: all forward, or all back.")
    patrols = _leg(POLICE, "234"), _leg(POLICE, "432", Why.BACK), _leg(POLICE, "210", Why.BACK)
    yield RuleCard("police", say("The police car"), text, _example({POLICE: "2"}, *patrols))
    text = say("The police car may take any loop. You choose.")
    yield RuleCard(
        "police-loops", say("The police car"), text, _example({POLICE: "0"}, _leg(POLICE, "01ab"), blue="1")
    )
    text = say("The police car cannot drive off either end of the road.")
    turned_back = _example({POLICE: "3"}, _leg(POLICE, "3210", Why.BACK), finish="4")
    yield RuleCard("police-ends", say("The police car"), text, turned_back)
    text = say("If the police car stops on a car, that player pays ${amount}.", amount=FINE)
    fined = _example({POLICE: "0", other: "3"}, _leg(POLICE, "0123"))
    yield RuleCard(
        "fine", say("A fine"), text, replace(fined, payment=Payment(other, BANK, FINE, Reason.FINE))
    )
    text = say("Landing on the police car yourself costs nothing.")
    yield RuleCard(
        "meet-police", say("The police car"), text, _example({own: "0", POLICE: "3"}, _leg(own, "0123"))
    )
    if house.police_may_stay:
        text = say("It may also stay where it is. Then nobody is fined.")
        yield RuleCard("police-move", say("The police car"), text, events.PoliceStayed(False), extra=True)
    text = say("The finish needs the exact number. Too big, and you wait.")
    yield RuleCard("finish", say("The finish"), text, _example({own: "2"}, _leg(own, "234"), finish="4"))
    text = say("Race until one car is left. Places score 9, 7, 5, 3.")
    yield RuleCard("points", say("Points"), text, tasks.Celebrate((own,)))
    text = say("A tow, a fine or a card? Tap that player.")
    yield RuleCard("tally", say("I keep the money"), text, Payment(own, other, TOW_FEE, Reason.TOW))


def _space_cards(own: str) -> Iterator[RuleCard]:
    blue = say("Blue spaces")
    text = say("Start your move on a blue space, and you take its loop.")
    yield RuleCard("loops", blue, text, _example({own: "1"}, _leg(own, "1ab3"), blue="1"))
    text = say("If you only pass a blue space, stay on the road.")
    yield RuleCard("pass-loop", blue, text, _example({own: "0"}, _leg(own, "0123"), blue="1"))
    onward = _example({own: "0"}, _leg(own, "012"), _leg(own, "234", Why.FORWARD), yellow="2")
    yield RuleCard("instructions", say("Yellow spaces"), rulebook.OBEY, onward)
    yield RuleCard(
        "cards",
        say("? spaces"),
        say("On a ?, draw a card, do it, and put it aside."),
        _example({own: "0"}, _leg(own, "0123"), question="3"),
    )
    text = say("A kept card saves you once. I will tell you when.")
    yield RuleCard("keep", say("A card to keep"), text, events.KeptCard(own, Penalty.FINE), extra=True)
    text = say("Do it yourselves, and tell me about any money.")
    yield RuleCard("by-hand", say("By hand"), text, tasks.Decide(own, Effect(Do.BY_HAND)), extra=True)


def _money_cards(own: str, other: str, house: House) -> Iterator[RuleCard]:
    tow, money = say("Towing"), say("Running out of money")
    text = say("Land on another car, and you pay that player ${amount}.", amount=TOW_FEE)
    bump = _example({own: "0", other: "3"}, _leg(own, "0123"))
    yield RuleCard("tow", tow, text, replace(bump, payment=Payment(own, other, TOW_FEE, Reason.TOW)))
    if house.tow_occupant:
        key, towed, text = "tow-occupant", other, say("The car that was there goes back to a free space.")
    else:
        key, towed, text = "tow-back", own, say("Cars cannot share a space. Back up to the first free one.")
    backing = replace(bump, legs=(*bump.legs, _leg(towed, "32", Why.TOW)))
    yield RuleCard(key, tow, text, backing, extra=house.tow_occupant)
    yield RuleCard("money", money, rulebook.RUN_OUT, events.RanOut(own, before_bank=True))
    text = say("No money before the bank? Go back to START, and take ${amount}.", amount=STARTING_MONEY)
    restart = _example({own: "3"}, _leg(own, "30", Why.RESTART), start="0", bank="4")
    yield RuleCard(
        "restart", money, text, replace(restart, payment=Payment(BANK, own, STARTING_MONEY, Reason.RESTART))
    )
    text = say("No money after the bank? Go back, and drive to it again.")
    queue = _example({own: "4"}, _leg(own, "41", Why.QUEUE), _leg(own, "123"), bank="2")
    visit = Payment(BANK, own, house.bank_pays, Reason.BANK_VISIT)
    yield RuleCard("queue", money, text, replace(queue, payment=visit))
    if house.bank_pays != STARTING_MONEY:
        text = say("In this game, the bank gives you ${amount}.", amount=house.bank_pays)
        yield RuleCard("bank-pays", say("The bank pays"), text, visit, extra=True)


def _leg(piece: str, spaces: str, why: Why = Why.DIE) -> Leg:
    """`spaces` has one letter for each space, from where the piece stands to where it stops."""
    return Leg(piece, spaces[0], tuple(spaces[1:]), why)


def _example(positions: Mapping[str, str], *legs: Leg, **special: str) -> tasks.RoadExample:
    return tasks.RoadExample(_road(**special), tuple(positions.items()), legs)


@cache
def _road(
    *,
    start: str = _OFF_ROAD,
    bank: str = _OFF_ROAD,
    finish: str = "",
    blue: str = "",
    yellow: str = "",
    question: str = "",
) -> Board:
    """A straight road to draw, with each given kind on the space of that id. It cannot be played on."""
    kinds = {finish: Kind.FINISH, blue: Kind.BLUE, yellow: Kind.YELLOW, question: Kind.QUESTION}
    spaces = [
        Space(
            id=str(x),
            next=str(x + 1) if x + 1 < _LENGTH else None,
            kind=kinds.get(str(x), Kind.PLAIN),
            detour="a" if str(x) == blue else None,
            do=(Effect(Do.FORWARD, 2),) if str(x) == yellow else (),
            at=(x, 0),
        )
        for x in range(_LENGTH)
    ]
    if blue:
        spaces += Space("a", "b", at=(int(blue) + 0.5, -1)), Space("b", "3", at=(int(blue) + 1.5, -1))
    return Board(tuple(spaces), start=start, grid=(), police=_OFF_ROAD, bank=bank)
