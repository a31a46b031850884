"""Constructors for the referee's findings: each has a sentence, a repair, buttons and a time to wait."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from companion.core.doubts import explain
from companion.core.phrases import Phrase, say, verbatim
from companion.core.timing import PATIENT, PROMPT, SURE, WAITING, TableStatus
from companion.core.verdicts import BY_TOUCH, MOST_CHOICES, TABLE_IS_RIGHT, Choice, Mark, Status, Verdict
from companion.hazzard import rules
from companion.hazzard.instructions import Instruction, parse, spell
from companion.hazzard.names import instruction_words, piece_name
from companion.hazzard.notation import FACES
from companion.hazzard.referee import guesses, slips
from companion.hazzard.referee.explanations import moved_back
from companion.hazzard.referee.histories import History, shared_length
from companion.hazzard.referee.observation import HazzardObservation
from companion.hazzard.referee.search import PLAIN_CARDS
from companion.hazzard.referee.state import HazzardFinding, HazzardRefereeState
from companion.hazzard.setup import POLICE
from companion.hazzard.state import Race, Verb
from vision.readings import Cause

MOVED_BACK = say("The pieces are back where they were. Take the move back?")
_TAKE_BACK = say("Take the move back")


def taking(memory: HazzardRefereeState, history: History, after: float = 0.0) -> HazzardFinding:
    """Make this history the game's."""
    state, verdict = history[-1].state, memory.verdict_for(history)
    # The end of a race cannot be revised later, so it needs more evidence.
    if not state.in_race and memory.state.in_race:
        after = max(after, SURE)
    elif memory.observation.shows(state):
        verdict = replace(verdict, status=Status.FINE)
    return HazzardFinding(TableStatus.MID_MOVE, verdict, after, history=history)


def pause(text: Phrase | None, after: float = PROMPT, choices: Iterable[Choice] = ()) -> HazzardFinding:
    meanwhile = Verdict(Status.WAITING, choices=tuple(choices))
    return HazzardFinding(TableStatus.MID_MOVE, replace(meanwhile, text=text), after, meanwhile)


def asking_for(
    memory: HazzardRefereeState, piece: str, text: Phrase, choices: Iterable[Choice] = ()
) -> Verdict:
    """Ask for one piece to be put where the game has it."""
    move = Mark(piece, memory.observation.places.get(piece), memory.state.pieces[piece])
    repair = slips.repair(memory.state.board, move)
    return Verdict(Status.WAITING, text, repair=repair, marks=(move,), choices=tuple(choices))


def guide(memory: HazzardRefereeState, after: float = 0.0) -> HazzardFinding:
    """The one next piece to move. It blames nobody."""
    state = memory.state
    wrong = memory.observation.out_of_place(state)
    piece = next(piece for piece in state.pieces if piece in wrong)
    text = say("Let's put the pieces where they belong.") if state.dice[1] else say("Line up for the race.")
    verdict = asking_for(memory, piece, text, table_is_right(memory, guiding=True))
    return HazzardFinding(TableStatus.DIFFERS, verdict, after)


def cannot_see(memory: HazzardRefereeState, piece: str) -> HazzardFinding:
    observation, name = memory.observation, piece_name(piece)
    doubt, near = observation.doubts[piece], observation.candidates.get(piece, ())
    marks = tuple(Mark(piece, space, space) for space in (*near, memory.tracks.known.get(piece))[:1] if space)
    if doubt.cause is Cause.FALLEN:
        verdict = Verdict(
            Status.WAITING, say("{piece} has fallen over. Stand it up.", piece=name), marks=marks
        )
    elif doubt.cause in (Cause.ON_LINE, Cause.CLOSE_CALL) and len(near) > 1:
        text = say("{piece}: nudge it to the middle of its space.", piece=name)
        verdict = Verdict(Status.WAITING, text, marks=marks)
    else:
        verdict = Verdict(Status.CANNOT_SEE, explain(doubt, {piece: name}), repair=BY_TOUCH)
    # The device's own seat moves only on a verdict of FINE, so after a long wait it is given one.
    if memory.state.player.device:
        is_long = memory.timer.unclear_for >= PROMPT
        verdict = Verdict(text=verdict.text) if is_long else verdict
    return HazzardFinding(TableStatus.UNCLEAR, verdict, PATIENT, WAITING)


def corrections(state: Race, observation: HazzardObservation) -> tuple[list[str], Race]:
    """The actions that put the cars where they are seen, and the state after them."""
    cars = [colour for colour in observation.misplaced(state) if colour != POLICE]
    actions = []
    for colour in sorted(cars, key=lambda colour: observation.places[colour] == state.board.finish):
        if state.in_race:
            actions.append(f"correct car {colour} {observation.places[colour]}")
            state = rules.apply(state, actions[-1]).state
    return actions, state


def table_is_right(memory: HazzardRefereeState, *, guiding: bool = False) -> tuple[Choice, ...]:
    """Corrections that make the game follow the table, if any piece stands where it can."""
    observation, last = memory.observation, memory.history[-1]
    redo_police = POLICE in observation.misplaced(last.state) and last.verb == Verb.POLICE
    actions, state = corrections(memory.history[-2].state if redo_police else last.state, observation)
    police = observation.places.get(POLICE)
    if state.in_race and police and (police != state.police or memory.roll_came_early or redo_police):
        if police in state.police_options:
            actions.append(f"police {police}")
        elif state.expects == Verb.POLICE and not guiding:
            actions.append(f"correct police-move {police}")
        else:
            actions.append(f"correct police {police}")
    return (Choice(TABLE_IS_RIGHT, tuple(actions), int(redo_police)),) if actions else ()


def undo(memory: HazzardRefereeState) -> tuple[Choice, ...]:
    """An undo, if the pieces have been moved back to where they stood a few actions ago."""
    return (Choice(_TAKE_BACK, take_back=steps),) if (steps := moved_back(memory)) else ()


def fitting_cards(
    state: Race, observation: HazzardObservation, cards: Iterable[Instruction]
) -> list[Instruction]:
    """Those that would leave every car where it is seen, or that wait for a choice or a die."""
    after = {card: rules.apply(state, f"card {spell(card)}").state for card in dict.fromkeys(cards)}
    return [
        card
        for card, left in after.items()
        if left.pending or all(observation.allows(colour, (left.cars[colour],)) for colour in state.racing)
    ]


def question(text: Phrase, choices: Iterable[Choice], after: float = SURE) -> HazzardFinding:
    return HazzardFinding(TableStatus.DIFFERS, Verdict(Status.QUESTION, text, choices=tuple(choices)), after)


def which_card(state: Race, observation: HazzardObservation) -> HazzardFinding:
    cards = fitting_cards(state, observation, state.cards_left)
    if not cards and state.turn in observation.misplaced(state):
        cards = fitting_cards(state, observation, (parse(card, state.board.find) for card in PLAIN_CARDS))
    choices = [Choice(instruction_words(card, state.board), (f"card {spell(card)}",)) for card in cards]
    return question(guesses.WHICH_CARD, choices if len(choices) <= MOST_CHOICES else ())


def which_police_die(car_pips: int, after: float = SURE) -> HazzardFinding:
    choices = (Choice(verbatim(pips), (f"roll {car_pips} {pips}",)) for pips in FACES)
    finding = question(say("A ? space! What did the police die show?"), choices, after)
    return replace(finding, pips_to_card=car_pips)


def which_history(memory: HazzardRefereeState, histories: Sequence[History]) -> HazzardFinding:
    """The histories all fit the table, and each ends differently."""
    text, labels = guesses.ask(histories, min(shared_length(memory.history, each) for each in histories))
    choices: dict[Phrase, Choice] = {}
    for label, history in zip(labels, histories, strict=True):
        change = memory.verdict_for(history)
        # If the answer is what is already recorded, take the last action again, which marks it as confirmed.
        if not change.take_back and not change.actions:
            change = Verdict(actions=(history[-1].action,), take_back=1)
        shown = label if change.actions else _TAKE_BACK
        choices.setdefault(shown, Choice(shown, change.actions, change.take_back))
    return question(text, list(choices.values())[:MOST_CHOICES])
