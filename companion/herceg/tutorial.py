"""Learning the game by playing it: the goal, the set-up checklist, and when each rule is first needed."""

from collections.abc import Iterator

from companion.core.phrases import say
from companion.core.steps import RuleCard, TableStep, Tutorial
from companion.herceg.cards import (
    BLANKS,
    COMPETITORS,
    DRAGON,
    FACE_DOWN,
    GUESTS,
    MERLIN,
    PIECE,
    ROUTE,
    TRICK_TURN,
    WHIMSICAL,
    whim_card,
)
from companion.herceg.checks import starting_row_shown
from companion.herceg.rule_cards import SAMPLE_HAND, basic_cards, extra_cards
from companion.herceg.state import HAND, State
from companion.herceg.tasks import CardEdit, Gesture, TableTask

# Any of these can be in a first hand, so they come before the first card is chosen.
_BEFORE_THE_FIRST_CARD = ("laying", "colour", "running", "turn", "crown", "black", "off-track")
_LAST_STEP = ("cook>", ROUTE, "knight>", "prince>", "courtier>", ROUTE, ROUTE)
_LAY_THE_ROW = say("Lay this row. Put the deck face down where the castle is.")


def tutorial(state: State) -> Tutorial:
    setup = state.setup
    overtaking = TableTask(_LAST_STEP).doing(CardEdit(Gesture.STEP, 3, 4))
    goal = TableStep(say("Help the prince together. After four rounds, he must be in front."), overtaking)
    for_the_look_up = (
        RuleCard("goal", say("How to win"), goal.text, overtaking),
        RuleCard("start", say("Setting up"), _LAY_THE_ROW, TableTask(setup.row)),
    )
    cards = (*for_the_look_up, *basic_cards(setup), *extra_cards(setup))
    return Tutorial((goal,), tuple(_checklist(state)), cards)


def rules_needed(state: State) -> tuple[str, ...]:
    """The keys of the rule cards that the players need before the next action."""
    setup = state.setup
    match state.expects:
        case "whim":
            return ("easers",) if setup.easers and not state.whims else ("aggravators",)
        case "play":  # A card that play has overtaken comes up again, as the keys are repeated.
            secrecy = ("secret",) * (len(setup.players) > 1)
            thinking = ("think",) * bool(state.programme)
            return *_BEFORE_THE_FIRST_CARD, *secrecy, *_extras_in_play(state), *thinking
        case "resolve":
            return *_BEFORE_THE_FIRST_CARD, "playback"
        case "flip":
            return ("round",)
    return ()


def _extras_in_play(state: State) -> Iterator[str]:
    setup, pieces = state.setup, {PIECE[card] for card in state.row}
    switches = {
        "gentle": setup.gentle,
        "tricks": setup.tricks,
        "house-tricks": setup.tricks and setup.tricks_in_programme,
        "invisible": state.invisible,
        "whimsical": not pieces.isdisjoint(WHIMSICAL),
        **{piece: piece in pieces for piece in WHIMSICAL + GUESTS},
        "merlin-turns": MERLIN in pieces,
        "house-dragon": DRAGON in pieces and setup.dragon_steps,
    }
    return (key for key, wanted in switches.items() if wanted)


def _checklist(state: State) -> Iterator[TableStep]:
    setup, row = state.setup, state.row
    blanks = sum(card in BLANKS for card in row)
    runners = tuple(card for card in reversed(row) if PIECE[card] in COMPETITORS)
    yield TableStep(
        say("Take out the four runners and {count} blank route cards.", count=blanks),
        TableTask(cards=(*runners, *[ROUTE] * blanks)),
    )
    if extras := tuple(card for card in row if PIECE[card] in WHIMSICAL + GUESTS):
        yield TableStep(say("Take out these cards too."), TableTask(cards=extras))
    yield TableStep(
        say("Find the red, blue, green and black cards, and shuffle them."), TableTask(cards=SAMPLE_HAND)
    )
    if setup.tricks:
        text = say("Deal everyone one trick card and three others. Keep them secret.")
        yield TableStep(text, TableTask(cards=(TRICK_TURN, *[FACE_DOWN] * (HAND - 1))))
    else:
        yield TableStep(
            say("Deal everyone four cards. Keep them secret."), TableTask(cards=(FACE_DOWN,) * HAND)
        )
    yield TableStep(
        _LAY_THE_ROW,
        TableTask(row),
        is_done=starting_row_shown(row),
    )
    decks = [whim for whim, wanted in (("advice", setup.easers), ("two-steps", setup.aggravators)) if wanted]
    if decks:
        backs = tuple(whim_card(whim, face_up=False) for whim in decks)
        yield TableStep(say("Shuffle these whim cards, and put them face down."), TableTask(cards=backs))
