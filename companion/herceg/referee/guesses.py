"""Handle programme cards whose faces the camera missed.

A likely card (a *stand-in*) is recorded and marked as a guess, so that play goes on. It is replaced when the
card is seen, or by trying each card of the deck until one leaves the row as it lies.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.core.game import Illegal, Past
from companion.core.phrases import say
from companion.core.timing import PATIENT, SURE, TableStatus
from companion.core.verdicts import MOST_CHOICES, Choice, Guess, Status, Verdict
from companion.herceg.cards import FACE_DOWN, PROGRAMME_CARDS
from companion.herceg.names import card_name, piece_name
from companion.herceg.referee import verdicts
from companion.herceg.referee.histories import History, Played, infer_histories, outcomes, with_card
from companion.herceg.referee.observation import SeenRow
from companion.herceg.referee.programme import SeenProgramme
from companion.herceg.referee.state import HercegFinding, HercegRefereeState
from companion.herceg.state import State

HISTORIES_A_CARD = 12
"""The search's bound for each card that is tried in an unseen one's place."""


def stand_ins(trail: Sequence[Played]) -> set[int]:
    """The places in the present programme whose cards were guessed."""
    guessed = (each for each in trail if each.guessed and each.action.startswith("play"))
    return {len(each.state.programme) - 1 for each in guessed if each.state.round == trail[-1].state.round}


def unseen_card(state: State, laid: SeenProgramme) -> HercegFinding:
    """The next card's face was never made out. Ask, or stand in for it if play has gone on."""
    place = len(state.programme)
    slot = laid.slots[place]
    likely = [card for card in slot.options if card in PROGRAMME_CARDS]
    may_be_trick = state.setup.tricks_in_programme and state.tricks_left and slot.card != FACE_DOWN
    has_gone_on = slot.card == FACE_DOWN or len(laid.slots) > place + 1 or laid.down > state.resolved
    if may_be_trick or not has_gone_on:
        choices = (Choice(card_name(card), (f"play {card}",)) for card in likely[: MOST_CHOICES // 2])
        text = say("I cannot make out card {number}. Which is it?", number=place + 1)
        return replace(verdicts.question(text, choices, PATIENT), cards=laid.in_reading(place))
    card = next(iter(likely), min(state.setup.card_counts, key=lambda each: PROGRAMME_CARDS[each].steps))
    verdict = Verdict(Status.WAITING, actions=(f"play {card}",))
    after = 0.0 if slot.card == FACE_DOWN else SURE
    return HercegFinding(TableStatus.MID_MOVE, verdict, after, stand_ins=((place, card),))


def worked_out(memory: HercegRefereeState, row: SeenRow, laid: SeenProgramme) -> HercegFinding | None:
    """Infer a card that was turned down unseen: try each card of the deck until one gives the seen row."""
    state = memory.state
    first = state.resolved - (laid.down == state.resolved)
    place = min((each for each in memory.programme.guessed if first <= each < laid.down), default=None)
    starts = [i for i, each in enumerate(memory.trail) if each.state.due and each.state.round == state.round]
    start = next((i for i in reversed(starts) if memory.trail[i].state.resolved <= (place or 0)), None)
    if place is None or start is None or not row.certain or row.certain == state.row:
        return None
    before = memory.trail[start].state
    for card in _deck(state):
        tried = replace(before, programme=(*before.programme[:place], card, *before.programme[place + 1 :]))
        history = infer_histories(tried, row, laid, most=HISTORIES_A_CARD).only
        change = (
            history
            and history.state.resolved == laid.down
            and with_card(memory.trail[: start + 1], place, card)
        )
        if history and change:
            take_back, replayed = change
            verdict = Verdict(
                actions=(*replayed.actions, *history.actions),
                take_back=take_back + len(memory.trail) - 1 - start,
            )
            after = PATIENT if history.state.result else SURE
            return HercegFinding(TableStatus.AGREES, verdict, after, stand_ins=((place, card),))
    return None


def _deck(state: State) -> list[str]:
    """The owner's programme cards, the coloured before the black."""
    return sorted(state.setup.card_counts, key=lambda card: card.startswith("black"))


def which_is_due(memory: HercegRefereeState, laid: SeenProgramme) -> HercegFinding:
    """Ask for the card that is due, as it is only a stand-in and the screen cannot say what to do."""
    place = memory.state.resolved
    options = laid.slots[place].options if place < len(laid.slots) else ()
    changes = ((card, with_card(memory.trail, place, card)) for card in options if card in PROGRAMME_CARDS)
    choices = [Choice(card_name(card), change[1].actions, change[0]) for card, change in changes if change]
    text = say("I did not see card {number}. Do what it says.", number=place + 1)
    return HercegFinding(
        TableStatus.MID_MOVE, Verdict(Status.WAITING, text, choices=tuple(choices[: MOST_CHOICES // 2]))
    )


def now_seen(memory: HercegRefereeState, *, row_agrees: bool) -> tuple[HercegRefereeState, Verdict] | None:
    """Clear the guess mark of each stand-in, or black card's runner, that the camera has since confirmed."""
    if not any(each.guessed for each in memory.trail):
        return None
    state, trail = memory.state, list(memory.trail)
    for index, each in enumerate(trail):
        if each.action.startswith("play"):
            place = len(each.state.programme) - 1
            is_seen = each.state.round == state.round and place not in memory.programme.guessed
        else:
            is_seen = each.action.startswith("resolve") and row_agrees and not memory.open.unsure_row
            is_seen &= not memory.tracks.covered_in_row and not (memory.finding and memory.finding.unsure_row)
        trail[index] = replace(each, guessed=False) if is_seen and each.guessed else each
    if tuple(trail) == memory.trail:
        return None
    verdict = replace(memory.timer.shown, guessed=tuple(each.guessed for each in trail[1:]))
    return replace(memory, trail=tuple(trail)), verdict


def explain(past: Past[State], number: int) -> Guess:
    """The question about the guessed action of this number, with the other answers that it could have."""
    move, before, span = past.moves[number], past.moves[number - 1].state, range(number, number + 1)
    verb, _, rest = move.action.partition(" ")
    if verb == "resolve":
        others = (
            Choice(piece_name(runner), (f"resolve {runner}",))
            for runner, row in outcomes(before).items()
            if row != move.state.row
        )
        return Guess(span, verdicts.WHO_WAS_IT, piece_name(rest), tuple(others))
    if verb != "play":
        return Guess(span, say("I did not see how the row came to be so. Is it right?"))
    text = say("I did not see card {number}. Which was it?", number=len(move.state.programme))
    others = (Choice(card_name(card), (f"play {card}",)) for card in _alike(past, number))
    return Guess(span, text, card_name(rest), tuple(others)[: MOST_CHOICES - 1])


def _alike(past: Past[State], number: int) -> Iterator[str]:
    """The other cards that would have made the same move, once it has been made."""
    laid = past.moves[number].state
    place = len(laid.programme) - 1
    for index in range(number, len(past.moves) - 1):
        before, after = past.moves[index].state, past.moves[index + 1]
        if before.due and before.resolved == place and after.action.startswith("resolve"):
            for card in _deck(laid):
                tried = replace(
                    before, programme=(*before.programme[:place], card, *before.programme[place + 1 :])
                )
                try:
                    if (
                        card != laid.programme[place]
                        and History(tried).then(after.action).state.row == after.state.row
                    ):
                        yield card
                except Illegal:
                    continue
            return
