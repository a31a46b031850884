"""Check an action's verb against what the state expects, and word the reason when it is refused."""

from collections.abc import Collection

from companion.core.game import Illegal, Malformed
from companion.core.phrases import Phrase, say
from companion.hazzard.notation import quote, split
from companion.hazzard.state import ANOTHER_RACE, STOP, Contest, Verb

_BARE_VERBS = (Verb.FLIP, Verb.DONE, ANOTHER_RACE, "again", "next")
_AWAITED: dict[str, Phrase] = {
    Verb.CHOOSE: say("First choose a player."),
    Verb.DIE: say("First throw one die, to see how far the car goes."),
    Verb.DONE: say("First do what it says by hand, and tap Done."),
}


def admit_verb(
    state: Contest, action: str, verbs: Collection[str], any_time: Collection[str]
) -> tuple[str, str]:
    """The action's verb and its other words. The verbs of `any_time` need only a race to be on."""
    verb, words = split(action)
    if verb not in verbs:
        raise Malformed(
            say(
                "'{action}' is not a move in this game. A move begins with one of: {known}.",
                action=quote(action),
                known=", ".join(verbs),
            )
        )
    if words and verb in _BARE_VERBS:
        raise Malformed(
            say("'{action}' has too many words: just say '{verb}'.", action=quote(action), verb=verb)
        )
    between_races = {None: ANOTHER_RACE, Verb.FLIP: STOP}
    if verb not in (state.expects, between_races.get(state.expects), *(any_time if state.in_race else ())):
        raise Illegal(not_now(state, verb))
    return verb, words


def no_such_correction(words: str, known: str) -> Malformed:
    return Malformed(
        say("'{words}' is not a correction. These are: {known}.", words=quote(words), known=known)
    )


def not_now(state: Contest, verb: str) -> Phrase:
    match state.expects:
        case None:
            return say("The game is over: the last race has been run.")
        case Verb.FLIP:
            return say("This race is over. Start the next race first.")
        case Verb.THROW:
            return say("First everyone throws one die, to see who starts.")
    if verb in (Verb.FLIP, ANOTHER_RACE):
        return say("The race goes on until only one car is left.")
    if verb == Verb.THROW:
        return say("The order is settled. In the race, both dice are rolled.")
    return _unfinished(state.expects, verb)


def _unfinished(expects: Verb, verb: str) -> Phrase:
    if expects == Verb.CARD:
        return say("A car on a ? space draws a card first. Tap what the card says.")
    if expects == Verb.BROKE:
        return say("Someone has run out of money. First say whether it was before the bank.")
    if expects in _AWAITED:
        return _AWAITED[expects]
    if verb in _AWAITED:
        return say("No card or yellow space asks for that now.")
    if verb == Verb.CARD:
        return say("A card is drawn only when a roll takes the car to a ? space.")
    if verb == Verb.BROKE:
        return say("Nobody has just run out of money.")
    if expects == Verb.POLICE:
        return say("The police car has to move before the next roll.")
    return say("A turn begins with a roll of both dice.")
