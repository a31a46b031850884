"""Mark the inferred actions that the camera did not confirm, and word the question about each.

A *history* is a list of actions. An action is a guess if another history fits the table equally well, or if
nothing that was seen bears it out. The alternatives to offer are found by searching that stretch again.
"""

from collections.abc import Sequence
from dataclasses import replace

from companion.core.game import Past
from companion.core.phrases import Phrase, say, sentences, verbatim
from companion.core.verdicts import MOST_CHOICES, Choice, Guess, Mode
from companion.hazzard import rules
from companion.hazzard.board import Kind
from companion.hazzard.instructions import parse
from companion.hazzard.names import instruction_words, patrol_name
from companion.hazzard.notation import FACES
from companion.hazzard.referee.explanations import CATCH_UP
from companion.hazzard.referee.histories import History, RaceAction, outcome, rolls_in, shared_length
from companion.hazzard.referee.observation import HazzardObservation
from companion.hazzard.referee.search import Search
from companion.hazzard.referee.state import HazzardRefereeState
from companion.hazzard.setup import POLICE
from companion.hazzard.state import Race, Verb

WHICH_CARD = say("What did the ? card say?")
_TURN_VERBS = (Verb.ROLL, Verb.CARD, Verb.CHOOSE, Verb.DIE, Verb.POLICE)


def marked(memory: HazzardRefereeState, histories: Sequence[History]) -> History:
    """The first of these histories, with each new step marked that the camera cannot vouch for."""
    best, *others = histories
    first = min(shared_length(memory.history, best), len(memory.history) - memory.revisable)
    agreed = min((shared_length(best, other) for other in others), default=len(best))
    steps = list(best)
    for index in range(first, len(best)):
        step = best[index]
        is_old = index < len(memory.history) and memory.history[index] is step
        if not step.told and not (is_old and step.verb != Verb.POLICE):
            in_doubt = index >= agreed and step.verb != Verb.POLICE
            steps[index] = replace(step, guessed=in_doubt or not _is_attested(best, index, memory))
    # A roll that was inferred from the pieces is a guess too, if the action before or after it is one.
    for index in range(first, len(best)):
        unsure = any(each.guessed and each.verb != Verb.ROLL for each in steps[index - 1 : index + 2])
        if best[index].is_inferred_throw and unsure:
            steps[index] = replace(steps[index], guessed=True)
    return tuple(steps)


def _is_attested(history: History, index: int, memory: HazzardRefereeState) -> bool:
    """Whether what the camera saw confirms this action, and rules out its alternatives."""
    step, before, later = history[index], history[index - 1].state, history[index + 1 :]
    if step.verb == Verb.POLICE:
        if any(each.verb == Verb.POLICE for each in later):
            return step.state.police != before.police and (POLICE, step.state.police) in memory.visited
        # If it stood on another lawful end when the next roll came, this may be that turn's move, miscounted.
        elsewhere = {(POLICE, at) for at in before.police_options if at != step.state.police}
        if any(each.told for each in later) and elsewhere & memory.visited:
            return False
        return memory.observation.places.get(POLICE) == step.state.police
    if step.verb == Verb.CARD:
        return step.action == f"card {memory.card.unplayed}"
    if step.verb != Verb.ROLL:
        return True
    mover, (pips, die) = before.player.colour, step.state.dice
    landings = [path[-1] for face in FACES if (path := before.board.forward(before.cars[mover], face))]
    if memory.mode is Mode.CATCHING_UP and any(before.board[each].kind == Kind.QUESTION for each in landings):
        return False
    end = next((each.state.police for each in later if each.verb == Verb.POLICE), None)
    if end == before.police or any(
        end in before.board.patrol(before.police, other) for other in {*FACES} - {die}
    ):
        return False
    others = (rules.apply(before, f"roll {other} {die}").state for other in {*FACES} - {pips})
    return all(other.spaces != step.state.spaces for other in others)


def explain(past: Past[Race], number: int) -> Guess:
    """Search the guessed stretch again, for every other way to the same table."""
    span = _span(past, number)
    taken = tuple(RaceAction(move.action, move.state) for move in past.moves[number - 1 : span.stop])
    root, end = taken[:1], taken[-1].state
    if len(span) == 1 and taken[1].verb == Verb.ROLL and end.expects == Verb.POLICE:
        car, police = end.dice
        other = Choice(verbatim(police), (f"roll {police} {car}",))
        return Guess(span, _did_you_throw(root[0].state, car, police), verbatim(car), (other,))
    patrols = [each for each in span if past.moves[each].action.startswith(Verb.POLICE)]
    seen = HazzardObservation(end.cars | {POLICE: end.police})
    if not patrols or patrols[-1] in past.guessed:
        seen = seen.without(POLICE)
    told = tuple(past.moves[each].action for each in span if each not in past.guessed and each not in patrols)
    search = Search(
        seen,
        unseen_moves=True,
        whole_turns=end.expects == Verb.ROLL,
        guess_cards=True,
        most_rolls=rolls_in(taken),
    )
    # Unless this is the latest move, an alternative must leave the same player on turn, or the later rolls
    # would go to other players.
    is_latest = span.stop == len(past.moves)
    ways = {outcome(end): taken}
    for depth, level in enumerate(search.levels(root, len(span) - len(told) + 1, told)):
        for history in level:
            state = history[-1].state
            if rolls_in(history) == rolls_in(taken) and (is_latest or _turn_order(state) == _turn_order(end)):
                ways.setdefault(outcome(state), history)
        if len(ways) > 1 and depth >= len(span) - len(told):
            # There are alternatives of the same length, so longer ones with an extra ? card are left out.
            break
    text, labels = ask(list(ways.values()), 1)
    answers = dict(reversed(list(zip(labels, ways.values(), strict=True))))
    others = [
        Choice(label, tuple(step.action for step in answers[label][1:]))
        for label in dict.fromkeys(labels[1:])
        if label != labels[0]
    ]
    has_card = any(past.moves[each].action.startswith(Verb.CARD) for each in past.guessed.intersection(span))
    minor = len(ways) == 1 and search.budget.left > 0 and not has_card
    return Guess(span, text, labels[0], tuple(others[: MOST_CHOICES - 1]), minor)


def _span(past: Past[Race], number: int) -> range:
    """From the guess to the next police move that was seen, which fixes where everything stood."""
    stop = number + 1
    while stop < min(len(past.moves), number + CATCH_UP):
        was_patrol = past.moves[stop - 1].action.startswith(Verb.POLICE) and stop - 1 not in past.guessed
        if was_patrol or past.moves[stop].action.partition(" ")[0] not in _TURN_VERBS:
            break
        stop += 1
    while (
        past.moves[stop - 1].state.expects != Verb.ROLL and stop - 1 > number and stop - 1 not in past.guessed
    ):
        # Leave out the actions of a turn that is still being played.
        stop -= 1
    return range(number, stop)


def _turn_order(state: Race) -> object:
    return state.expects, state.turn, state.again, [driver.misses for driver in state.drivers]


def ask(histories: Sequence[History], first: int) -> tuple[Phrase, list[Phrase]]:
    """A question in the players' terms, and each history's answer. They share their steps before `first`."""
    before, tails = histories[0][first - 1].state, [history[first:] for history in histories]
    if any(step.verb == Verb.CARD for tail in tails[:1] for step in tail):
        return WHICH_CARD, [_card_label(tail, before) for tail in tails]
    if all(tail and tail[0].verb == Verb.ROLL for tail in tails):
        pips = [tail[0].state.dice[0] for tail in tails]
        if len(set(pips)) == len(pips):
            text = say("{name}, what did you throw?", name=before.player.name)
            return _did_you_throw(before, *pips) if len(pips) == 2 else text, list(map(verbatim, pips))
    if all(tail and tail[0].verb == Verb.POLICE for tail in tails):
        labels = [_patrol_label(before, tail[0].state.police) for tail in tails]
        if len(set(labels)) == len(labels):
            return say("Where did the police car go?"), labels
    turns_differ = len({(history[-1].state.turn, history[-1].state.again) for history in histories}) > 1
    labels = [_what_came_of(before, history[-1].state, turns_differ) for history in histories]
    return say("I did not see all of that. What happened?"), labels


def _did_you_throw(state: Race, *pips: int) -> Phrase:
    return say(
        "{name}, did you throw {low} or {high}?", name=state.player.name, low=min(pips), high=max(pips)
    )


def _card_label(steps: History, before: Race) -> Phrase:
    card = next((step.action for step in steps if step.verb == Verb.CARD), None)
    if card is None:
        return say("No card was drawn.")
    return instruction_words(parse(card.partition(" ")[2], before.board.find), before.board)


def _patrol_label(before: Race, space: str) -> Phrase:
    if space not in before.police_options:
        return say("It stayed where it was.")
    return patrol_name(before.board, before.police, space, before.dice[1])


def _what_came_of(before: Race, after: Race, turns_differ: bool) -> Phrase:
    parts = []
    for player, was, now in zip(after.setup.players, before.drivers, after.drivers, strict=True):
        if now.money < was.money:
            parts.append(say("{name} paid ${amount}.", name=player.name, amount=was.money - now.money))
        elif now.money > was.money:
            parts.append(say("{name} got ${amount}.", name=player.name, amount=now.money - was.money))
        if now.misses > was.misses:
            parts.append(say("{name} has to miss a turn.", name=player.name))
    parts = parts or [say("Nobody paid.")]
    if after.expects == Verb.CARD:
        parts.append(say("{name} drew a ? card.", name=after.player.name))
    elif turns_differ and after.turn:
        parts.append(say("{name} is next.", name=after.player.name))
    return sentences(*parts)
