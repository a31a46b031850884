"""Phrases that describe a state: the next thing to do, a reminder, and how the game ended."""

from companion.core.phrases import Phrase, say, say_n, sentences
from companion.herceg.cards import EASERS, PRINCE, Instruction
from companion.herceg.names import as_object, subject, trick_rule
from companion.herceg.state import LAST_ROUND, State


def prompt(state: State) -> Phrase:
    """The one next thing to do. It never says where the programme leads."""
    match state.expects:
        case "whim" if state.whims_left[0] in EASERS:
            return say("Turn over an easer, a whim with a heart.")
        case "whim":
            return say("Turn over an aggravator, a whim with a little monster.")
        case "put" | "take":
            return _route_prompt(state)
        case "play":
            return say("{player}, lay a card.", player=state.player)
        case "resolve":
            return _card_prompt(state)
        case "arrange" if state.trick:
            return trick_rule(state.trick)
        case "flip":
            return say("Round {number} is over. Put the programme cards in the box.", number=state.round)
    return ending(state)


def _route_prompt(state: State) -> Phrase:
    if state.expects == "put" and state.resolved:
        return say("Put the route you kept aside back, at either end.")
    if state.expects == "put":
        return say("Add the starry route at either end of the row.")
    if state.resolved:
        return say("Take a blank route away from either end of the row.")
    return say("Take a route from either end, and keep it aside.")


def _card_prompt(state: State) -> Phrase:
    if len(state.runners) > 1:
        return say("Card {number} is black. Decide together who carries it out.", number=state.resolved + 1)
    card = state.instruction(state.programme[state.resolved])
    return sentences(say("Card {number}:", number=state.resolved + 1), spell_out(card, state.runners[0]))


def spell_out(card: Instruction, runner: str) -> Phrase:
    """What a card tells a runner to do."""
    part = deed(runner, card.turn, card.steps)
    if not card.crown:
        return part
    return sentences(
        part, say("Then he does it again.") if runner == PRINCE else say("Then the prince does the same.")
    )


def deed(runner: str, turn: bool, steps: int) -> Phrase:
    who = subject(runner)
    if not steps:
        return say("{runner} turns round.", runner=who)
    if turn:
        return say_n(
            "{runner} turns round and runs {n} step.",
            "{runner} turns round and runs {n} steps.",
            steps,
            runner=who,
        )
    return say_n("{runner} runs {n} step.", "{runner} runs {n} steps.", steps, runner=who)


def ending(state: State) -> Phrase:
    """Why a game that is over was won or lost."""
    culprit = state.culprit or PRINCE
    match state.reason:
        case "off-track":
            return say("{runner} ran off the track, so the game is lost.", runner=subject(culprit))
        case "eaten":
            return say("The dragon ate {runner}, so the game is lost.", runner=as_object(culprit))
        case "no-spare-route":
            return say("Neither end has a blank route, so the game is lost.")
        case "prince-behind" if state.round == LAST_ROUND:
            return say("{runner} finished ahead of the prince, so the game is lost.", runner=subject(culprit))
        case "prince-behind":
            return say(
                "{runner} is ahead, but the king wanted the prince first.",
                runner=subject(culprit),
            )
    return say("The prince reaches the castle first. You all win!")


def reminder(state: State) -> Phrase | None:
    """A rule that the device cannot see kept, to show in small print while cards are laid."""
    if not advice_banned(state):
        return None
    if state.at_start:
        return say("Whoever last went for a run starts.")
    return say("Show nobody your hand, and give no advice.")


def advice_banned(state: State) -> bool:
    """Whether a hint now goes against the rules. Black cards are always talked over together."""
    return state.expects == "play" and len(state.setup.players) > 1 and "advice" not in state.whims


def out_of_order(state: State, verb: str) -> Phrase:
    """Why a verb cannot be used now, and what to do instead."""
    if state.expects is None:
        return say("The game is over.")
    return sentences(_TIMINGS[verb], prompt(state))


_ROUTE_TIMING = say("Routes are added and taken away only when a whim says so.")
_TIMINGS = {
    "whim": say("Whims are turned over only at the start of the first three rounds, in games that use them."),
    "put": _ROUTE_TIMING,
    "take": _ROUTE_TIMING,
    "play": say("Cards are laid only while the programme is being built."),
    "resolve": say("Programme cards are carried out in order, once they have all been laid."),
    "arrange": say("The row is rearranged only for a trick card."),
    "flip": say("The round is not over yet."),
}
