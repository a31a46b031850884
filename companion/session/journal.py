"""The undo and redo history of one game: its actions, the states after them, and every die thrown.

`moves` has the states up to the present. `entries` has every action, so those beyond `played` can be redone.
"""

import secrets
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from companion.core.game import Die, Illegal, Move
from companion.core.phrases import say
from companion.storage.records import MAX_ACTIONS, Record


def system_die() -> int:
    return secrets.randbelow(6) + 1


@dataclass(frozen=True, slots=True)
class Entry:
    """An action, and how many dice the game had used after it.

    A `chained` one is undone with the one before it. A `guessed` one was neither seen nor confirmed.
    """

    action: str
    dice_used: int = 0
    chained: bool = False
    guessed: bool = False


@dataclass(frozen=True, slots=True)
class Decision:
    """An action that is not yet taken, and how many dice went into it."""

    action: str
    dice: int = 0
    chained: bool = False
    guessed: bool = False


class Journal:
    """Applies, undoes and revises actions. Undone dice are used again, so undo cannot buy a better roll."""

    def __init__(self, record: Record, entries: Sequence[Entry] = (), dice: Sequence[int] = ()) -> None:
        """`entries`, if given, are the record's actions and then any that can be redone."""
        self.game = record.game
        self.setup = record.setup
        self.hinted = record.hinted
        self.moves = list(record.moves())
        self.entries = list(entries) or [Entry(move.action) for move in self.moves[1:]]
        self.dice = list(dice)
        self.id: int | None = None

    @property
    def state(self) -> Any:
        return self.moves[-1].state

    @property
    def played(self) -> int:
        return len(self.moves) - 1

    @property
    def can_redo(self) -> bool:
        return self.played < len(self.entries)

    @property
    def guessed(self) -> list[int]:
        """The numbers of the actions that rest on a guess, counting from 1."""
        return [number for number, entry in enumerate(self.entries[: self.played], 1) if entry.guessed]

    @property
    def record(self) -> Record:
        return Record(self.game, self.setup, tuple(move.action for move in self.moves[1:]), self.hinted)

    def decide(self, choose: Callable[[Die], str | None], source: Die) -> Decision | None:
        """Let `choose` throw dice: first those that were thrown and undone, then new ones from `source`."""
        drawn = 0

        def die() -> int:
            nonlocal drawn
            position = self._dice_used + drawn
            if position == len(self.dice):
                self.dice.append(source())
            drawn += 1
            return self.dice[position]

        action = choose(die)
        return None if action is None else Decision(action, drawn)

    def take(self, decision: Decision) -> Move[Any]:
        if self.played >= MAX_ACTIONS:
            raise Illegal(say("This game is too long to go on. Start a new one."))
        move = self.game.apply(self.state, decision.action)
        entry = Entry(move.action, self._dice_used + decision.dice, decision.chained, decision.guessed)
        if not self.can_redo or self.entries[self.played] != entry:
            self.entries[self.played :] = [entry]
        self.moves.append(move)
        return move

    def revise(self, take_back: int, actions: Sequence[str], guessed: Sequence[bool] = ()) -> list[Decision]:
        """Take back some actions, to take these instead. One that is taken again still uses up its dice.

        `guessed` is as in a `Verdict`. Its last flag is the last action's. Older flags can only be cleared.
        """
        taken_back: defaultdict[str, list[Decision]] = defaultdict(list)
        for _ in range(min(take_back, self.played)):
            entry = self.entries[self.played - 1]
            self.moves.pop()
            dice = entry.dice_used - self._dice_used
            taken_back[entry.action].append(Decision(entry.action, dice, entry.chained, entry.guessed))
        decisions = [
            taken_back[action].pop() if taken_back[action] else Decision(action) for action in actions
        ]
        for index, is_guess in enumerate(guessed, len(actions) - len(guessed)):
            if index >= 0:
                decisions[index] = replace(decisions[index], guessed=is_guess)
            elif not is_guess:
                self.entries[self.played + index] = replace(self.entries[self.played + index], guessed=False)
        return decisions

    def amend(self, span: range, actions: Sequence[str]) -> None:
        """Put these actions in place of those numbered `span`, and keep all that came after.

        Raises `Fault`, and changes nothing, if the rules refuse any of it.
        """
        if not 1 <= span.start <= span.stop <= self.played + 1:
            raise Illegal(say("That move has been taken back."))
        amended, state = list(actions), self.moves[span.start - 1].state
        for action in actions:
            state = self.game.apply(state, action).state
        for was in self.moves[span.stop :]:
            move = self._again(state, was)
            amended.append(move.action)
            state = move.state
        for index, decision in enumerate(self.revise(self.played + 1 - span.start, amended)):
            self.take(replace(decision, guessed=decision.guessed and index >= len(actions)))

    def _again(self, state: Any, was: Move[Any]) -> Move[Any]:
        """The move made from another state. If it now needs a word more or less, the nearest serves."""
        try:
            return self.game.apply(state, was.action)
        except Illegal:
            verb, wanted = was.action.partition(" ")[0], self.game.summary(was.state)
            reworded = [
                self.game.apply(state, action)
                for action in self.game.choices(state)
                if action.partition(" ")[0] == verb and verb in (action, was.action)
            ]
            if not reworded:
                raise
            return max(
                reworded,
                key=lambda move: sum(
                    wanted[key] == value for key, value in self.game.summary(move.state).items()
                ),
            )

    def undo(self) -> None:
        if not self.played:
            raise Illegal(say("There is nothing to undo."))
        while self.played > 1 and self.entries[self.played - 1].chained:
            self.moves.pop()
        self.moves.pop()

    def redo(self) -> None:
        if not self.can_redo:
            raise Illegal(say("There is nothing to redo."))
        while True:
            self.moves.append(self.game.apply(self.state, self.entries[self.played].action))
            if not (self.can_redo and self.entries[self.played].chained):
                return

    @property
    def _dice_used(self) -> int:
        return self.entries[self.played - 1].dice_used if self.played else 0
