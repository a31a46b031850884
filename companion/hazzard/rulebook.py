"""The rule look-up: the rules in our own words, with our rulings marked as ours."""

from companion.core.phrases import say
from companion.core.rulebook import Rule, RuleSource, Topic, ruling
from companion.hazzard.board import Kind
from companion.hazzard.events import Why
from companion.hazzard.setup import House
from companion.hazzard.state import Contest, Race, Verb

LINE_UP = say("The cars line up in the order of play, and the police car goes on its own space.")
DRIVE = say("Your car goes forward as many spaces as its die shows.")
TAKE_TURNS = say("Only the player whose turn it is moves their car.")
LOOP = say("A car that starts its move on a blue space drives round the loop.")
PASS_LOOP = say("A car that only passes over a blue space stays on the road.")
TOW = say("Two cars cannot share a space: one is towed back to a free one.")
OBEY = say("On a yellow space, do what it says.")
DRAW = say("On a ? space, draw a card and do what it says.")
INSTRUCTIONS = say("Do just what the yellow space or the ? card says.")
PATROL = say("The police car goes exactly as far as its die shows, all forward or all back.")
CAR_FIRST = say("Move your own car first, then the police car.")
EXACT_FINISH = say("The finish needs the exact number. With too big a number, the car stays.")
RUN_OUT = say("Run out of money, and you must drive back for more.")


def topics(house: House) -> tuple[Topic, ...]:
    """The rules as they stand in a game with these house rules."""
    return (*_driving(house), *_paying(house))


def _driving(house: House) -> tuple[Topic, ...]:
    start = (
        Rule(say("Everyone gets $30 and throws one die. The highest goes first, and ties throw again.")),
        Rule(LINE_UP),
    )
    turn = (
        Rule(say("Roll two dice: one for your car and one for the police car.")),
        Rule(DRIVE),
        ruling(say("Both dice are rolled from the very first turn.")),
    )
    instructions = (
        Rule(OBEY),
        Rule(DRAW),
        Rule(say("Used cards are put aside. When none are left, shuffle them all.")),
        ruling(say("If an instruction moves you to another yellow or ? space, nothing more happens.")),
        ruling(
            say(
                "If you finish, are towed back or are sent for money, the rest of the instruction is dropped."
            )
        ),
    )
    special = (
        ruling(say("Only cars that are still racing pay, get paid or can be chosen.")),
        ruling(say("A car that another player moves pays no tow. If its space is taken, it backs up.")),
        ruling(
            say("A police car that a card moves fines where it stops. It still has its own move after that.")
        ),
        ruling(say("A kept card is used the first time that it can be, and handed in when the race ends.")),
    )
    police = (
        Rule(PATROL),
        Rule(say("Every car on the space where it stops pays the bank $5, even your own.")),
        ruling(say("It may take either road at a fork, but it cannot drive off the end.")),
        Rule(say("It may also stay where it is. Then nobody is fined."), RuleSource.HOUSE)
        if house.police_may_stay
        else ruling(say("The police car must move if it can.")),
    )
    return (
        Topic("start", say("Getting ready"), start),
        Topic("turn", say("Your turn"), turn),
        Topic("loops", say("Blue spaces"), (ruling(LOOP), ruling(PASS_LOOP))),
        Topic("instructions", say("Yellow and ? spaces"), instructions),
        Topic("keep", say("Special cards"), special),
        Topic("police", say("The police car"), police),
    )


def _paying(house: House) -> tuple[Topic, ...]:
    tow = (
        Rule(say("If you land on another car, pay that player $5 for the tow.")),
        Rule(
            say("The other car goes back to the first free space. You stay, and your space counts."),
            RuleSource.HOUSE,
        )
        if house.tow_occupant
        else ruling(say("Then back up the way you came, to the first free space. Nothing happens there.")),
        ruling(say("START and the finish have room for everyone. Landing on the police car is free.")),
    )
    usual_sum = house.bank_pays == House().bank_pays
    money = (
        ruling(say("You never pay more than you have. At $0 you have run out.")),
        Rule(say("If you run out before the bank, go back to START and take $30.")),
        Rule(say("If you run out later, go back to the first free space before the bank's entrance.")),
        Rule(
            say(
                "Drive up to the entrance or past it, and the bank gives you ${amount}.",
                amount=house.bank_pays,
            ),
            RuleSource.RULING if usual_sum else RuleSource.HOUSE,
        ),
    )
    finish = (
        Rule(EXACT_FINISH),
        Rule(say("The places score 9, 7, 5 and 3 points. The next race starts in that order.")),
        Rule(say("After the last race, the most points win.")),
        ruling(say("The last car left takes the last place. Players with equal points share the win.")),
        ruling(say("If you end a race early, the cars are placed by how far they have come.")),
    )
    return (
        Topic("tow", say("Towing"), tow),
        Topic("money", say("Running out of money"), money),
        Topic("finish", say("The finish and the points"), finish),
    )


_TOPIC_OF_VERB = {
    Verb.THROW: "start",
    Verb.CARD: "instructions",
    Verb.CHOOSE: "keep",
    Verb.DIE: "instructions",
    Verb.DONE: "instructions",
    Verb.BROKE: "money",
    Verb.FLIP: "finish",
    None: "finish",
}
_TOPIC_OF_LEG = {Why.TOW: "tow", Why.RESTART: "money", Why.QUEUE: "money"}


def topic_in_play(state: Contest) -> str:
    """The key of the topic that the players most likely want now."""
    if state.expects in _TOPIC_OF_VERB:
        return _TOPIC_OF_VERB[state.expects]
    if not isinstance(state, Race):
        return "turn"
    last = state.legs[-1] if state.legs else None
    if last and last.why in _TOPIC_OF_LEG:
        return _TOPIC_OF_LEG[last.why]
    if state.expects == Verb.POLICE:
        if last and (last.why != Why.DIE or state.board[last.target].kind == Kind.YELLOW):
            return "instructions"
        return "police" if last else "finish"
    colour = state.player.colour
    if state.driver(colour).queuing:
        return "money"
    if state.board[state.cars[colour]].kind == Kind.BLUE:
        return "loops"
    return "turn" if state.board.forward(state.cars[colour], 6) else "finish"
