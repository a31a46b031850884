"""Parse and validate a board file's mapping into a `Board`: its ids, links, landmarks and instructions."""

from collections.abc import Mapping
from typing import Any

from companion.core.game import Malformed
from companion.core.parsing import require_format
from companion.core.phrases import Phrase, say
from companion.hazzard.board import Board, Kind, Space, finder
from companion.hazzard.instructions import Instruction, parse
from companion.hazzard.notation import keyword, quote, table, text

FORMAT = 1
MOST_SPACES = 2000
MOST_CARDS = 2000
_FARTHEST_PIXEL = 1e6


class BoardFault(Malformed):
    """`space` is the id of the space to mark, where there is one."""

    def __init__(self, phrase: Phrase, space: str | None = None) -> None:
        super().__init__(phrase)
        self.space = space


def read_board(data: object) -> Board:
    """Raises a `BoardFault` for the first thing that is wrong."""
    return _BoardParser(data).read()


class _BoardParser:
    def __init__(self, data: object) -> None:
        if not isinstance(data, Mapping):
            raise BoardFault(say("The board is missing: 'board' must hold the board file as an object."))
        self.file = table(data)
        try:
            require_format(self.file, FORMAT)
        except Malformed as fault:
            raise BoardFault(say("The board: {fault}", fault=fault.phrase)) from fault
        self.entries = self._entries(self.file.get("space"))
        self.find = finder(self.entries)

    def read(self) -> Board:
        spaces = {name: self._space(name, entry) for name, entry in self.entries.items()}
        self._check_finish(spaces)
        self._check_circles(spaces)
        board = Board(
            spaces=tuple(spaces.values()),
            start=self._landmark("start", self.file.get("start")),
            grid=self._grid(self.file.get("grid")),
            police=self._landmark("police", self.file.get("police")),
            bank=self._landmark("bank", self.file.get("bank")),
            cards=self._cards(self.file.get("cards", [])),
            name=text(self.file.get("name")),
            picture=str(self.file["picture"]).strip() if text(self.file.get("picture")) else None,
        )
        self._check_landmarks(board)
        return board

    def _entries(self, listed: object) -> dict[str, dict[str, Any]]:
        if not isinstance(listed, list | tuple) or not listed:
            raise BoardFault(say("The board has no spaces: list each under [[space]]."))
        if len(listed) > MOST_SPACES:
            raise BoardFault(say("A board can have at most {most} spaces.", most=MOST_SPACES))
        entries: dict[str, dict[str, Any]] = {}
        for position, entry in enumerate(map(table, listed), 1):
            name = text(entry.get("id"))
            if not name:
                raise BoardFault(say("Space number {number} in the list has no 'id'.", number=position))
            if name in entries:
                raise _fault(name, say("This id is used twice."))
            if "," in name:
                raise _fault(name, say("An id cannot have a comma in it."))
            entries[name] = entry
        return entries

    def _space(self, name: str, entry: dict[str, Any]) -> Space:
        kind = self._kind(name, entry.get("kind", Kind.PLAIN))
        given = {key for key in ("next", "detour", "do") if entry.get(key, "") not in ("", [], ())}
        for key, needed, missing, needless in (
            (
                "next",
                kind != Kind.FINISH,
                say("The road stops here and never reaches the finish: 'next' is missing."),
                say("The finish cannot have a 'next'."),
            ),
            (
                "detour",
                kind == Kind.BLUE,
                say("A blue space needs a 'detour': the first space of its loop."),
                say("Only a blue space can have a 'detour'."),
            ),
            (
                "do",
                kind == Kind.YELLOW,
                say("A yellow space needs an instruction in 'do'."),
                say("Only a yellow space can have an instruction in 'do'."),
            ),
        ):
            if needed != (key in given):
                raise _fault(name, missing if needed else needless)
        return Space(
            id=name,
            next=self._link(name, "next", entry["next"]) if "next" in given else None,
            kind=kind,
            detour=self._link(name, "detour", entry["detour"]) if "detour" in given else None,
            do=self._instruction(name, entry["do"]) if "do" in given else (),
            at=self._point(name, entry["at"]) if "at" in entry else None,
            name=text(entry.get("name")),
        )

    def _kind(self, name: str, written: object) -> Kind:
        try:
            return Kind(keyword(written))
        except ValueError:
            known = ", ".join(Kind)
            trouble = say(
                "'{kind}' is not a kind of space. These are: {known}.", kind=quote(written), known=known
            )
            raise _fault(name, trouble) from None

    def _link(self, name: str, key: str, written: object) -> str:
        if (space := self.find(written)) is None:
            raise _fault(name, _leads_nowhere(key, written))
        return space

    def _instruction(self, name: str, written: object) -> Instruction:
        try:
            return parse(written, self.find)
        except Malformed as fault:
            raise _fault(name, fault.phrase) from fault

    def _point(self, name: str, written: object) -> tuple[float, float]:
        match written:
            case [int() | float() as x, int() | float() as y]:
                if abs(x) < _FARTHEST_PIXEL and abs(y) < _FARTHEST_PIXEL:
                    return float(x), float(y)
        raise _fault(name, say("'at' must be two numbers, such as [412, 880]."))

    def _check_finish(self, spaces: Mapping[str, Space]) -> None:
        finishes = [space.id for space in spaces.values() if space.kind == Kind.FINISH]
        if not finishes:
            raise BoardFault(say("The board has no space of kind 'finish'."))
        if len(finishes) > 1:
            raise _fault(finishes[1], say("A board has only one finish."))

    def _check_circles(self, spaces: Mapping[str, Space]) -> None:
        first_reached_from: dict[str, str] = {}
        for origin in spaces:
            last = origin
            here: str | None = origin
            while here is not None and here not in first_reached_from:
                first_reached_from[here] = origin
                last, here = here, spaces[here].next
            if here is not None and first_reached_from[here] == origin:
                trouble = say(
                    "The road never reaches the finish: from here it goes round to '{space}' again.",
                    space=quote(here),
                )
                raise _fault(last, trouble)

    def _landmark(self, key: str, written: object) -> str:
        space = self.find(written)
        if space is None:
            missing = say("The board does not say which space is '{key}'.", key=key)
            raise BoardFault(_leads_nowhere(key, written) if written else missing)
        return space

    def _grid(self, listed: object) -> tuple[str, ...]:
        if isinstance(listed, list | tuple) and 2 <= len(listed) <= MOST_SPACES:
            return tuple(self._landmark("grid", space) for space in listed)
        phrase = say("'grid' must list the spaces where the cars line up, at least two.")
        raise BoardFault(phrase)

    def _cards(self, listed: object) -> tuple[Instruction, ...]:
        if not isinstance(listed, list | tuple) or len(listed) > MOST_CARDS:
            phrase = say("'cards' must be a list of at most {most} cards.", most=MOST_CARDS)
            raise BoardFault(phrase)
        cards = []
        for position, card in enumerate(listed, 1):
            try:
                cards.append(parse(card, self.find))
            except Malformed as fault:
                phrase = say("? card number {number}: {trouble}", number=position, trouble=fault.phrase)
                raise BoardFault(phrase) from fault
        return tuple(cards)

    def _check_landmarks(self, board: Board) -> None:
        if board.start == board.finish:
            raise _fault(board.start, say("The start cannot be the finish."))
        if board.bank not in board.main_road:
            raise _fault(board.bank, say("The bank's entrance must be on the main road."))
        for position, space in enumerate(board.grid):
            if space == board.finish:
                raise _fault(space, say("Cars cannot line up on the finish."))
            if space != board.start and space in board.grid[:position]:
                raise _fault(space, say("Two cars cannot line up on one space."))


def _fault(space: str, trouble: Phrase) -> BoardFault:
    return BoardFault(say("Space '{space}': {trouble}", space=quote(space), trouble=trouble), space)


def _leads_nowhere(key: str, written: object) -> Phrase:
    return say("'{key}' names '{space}', but there is no such space.", key=key, space=quote(written))
