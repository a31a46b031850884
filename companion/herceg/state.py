"""The immutable state of a game, and what follows from it: whose turn, which card, which whims."""

from dataclasses import dataclass, replace
from typing import Literal

from companion.herceg.cards import AGGRAVATORS, EASERS, PROGRAMME_CARDS, TRICKS, Instruction
from companion.herceg.row import Row
from companion.herceg.running import runners_for
from companion.herceg.setup import SHORT_PROGRAMME, HercegSetup

Verb = Literal["whim", "put", "take", "play", "resolve", "arrange", "flip"]
Reason = Literal["off-track", "prince-behind", "no-spare-route", "eaten"]

LAST_ROUND = 4
FIRST_PART = 5  # cards before the first playback, under the split-programme whim
WHIM_STEPS = 2  # of every card, under the two-steps whim
HAND = 4


@dataclass(frozen=True, slots=True)
class State:
    setup: HercegSetup
    row: Row
    expects: Verb | None
    round: int = 1
    seat: int = 0
    programme: tuple[str, ...] = ()
    resolved: int = 0  # how many programme cards have been carried out
    whims: tuple[str, ...] = ()
    earlier_whims: tuple[str, ...] = ()
    earlier_cards: tuple[str, ...] = ()
    tricks_spent: tuple[int, ...] = ()  # by seat
    trick: str | None = None  # the one that waits for `arrange`
    set_aside: str | None = None  # the route that the fewer-routes whim took
    result: Literal["won", "lost"] | None = None
    reason: Reason | None = None
    culprit: str | None = None  # who ran off, was eaten, or was ahead of the prince

    @property
    def player(self) -> str:
        """Whoever lays the next card."""
        return self.setup.players[self.seat]

    @property
    def at_start(self) -> bool:
        """Whether nothing has been played yet."""
        return self.round == 1 and not (self.programme or self.whims or self.tricks_spent)

    @property
    def length(self) -> int:
        """How many cards this round's programme has in all."""
        return SHORT_PROGRAMME if "short-programme" in self.whims else self.setup.length

    @property
    def playback_at(self) -> int:
        """How many cards lie in the programme when it is next played back."""
        return FIRST_PART if "split-programme" in self.whims and self.resolved < FIRST_PART else self.length

    @property
    def playing_back(self) -> bool:
        """Whether laying has stopped, and a card is waiting to be carried out."""
        return self.resolved < len(self.programme) and len(self.programme) >= self.playback_at

    @property
    def playback_begun(self) -> bool:
        """Whether a card has been carried out since the last one was laid."""
        return self.resolved not in ((0, FIRST_PART) if "split-programme" in self.whims else (0,))

    @property
    def hand_size(self) -> int:
        return HAND + ("five-cards" in self.whims)

    @property
    def invisible(self) -> bool:
        return self.setup.invisible or "invisible" in self.whims

    @property
    def hidden(self) -> range:
        """The places in the programme whose cards are a secret now."""
        laying = self.expects is not None and len(self.programme) < self.playback_at
        return range(self.resolved, len(self.programme) - 1) if self.invisible and laying else range(0)

    @property
    def prince_must_lead(self) -> bool:
        return self.round == LAST_ROUND or "prince-first" in self.whims

    @property
    def whims_left(self) -> tuple[str, ...]:
        """The whims that may come up now."""
        if self.expects != "whim":
            return ()
        deck = EASERS if self.setup.easers and not self.whims else AGGRAVATORS
        return tuple(whim for whim in deck if whim not in self.earlier_whims)

    @property
    def tricks_left(self) -> tuple[str, ...]:
        """The tricks that the player on turn might hold."""
        return TRICKS if self.setup.tricks and self.seat not in self.tricks_spent else ()

    @property
    def due(self) -> str | None:
        """The programme card to carry out now."""
        return self.programme[self.resolved] if self.expects == "resolve" else None

    @property
    def runners(self) -> tuple[str, ...]:
        """Who may carry out the card that is due."""
        return runners_for(self.row, PROGRAMME_CARDS[self.due], self.setup.colours) if self.due else ()

    def instruction(self, card: str) -> Instruction:
        """What a programme card says under this round's whims."""
        printed = PROGRAMME_CARDS[card]
        if "all-crowns" in self.whims:
            return replace(printed, crown=True)
        return replace(printed, steps=WHIM_STEPS) if "two-steps" in self.whims else printed
