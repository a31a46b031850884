"""A kit's deck of "?" (chance) cards, learnt in play: the board's list of cards, and their pictures.

A picture belongs to an entry of the list by having the same meaning. Either can be without the other.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from companion.core.game import Malformed
from companion.core.phrases import Fault
from companion.hazzard.board_file import read_board
from companion.hazzard.instructions import Instruction, parse, spell
from companion.kits import Kit
from companion.kits.drawn_cards import CardEntry, DrawnCards
from companion.session.journal import Journal

if TYPE_CHECKING:
    from vision.pictures import Picture


@dataclass(frozen=True, slots=True)
class DeckCard:
    """`picture` is its number among the kit's `DrawnCards`."""

    instruction: Instruction
    picture: int | None = None


@dataclass(slots=True)
class _PlayedCard:
    """A card that was entered in play, as the game's `nth` action with this instruction.

    It is `stored` unless that action is undone. `was_listed` says that the board's list had it before.
    """

    instruction: Instruction
    photo: Picture | None
    nth: int
    stored: DeckCard | None = None
    was_listed: bool = False


_PLAYED: WeakKeyDictionary[Journal, list[_PlayedCard]] = WeakKeyDictionary()
"""By game. The kit records those that are in the deck; an undone one is kept only here, for a redo."""


class KitDeck:
    """Every call reads the kit afresh, and may raise `Fault`. `journal` is the game in play."""

    def __init__(self, kit: Kit, journal: Journal) -> None:
        self._kit, self._journal = kit, journal
        self._pictures = DrawnCards(kit.folder)
        if journal not in _PLAYED:
            _PLAYED[journal] = self._played_before_restart()
        self._played = _PLAYED[journal]

    def cards(self) -> list[DeckCard]:
        """Those with a picture first."""
        pictured = self._pictured()
        unpictured = Counter(self._listed()) - Counter(card.instruction for card in pictured)
        return pictured + [DeckCard(instruction) for instruction in unpictured.elements()]

    def picture_of(self, card: DeckCard) -> Picture | None:
        """None also if its file is damaged, so that the card can still be chosen or taken out."""
        try:
            return None if card.picture is None else self._pictures.picture(card.picture)
        except Fault:
            return None

    def correct(self, card: DeckCard, instruction: Instruction) -> None:
        self._store([*_without(self._listed(), card.instruction), instruction])
        if card.picture is not None:
            self._pictures.correct(card.picture, spell(instruction))
        self._forget(card)

    def remove(self, card: DeckCard) -> None:
        self._take_out(card, from_list=True)
        self._forget(card)

    def add_played(self, instruction: Instruction, photo: Picture | None) -> None:
        """Learn a card that has just been played. It stays only as long as its action does."""
        self._played.append(_PlayedCard(instruction, photo, max(1, self._times_played(instruction))))
        self.follow_undo()

    def follow_undo(self) -> None:
        """Take out each card whose action was undone, and put it back if that is redone."""
        try:
            for card in list(self._played):
                stands = self._times_played(card.instruction) >= card.nth
                if stands and not card.stored:
                    self._put_in(card)
                    self._record_entries()
                elif card.stored and not stands:
                    self._take_out(card.stored, from_list=not card.was_listed)
                    card.stored = None
                    self._record_entries()
                if not stands and not self._journal.can_redo:
                    self._played.remove(card)
        except Fault:
            self._played.clear()  # So that an unwritable kit is reported once, and not at every move.
            raise

    def _put_in(self, card: _PlayedCard) -> None:
        """A picture goes to an entry that lacks one. A card without a picture is listed only once."""
        same = [each for each in self.cards() if each.instruction == card.instruction]
        card.was_listed = any(each.picture is None or card.photo is None for each in same)
        if not card.was_listed:
            self._store([*self._listed(), card.instruction])
        number = None if card.photo is None else self._pictures.add(card.photo, spell(card.instruction))
        card.stored = DeckCard(card.instruction, number)

    def _take_out(self, card: DeckCard, *, from_list: bool) -> None:
        if card.picture is not None:
            self._pictures.remove(card.picture)
        if from_list:
            self._store(_without(self._listed(), card.instruction))

    def _forget(self, card: DeckCard) -> None:
        """The players have corrected or removed this card, so an undo must leave it alone."""
        self._played[:] = [played for played in self._played if played.stored != card]
        self._record_entries()

    def _record_entries(self) -> None:
        if (game := self._journal.id) is not None:
            entries = [
                CardEntry(game, card.nth, spell(card.instruction), card.stored.picture, card.was_listed)
                for card in self._played
                if card.stored
            ]
            self._pictures.set_entries(game, entries)

    def _played_before_restart(self) -> list[_PlayedCard]:
        """Reload this game's cards. Each must match an action, as game numbers differ between devices."""
        game, played = self._journal.id, []
        actions = Counter(entry.action for entry in self._journal.entries)
        with suppress(Fault):  # A damaged index is reported when the deck is next used.
            for entry in self._pictures.entries(game) if game is not None else ():
                if actions[f"card {entry.meaning}"] >= entry.nth > 0:
                    card = DeckCard(parse(entry.meaning, self._journal.state.board.find), entry.picture)
                    played.append(_PlayedCard(card.instruction, None, entry.nth, card, entry.was_listed))
        return played

    def _times_played(self, instruction: Instruction) -> int:
        action = f"card {spell(instruction)}"
        return sum(move.action == action for move in self._journal.moves)

    def _pictured(self) -> list[DeckCard]:
        """A card that names a space which the board no longer has is left out."""
        board, cards = read_board(Kit.open(self._kit.folder).setup["board"]), []
        for number, meaning in self._pictures.meanings().items():
            with suppress(Malformed):
                cards.append(DeckCard(parse(meaning, board.find), number))
        return cards

    def _listed(self) -> list[Instruction]:
        return list(read_board(Kit.open(self._kit.folder).setup["board"]).cards)

    def _store(self, cards: Sequence[Instruction]) -> None:
        board = Kit.open(self._kit.folder).setup["board"]
        self._kit.with_setup(board={**board, "cards": [list(map(str, card)) for card in cards]})


def _without(cards: list[Instruction], card: Instruction) -> list[Instruction]:
    """Less one copy of the card."""
    if card in cards:
        cards.remove(card)
    return cards
