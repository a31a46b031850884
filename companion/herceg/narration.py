"""A move's events in words, as `tablesidectl replay` tells a game."""

from collections.abc import Iterator, Sequence

from companion.core.game import Move, Remark
from companion.core.phrases import Phrase, say
from companion.herceg import events as event
from companion.herceg.cards import CLOWN, DRAGON, MERLIN, PIECE, TRICKS
from companion.herceg.names import as_object, card_name, subject, whim_name, whim_reminder
from companion.herceg.prompts import deed, ending
from companion.herceg.row import BACK
from companion.herceg.running import OPEN_PIT, SPRUNG_TRAMPOLINE, WOKEN_CLOWN
from companion.herceg.state import LAST_ROUND, State

_CROSSINGS = {
    OPEN_PIT: say("The pit ends the run."),
    SPRUNG_TRAMPOLINE: say("The trampoline gives a free step."),
    CLOWN: say("The clown wakes up."),
    WOKEN_CLOWN: say("The clown goes back to rest."),
    MERLIN: say("Merlin turns round."),
}


def tell(before: State, move: Move[State]) -> Iterator[Remark]:
    after = move.state
    for index, each in enumerate(move.events):
        if isinstance(each, event.CardLaid):
            yield from _card_laid(each, before)
        elif isinstance(each, event.Began):
            yield from map(Remark, _part(each, move.events[index + 1 :]))
        elif phrase := _announcement(each) or _note(each):
            yield Remark(phrase)
    if after.result:
        yield Remark(ending(after))
    elif "fewer-routes" in after.whims and before.expects == "whim" and after.expects == "play":
        yield Remark(say("There is no route at either end, so this whim does nothing."))


def _card_laid(laid: event.CardLaid, before: State) -> Iterator[Remark]:
    at_once = laid.card in TRICKS and not before.setup.tricks_in_programme
    secret = before.invisible and not at_once
    yield Remark(
        say("{player} lays a card: {card}.", player=laid.player, card=card_name(laid.card)), secret=secret
    )


def _part(began: event.Began, later: Sequence[object]) -> Iterator[Phrase]:
    """One runner's part of a card: what was done, then what was crossed on the way."""
    turn, crossed = False, []
    for each in later:
        if isinstance(each, event.Began):
            break
        turn |= isinstance(each, event.Turned)
        if isinstance(each, event.Stepped):
            crossed.append(each.crossed)
    if began.runner == CLOWN:
        yield say("The clown runs instead of the prince.")
    if turn or crossed:
        yield deed(began.runner, turn, len(crossed))
    for card in crossed:
        if phrase := _CROSSINGS.get(MERLIN if PIECE[card] == MERLIN else card):
            yield phrase


def _announcement(each: object) -> Phrase | None:
    match each:
        case event.WhimDrawn(whim):
            return say(
                "The king's whim: {whim}. {reminder}", whim=whim_name(whim), reminder=whim_reminder(whim)
            )
        case event.Stepped(runner) if runner == DRAGON:
            return say("The dragon steps towards the finish.")
        case event.DragonAte(card):
            return say("The dragon eats {card}.", card=as_object(card))
        case event.ExtrasLeft():
            return say("The guests and the whimsical routes leave the race.")
        case event.RoundBegan(number) if number == LAST_ROUND:
            return say("The last round begins. The prince must finish in front!")
        case event.RoundBegan(number):
            return say("Round {number} begins.", number=number)
    return None


def _note(each: object) -> Phrase | None:
    match each:
        case event.HeededMerlin():
            return say("The prince turns to face the same way as Merlin.")
        case event.RoutePut(card, end) if end == BACK:
            return say("{card} joins the row at the back.", card=subject(card))
        case event.RoutePut(card):
            return say("{card} joins the row at the finish.", card=subject(card))
        case event.RouteTaken(card, end) if end == BACK:
            return say("{card} leaves the row at the back.", card=subject(card))
        case event.RouteTaken(card):
            return say("{card} leaves the row at the finish.", card=subject(card))
        case event.Arranged():
            return say("The trick is done.")
        case event.RowCorrected():
            return say("The game goes on from the row on the table.")
    return None
