"""Breadth-first search for the ways in which the game could have gone on to what lies on the table."""

from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from companion.core.game import Illegal
from companion.herceg import rules
from companion.herceg.cards import TRICK_ROUTES, TRICKS
from companion.herceg.events import Event, rows_in
from companion.herceg.referee.observation import SeenRow
from companion.herceg.referee.programme import SeenProgramme
from companion.herceg.row import Row
from companion.herceg.running import carry_out
from companion.herceg.state import State
from companion.herceg.tricks import can_produce

MOST_HISTORIES = 200  # keeps one look within a few milliseconds
CARDS_AHEAD = 3  # how many cards people may carry out before they remember to turn one down


@dataclass(frozen=True, slots=True)
class Played:
    """An action of the game, the state after it, and whether it rests on a guess."""

    action: str
    state: State
    guessed: bool = False


@dataclass(frozen=True, slots=True)
class History:
    """A state, and the actions that lead to it from the game's present one."""

    state: State
    actions: tuple[str, ...] = ()

    def then(self, action: str) -> "History":
        return History(rules.apply(self.state, action).state, (*self.actions, action))


@dataclass(frozen=True, slots=True)
class Continuations:
    """Every history that the programme allows. `fitting` are the furthest ones that end in the seen row.

    `thorough` is False if the search was cut short.
    """

    histories: tuple[History, ...]
    fitting: tuple[History, ...]
    thorough: bool

    @property
    def only(self) -> History | None:
        return self.fitting[0] if len(self.fitting) == 1 else None

    def with_next_card_begun(self, laid: SeenProgramme, table: Row) -> list[History]:
        """The histories after which the row on the table is a stage of the card that is due."""
        caught_up = (each for each in self.histories if each.state.due and not lags(each.state, laid))
        return [each for each in caught_up if table in stages(each.state, each.state.runners)]


def infer_histories(
    state: State, row: SeenRow, laid: SeenProgramme, most: int = MOST_HISTORIES
) -> Continuations:
    """Play on from `state` in every way that the cards seen allow, for `most` histories at most."""
    histories: list[History] = []
    queue, reached = deque([History(state)]), set()
    thorough = True
    while queue and len(histories) + len(queue) <= most:
        history = queue.popleft()
        histories.append(history)
        thorough &= history.state.trick != TRICK_ROUTES or laid.down <= history.state.resolved
        for action in _next_actions(history.state, row, laid):
            later = history.then(action)
            key = (later.state.row, later.state.expects, _progress(later))
            if later.state.reason != "off-track" and key not in reached:
                reached.add(key)
                queue.append(later)
    fitting = [each for each in histories if _leaves(each.state, row, laid)]
    furthest = max(map(_progress, fitting), default=None)
    shortest = {each.state.row: each for each in reversed(fitting) if _progress(each) == furthest}
    return Continuations(tuple(histories), tuple(shortest.values()), thorough and not queue)


def _progress(history: History) -> tuple[int, int]:
    return len(history.state.programme), history.state.resolved


def _leaves(state: State, row: SeenRow, laid: SeenProgramme) -> bool:
    """Whether this state has the row that is seen, or will have it once the round is flipped."""
    if row.fits(state.row):
        return True
    return laid.gone and state.expects == "flip" and row.fits(rules.apply(state, "flip").state.row)


def _next_actions(state: State, row: SeenRow, laid: SeenProgramme) -> Iterator[str]:
    """The actions that the cards on the table show to have been done from this state."""
    match state.expects:
        case "put" | "take":
            yield from rules.choices(state)
        case "play" if card := next_card(state, laid):
            yield f"play {card}"
        case "resolve" if state.resolved < laid.down:
            yield from rules.choices(state)
        case "arrange" if state.trick and (state.resolved < laid.down or not state.setup.tricks_in_programme):
            if row.certain and can_produce(state.trick, state.row, row.certain):
                yield "arrange " + " ".join(row.certain)
            yield from rules.choices(state)[: None if state.resolved < laid.down else 1]


def next_card(state: State, laid: SeenProgramme) -> str | None:
    """The card that lies next in the programme, if it is known and may be played."""
    card = laid.cards[len(state.programme)] if len(laid.cards) > len(state.programme) else None
    return None if card in TRICKS and not state.tricks_left else card


def lags(state: State, laid: SeenProgramme) -> bool:
    """Whether the programme on the table is further on than this state."""
    match state.expects:
        case "resolve":
            return state.resolved < laid.down
        case "arrange" if state.setup.tricks_in_programme:
            return state.resolved < laid.down
        case "play" | "arrange":
            return next_card(state, laid) is not None
        case "put" | "take":
            return laid.fresh or next_card(state, laid) is not None
    return False


def outcomes(state: State) -> dict[str, Row | None]:
    """For each who may carry out the card that is due, the row afterwards; None if somebody runs off."""
    if not state.due:
        return {}
    card = state.instruction(state.due)
    return {runner: carry_out(state.row, card, runner) for runner in state.runners}


def stages(state: State, runners: Sequence[str]) -> set[Row]:
    """The rows on the way through the card that is due."""
    events: list[Event] = []
    for runner in runners:
        carry_out(state.row, state.instruction(state.programme[state.resolved]), runner, events)
    return set(rows_in(events))


def rows_ahead(state: State) -> set[Row]:
    """The rows that the next few cards leave."""
    rows, states = set(), [state]
    for _ in range(CARDS_AHEAD):
        moves = [rules.apply(each, action) for each in states if each.due for action in rules.choices(each)]
        states = [move.state for move in moves if move.state.reason != "off-track"]
        rows |= {each.row for each in states}
    return rows


def resolving(state: State, runner: str) -> str:
    return f"resolve {runner}" if len(state.runners) > 1 else "resolve"


def with_card(trail: Sequence[Played], place: int, card: str) -> tuple[int, History] | None:
    """How many actions to take back, and what to do instead, for this card to have been laid at `place`."""
    programme = trail[-1].state.programme
    return _replayed(trail, (*programme[:place], card, *programme[place + 1 :]), place)


def with_cards_changed(trail: Sequence[Played], cards: Sequence[str | None]) -> tuple[int, History] | None:
    """As `with_card`, for every card that differs from `cards`. None if none does, or the rules refuse."""
    pairs = list(zip(cards, trail[-1].state.programme, strict=False))
    first = next((place for place, (card, known) in enumerate(pairs) if card not in (None, known)), None)
    return None if first is None else _replayed(trail, [card or known for card, known in pairs], first)


def _replayed(trail: Sequence[Played], cards: Sequence[str], first: int) -> tuple[int, History] | None:
    """Replay the trail from programme card `first` on, with `cards` laid in place of the recorded ones."""
    present = trail[-1].state.round
    earlier = [
        i for i, each in enumerate(trail) if (each.state.round, len(each.state.programme)) == (present, first)
    ]
    if not earlier:
        return None
    history = History(trail[earlier[-1]].state)
    try:
        for played in trail[earlier[-1] + 1 :]:
            place = len(history.state.programme)
            laying = len(played.state.programme) > place
            if laying and place >= len(cards):
                break
            history = history.then(f"play {cards[place]}" if laying else played.action)
    except Illegal:
        return None
    return len(trail) - 1 - earlier[-1], history
