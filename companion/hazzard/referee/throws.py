"""Turns real dice and ? cards that were seen into actions. Where a throw is ambiguous, the move decides."""

from dataclasses import replace
from enum import IntEnum

from companion.core.phrases import say
from companion.core.timing import AT_REST
from companion.core.verdicts import Choice, Mode
from companion.hazzard.referee import verdicts
from companion.hazzard.referee.dice import DiceSource, Roll
from companion.hazzard.referee.histories import History, as_guess, last_roll, outcome, then, with_action
from companion.hazzard.referee.search import Search
from companion.hazzard.referee.state import HazzardFinding, HazzardRefereeState, Throws
from companion.hazzard.setup import POLICE
from companion.hazzard.state import Verb
from vision.readings import PawnsReading

ONE_DIE = (Verb.THROW, Verb.DIE)
MOST_ROLLS = 4


class _Progress(IntEnum):
    """How far the pieces have followed one reading of a throw."""

    DRIVING = 0
    ARRIVED = 1
    TURN_OVER = 2
    CARD_DRAWN = 3
    """The car is on a ? space and a card has been laid, which a car that was towed there would not draw."""


def see(memory: HazzardRefereeState, reading: PawnsReading, now: float) -> HazzardRefereeState:
    """Take in the dice and the face-up ? card of one look."""
    state = memory.state
    dice, thrown = memory.dice.see(reading.dice, 1 if state.expects in ONE_DIE else 2, now)
    if dice is not memory.dice:
        memory = replace(memory, dice=dice, finding=None)
    if thrown and state.turn and (len(thrown) == 1 or state.in_race):
        throws = _with_rolls(memory, dice.rolls(thrown)) if thrown[1:] else Throws(single=thrown[0].value)
        memory = replace(memory.with_card_dealt(), throws=throws)
    card = memory.card.see(reading.drawn, state.board)
    if card is memory.card:
        return memory
    # A card that is laid during the police move has been entered by touch already, unless the roll that leads
    # to it is still unrecorded or ambiguous.
    is_due = state.expects != Verb.POLICE or memory.throws.waiting or len(memory.throws.played) > 1
    return replace(memory, card=card if is_due else card.accounted_for(), finding=None)


def _with_rolls(memory: HazzardRefereeState, rolls: tuple[Roll, ...]) -> Throws:
    """Dice that change before the car sets off still belong to this turn. An entered roll wins over them."""
    throws = memory.throws
    if memory.mode is Mode.CATCHING_UP or not car_has_yet_to_leave(memory):
        played = _still_possible(memory)
        return replace(throws, waiting=rolls, replaced=throws.waiting, is_this_turns=False, played=played)
    return replace(throws, played=(*rolls, *throws.played)[:MOST_ROLLS]) if throws.played else throws


def _still_possible(memory: HazzardRefereeState) -> tuple[Roll, ...]:
    """The readings of the last roll, once the next throw shows that the car has stopped for good.

    Otherwise a car that goes again would seem to drive on to the other die's number.
    """
    played, index, state = memory.throws.played, last_roll(memory.history), memory.state
    if len(played) < 2 or index is None or not memory.observation.shows(state):
        return played
    ways = ((roll, with_action(memory.history, index, roll.action)) for roll in played)
    return tuple(roll for roll, way in ways if way and way[-1].state.spaces == state.spaces) or played


def car_has_yet_to_leave(memory: HazzardRefereeState) -> bool:
    """Whether the last action is a roll that moves the car, and nothing has been seen to move since."""
    if memory.history[-1].verb != Verb.ROLL or len(memory.history) < 2:
        return False
    before, places = memory.history[-2].state, memory.observation.places
    mover = before.player.colour
    source = before.cars[mover]
    moves = memory.state.cars[mover] != source
    return moves and places.get(mover) == source and places.get(POLICE, before.police) == before.police


def told_by_table(memory: HazzardRefereeState) -> HazzardFinding | None:
    """The one die, or the ? card, that the game is waiting for."""
    state, single = memory.state, memory.throws.single
    if not state.turn or (state.player.device and state.expects != Verb.CARD):
        return None
    if single and state.expects in ONE_DIE:
        history = then(memory.history, f"{state.expects} {single}", told=True)
        return replace(verdicts.taking(memory, history), throws=Throws())
    if memory.card.unplayed and state.expects == Verb.CARD:
        return verdicts.taking(
            memory, then(memory.history, f"card {memory.card.unplayed}", told=True), AT_REST
        )
    return None


def begin_turn(memory: HazzardRefereeState, search: Search, *, even_if_wrong: bool) -> HazzardFinding | None:
    """Take the waiting throw as the roll. None if the table fits no reading of it, unless `even_if_wrong`."""
    rolls, state = memory.throws.waiting, memory.state
    observation = memory.observation
    if not observation.misplaced(state) and (late := _seen_late(memory)):
        return late
    if overtaken := _overtaken(memory, search):
        return overtaken
    car_moves = any(then(memory.history, roll.action)[-1].state.legs for roll in rolls)
    if len(rolls) > 1 and car_moves and not observation.misplaced(state):
        low, high = sorted((rolls[0].car, rolls[0].police))
        text = say("{name}, drive {low} or {high}.", name=state.player.name, low=low, high=high)
        return verdicts.pause(text, after=0.0)
    if memory.unseen_patrols:
        search = replace(search, observation=observation.without(POLICE))
    if finding := _best_reading(memory, search, memory.history, rolls, ()):
        return finding
    others_have_moved = memory.unplaced and set(observation.misplaced(state)) - {state.turn}
    if not even_if_wrong or others_have_moved:
        return None
    # The car fits neither reading of the dice. Record the nearer one, and the next look names the miscount.
    roll = min(rolls, key=lambda roll: _miss(memory, roll))
    *earlier, last = then(memory.history, roll.action, told=True)
    history = (*earlier, replace(last, guessed=len(rolls) > 1))
    return replace(verdicts.taking(memory, history), throws=Throws(played=rolls))


def review_turn(memory: HazzardRefereeState, search: Search) -> HazzardFinding | None:
    """While a throw can be read in several ways, keep to the one that the pieces follow best."""
    rolls, index = memory.throws.played, last_roll(memory.history)
    if len(rolls) < 2 or index is None or memory.unseen_patrols:
        return None
    told = tuple(step.action for step in memory.history[index + 1 :] if step.told)
    finding = _best_reading(memory, search, memory.history[:index], rolls, told)
    if finding and finding.throws:
        finding = replace(finding, throws=replace(finding.throws, waiting=memory.throws.waiting))
    return finding if finding and finding.verdict.changes_game else None


def swapped_dice(memory: HazzardRefereeState, search: Search) -> tuple[Choice, ...]:
    """A button for a turn that is lawful if the other die was the car's."""
    index = last_roll(memory.history)
    if len(memory.throws.played) != 1 or index != len(memory.history) - 1:
        return ()
    swapped = f"roll {memory.state.dice[1]} {memory.state.dice[0]}"
    fits = swapped != memory.history[-1].action and search.run(memory.history[:-1], 1, (swapped,))
    return (Choice(say("The other die is the car's"), (swapped,), take_back=1),) if fits else ()


def having_taken(memory: HazzardRefereeState, throws: Throws) -> HazzardRefereeState:
    """The first turn that ends with one reading left shows which die is the car's."""
    memory = replace(memory, throws=throws)
    if not throws.played:
        return memory
    match throws.played:
        case [Roll(car_colour=colour)] if colour:
            memory = replace(memory, dice=replace(memory.dice, car_colour=colour))
    # The police car is where the game has it, so its guessed moves need no more revision.
    if memory.observation.places.get(POLICE) == memory.state.police:
        memory = replace(memory, unseen_patrols=0, revisable=0 if memory.unseen_patrols else memory.revisable)
    return replace(memory, source=DiceSource.SEEN)


def having_been_told(memory: HazzardRefereeState) -> HazzardRefereeState:
    """Dice were entered by hand. If they are those in view, their order shows which die is the car's."""
    dice = memory.dice.accounted_for()
    lying = dice.in_view.believed
    if (dice.car_colour or memory.sees_only_dice) and len(lying) == 2:
        rolls = replace(dice, car_colour=None).rolls(lying)
        same = (roll.car_colour for roll in rolls if roll.action == memory.history[-1].action)
        dice = replace(dice, car_colour=next(same, None) or dice.car_colour)
    return replace(memory.with_card_dealt(), dice=dice, throws=Throws())


def _best_reading(
    memory: HazzardRefereeState, search: Search, root: History, rolls: tuple[Roll, ...], told: tuple[str, ...]
) -> HazzardFinding | None:
    """Play each reading from `root`, with the `told` actions after it, and take the furthest on."""
    found = {roll: way for roll in rolls if (way := _played(search, root, (roll.action, *told)))}
    if not found:
        return None
    mover = root[-1].state.player.colour
    at = search.observation.places.get(mover)
    progress = {roll: _progress(way, mover, at, memory.card.unplayed) for roll, way in found.items()}
    best = max(found, key=progress.__getitem__)
    has_left = at != root[-1].state.cars[mover]
    if progress[best] is _Progress.DRIVING and len(rolls) > 1 and has_left:
        if root is memory.history:
            return verdicts.pause(None)
        if any(roll.action == memory.history[len(root)].action for roll in found):
            return None
    swapped = (roll for roll in found if roll != best and (roll.police, roll.car) == (best.car, best.police))
    rivals = [found[roll] for roll in swapped if progress[roll] is progress[best]]
    history = found[best]
    in_doubt = any(outcome(rival[-1].state) != outcome(history[-1].state) for rival in rivals)
    history = (*root, replace(history[len(root)], guessed=in_doubt), *history[len(root) + 1 :])
    is_over = progress[best] is _Progress.TURN_OVER
    finding = verdicts.taking(
        memory, history, AT_REST if len(rolls) > 1 and has_left and not is_over else 0.0
    )
    return replace(finding, throws=Throws(played=(best,) if is_over and not rivals else rolls))


def _played(search: Search, root: History, told: tuple[str, ...]) -> History | None:
    """The history with these actions and perhaps the police move after them, if it fits the table."""
    depth = int(POLICE in search.observation.places)
    found = replace(search, unseen_moves=False).run(root, depth, told)
    return next((history for history in found if not history[-1].is_inferred_throw), None)


def _progress(history: History, mover: str, at: str | None, drawn: str | None) -> _Progress:
    last = history[-1]
    if last.verb == Verb.POLICE:
        return _Progress.TURN_OVER
    if drawn and last.state.expects == Verb.CARD and at == last.state.cars[mover]:
        return _Progress.CARD_DRAWN
    ends = {last.state.cars[mover], *(leg.target for leg in last.state.legs if leg.colour == mover)}
    return _Progress.ARRIVED if at in ends else _Progress.DRIVING


def _overtaken(memory: HazzardRefereeState, search: Search) -> HazzardFinding | None:
    """The throw before the waiting one was a whole turn, if it let the car stay where it is."""
    root, search = memory.history, replace(search, whole_turns=True)
    for roll in memory.throws.replaced:
        history = _played(search, root, (roll.action,))
        if history and history[-1].state.spaces == memory.state.spaces:
            stayed = history[-1].state.police == memory.state.police
            finding = verdicts.taking(memory, as_guess(history, len(root)) if stayed else history)
            return replace(finding, throws=Throws(memory.throws.waiting))
    return None


def _seen_late(memory: HazzardRefereeState) -> HazzardFinding | None:
    """Dice that come into view after their turn was worked out confirm it, and are no new throw."""
    index = last_roll(memory.history)
    if index is None or memory.history[index].told or not memory.history[index].state.legs:
        return None
    for roll in memory.throws.waiting:
        history = with_action(memory.history, index, roll.action)
        if history and history[-1].state.pieces == memory.state.pieces:
            return replace(verdicts.taking(memory, history), throws=Throws(played=(roll,)))
    return None


def _miss(memory: HazzardRefereeState, roll: Roll) -> int:
    """By how many spaces the car on turn is off the end of this roll."""
    state = memory.state
    mover, board = state.player.colour, state.board
    history = then(memory.history, roll.action)
    at = memory.observation.places.get(mover, state.cars[mover])
    return abs(board.to_finish[at] - board.to_finish[history[-1].state.cars[mover]])
