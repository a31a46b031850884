"""Hints as the players get them: each ranked choice with a sentence, and a picture of it on the row."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.core.game import Advice, Option
from companion.core.phrases import Phrase, say, sentences
from companion.herceg import rules
from companion.herceg.cards import TRICKS
from companion.herceg.coach.advice import WeighedChoice, ranked
from companion.herceg.coach.lookahead import Lookahead
from companion.herceg.coach.planning import LOST
from companion.herceg.coach.preview import card_task, course
from companion.herceg.coach.reasons import reason
from companion.herceg.repairs import repair
from companion.herceg.row import BACK
from companion.herceg.state import State
from companion.herceg.tasks import CardEdit, Gesture, TableTask


@dataclass(frozen=True, slots=True)
class PicturedHint:
    action: str
    why: Phrase
    picture: TableTask
    safe: bool


def advise(state: State, hand: Sequence[str]) -> Advice:
    found = hints(state, hand)
    return Advice(found[0].action, tuple(Option(hint.action, hint.why) for hint in found))


def hints(state: State, hand: Sequence[str]) -> list[PicturedHint]:
    """Every choice, the best first. Raises `Illegal` if there is nothing to choose."""
    found: list[PicturedHint] = []
    for choice in ranked(state, hand):
        picture = _picture(state, choice)
        why = choice.why or _why(choice, picture, best=not found)
        found.append(PicturedHint(choice.action, why, picture, choice.cost < LOST))
    return found


def _why(choice: WeighedChoice, picture: TableTask, *, best: bool) -> Phrase:
    if choice.cost >= LOST:
        return say("Nobody runs off, but there is little hope after this.")
    if choice.spends_black_card and not best:
        return say("Safe, but a black card is worth saving.")
    return sentences(say("Safe."), reason(picture.row, picture.done().row, best=best))


def _picture(state: State, choice: WeighedChoice) -> TableTask:
    verb, *words = choice.action.split()
    lookahead, waiting = Lookahead(state), state.programme[state.resolved :]
    if verb == "play" and words[0] in TRICKS:
        return TableTask(state.row, (words[0],), due=0)
    if verb == "play":
        return course(lookahead, state.row, (*waiting, words[0]), choice.row)[-1]
    move = rules.apply(state, choice.action)
    if verb == "resolve":
        task = card_task(state.row, waiting[0], move.events)
        if choice.why is None or move.state.result:
            return task
        later = course(lookahead, move.state.row, waiting[1:], choice.row)  # The reason lies further on.
        return replace(task, cards=waiting).doing(*(edit for each in (task, *later) for edit in each.edits))
    table = TableTask(state.row)
    if verb == "arrange":
        return table.doing(*(edit for fix in repair(state.row, tuple(words)) for edit in fix.edits))
    place = 0 if words == [BACK] else max(len(state.row), len(move.state.row)) - 1
    if verb == "take":
        return table.doing(CardEdit(Gesture.TAKE_OUT, place))
    return table.doing(CardEdit(Gesture.PUT_IN, place, card=move.state.row[place]))
