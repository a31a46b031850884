"""The questions that the referee asks, and the buttons that it offers."""

from collections.abc import Sequence

from companion.hazzard import rules
from companion.hazzard.instructions import Do, Effect, Instruction, spell
from companion.hazzard.names import instruction_words
from companion.hazzard.notation import FACES
from companion.hazzard.referee.histories import History
from companion.hazzard.referee.sight import Sight
from companion.hazzard.referee.watch import Watch
from companion.hazzard.setup import POLICE
from companion.hazzard.state import Race, Verb
from companion.phrases import Phrase, say, sentences, verbatim
from companion.refereeing import Choice, Status, Verdict

MOST_CHOICES = 6
_TAKE_BACK = say("Take the move back")
_MOVING_CARDS = tuple((Effect(do, steps),) for do in (Do.FORWARD, Do.BACK) for steps in FACES)


def table_is_right(watch: Watch, *, guiding: bool = False) -> tuple[Choice, ...]:
    """Corrections that make the game follow the table, if any piece stands where it can."""
    sight, last = watch.sight, watch.history[-1]
    redo_police = POLICE in sight.misplaced(last.state) and last.action.startswith(Verb.POLICE)
    state = watch.history[-2].state if redo_police else last.state
    cars = [colour for colour in sight.misplaced(state) if colour != POLICE]
    actions = []
    for colour in sorted(cars, key=lambda colour: sight.places[colour] == state.board.finish):
        if state.in_race:
            actions.append(f"correct car {colour} {sight.places[colour]}")
            state = rules.apply(state, actions[-1]).state
    police = sight.places.get(POLICE)
    if state.in_race and police and (police != state.police or watch.hurried or redo_police):
        if police in state.police_options:
            actions.append(f"police {police}")
        elif state.expects == Verb.POLICE and not guiding:
            actions.append(f"correct police-move {police}")
        else:
            actions.append(f"correct police {police}")
    return (Choice(say("The table is right"), tuple(actions), int(redo_police)),) if actions else ()


def undo(watch: Watch) -> tuple[Choice, ...]:
    """An undo, if the pieces have been moved back to where they stood a few actions ago."""
    states = [step.state for step in reversed(watch.history)]
    for steps, state in enumerate(states):
        if state.race != watch.state.race or not state.in_race:
            break
        if steps >= watch.agreed and watch.sight.shows(state):
            return (Choice(_TAKE_BACK, take_back=steps),) if steps > watch.agreed else ()
    return ()


def fitting_cards(state: Race, sight: Sight, cards: Sequence[Instruction]) -> list[Instruction]:
    """Those that would leave every car where it is seen."""
    after = {card: rules.apply(state, f"card {spell(card)}").state for card in dict.fromkeys(cards)}
    return [
        card
        for card, left in after.items()
        if all(sight.allows(colour, (left.cars[colour],)) for colour in state.racing)
    ]


def which_card(state: Race, sight: Sight) -> Verdict:
    cards = fitting_cards(state, sight, state.cards_left)
    if not cards and state.turn in sight.misplaced(state):
        cards = fitting_cards(state, sight, _MOVING_CARDS)
    choices = [Choice(instruction_words(card, state.board), (f"card {spell(card)}",)) for card in cards]
    shown = tuple(choices) if len(choices) <= MOST_CHOICES else ()
    return Verdict(Status.QUESTION, say("What did the ? card say?"), choices=shown)


def which_police_die(car_pips: int) -> Verdict:
    choices = tuple(Choice(verbatim(pips), (f"roll {car_pips} {pips}",)) for pips in FACES)
    return Verdict(Status.QUESTION, say("A ? space! What did the police die show?"), choices=choices)


def which_history(watch: Watch, histories: Sequence[History]) -> Verdict:
    """The histories all fit the table, and each ends differently."""
    shared = min(len(watch.history) - watch.rewrite(history)[0] for history in histories)
    before = watch.history[shared - 1].state
    turns_differ = len({(history[-1].state.turn, history[-1].state.again) for history in histories}) > 1
    choices: dict[Phrase, Choice] = {}
    for history in histories:
        take_back, actions = watch.rewrite(history)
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
