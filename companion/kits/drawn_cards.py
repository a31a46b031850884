"""Store pictures of the cards that players drew from the deck, with their meanings, in a kit's `drawn/`."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from companion.core.phrases import Fault, say
from companion.storage.files import blaming, write_atomically
from vision.kit_files import damaged, read_file, read_index

if TYPE_CHECKING:
    from vision.drawn.matcher import KnownCards
    from vision.pictures import Picture

FOLDER, FORMAT = "drawn", 1
MAX_CARDS = 200
_MAX_PICTURE_BYTES = 5_000_000
_JPEG_QUALITY = 97


class CardEntry(msgspec.Struct, frozen=True):
    """Where a card came into the deck: as the `nth` action with its `meaning` in saved game number `game`."""

    game: int
    nth: int
    meaning: str
    picture: int | None
    was_listed: bool
    """The board's list of cards had it already, so only its picture is new."""


class _DrawnIndex(msgspec.Struct):
    format: int = FORMAT
    last_number: int = 0
    """Numbers are never used twice, so a number always names the same picture."""
    meanings: dict[int, str] = {}
    entries: list[CardEntry] = []


class DrawnCards:
    """A meaning is spelt as in a record. Every call reads the index afresh, and may raise `Fault`."""

    def __init__(self, kit_folder: Path) -> None:
        self._folder = kit_folder / FOLDER
        self._index_file = self._folder / "index.json"
        self._known: tuple[dict[int, str], KnownCards] = {}, ()

    def meanings(self) -> dict[int, str]:
        return self._index().meanings

    def picture(self, number: int) -> Picture:
        from vision.pictures import decode_picture

        with blaming(self._file(number)):
            return decode_picture(read_file(self._file(number), _MAX_PICTURE_BYTES))

    def known(self) -> KnownCards:
        """For the reader, with each card's meaning as its label. The same object until the deck changes."""
        if (meanings := self.meanings()) != self._known[0]:
            self._known = meanings, [(meaning, self.picture(number)) for number, meaning in meanings.items()]
        return self._known[1]

    def add(self, picture: Picture, meaning: str) -> int:
        """Returns the new card's number. The index is written last, so a power cut leaves it whole."""
        from vision.pictures import encode_jpeg

        index = self._index()
        if len(index.meanings) >= MAX_CARDS:
            raise Fault(say("A kit holds the pictures of {limit} cards at most.", limit=MAX_CARDS))
        index.last_number += 1
        index.meanings[index.last_number] = meaning
        self._make_folder()
        write_atomically(self._file(index.last_number), encode_jpeg(picture, _JPEG_QUALITY))
        self._write(index)
        return index.last_number

    def correct(self, number: int, meaning: str) -> None:
        index = self._index()
        if number in index.meanings:
            index.meanings[number] = meaning
            self._write(index)

    def remove(self, number: int) -> None:
        index = self._index()
        if index.meanings.pop(number, None) is not None:
            self._write(index)
            with blaming(self._folder):
                self._file(number).unlink(missing_ok=True)

    def entries(self, game: int) -> list[CardEntry]:
        """The cards that an undo in this game may yet take out."""
        return [entry for entry in self._index().entries if entry.game == game]

    def set_entries(self, game: int, entries: list[CardEntry]) -> None:
        index = self._index()
        if entries != [entry for entry in index.entries if entry.game == game]:
            index.entries = [*(entry for entry in index.entries if entry.game != game), *entries][-MAX_CARDS:]
            self._make_folder()
            self._write(index)

    def _make_folder(self) -> None:
        with blaming(self._folder):
            self._folder.mkdir(exist_ok=True)

    def _file(self, number: int) -> Path:
        return self._folder / f"card-{number}.jpg"

    def _index(self) -> _DrawnIndex:
        if not self._index_file.exists():
            return _DrawnIndex()
        with blaming(self._folder):
            index = read_index(self._index_file, _DrawnIndex, FORMAT)
            if len(index.meanings) > MAX_CARDS:
                raise damaged(self._index_file)
            return index

    def _write(self, index: _DrawnIndex) -> None:
        write_atomically(self._index_file, msgspec.json.encode(index))
