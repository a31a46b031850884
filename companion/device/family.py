"""`family.json`: each player's picture and colour, the rules that were taught, and the referees' notes."""

import logging
from collections.abc import Mapping
from pathlib import Path

import msgspec

from companion.core.parsing import require_format
from companion.core.phrases import Fault, Phrase, say, sentences
from companion.core.steps import RuleCard
from companion.storage.files import blaming, read_json, write_atomically

FORMAT = 1
FILE_NAME = "family.json"
_log = logging.getLogger(__name__)


class Avatar(msgspec.Struct, frozen=True):
    picture: str
    colour: str


class _FamilyFile(msgspec.Struct):
    format: int = FORMAT
    avatars: dict[str, Avatar] = {}
    """By the player's name."""
    learning: set[str] = set()
    """The games whose tutorial was started."""
    first_games: set[int] = set()
    """The numbers of the saved games that were begun from a tutorial."""
    taught: dict[str, set[str]] = {}
    """For each game, the keys of the rule cards that have been shown."""
    notes: dict[str, str] = {}
    """What the referees have learnt about the box, such as which die is which."""


class Family:
    """Each change is saved at once. A file that cannot be read is reported, and never written over."""

    def __init__(self, folder: Path) -> None:
        self.trouble: Phrase | None = None
        self._path: Path | None = folder / FILE_NAME
        try:
            self._stored = _load(folder / FILE_NAME)
        except Fault as fault:
            self._stored, self._path = _FamilyFile(), None
            self.trouble = sentences(say("The players' pictures could not be loaded."), fault.phrase)

    def avatar(self, name: str) -> Avatar | None:
        return self._stored.avatars.get(name)

    def set_avatar(self, name: str, avatar: Avatar) -> None:
        self._stored.avatars[name] = avatar
        self._save()

    def start_learning(self, game: str, saved_game: int) -> None:
        """From now on each of the game's rule cards is shown once, even those shown before."""
        self._stored.learning.add(game)
        self._stored.first_games.add(saved_game)
        self._stored.taught.pop(game, None)
        self._save()

    def is_first_game(self, saved_game: int | None) -> bool:
        return saved_game in self._stored.first_games

    def needs(self, game: str, card: RuleCard) -> bool:
        wanted = card.extra or game in self._stored.learning
        return wanted and card.key not in self._stored.taught.get(game, ())

    def learn(self, game: str, card: RuleCard) -> None:
        self._stored.taught.setdefault(game, set()).add(card.key)
        self._save()

    @property
    def notes(self) -> Mapping[str, str]:
        return self._stored.notes

    def keep_notes(self, notes: Mapping[str, str]) -> None:
        self._stored.notes = dict(notes)
        self._save()

    def _save(self) -> None:
        try:
            if self._path:
                write_atomically(self._path, msgspec.json.encode(self._stored, order="deterministic"))
        except Fault as fault:  # The game store already warns of a disk that cannot be written to.
            _log.warning("Not saved: %s", fault)


def _load(path: Path) -> _FamilyFile:
    with blaming(path):
        if not path.exists():
            return _FamilyFile()
        data = read_json(path)
        require_format(data, FORMAT)
        try:
            return msgspec.convert(data, _FamilyFile)
        except msgspec.ValidationError as error:
            raise Fault(say("It is damaged: {detail}.", detail=str(error))) from error
