"""What yellow spaces and ? cards tell a player to do, and how that is written: "pay 5, miss 1"."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from companion.core.game import Malformed
from companion.core.phrases import say
from companion.hazzard.notation import quote, read_amount, split, text

MOST_EFFECTS = 20


class Do(StrEnum):
    """The verb of an effect. docs/hazzard.md says what each does."""

    FORWARD = "forward"
    BACK = "back"
    GOTO = "goto"
    GOTO_NEXT = "goto-next"
    THROW_FORWARD = "throw-forward"
    THROW_BACK = "throw-back"
    PAY = "pay"
    COLLECT = "collect"
    PAY_EACH = "pay-each"
    COLLECT_EACH = "collect-each"
    PAY_PLAYER = "pay-player"
    COLLECT_PLAYER = "collect-player"
    SWAP = "swap"
    OTHER_FORWARD = "other-forward"
    OTHER_BACK = "other-back"
    POLICE_FORWARD = "police-forward"
    POLICE_BACK = "police-back"
    POLICE_GOTO = "police-goto"
    POLICE_SEND = "police-send"
    MISS = "miss"
    AGAIN = "again"
    KEEP = "keep"
    BY_HAND = "by-hand"
    NOTHING = "nothing"


class Penalty(StrEnum):
    """What a kept card lets its holder off."""

    FINE = "fine"
    MISS = "miss"


MONEY = frozenset({Do.PAY, Do.COLLECT, Do.PAY_EACH, Do.COLLECT_EACH, Do.PAY_PLAYER, Do.COLLECT_PLAYER})
STEPS = frozenset({Do.FORWARD, Do.BACK, Do.OTHER_FORWARD, Do.OTHER_BACK, Do.POLICE_FORWARD, Do.POLICE_BACK})
COUNTED = MONEY | STEPS | {Do.MISS}
TO_SPACE = frozenset({Do.GOTO, Do.POLICE_GOTO})
KINDS = {Do.GOTO_NEXT: ("question", "yellow", "blue"), Do.KEEP: tuple(Penalty)}
NEEDS_RIVAL = frozenset(
    {Do.PAY_PLAYER, Do.COLLECT_PLAYER, Do.SWAP, Do.OTHER_FORWARD, Do.OTHER_BACK, Do.POLICE_SEND}
)
NEEDS_DIE = frozenset({Do.THROW_FORWARD, Do.THROW_BACK})


@dataclass(frozen=True, slots=True)
class Effect:
    """One part of an instruction.

    The `COUNTED` verbs have an `amount`, those in `TO_SPACE` a `space`, and those in `KINDS` a `kind`.
    """

    do: Do
    amount: int = 0
    space: str = ""
    kind: str = ""

    def __str__(self) -> str:
        return f"{self.do} {self.amount or self.space or self.kind}".rstrip()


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


def no_such_space(name: object) -> Malformed:
    return Malformed(say("This board has no space called '{space}'.", space=quote(name)))


def _effect(written: str, find: Callable[[str], str | None]) -> Effect:
    verb, rest = split(written)
    do = next((do for do in Do if do == verb), None)
    if do in COUNTED and rest:
        return Effect(Do(verb), read_amount(rest))
    if do in TO_SPACE and rest:
        if (space := find(rest)) is None:
            raise no_such_space(rest)
        return Effect(Do(verb), space=space)
    if do and rest.casefold() in KINDS.get(do, ()):
        return Effect(do, kind=rest.casefold())
    if do and not rest and _pattern(do) == do:
        return Effect(do)
    known = ", ".join(map(_pattern, Do))
    raise Malformed(
        say("'{words}' is not an instruction. These are: {known}.", words=quote(written), known=known)
    )


def _pattern(do: Do) -> str:
    """How an effect is written, such as "pay N"."""
    argument = "N" if do in COUNTED else "ID" if do in TO_SPACE else "|".join(KINDS.get(do, ()))
    return f"{do} {argument}".rstrip()
