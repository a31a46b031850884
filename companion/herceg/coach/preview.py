"""Pictures of where cards lead, for the peek and for hints. They are shown only on request.

Black cards are settled in playback, so a breadth-first search keeps one way to each row that can be reached.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from companion.core.phrases import Phrase, say, sentences
from companion.herceg.cards import BLACK, PRINCE, PROGRAMME_CARDS, TRICKS, WITH_ARROWS
from companion.herceg.coach.lookahead import MOST_ROWS, Lookahead, lead
from companion.herceg.events import Event
from companion.herceg.names import subject
from companion.herceg.row import Row, leader
from companion.herceg.running import carry_out
from companion.herceg.state import State
from companion.herceg.tasks import Gesture, TableTask, edits_for, places_of

Course = tuple[TableTask, ...]
"""One task for each card, each starting from the row that the one before leaves."""


@dataclass(frozen=True, slots=True)
class Peek:
    text: Phrase
    now: TableTask
    then: TableTask


def course(lookahead: Lookahead, row: Row, cards: Sequence[str], goal: Row = ()) -> Course:
    """One way through the cards: to `goal` if it can be reached, or else the best for the prince.

    If every way runs off the track, it ends with that fall. Tricks are passed over.
    """
    ways: dict[Row, Course] = {row: ()}
    for card in (card for card in cards if card not in TRICKS):
        instruction, runners = lookahead.order(card)
        onward: dict[Row, Course] = {}
        fall: Course = ()
        for source, way in islice(ways.items(), MOST_ROWS):
            for runner in runners:
                events: list[Event] = []
                after = carry_out(source, instruction, runner, events)
                if after is None and not fall:
                    fall = (*way, card_task(source, card, events))
                elif after is not None and after not in onward:
                    onward[after] = (*way, card_task(source, card, events))
        if not onward:
            return fall
        ways = onward
    return ways[goal if goal in ways else max(ways, key=lead)]


def card_task(row: Row, card: str, events: Sequence[object]) -> TableTask:
    return TableTask(row, (card,), due=0, edits=tuple(edits_for(row, events)))


def peek(state: State) -> Peek:
    """Where the cards that are laid, and not yet carried out, would leave the runners."""
    waiting = state.programme[state.resolved :]
    way = course(Lookahead(state), state.row, waiting)
    now = replace(TableTask.of(state), due=None)
    row = way[-1].done().row if way else state.row
    if way and (last := way[-1].edits[-1:]) and last[0].gesture is Gesture.FALL:
        text = say("{runner} would fall off the track!", runner=subject(row[last[0].place]))
        return Peek(text, now, TableTask(row, edits=last))
    if leader(row) == PRINCE:
        text = say("After these cards, the prince is in front.")
    else:
        text = say("{runner} is in front after these cards.", runner=subject(leader(row)))
    if any(card in TRICKS for card in waiting):
        text = sentences(text, say("A trick can still change that."))
    elif any(PROGRAMME_CARDS[card].colour == BLACK for card in waiting):
        text = sentences(text, say("A black card can change that."))
    return Peek(text, now, TableTask(row, spotlight=places_of(row, WITH_ARROWS)))
