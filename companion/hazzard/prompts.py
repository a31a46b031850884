"""Phrases that describe a state: the ledger's lines, the headline, the standing and the next thing to do."""

from companion.core.game import Standing
from companion.core.phrases import Phrase, say, say_n, sentences
from companion.hazzard.instructions import Do, Effect
from companion.hazzard.ledger import BANK, Payment, Reason
from companion.hazzard.names import player_name, player_names, steps_name
from companion.hazzard.state import Contest, Race, Tally, Verb
from companion.hazzard.tally import roller

_REASONS = {
    Reason.DEAL: say("starting money"),
    Reason.HAND_IN: say("end of the race"),
    Reason.TOW: say("a tow"),
    Reason.FINE: say("a police fine"),
    Reason.INSTRUCTION: say("a yellow space or ? card"),
    Reason.RESTART: say("starting again"),
    Reason.BANK_VISIT: say("a visit to the bank"),
    Reason.CORRECTION: say("a correction"),
}


def payment_words(state: Contest, payment: Payment) -> Phrase:
    """A line of the ledger."""
    amount, why = payment.amount, _REASONS[payment.reason]
    name = player_name(state, payment.payer or payment.payee)
    if payment.payer is BANK:
        return say("{name} got ${amount} from the bank: {why}.", name=name, amount=amount, why=why)
    if payment.payee is BANK:
        return say("{name} paid the bank ${amount}: {why}.", name=name, amount=amount, why=why)
    payee = player_name(state, payment.payee)
    return say("{name} gave {payee} ${amount}: {why}.", name=name, amount=amount, payee=payee, why=why)


def headline(state: Contest) -> Phrase:
    if state.expects is None:
        if len(state.winners) > 1:
            return say("{names} share the win!", names=player_names(state, state.winners))
        return say("{name} wins!", name=player_name(state, state.winners[0]))
    if state.expects == Verb.FLIP:
        return say("{name} wins this race!", name=player_name(state, state.finished[0]))
    return race_name(state)


def race_name(state: Contest) -> Phrase:
    if 1 < state.setup.races >= state.race:
        return say("Race {race} of {races}", race=state.race, races=state.setup.races)
    return say("Race {race}", race=state.race)


def standing(state: Contest) -> Standing:
    ranked = sorted(state.drivers, key=lambda driver: -driver.points)
    return Standing(
        headline(state),
        tuple(player.name for player in state.setup.players),
        tuple((player_name(state, driver.colour), driver.points) for driver in ranked),
        tuple(player_name(state, colour) for colour in state.winners),
        say_n("{n} race", "{n} races", state.race),
    )


def prompt(state: Contest) -> Phrase:
    """The one next thing to do."""
    if state.turn is None:
        return headline(state)
    if isinstance(state, Tally) and state.in_race:
        return _tally_prompt(state)
    if state.player.device:
        return _device_prompt(state)
    name = state.player.name
    match state.expects:
        case Verb.THROW:
            return say("{name}, throw one die to see who starts.", name=name)
        case Verb.CARD:
            return say("{name}, draw a ? card and lay it face up.", name=name)
        case Verb.CHOOSE if isinstance(state, Race):
            return _choice_prompt(name, state.pending[0])
        case Verb.DIE:
            return say("{name}, throw one die to see how far you go.", name=name)
        case Verb.DONE:
            return say("{name}, do what it says, then tap Done.", name=name)
        case Verb.POLICE:
            return police_prompt(state, state.dice[1])
    return say("{name}, roll the dice.", name=name)


def police_prompt(state: Contest, steps: int) -> Phrase:
    """Near an end of the road, only one direction is left."""
    if isinstance(state, Race):
        ways = {state.board.is_backward(state.police, space, steps) for space in state.police_options}
        if len(ways) == 1:
            text = (
                say("{name}, the police can only go back now.", name=state.player.name)
                if ways.pop()
                else say("{name}, the police can only go forward now.", name=state.player.name)
            )
            return sentences(text, say_n("Move {n} space.", "Move {n} spaces.", steps))
    return say_n(
        "{name}, move the police car {n} space, forward or back.",
        "{name}, move the police car {n} spaces, forward or back.",
        steps,
        name=state.player.name,
    )


def _choice_prompt(name: str, effect: Effect) -> Phrase:
    match effect.do:
        case Do.PAY_PLAYER:
            return say("{name}, who gets your ${amount}?", name=name, amount=effect.amount)
        case Do.COLLECT_PLAYER:
            return say("{name}, who must give you ${amount}?", name=name, amount=effect.amount)
        case Do.SWAP:
            return say("{name}, whose car do you swap places with?", name=name)
        case Do.POLICE_SEND:
            return say("{name}, whom do you send the police to?", name=name)
    way = steps_name(effect.amount, backward=effect.do == Do.OTHER_BACK)
    return say("{name}, whose car goes {way}?", name=name, way=way)


def _device_prompt(state: Contest) -> Phrase:
    name = state.player.name
    if state.expects == Verb.CARD and isinstance(state, Race) and not state.cards_left:
        return say("{name} needs a ? card. Please draw one.", name=name)
    if state.expects == Verb.DONE:
        return say("Please do it for {name}, then tap Done.", name=name)
    if state.expects == Verb.POLICE:
        return say("{name} is choosing where the police car goes.", name=name)
    return say("{name} is playing.", name=name)


def _tally_prompt(state: Tally) -> Phrase:
    if state.broke:
        name = player_name(state, state.broke)
        return say("{name} has no money left. Was that before the bank?", name=name)
    name = player_name(state, roller(state))
    if state.dice[1]:
        return say("Did anything happen? Tap that player. {name} is next.", name=name)
    return say("It is your turn, {name}.", name=name)
