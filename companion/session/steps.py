"""The queue that shows a game's steps for the table one at a time.

A step ends when a reading shows it done. One that the camera cannot see ends when there has been time to
read it. The last step that is due stays until the next move. In a family's first game, the steps wait for
a tap whenever no camera is watching, since nothing else can tell that they have been followed.
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count, pairwise
from typing import Any, Protocol

from companion.core.game import Game, Move
from companion.core.steps import RuleCard, TableStep
from companion.core.verdicts import Status, Verdict
from vision.readings import Reading

BASE_SECONDS = 2.0
SECONDS_A_WORD = 0.35
HISTORY_LENGTH = 30
MOST_CARRIED_OVER = 3
"""Essential steps that may hold up a new move's own, so that fast players are never far ahead."""


class Learner(Protocol):
    """Remembers which rule cards have been shown. Games are given by name."""

    def needs(self, game: str, card: RuleCard) -> bool: ...

    def learn(self, game: str, card: RuleCard) -> None: ...


@dataclass(frozen=True, slots=True)
class StepsView:
    current: TableStep
    serial: int = 0
    """Differs for each step that is shown, even if it says the same as the last."""
    earlier: tuple[TableStep, ...] = ()
    """Oldest first."""
    coming: tuple[TableStep, ...] = ()
    """Those that follow before the next action is due."""
    is_rule: bool = False
    is_first_game: bool = False
    """The game was begun from the tutorial."""

    @property
    def waiting(self) -> int:
        return len(self.coming)

    def needs_tap(self, verdict: Verdict | None) -> bool:
        """Whether the players set the pace. There is no verdict while no camera is watching."""
        return self.is_first_game and verdict is None

    def gives_way_to(self, verdict: Verdict | None) -> bool:
        """Whether the referee's words are shown and spoken in place of the step, which waits meanwhile."""
        if verdict is None or not (verdict.text or verdict.repair):
            return False
        if verdict.status is Status.WAITING:
            return not (self.current.essential or self.current.waits)
        return verdict.status in (Status.MISTAKE, Status.QUESTION)


@dataclass(eq=False, slots=True)
class _Queued:
    step: TableStep
    card: RuleCard | None = None
    serial: int = field(default_factory=count().__next__)
    seen_undone: bool = False
    """Until a reading has shown it not done, one that shows it done proves nothing."""


def reading_seconds(step: TableStep) -> float:
    """How long a step stays if nothing else ends it."""
    words = f"{step.title or ''} {step.text}".split()
    return BASE_SECONDS + SECONDS_A_WORD * len(words)


class StepQueue:
    """`clock` gives seconds. Without a `learner`, no rule cards are shown."""

    def __init__(
        self,
        game: Game[Any],
        moves: Sequence[Move[Any]],
        clock: Callable[[], float],
        learner: Learner | None = None,
        *,
        is_first_game: bool = False,
    ) -> None:
        self._game, self._clock, self._learner = game, clock, learner
        self._is_first_game = is_first_game
        tutorial = game.tutorial(moves[0].state)
        self._cards = {card.key: card for card in tutorial.cards} if tutorial else {}
        self._moves = list(moves)
        self._reading: Reading | None = None
        self._earlier: deque[TableStep] = deque(maxlen=HISTORY_LENGTH)
        self._queue = list(self._with_cards(game.steps_due(moves[-1].state), []))
        self._shown_at = self._clock()

    @property
    def view(self) -> StepsView:
        first = self._queue[0]
        coming = tuple(queued.step for queued in self._queue[1:])
        is_rule = first.card is not None
        return StepsView(first.step, first.serial, tuple(self._earlier), coming, is_rule, self._is_first_game)

    def refresh(self, moves: Sequence[Move[Any]]) -> None:
        """Catch up with the journal's moves, which may have been added to, undone or revised."""
        if moves[-1] is self._moves[-1]:
            return
        shared = sum(old is new for old, new in zip(self._moves, moves, strict=False))
        taken_back = list(self._steps_after(self._moves[shared - 1 :]))
        instead = list(self._steps_after(moves[shared - 1 :]))
        added = [step for step in instead if step not in taken_back]
        withdrawn = [step for step in taken_back if step not in instead]
        first = self._queue[0]
        undone = shared == len(moves)
        carried = [] if undone else self._carry_over(withdrawn)
        steps = [*added, *self._game.steps_due(moves[-1].state)]
        self._queue = carried + list(self._with_cards(steps, carried))
        self._moves = list(moves)
        if self._queue[0] is not first:
            self._shown_at = self._clock()
        self.see(self._reading)

    def put_first(self, steps: Iterable[TableStep]) -> None:
        self._queue[:0] = map(_Queued, steps)
        self.hold()

    def see(self, reading: Reading | None) -> None:
        """Tick off the last step that has just been done, and the visible ones before it."""
        self._reading, last_done = reading, -1
        for index, queued in enumerate(self._queue):
            if reading is None or queued.step.is_done is None:
                continue
            if not queued.step.is_done(reading):
                queued.seen_undone = True
            elif queued.seen_undone or queued.step.skip_if_done:
                last_done = index
        for queued in self._queue[:-1][: last_done + 1]:
            if queued.step.is_done:
                self._finish(queued)

    def tick(self, verdict: Verdict | None) -> None:
        """Let time pass. While the camera sees the table, a step that is plainly not done yet waits."""
        first, status = self._queue[0], verdict.status if verdict else Status.CANNOT_SEE
        awaited = first.step.waits or (first.seen_undone and status is not Status.CANNOT_SEE)
        if verdict is None:
            self._reading = None
        if self.view.gives_way_to(verdict) or self.view.needs_tap(verdict):
            self.hold()
        elif not awaited and self._clock() - self._shown_at >= reading_seconds(first.step):
            self.skip()

    def hold(self) -> None:
        """Something else has the players' attention, so the step's time starts again."""
        self._shown_at = self._clock()

    def skip(self) -> None:
        if len(self._queue) > 1:
            self._finish(self._queue[0])

    def _finish(self, queued: _Queued) -> None:
        if queued is self._queue[0]:
            self._shown_at = self._clock()
        self._queue.remove(queued)
        self._earlier.append(queued.step)
        if queued.card and self._learner:
            self._learner.learn(self._game.name, queued.card)

    def _carry_over(self, withdrawn: Sequence[TableStep]) -> list[_Queued]:
        """Keep the newest essential steps, and put the rest into the history.

        The last step asked for the move that has now come. A card that is dropped comes up again.
        The `withdrawn` steps are those of moves that turned out not to have been made.
        """
        untold = [queued for queued in self._queue[:-1] if queued.step not in withdrawn]
        kept = [queued for queued in untold if queued.step.essential][-MOST_CARRIED_OVER:]
        passed = (queued for queued in (*untold, self._queue[-1]) if queued not in kept)
        self._earlier.extend(queued.step for queued in passed if not queued.card)
        return kept

    def _steps_after(self, moves: Sequence[Move[Any]]) -> Iterator[TableStep]:
        for before, move in pairwise(moves):
            yield from self._game.steps_after(before.state, move)

    def _with_cards(self, steps: Iterable[TableStep], queued: Sequence[_Queued]) -> Iterator[_Queued]:
        coming = {each.card.key for each in queued if each.card}
        for step in steps:
            for key in step.rules:
                card = self._cards.get(key)
                if (
                    card
                    and key not in coming
                    and self._learner
                    and self._learner.needs(self._game.name, card)
                ):
                    coming.add(key)
                    yield _Queued(card.as_step(), card)
            yield _Queued(step)
