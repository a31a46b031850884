"""The tutorial's `RuleCard`s. Each example is made by running the real rules, in the family's colours."""

from collections.abc import Iterator
from dataclasses import replace

from companion.core.phrases import Phrase, say
from companion.core.steps import RuleCard
from companion.herceg.cards import (
    BLACK_KNIGHT,
    DRAGON,
    FACE_DOWN,
    MERLIN,
    PROGRAMME_CARDS,
    ROUTE,
    TRICK_ROUTES,
    whim_card,
)
from companion.herceg.events import Event
from companion.herceg.names import piece_name, whim_name
from companion.herceg.rules import dragon_eats
from companion.herceg.running import carry_out
from companion.herceg.setup import HercegSetup
from companion.herceg.state import HAND
from companion.herceg.tasks import CardEdit, Gesture, TableTask, edits_for

FINISH_LINE = ("cook>", ROUTE, "knight>", "courtier>", ROUTE, "prince>", ROUTE)
SAMPLE_HAND = ("red-1", "blue-turn", "green-2", "black-1")


def _example(setup: HercegSetup, row: str, face: str, runner: str = "knight", colour: str = "") -> TableTask:
    """`runner` carries out a card with this face, in his own colour unless another is given."""
    card = f"{colour or next(name for name, owner in setup.colours if owner == runner)}-{face}"
    cards = tuple(word.replace(".", ROUTE) for word in row.split())
    events: list[Event] = []
    carry_out(cards, PROGRAMME_CARDS[card], runner, events)
    return TableTask(cards, (card,), due=0, edits=tuple(edits_for(cards, events)))


def basic_cards(setup: HercegSetup) -> Iterator[RuleCard]:
    row, length = "cook> . knight> . . prince> . .", setup.length
    laying = TableTask(setup.row, SAMPLE_HAND[:2], length)
    yield RuleCard(
        "laying",
        say("The programme"),
        say("Take turns to lay {count} cards, face up. Nobody runs yet.", count=length),
        laying.doing(
            *(CardEdit(Gesture.LAY, place, card=card) for place, card in enumerate(SAMPLE_HAND[2:], 2))
        ),
    )
    yield RuleCard(
        "colour",
        say("Colours"),
        say("A card's colour says who runs."),
        _example(setup, row, "1", "cook"),
    )
    yield RuleCard(
        "running",
        say("Numbers"),
        say("Each step is a swap with the next card. Follow the arrow!"),
        _example(setup, row, "2"),
    )
    yield RuleCard(
        "turn",
        say("Turning"),
        say("A bent arrow turns the runner round. Turn first, then run."),
        _example(setup, row, "turn-1"),
    )
    yield RuleCard(
        "crown",
        say("Crowns"),
        say("With a crown, the prince does the same afterwards."),
        _example(setup, row, "1-crown"),
    )
    yield RuleCard(
        "black",
        say("Black cards"),
        say("With a black card, you choose together who runs."),
        _example(setup, row, "2", "prince", "black"),
    )
    yield RuleCard(
        "off-track",
        say("Stay on the track"),
        say("Run off either end, even into the castle, and you all lose."),
        _example(setup, "cook> . . prince> . . knight> .", "2"),
    )
    yield RuleCard(
        "secret",
        say("No telling"),
        say("Show nobody your hand, and give no advice."),
        TableTask(cards=(FACE_DOWN,) * HAND),
    )
    yield RuleCard(
        "think",
        say("Think ahead"),
        say("Before you choose, imagine where the laid cards will take everyone."),
        _example(setup, row, "2"),
    )
    played = _example(setup, row, "1")
    yield RuleCard(
        "playback",
        say("Off they run!"),
        say("Do each card in order, then turn it face down."),
        replace(played, cards=(*played.cards, *SAMPLE_HAND[1:])).doing(
            *played.edits, CardEdit(Gesture.SHOW, 0)
        ),
    )
    yield RuleCard(
        "round",
        say("Four rounds"),
        say("There are four rounds. The prince must lead after the last one."),
        TableTask(FINISH_LINE, spotlight=(5,)),
    )


def extra_cards(setup: HercegSetup) -> Iterator[RuleCard]:
    def card(key: str, title: Phrase, text: Phrase, picture: TableTask) -> RuleCard:
        return RuleCard(key, title, text, picture, extra=True)

    yield card(
        "gentle",
        say("Gentle mode"),
        say("If a card would lose, I let you take it back."),
        TableTask(setup.row, SAMPLE_HAND, setup.length, due=3).doing(CardEdit(Gesture.CLEAR, 3)),
    )
    yield card(
        "tricks",
        say("Trick cards"),
        say("Once in the game, play your trick instead of a card."),
        TableTask(FINISH_LINE, ("trick-cook",), due=0).doing(CardEdit(Gesture.LIFT, 0, 3)),
    )
    yield card(
        "house-tricks",
        say("Tricks wait their turn"),
        say("A trick lies in the programme, and acts in its turn."),
        TableTask(setup.row, (*SAMPLE_HAND[:2], TRICK_ROUTES), setup.length, due=2),
    )
    for key, title, whim in (
        ("easers", say("Easers"), "advice"),
        ("aggravators", say("Aggravators"), "two-steps"),
    ):
        backs = (whim_card(whim, face_up=False),) * 3
        text = say("In rounds 1 to 3, the king's whim changes one rule.")
        yield card(
            key, title, text, TableTask(cards=backs).doing(CardEdit(Gesture.SHOW, 0, card=whim_card(whim)))
        )
    yield card(
        "invisible",
        whim_name("invisible"),
        say("Only the newest card stays face up. Remember the others!"),
        TableTask(setup.row, SAMPLE_HAND[:1], setup.length).doing(
            *(
                edit
                for n in (1, 2)
                for edit in (CardEdit(Gesture.LAY, n, card=SAMPLE_HAND[n]), CardEdit(Gesture.SHOW, n - 1))
            )
        ),
    )
    yield card(
        "whimsical",
        say("Whimsical routes"),
        say("A whimsical route turns over whenever a runner swaps with it."),
        _example(setup, ". knight> pit . trampoline . prince> .", "3"),
    )
    yield card(
        "pit",
        piece_name("pit"),
        say("Once turned over, the pit stops the next runner."),
        _example(setup, ". knight> pit! . . . prince> .", "3"),
    )
    yield card(
        "trampoline",
        piece_name("trampoline"),
        say("Once turned over, the trampoline gives the next runner a free step."),
        _example(setup, ". knight> trampoline! . . . prince> .", "1"),
    )
    yield card(
        "clown",
        piece_name("clown"),
        say("Once turned over, the clown runs the prince's next steps for him."),
        _example(setup, "knight> . clown! . . prince> . .", "1-crown"),
    )
    yield card(
        BLACK_KNIGHT,
        piece_name(BLACK_KNIGHT),
        say("Black cards move the Black Knight. Keep him on the track!"),
        _example(setup, "knight> . black-knight> . . prince> . .", "2", BLACK_KNIGHT, "black"),
    )
    yield card(
        MERLIN,
        piece_name(MERLIN),
        say("The prince ignores turn cards. He always faces the way Merlin does."),
        _example(setup, ". knight> . merlin> . prince> . .", "turn-1-crown"),
    )
    yield card(
        "merlin-turns",
        piece_name(MERLIN),
        say("Merlin turns round whenever a runner swaps with him."),
        _example(setup, ". . knight> merlin> . prince> . .", "1"),
    )
    yield card(
        DRAGON,
        piece_name(DRAGON),
        say("After each round the dragon eats the card ahead. Keep runners away!"),
        _dragon_example(steps_first=False),
    )
    yield card(
        "house-dragon",
        say("The dragon steps first"),
        say("He swaps with the card in front, then eats the next one."),
        _dragon_example(steps_first=True),
    )


def _dragon_example(*, steps_first: bool) -> TableTask:
    row = ("knight>", ROUTE, DRAGON, ROUTE, ROUTE, "prince>", ROUTE)
    events: list[Event] = []
    dragon_eats(row, steps_first, events)
    return TableTask(row, edits=tuple(edits_for(row, events)))
