"""The questions that the referee asks, and the buttons that it offers."""

from collections.abc import Sequence

from companion.core.phrases import Phrase, say, sentences, verbatim
from companion.core.verdicts import Choice, Status, Verdict
from companion.hazzard import rules
from companion.hazzard.instructions import Do, Effect, Instruction, spell
from companion.hazzard.names import instruction_words
from companion.hazzard.notation import FACES
from companion.hazzard.referee.histories import History
from companion.hazzard.referee.observation import HazzardObservation
from companion.hazzard.referee.state import HazzardRefereeState
from companion.hazzard.setup import POLICE
from companion.hazzard.state import Race, Verb

MOST_CHOICES = 6
_TAKE_BACK = say("Take the move back")
_MOVING_CARDS = tuple((Effect(do, steps),) for do in (Do.FORWARD, Do.BACK) for steps in FACES)


def table_is_right(memory: HazzardRefereeState, *, guiding: bool = False) -> tuple[Choice, ...]:
    """Corrections that make the game follow the table, if any piece stands where it can."""
    observation, last = memory.observation, memory.history[-1]
    redo_police = POLICE in observation.misplaced(last.state) and last.action.startswith(Verb.POLICE)
    state = memory.history[-2].state if redo_police else last.state
    cars = [colour for colour in observation.misplaced(state) if colour != POLICE]
    actions = []
    for colour in sorted(cars, key=lambda colour: observation.places[colour] == state.board.finish):
        if state.in_race:
            actions.append(f"correct car {colour} {observation.places[colour]}")
            state = rules.apply(state, actions[-1]).state
    police = observation.places.get(POLICE)
    if state.in_race and police and (police != state.police or memory.hurried or redo_police):
        if police in state.police_options:
            actions.append(f"police {police}")
        elif state.expects == Verb.POLICE and not guiding:
            actions.append(f"correct police-move {police}")
        else:
            actions.append(f"correct police {police}")
    return (Choice(say("The table is right"), tuple(actions), int(redo_police)),) if actions else ()


def undo(memory: HazzardRefereeState) -> tuple[Choice, ...]:
    """An undo, if the pieces have been moved back to where they stood a few actions ago."""
    states = [step.state for step in reversed(memory.history)]
    for steps, state in enumerate(states):
        if state.race != memory.state.race or not state.in_race:
            break
        if steps >= memory.agreed and memory.observation.shows(state):
            return (Choice(_TAKE_BACK, take_back=steps),) if steps > memory.agreed else ()
    return ()


def fitting_cards(
    state: Race, observation: HazzardObservation, cards: Sequence[Instruction]
) -> list[Instruction]:
    """Those that would leave every car where it is seen."""
    after = {card: rules.apply(state, f"card {spell(card)}").state for card in dict.fromkeys(cards)}
    return [
        card
        for card, left in after.items()
        if all(observation.allows(colour, (left.cars[colour],)) for colour in state.racing)
    ]


def which_card(state: Race, observation: HazzardObservation) -> Verdict:
    cards = fitting_cards(state, observation, state.cards_left)
    if not cards and state.turn in observation.misplaced(state):
        cards = fitting_cards(state, observation, _MOVING_CARDS)
    choices = [Choice(instruction_words(card, state.board), (f"card {spell(card)}",)) for card in cards]
    shown = tuple(choices) if len(choices) <= MOST_CHOICES else ()
    return Verdict(Status.QUESTION, say("What did the ? card say?"), choices=shown)


def which_police_die(car_pips: int) -> Verdict:
    choices = tuple(Choice(verbatim(pips), (f"roll {car_pips} {pips}",)) for pips in FACES)
    return Verdict(Status.QUESTION, say("A ? space! What did the police die show?"), choices=choices)


def which_history(memory: HazzardRefereeState, histories: Sequence[History]) -> Verdict:
    """The histories all fit the table, and each ends differently."""
    shared = min(len(memory.history) - memory.rewrite(history)[0] for history in histories)
    before = memory.history[shared - 1].state
    turns_differ = len({(history[-1].state.turn, history[-1].state.again) for history in histories}) > 1
    choices: dict[Phrase, Choice] = {}
    for history in histories:
        take_back, actions = memory.rewrite(history)
        if not take_back and not actions:  # An answer that changed nothing would not be heard.
            take_back, actions = 1, (history[-1].action,)
        label = _what_came_of(before, history[-1].state, turns_differ) if actions else _TAKE_BACK
        choices.setdefault(label, Choice(label, actions, take_back))
    text = say("I did not see all of that. What happened?")
    return Verdict(Status.QUESTION, text, choices=tuple(choices.values())[:MOST_CHOICES])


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
