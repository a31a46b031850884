"""The rule look-up, in our own words. Where the rulebook is silent, our ruling is marked as ours."""

from companion.core.phrases import Phrase, say
from companion.core.rulebook import Rule, Topic, ruling
from companion.herceg.cards import AGGRAVATORS, BLACK, BLACK_KNIGHT, DRAGON, EASERS, MERLIN, PIECE
from companion.herceg.events import Began, Event, Stepped
from companion.herceg.names import piece_name, trick_rule, whim_name, whim_reminder
from companion.herceg.row import holds
from companion.herceg.running import carry_out
from companion.herceg.state import State


def _topic(key: str, title: Phrase, *rules: Phrase | Rule) -> Topic:
    return Topic(key, title, tuple(rule if isinstance(rule, Rule) else Rule(rule) for rule in rules))


def _whims(whims: tuple[str, ...]) -> list[Phrase]:
    return [say("{whim}: {reminder}", whim=whim_name(whim), reminder=whim_reminder(whim)) for whim in whims]


# The referee quotes these when the table breaks them.
TURN_FIRST = say("A runner turns first, and only then runs.")
ONE_SWAP_A_STEP = say("Each step is a swap with the next card, the way the runner faces.")
COLOUR_RUNS = say("A card's colour says who runs.")
CROWN = say("On a card with a crown, the prince does the same afterwards.")
IN_ORDER = say("Carry out the cards in the order they were laid, and turn each one face down.")
ROW_RESTS = say("Nothing in the row moves until the whole programme is laid.")
OFF_TRACK = say("A runner who steps off either end of the row loses the game for everyone.")
WHIMSICAL_TURNS = say("A whimsical route turns over whenever a runner swaps with it.")
PIT_STOPS = say("A pit that is already turned over ends the run.")
TRAMPOLINE_IS_FREE = say("Swapping with a trampoline that is already turned over costs no step.")
CLOWN_RUNS = say("While the clown is turned over, he runs the prince's next steps for him, then rests again.")
MERLIN_TURNS = say("Merlin turns round whenever a runner swaps with him.")
MERLIN_LEADS = say("The prince ignores turns on cards, and faces as Merlin does after every run.")
BLACK_KNIGHT_RUNS = say("The Black Knight carries out every black card, and can run off the track too.")
DRAGON_EATS = say("After each round the dragon eats a card. If it is a competitor, the game is lost.")
EXTRAS_LEAVE = say("Before the last round the guest leaves, and blanks replace the whimsical routes.")
ROUTES_AT_ENDS = say("A whim adds or takes one route, at an end of the row.")

_WHIM_DECK = say("Turn one over at the start of rounds 1 to 3. It holds for that round only.")

TOPICS = (
    _topic(
        "goal",
        say("How to win"),
        say("You all play together, for four rounds."),
        say(
            "You win if the prince ends round 4 nearer the deck than the other three, whichever way he faces."
        ),
        OFF_TRACK,
    ),
    _topic(
        "start",
        say("Setting up"),
        say("Lay the four competitors and seven routes in a row, with the deck at the finish."),
        say("Everyone holds four secret cards."),
        ruling(say("Any order will do, if all four face the finish and the prince is ahead.")),
    ),
    _topic(
        "laying",
        say("Laying the programme"),
        say("In turn, lay one card next to the last and draw a new one, until the programme is full."),
        say("Keep your cards secret, and give no advice."),
        ROW_RESTS,
        ruling(say("Any card may follow any other.")),
    ),
    _topic("playback", say("Off they run!"), IN_ORDER),
    _topic("running", say("Running"), COLOUR_RUNS, ONE_SWAP_A_STEP, OFF_TRACK),
    _topic("turn", say("Turning"), TURN_FIRST),
    _topic("crown", say("Crowns"), CROWN),
    _topic(
        "black",
        say("Black cards"),
        say("When playback reaches a black card, decide together who carries it out."),
        ruling(say("You may give it to the prince. If it has a crown, he does it twice.")),
    ),
    _topic(
        "tricks",
        say("Trick cards"),
        say("Once in a game, you may play your trick instead of a programme card."),
        trick_rule("trick-routes"),
        trick_rule("trick-turn"),
        say("A trick with a runner's picture moves that runner anywhere."),
        ruling(say("A trick acts at once and takes no place in the programme.")),
        ruling(say("Cards are lifted, so nothing that they pass turns over. Whims do not change tricks.")),
    ),
    _topic(
        "easers",
        say("Easers"),
        _WHIM_DECK,
        *_whims(EASERS),
        say("With the starry route, one end of the row must be blank after the round."),
    ),
    _topic(
        "aggravators",
        say("Aggravators"),
        _WHIM_DECK,
        *_whims(AGGRAVATORS),
        ruling(say("With no route at either end, none is taken away.")),
        ruling(say("Only competitors count when we ask who is in front.")),
    ),
    _topic(
        "whimsical",
        say("Whimsical routes"),
        WHIMSICAL_TURNS,
        PIT_STOPS,
        ruling(say("The runner still swaps with the pit before stopping.")),
        TRAMPOLINE_IS_FREE,
        EXTRAS_LEAVE,
    ),
    _topic(
        "clown",
        piece_name("clown"),
        CLOWN_RUNS,
        say("He runs the way the prince faces, or the other way if the card turns. He can run off too."),
        ruling(say("The prince neither turns nor runs then. A plain turn is still the prince's own.")),
        ruling(say("Whoever began a run finishes it.")),
    ),
    _topic(BLACK_KNIGHT, piece_name(BLACK_KNIGHT), BLACK_KNIGHT_RUNS, EXTRAS_LEAVE),
    _topic(MERLIN, piece_name(MERLIN), MERLIN_TURNS, MERLIN_LEADS, EXTRAS_LEAVE),
    _topic(
        DRAGON,
        piece_name(DRAGON),
        DRAGON_EATS,
        ruling(say("He eats the card next to him on the finish side, if there is one.")),
        EXTRAS_LEAVE,
    ),
    _topic(
        "round",
        say("The end of a round"),
        say("Clear the programme away. The next player in turn starts the new one."),
        ROUTES_AT_ENDS,
        EXTRAS_LEAVE,
        ruling(say("When the guest leaves, the row closes up.")),
    ),
)
_BY_KEY = {topic.key: topic for topic in TOPICS}


def topic_in_play(state: State) -> Topic:
    """Where the look-up opens."""
    return _BY_KEY[_key_in_play(state)]


def _key_in_play(state: State) -> str:
    match state.expects:
        case "whim":
            return "easers" if state.whims_left[0] in EASERS else "aggravators"
        case "put" | "take":
            starry = (state.expects == "put") == (state.resolved == 0)
            return "easers" if starry else "aggravators"
        case "play":
            return "start" if state.round == 1 and not state.programme and not state.whims else "laying"
        case "arrange":
            return "tricks"
        case "resolve":
            return _key_for_card(state)
        case "flip":
            return DRAGON if holds(state.row, DRAGON) else "round"
    return "goal"


def _key_for_card(state: State) -> str:
    card = state.instruction(state.programme[state.resolved])
    if card.colour == BLACK:
        return BLACK_KNIGHT if state.runners == (BLACK_KNIGHT,) else "black"
    events: list[Event] = []
    carry_out(state.row, card, state.runners[0], events)
    met = {PIECE[each.crossed] for each in events if isinstance(each, Stepped)}
    met |= {each.runner for each in events if isinstance(each, Began)}
    if MERLIN in met or (card.crown and holds(state.row, MERLIN)):
        return MERLIN
    if "clown" in met:
        return "clown"
    if met & {"pit", "trampoline"}:
        return "whimsical"
    return "crown" if card.crown else "turn" if card.turn else "running"
