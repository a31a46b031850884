"""Rank the police car's moves by `lookahead.worth`, word the reasons, and choose for the device's seat."""

from dataclasses import dataclass

from companion.core.game import Advice, Die, Illegal, Option
from companion.core.phrases import Phrase, say, sentences
from companion.hazzard import rules
from companion.hazzard.coach.lookahead import lead, worth
from companion.hazzard.events import RanOut
from companion.hazzard.instructions import Instruction, spell
from companion.hazzard.ledger import Payment, Reason
from companion.hazzard.names import patrol_name, player_name
from companion.hazzard.notation import FACES
from companion.hazzard.state import Race, Verb


@dataclass(frozen=True, slots=True)
class Patrol:
    """One move of the police car, whom it fines and whom that sends back. `space` is None for staying."""

    action: str
    space: str | None
    fined: tuple[str, ...]
    sent_back: tuple[RanOut, ...]
    after: Race
    backward: bool = False
    by_loop: bool = False


def patrols(state: Race) -> list[Patrol]:
    """Every move that the police car may make now."""
    return [_patrol(state, action, space) for action, space in rules.police_moves(state).items()]


def _patrol(state: Race, action: str, space: str | None) -> Patrol:
    move = rules.apply(state, action)
    fines = [event for event in move.events if isinstance(event, Payment) and event.reason == Reason.FINE]
    board, steps = state.board, state.dice[1]
    path = board.patrol_path(state.police, space, steps) if space else ()
    return Patrol(
        move.action,
        space,
        tuple(fine.payer for fine in fines if fine.payer and fine.amount),
        tuple(event for event in move.events if isinstance(event, RanOut)),
        move.state,
        backward=bool(space) and board.is_backward(state.police, path[-1], steps),
        by_loop=board.turns_off(state.police, path),
    )


def advise(state: Race) -> Advice:
    """The police car's moves, best first."""
    if state.expects != Verb.POLICE:
        raise Illegal(say("There is nothing to choose now. Ask when the police car is to move."))
    best, *others = sorted(patrols(state), key=lambda patrol: -worth(state, patrol.after, patrol.fined))
    why = _why(state, best)
    if (
        any(_rivals_fined(state, other) > _rivals_fined(state, best) for other in others)
        and not best.sent_back
    ):
        why = sentences(why, say("That is better for what comes next."))
    options = (Option(best.action, why), *(Option(other.action, _why(state, other)) for other in others))
    return Advice(best.action, options)


def _rivals_fined(state: Race, patrol: Patrol) -> int:
    return sum(colour != state.turn for colour in patrol.fined)


def _why(state: Race, patrol: Patrol) -> Phrase:
    if patrol.space is None:
        return say("Stay here: nobody is fined.")
    way = say("Go {way}.", way=patrol_name(state.board, state.police, patrol.space, state.dice[1]))
    outcomes = [say("{name} is fined.", name=player_name(state, colour)) for colour in patrol.fined]
    for sent in patrol.sent_back:
        name = player_name(state, sent.colour)
        outcomes.append(
            say("{name} runs out of money and goes back to START.", name=name)
            if sent.before_bank
            else say("{name} runs out of money and goes back to the bank.", name=name)
        )
    return sentences(way, *outcomes or [say("Nobody is fined.")])


def draw_card(state: Race, die: Die) -> Instruction | None:
    """One of the cards left in the board's deck, each as likely as the next. None if it lists no deck."""
    cards = state.cards_left
    if not cards:
        return None
    # A number thrown digit by digit, from a range so much larger than the deck that its remainder is fair.
    thrown, outcomes = 0, 1
    while outcomes < len(cards) * 1000:
        thrown, outcomes = thrown * len(FACES) + die() - 1, outcomes * len(FACES)
    return cards[thrown % len(cards)]


def choose(state: Race, die: Die) -> str | None:
    """The device's card, rival or police move. None where the players must act for it."""
    if state.expects == Verb.POLICE:
        return advise(state).best
    if state.expects == Verb.CHOOSE:
        actions = [f"choose {rival}" for rival in state.rivals]
        return max(actions, key=lambda action: lead(rules.apply(state, action).state, state.player.colour))
    card = draw_card(state, die) if state.expects == Verb.CARD else None
    return f"card {spell(card)}" if card else None
