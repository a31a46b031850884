"""What yellow spaces and ? cards tell a player to do."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from companion.core.game import Malformed
from companion.core.phrases import say
from companion.hazzard.notation import quote, read_amount, split, text

MOST_EFFECTS = 20


class Do(StrEnum):
    FORWARD = "forward"
    BACK = "back"
    GOTO = "goto"
    PAY = "pay"
    COLLECT = "collect"
    MISS = "miss"
    AGAIN = "again"
    NOTHING = "nothing"


COUNTED = frozenset({Do.FORWARD, Do.BACK, Do.PAY, Do.COLLECT, Do.MISS})


@dataclass(frozen=True, slots=True)
class Effect:
    """One step of an instruction. The `COUNTED` ones have an `amount`, and `goto` has a `space`."""

    do: Do
    amount: int = 0
    space: str = ""

    def __str__(self) -> str:
        return f"{self.do} {self.amount or self.space}".rstrip()


Instruction = tuple[Effect, ...]


def parse(written: object, find: Callable[[str], str | None] = str) -> Instruction:
    """From "pay 5, miss 1" or ["pay 5", "miss 1"]. `find` gives a space's id, or None if there is none."""
    parts = written if isinstance(written, list | tuple) else [written]
    effects = [effect for part in parts for effect in text(part).split(",")]
    if not 0 < len(effects) <= MOST_EFFECTS:
        raise Malformed(say("An instruction has 1 to {most} steps, such as 'pay 5'.", most=MOST_EFFECTS))
    return tuple(_effect(effect, find) for effect in effects)


def spell(instruction: Instruction) -> str:
    """As it stands after `card` in a record."""
    return ", ".join(map(str, instruction))


def _effect(written: str, find: Callable[[str], str | None]) -> Effect:
    verb, rest = split(written)
    if verb in COUNTED and rest:
        return Effect(Do(verb), read_amount(rest))
    if verb == Do.GOTO and rest:
        if (space := find(rest)) is None:
            raise no_such_space(rest)
        return Effect(Do.GOTO, space=space)
    if verb in (Do.AGAIN, Do.NOTHING) and not rest:
        return Effect(Do(verb))
    raise Malformed(
        say(
            "'{words}' is not an instruction. These are: {known}.",
            words=quote(written),
            known="forward N, back N, goto ID, pay N, collect N, miss N, again, nothing",
        )
    )


def no_such_space(name: object) -> Malformed:
    return Malformed(say("This board has no space called '{space}'.", space=quote(name)))
