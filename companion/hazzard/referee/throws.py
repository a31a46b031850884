"""Turns real dice and ? cards that were seen into actions. Where a throw is ambiguous, the move decides."""

from dataclasses import replace

from companion.core.phrases import say
from companion.core.timing import AT_REST
from companion.core.verdicts import Choice, Mode
from companion.hazzard.referee import verdicts
from companion.hazzard.referee.dice import DiceSource, Roll
from companion.hazzard.referee.histories import History, as_guess, last_roll, outcome, then, with_action
from companion.hazzard.referee.search import Search
from companion.hazzard.referee.state import TURN_STEPS, HazzardFinding, HazzardRefereeState, Throws
from companion.hazzard.setup import POLICE
from companion.hazzard.state import Verb
from vision.readings import PawnsReading

ONE_DIE = (Verb.THROW, Verb.DIE)
MOST_ROLLS = 4


def see(memory: HazzardRefereeState, reading: PawnsReading, now: float) -> HazzardRefereeState:
    """Take in the dice and the face-up ? card of one look."""
    state = memory.state
    dice, thrown = memory.dice.see(reading.dice, 1 if state.expects in ONE_DIE else 2, now)
    if dice is not memory.dice:
        memory = replace(memory, dice=dice, finding=None)
    if thrown and state.turn:
        throws = _with_rolls(memory, dice.rolls(thrown)) if thrown[1:] else Throws(single=thrown[0].value)
        memory = replace(memory.with_card_dealt(), throws=throws)
    card = memory.card.see(reading.drawn, state.board)
    if card is memory.card:
        return memory
    # During the police move no card is due: this one has been told by touch already.
    is_due = state.expects != Verb.POLICE or memory.throws.waiting or len(memory.throws.played) > 1
    return replace(memory, card=card if is_due else card.accounted_for(), finding=None)


def _with_rolls(memory: HazzardRefereeState, rolls: tuple[Roll, ...]) -> Throws:
    """Dice that change before the car sets off still belong to this turn. An entered roll wins over them."""
    throws = memory.throws
    if memory.mode is Mode.CATCHING_UP or not car_has_yet_to_leave(memory):
        return replace(throws, waiting=rolls)
    return replace(throws, played=(*rolls, *throws.played)[:MOST_ROLLS]) if throws.played else throws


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


def begin_turn(memory: HazzardRefereeState, search: Search, *, come_what_may: bool) -> HazzardFinding | None:
    """Take the waiting throw as this turn's roll. None if the table fits no reading of it."""
    rolls, state = memory.throws.waiting, memory.state
    if late := _seen_late(memory):
        return late
    observation = memory.observation
    car_moves = any(then(memory.history, roll.action)[-1].state.legs for roll in rolls)
    if len(rolls) > 1 and car_moves and not observation.misplaced(state):
        low, high = sorted((rolls[0].car, rolls[0].police))
        text = say("{name}, drive {low} or {high}.", name=state.player.name, low=low, high=high)
        return verdicts.pause(text, after=0.0)
    if memory.unseen_patrols:
        search = replace(search, observation=observation.without(POLICE))
    if finding := _best_reading(memory, search, memory.history, rolls, ()):
        return finding
    if not come_what_may:
        return None
    # The mistake is named once the roll has been taken. The nearer reading is the likelier.
    roll = min(rolls, key=lambda roll: _miss(memory, roll))
    *earlier, last = then(memory.history, roll.action, told=True)
    history = (*earlier, replace(last, guessed=len(rolls) > 1))
    return replace(verdicts.taking(memory, history), throws=Throws(played=rolls))


def next_turn_has_begun(memory: HazzardRefereeState, search: Search) -> HazzardFinding | None:
    """End this turn, if the table shows the waiting throw being played after it."""
    if memory.state.expects == Verb.POLICE and not memory.unseen_patrols:
        for roll in memory.throws.waiting:
            if found := search.run(memory.history, TURN_STEPS, (roll.action,)):
                ended = [history[: len(memory.history) + 1] for history in found]
                history = ended[0] if len(found) == 1 else as_guess(ended[0], len(memory.history))
                return verdicts.taking(memory, history, AT_REST)
    return None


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
        case [Roll(car_colour=colour)] if colour and not memory.dice.car_colour:
            memory = replace(memory, dice=replace(memory.dice, car_colour=colour))
    if memory.observation.places.get(POLICE) == memory.state.police:
        memory = replace(memory, unseen_patrols=0, revisable=0 if memory.unseen_patrols else memory.revisable)
    return replace(memory, source=DiceSource.SEEN)


def having_been_told(memory: HazzardRefereeState) -> HazzardRefereeState:
    """Dice were entered by hand. If they are those in view, their order shows which die is the car's."""
    dice = memory.dice.accounted_for()
    lying = dice.in_view.believed
    if dice.car_colour and len(lying) == 2:
        rolls = replace(dice, car_colour=None).rolls(lying)
        same = (roll.car_colour for roll in rolls if roll.action == memory.history[-1].action)
        dice = replace(dice, car_colour=next(same, None) or dice.car_colour)
    return replace(memory.with_card_dealt(), dice=dice, throws=Throws())


def _best_reading(
    memory: HazzardRefereeState, search: Search, root: History, rolls: tuple[Roll, ...], told: tuple[str, ...]
) -> HazzardFinding | None:
    """Best is a reading that ends the turn, then one whose car has arrived, then one on its way."""
    search = replace(search, unseen_moves=False)
    found = {roll: ways[0] for roll in rolls if (ways := search.run(root, 1, (roll.action, *told)))}
    if POLICE not in search.observation.places:
        found = {
            roll: way[:-1] if way[-1].verb == Verb.POLICE and not way[-1].told else way
            for roll, way in found.items()
        }
    found = {roll: way for roll, way in found.items() if not way[-1].is_inferred_throw}
    if not found:
        return None
    mover = root[-1].state.player.colour
    at = search.observation.places.get(mover)

    def rank(roll: Roll) -> tuple[bool, bool]:
        last = found[roll][-1]
        ends = {last.state.cars[mover], *(leg.target for leg in last.state.legs if leg.colour == mover)}
        return last.verb == Verb.POLICE, at in ends

    best = max(found, key=rank)
    is_over, has_arrived = rank(best)
    rivals = [
        roll
        for roll in found
        if rank(roll) == rank(best) and (roll.car, roll.police) == (best.police, best.car)
    ]
    in_doubt = any(outcome(found[roll][-1].state) != outcome(found[best][-1].state) for roll in rivals)
    if not (is_over or has_arrived) and len(rolls) > 1:
        if root is memory.history:
            return verdicts.pause(None)
        if at != root[-1].state.cars[mover] and found.keys() & {
            r for r in rolls if r.action == memory.history[len(root)].action
        }:
            return None
    history = found[best]
    step = replace(history[len(root)], guessed=in_doubt)
    history = (*root, step, *history[len(root) + 1 :])
    finding = verdicts.taking(memory, history, 0.0 if len(rolls) == 1 or is_over else AT_REST)
    return replace(finding, throws=Throws(played=(best,) if is_over and not rivals else rolls))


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
