"""A board file, as a plain mapping, checked and turned into a `Board`."""

from collections.abc import Mapping
from typing import Any

from companion.game import Malformed
from companion.hazzard.board import Board, Kind, Space, finder
from companion.hazzard.instructions import Instruction, parse
from companion.hazzard.notation import keyword, number, quote, table, text
from companion.phrases import Phrase, say

FORMAT = 1
MOST_SPACES = 2000
MOST_CARDS = 2000
_FARTHEST_PIXEL = 1e6


class BoardFault(Malformed):
    """`space` is the id of the space to mark, and `key` the file's key at fault, where there is one."""

    def __init__(self, phrase: Phrase, space: str | None = None, key: str | None = None) -> None:
        super().__init__(phrase)
        self.space = space
        self.key = key


def read_board(data: object) -> Board:
    """Raises the first `BoardFault`."""
    reader = _Reader(data)
    board = reader.read()
    if reader.faults:
        raise reader.faults[0]
    return board


def board_faults(data: object) -> list[BoardFault]:
    """Everything that is wrong with a board, as far as it can be told before the rest is mended."""
    try:
        reader = _Reader(data)
    except BoardFault as fault:
        return [fault]
    reader.read()
    return reader.faults


def _check_format(written: object) -> None:
    version = number(written)
    if not version:
        raise BoardFault(say("The board's 'format' must be a whole number, such as 1."), key="format")
    if version > FORMAT:
        raise BoardFault(
            say(
                "The board is in format {version}, but this Tableside reads only up to format {newest}. "
                "Upgrade Tableside to open it.",
                version=version,
                newest=FORMAT,
            ),
            key="format",
        )


class _Reader:
    def __init__(self, data: object) -> None:
        if not isinstance(data, Mapping):
            raise BoardFault(say("The board is missing: 'board' must hold the board file as an object."))
        self.file = table(data)
        _check_format(self.file.get("format", FORMAT))
        self.faults: list[BoardFault] = []
        self.entries = self._entries(self.file.get("space"))
        self.find = finder(self.entries)

    def read(self) -> Board:
        """The board, which is sound only if no faults were found."""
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
        if not self.faults:
            self._check_landmarks(board)
        return board

    def _fault(self, space: str, key: str, trouble: Phrase) -> None:
        phrase = say("Space '{space}': {trouble}", space=quote(space), trouble=trouble)
        self.faults.append(BoardFault(phrase, space, key))

    def _entries(self, listed: object) -> dict[str, dict[str, Any]]:
        if not isinstance(listed, list | tuple) or not listed:
            raise BoardFault(say("The board has no spaces: list each under [[space]]."), key="space")
        if len(listed) > MOST_SPACES:
            raise BoardFault(say("A board can have at most {most} spaces.", most=MOST_SPACES), key="space")
        entries: dict[str, dict[str, Any]] = {}
        for position, entry in enumerate(map(table, listed), 1):
            name = text(entry.get("id"))
            if not name:
                phrase = say("Space number {number} in the list has no 'id'.", number=position)
                self.faults.append(BoardFault(phrase, key="id"))
            elif name in entries:
                self._fault(name, "id", say("This id is used twice."))
            else:
                entries[name] = entry
                if "," in name:
                    self._fault(name, "id", say("An id cannot have a comma in it."))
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
            if kind and needed != (key in given):
                self._fault(name, key, missing if needed else needless)
        return Space(
            id=name,
            next=self._link(name, "next", entry["next"]) if "next" in given else None,
            kind=kind or Kind.PLAIN,
            detour=self._link(name, "detour", entry["detour"]) if "detour" in given else None,
            do=self._instruction(name, entry["do"]) if "do" in given else (),
            at=self._point(name, entry["at"]) if "at" in entry else None,
        )

    def _kind(self, name: str, written: object) -> Kind | None:
        try:
            return Kind(keyword(written))
        except ValueError:
            known = ", ".join(Kind)
            trouble = say(
                "'{kind}' is not a kind of space. These are: {known}.", kind=quote(written), known=known
            )
            self._fault(name, "kind", trouble)
            return None

    def _link(self, name: str, key: str, written: object) -> str | None:
        if (space := self.find(written)) is None:
            self._fault(name, key, _leads_nowhere(key, written))
        return space

    def _instruction(self, name: str, written: object) -> Instruction:
        try:
            return parse(written, self.find)
        except Malformed as fault:
            self._fault(name, "do", fault.phrase)
            return ()

    def _point(self, name: str, written: object) -> tuple[float, float] | None:
        match written:
            case [int() | float() as x, int() | float() as y]:
                if abs(x) < _FARTHEST_PIXEL and abs(y) < _FARTHEST_PIXEL:
                    return float(x), float(y)
        self._fault(name, "at", say("'at' must be two numbers, such as [412, 880]."))
        return None

    def _check_finish(self, spaces: Mapping[str, Space]) -> None:
        finishes = [space.id for space in spaces.values() if space.kind == Kind.FINISH]
        if not finishes:
            self.faults.append(BoardFault(say("The board has no space of kind 'finish'."), key="kind"))
        for extra in finishes[1:]:
            self._fault(extra, "kind", say("A board has only one finish."))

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
                self._fault(last, "next", trouble)

    def _landmark(self, key: str, written: object) -> str:
        space = self.find(written)
        if space is None:
            missing = say("The board does not say which space is '{key}'.", key=key)
            self.faults.append(BoardFault(_leads_nowhere(key, written) if written else missing, key=key))
        return space or ""

    def _grid(self, listed: object) -> tuple[str, ...]:
        if isinstance(listed, list | tuple) and 2 <= len(listed) <= MOST_SPACES:
            return tuple(self._landmark("grid", space) for space in listed)
        phrase = say("'grid' must list the spaces where the cars line up, at least two.")
        self.faults.append(BoardFault(phrase, key="grid"))
        return ()

    def _cards(self, listed: object) -> tuple[Instruction, ...]:
        if not isinstance(listed, list | tuple) or len(listed) > MOST_CARDS:
            phrase = say("'cards' must be a list of at most {most} cards.", most=MOST_CARDS)
            self.faults.append(BoardFault(phrase, key="cards"))
            return ()
        cards = []
        for position, card in enumerate(listed, 1):
            try:
                cards.append(parse(card, self.find))
            except Malformed as fault:
                phrase = say("? card number {number}: {trouble}", number=position, trouble=fault.phrase)
                self.faults.append(BoardFault(phrase, key="cards"))
        return tuple(cards)

    def _check_landmarks(self, board: Board) -> None:
        if board.start == board.finish:
            self._fault(board.start, "start", say("The start cannot be the finish."))
        if board.bank not in board.main_road:
            self._fault(board.bank, "bank", say("The bank's entrance must be on the main road."))
        for position, space in enumerate(board.grid):
            if space == board.finish:
                self._fault(space, "grid", say("Cars cannot line up on the finish."))
            elif space != board.start and space in board.grid[:position]:
                self._fault(space, "grid", say("Two cars cannot line up on one space."))


def _leads_nowhere(key: str, written: object) -> Phrase:
    return say("'{key}' names '{space}', but there is no such space.", key=key, space=quote(written))
