"""The steps for carrying out one programme card, made from the events of the rules.

Each runner's part is one step, with the number of swaps that it really takes. Every card that the run turns
over gets a step of its own after it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.core.phrases import Phrase, say, say_n, sentences
from companion.core.steps import Cue, TableStep
from companion.herceg import events as event
from companion.herceg.cards import CLOWN, FACE_DOWN, MERLIN, PIECE, PRINCE, Instruction
from companion.herceg.checks import any_of, cards_down, row_shows
from companion.herceg.names import as_object, subject
from companion.herceg.prompts import deed
from companion.herceg.row import FINISH, holds
from companion.herceg.running import OPEN_PIT, SPRUNG_TRAMPOLINE, WOKEN_CLOWN
from companion.herceg.state import State
from companion.herceg.tasks import CardEdit, Gesture, TableTask, falling, places_of


def card_title(state: State, place: int) -> Phrase:
    return say("Card {number} of {count}", number=place + 1, count=state.length)


def card_steps(state: State, events: Sequence[object]) -> list[TableStep]:
    """`events` are those of resolving the card that is due in `state`."""
    card = state.instruction(state.programme[state.resolved])
    table, steps = TableTask.of(state), []
    for began, part in _parts(events):
        for text, task in _part(table, card, began, part):
            table = task.done()
            steps.append(_row_step(text, task))
    if not any(isinstance(each, event.RanOff) for each in events):
        # A family that has already reached the card's final row is past every earlier step.
        finished = row_shows(table.row) if table.row != state.row else None
        if finished:
            steps = [replace(step, is_done=step.is_done and any_of(step.is_done, finished)) for step in steps]
        steps.append(turn_down(table, state.resolved))
    return [replace(step, title=card_title(state, state.resolved)) for step in steps]


def turn_down(table: TableTask, place: int) -> TableStep:
    task = replace(table, due=place).doing(CardEdit(Gesture.SHOW, place, card=FACE_DOWN))
    return TableStep(say("Turn card {number} face down.", number=place + 1), task, cue=Cue.CARD)


def already_made(steps: Sequence[TableStep], state: State) -> list[TableStep]:
    """For a move that the camera may have recorded after it was made: turning its card down ends them all."""
    down = cards_down(range(state.resolved + 1, state.length + 1))
    return [
        replace(step, is_done=any_of(step.is_done, down) if step.is_done else down, skip_if_done=True)
        for step in steps
    ]


def _parts(events: Sequence[object]) -> list[tuple[event.Began, list[object]]]:
    parts: list[tuple[event.Began, list[object]]] = []
    for each in events:
        if isinstance(each, event.Began):
            parts.append((each, []))
        else:
            parts[-1][1].append(each)
    return parts


def _row_step(text: Phrase, task: TableTask) -> TableStep:
    if not task.edits:
        return TableStep(text, task)
    last = task.edits[-1]
    if last.gesture is Gesture.FALL:
        return TableStep(text, task, cue=Cue.OOPS)
    place = last.target if last.gesture is Gesture.STEP else last.place
    return TableStep(text, task, is_done=row_shows(task.done().row, place), cue=Cue.MOVE)


def _part(
    table: TableTask, card: Instruction, began: event.Began, events: Sequence[object]
) -> Iterator[tuple[Phrase, TableTask]]:
    turns = [CardEdit(Gesture.TURN, each.place) for each in events if isinstance(each, event.Turned)]
    swaps = [each for each in events if isinstance(each, event.Stepped)]
    if turns or swaps:
        table = table.doing(*turns, *(CardEdit(Gesture.STEP, each.source, each.target) for each in swaps))
        run = _clown_run(swaps) if began.runner == CLOWN else deed(began.runner, bool(turns), len(swaps))
        reason = _reason(table, card, began, [each.crossed for each in swaps])
        yield sentences(reason, run) if reason else run, table
    elif not card.steps:
        prince = places_of(table.row, [PRINCE])
        yield say("The prince listens only to Merlin, so he does not turn."), table.pointing_at(prince)
    for each in events:
        if follow_up := _follow_up(each, table := table.done()):
            table = table.doing(follow_up[1])
            yield follow_up[0], table


def _clown_run(swaps: Sequence[event.Stepped]) -> Phrase:
    """He has no arrow, so the sentence gives his direction."""
    if swaps[0].target > swaps[0].source:
        return say_n(
            "The clown runs {n} step towards the deck.",
            "The clown runs {n} steps towards the deck.",
            len(swaps),
        )
    return say_n(
        "The clown runs {n} step away from the deck.",
        "The clown runs {n} steps away from the deck.",
        len(swaps),
    )


def _reason(table: TableTask, card: Instruction, began: event.Began, crossed: Sequence[str]) -> Phrase | None:
    """Why the run is not simply what the card says."""
    if OPEN_PIT in crossed:
        return say("An open pit!")
    if SPRUNG_TRAMPOLINE in crossed:
        return say("Boing, free step!")
    if began.runner == CLOWN:
        return say("The prince rests.")
    if began.runner == PRINCE and card.turn and holds(table.row, MERLIN):
        return say("Merlin says: no turning!")
    return say("A crown!") if began.crown else None


def _follow_up(each: object, table: TableTask) -> tuple[Phrase, CardEdit] | None:
    """What an event asks for once the runner has stopped."""
    match each:
        case event.Stepped(source=place, crossed=crossed, row=row) if row[place] != crossed:
            return _turning(crossed), CardEdit(Gesture.TURN, place)
        case event.ClownRested(place=place):
            return _turning(WOKEN_CLOWN), CardEdit(Gesture.TURN, place)
        case event.HeededMerlin():
            return HEED_MERLIN, CardEdit(Gesture.TURN, places_of(table.row, [PRINCE])[0])
        case event.RanOff(runner=runner, end=end):
            text = say("{runner} takes one more step, and falls off the track!", runner=subject(runner))
            return text, falling(table.row, end == FINISH)
    return None


HEED_MERLIN = say("Turn the prince round, to face the way Merlin does.")


def _turning(card: str) -> Phrase:
    if PIECE[card] == MERLIN:
        return say("Somebody passed Merlin. Turn Merlin round.")
    over = say("Turn {card} over.", card=as_object(card))
    if card == CLOWN:
        return sentences(over, say("He wakes up!"))
    return sentences(over, say("He goes back to sleep.")) if card == WOKEN_CLOWN else over
