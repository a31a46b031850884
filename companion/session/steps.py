"""The queue that shows a game's steps for the table one at a time.

A step ends when a reading shows it done. One that the camera cannot see ends when there has been time to
read it. The last step that is due stays until the next move.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from companion.core.game import Game, Move
from companion.core.steps import RuleCard, TableStep
from vision.readings import Reading

BASE_SECONDS = 2.0
SECONDS_A_WORD = 0.35
HISTORY_LENGTH = 30
MOST_CARRIED_OVER = 3
"""Essential steps that may hold up a new move's own, so that fast players are never far ahead."""


@dataclass(frozen=True, slots=True)
class StepsView:
    current: TableStep
    earlier: tuple[TableStep, ...] = ()
    """Oldest first."""
    waiting: int = 0
    """How many more come before the next action is due."""
    is_rule: bool = False


@dataclass(eq=False, slots=True)
class _Queued:
    step: TableStep
    card: RuleCard | None = None
    seen_undone: bool = False
    """Until a reading has shown it not done, one that shows it done proves nothing."""


def reading_seconds(step: TableStep) -> float:
    """How long a step stays if nothing else ends it."""
    words = f"{step.title or ''} {step.text}".split()
    return BASE_SECONDS + SECONDS_A_WORD * len(words)


class StepQueue:
    """`is_new` says whether a rule's card should be shown, and `on_taught` is told when one has been."""

    def __init__(
        self,
        game: Game[Any],
        moves: Sequence[Move[Any]],
        now: float,
        is_new: Callable[[RuleCard], bool] = lambda card: False,
        on_taught: Callable[[RuleCard], object] = lambda card: None,
    ) -> None:
        self._game, self._is_new, self._on_taught = game, is_new, on_taught
        tutorial = game.tutorial(moves[0].state)
        self._cards = {card.key: card for card in tutorial.cards} if tutorial else {}
        self._moves = list(moves)
        self._earlier: deque[TableStep] = deque(maxlen=HISTORY_LENGTH)
        self._queue = list(self._with_cards(game.steps_due(moves[-1].state), []))
        self._shown_at = now

    @property
    def view(self) -> StepsView:
        first = self._queue[0]
        return StepsView(first.step, tuple(self._earlier), len(self._queue) - 1, first.card is not None)

    def refresh(self, moves: Sequence[Move[Any]], now: float) -> None:
        """Catch up with the journal's moves, which may have been added to, undone or revised."""
        pairs = zip(self._moves, moves, strict=False)
        shared = sum(old is new for old, new in pairs)
        if shared == len(moves) == len(self._moves):
            return
        taken_back = list(self._steps_after(self._moves[shared - 1 :]))
        added = [step for step in self._steps_after(moves[shared - 1 :]) if step not in taken_back]
        first = self._queue[0]
        undone = shared == len(moves)
        carried = [] if undone else self._carry_over()
        steps = [*added, *self._game.steps_due(moves[-1].state)]
        self._queue = carried + list(self._with_cards(steps, carried))
        self._moves = list(moves)
        if self._queue[0] is not first:
            self._shown_at = now

    def see(self, reading: Reading, now: float) -> None:
        """Tick off the last step that has just been done, and the visible ones before it."""
        last_done = -1
        for index, queued in enumerate(self._queue):
            if queued.step.is_done is None:
                continue
            if not queued.step.is_done(reading):
                queued.seen_undone = True
            elif queued.seen_undone:
                last_done = index
        for queued in self._queue[:-1][: last_done + 1]:
            if queued.step.is_done:
                self._finish(queued, now)

    def tick(self, now: float, *, watched: bool) -> None:
        """Let time pass. While the table is `watched`, a step that is plainly not done yet waits."""
        first = self._queue[0]
        if not (watched and first.seen_undone) and now - self._shown_at >= reading_seconds(first.step):
            self.skip(now)

    def hold(self, now: float) -> None:
        """Something else has the players' attention, so the step's time starts again."""
        self._shown_at = now

    def skip(self, now: float) -> None:
        if len(self._queue) > 1:
            self._finish(self._queue[0], now)

    def _finish(self, queued: _Queued, now: float) -> None:
        if queued is self._queue[0]:
            self._shown_at = now
        self._queue.remove(queued)
        self._earlier.append(queued.step)
        if queued.card:
            self._on_taught(queued.card)

    def _carry_over(self) -> list[_Queued]:
        """Keep the newest essential steps, and put the rest into the history.

        The last step asked for the move that has now come. A card that is dropped comes up again.
        """
        kept = [queued for queued in self._queue[:-1] if queued.step.essential][-MOST_CARRIED_OVER:]
        self._earlier.extend(queued.step for queued in self._queue if queued not in kept and not queued.card)
        return kept

    def _steps_after(self, moves: Sequence[Move[Any]]) -> Iterator[TableStep]:
        for before, move in pairwise(moves):
            yield from self._game.steps_after(before.state, move)

    def _with_cards(self, steps: Iterable[TableStep], queued: Sequence[_Queued]) -> Iterator[_Queued]:
        coming = {each.card.key for each in queued if each.card}
        for step in steps:
            for key in step.rules:
                card = self._cards.get(key)
                if card and key not in coming and self._is_new(card):
                    coming.add(key)
                    yield _Queued(card.as_step(), card)
            yield _Queued(step)
