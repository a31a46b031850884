"""Tally mode: the players move the cars and say what happened, and only turns and money are kept."""

from collections.abc import Callable, Mapping

from companion.core.game import Illegal, Json, Malformed, Move
from companion.core.phrases import say
from companion.hazzard.events import RanOut
from companion.hazzard.instructions import Do, Effect, Penalty, parse
from companion.hazzard.ledger import BANK, Reason
from companion.hazzard.notation import read_amount, read_dice, split, table
from companion.hazzard.refusals import admit_verb, no_such_correction, not_now
from companion.hazzard.setup import STARTING_MONEY, read_setup
from companion.hazzard.state import ANOTHER_RACE, STOP, Tally, Verb
from companion.hazzard.turn import FINE, TOW_FEE, Turn, opening

SIDES = ("before", "after")


def start(record: Json) -> Tally:
    setup = read_setup(table(record))
    if any(player.device for player in setup.players):
        raise Malformed(say("Tableside can take a seat only on a board that it knows."))
    return Tally(**opening(setup))


def apply(state: Tally, action: str) -> Move[Tally]:
    verb, words = admit_verb(state, action, _VERBS, any_time=_NOTES)
    if state.expects == Verb.BROKE and verb not in (Verb.BROKE, "correct", STOP):
        raise Illegal(not_now(state, verb))
    turn = TallyTurn(state)
    return turn.done(f"{verb} {_VERBS[verb](turn, words)}".rstrip())


def roller(state: Tally) -> str | None:
    """Whose the next roll is, as things stand."""
    if not state.in_race:
        return state.turn
    turn = TallyTurn(state)
    turn.hand_on_dice()
    return turn.mover


class TallyTurn(Turn[Tally]):
    """A `Turn` with the tally's verbs, by which the players report what happened on their board."""

    @property
    def has_rolled(self) -> bool:
        return bool(self.before.dice[1])

    def line_up(self, race: int, order: tuple[str, ...]) -> None:
        super().line_up(race, order)
        self.changes["handed_on"] = False

    def hand_on_dice(self) -> None:
        """Make the mover whoever is to roll."""
        if self.before.handed_on:
            if self.mover in self.finished:
                self.pass_turn()
            return
        if not self.has_rolled:  # The race's first roll is handed on from the last in the order.
            self.mover = self.before.order[-1]
        self.pass_turn()

    def roll(self, words: str) -> str:
        car, police = read_dice(words, 2)
        self.hand_on_dice()
        self.cast(car, police)
        self.changes["handed_on"] = False
        return f"{car} {police}"

    def next_player(self, _: str) -> str:
        """End a turn that was played with real dice."""
        if not self.has_rolled and not self.before.handed_on and self.mover not in self.finished:
            self.hand_on_dice()
        self.pass_turn()
        self.changes.update(handed_on=True, dice=(0, 0))
        return ""

    def tow(self, words: str) -> str:
        payer, rest = self._racer(words)
        payee = self._lone_racer(rest)
        if payer == payee:
            raise Illegal(say("A tow is paid to another player, whose car was there first."))
        self._ask_where(payer, self.pay(payer, payee, TOW_FEE, Reason.TOW))
        return f"{payer} {payee}"

    def fine(self, words: str) -> str:
        colour = self._lone_racer(words)
        if not self.use_kept_card(colour, Penalty.FINE):
            self._ask_where(colour, self.pay(colour, BANK, FINE, Reason.FINE))
        return colour

    def give(self, words: str) -> str:
        payer, rest = self._racer(words)
        payee, rest = self._racer(rest)
        if payer == payee:
            raise Illegal(say("Choose another player whose car is still in the race."))
        amount = read_amount(rest)
        self._ask_where(payer, self.pay(payer, payee, amount, Reason.INSTRUCTION))
        return f"{payer} {payee} {amount}"

    def keep(self, words: str) -> str:
        colour, rest = self._racer(words)
        (effect,) = parse(f"{Do.KEEP} {rest}".replace(",", " "))
        self.follow(colour, effect)
        return f"{colour} {effect.kind}"

    def instruct(self, do: Do, words: str) -> str:
        colour, rest = self._racer(words)
        effect = Effect(do, read_amount(rest))
        if do == Do.PAY:
            self._ask_where(colour, self.pay(colour, BANK, effect.amount, Reason.INSTRUCTION))
        else:
            self.follow(colour, effect)
        return f"{colour} {effect.amount}"

    def go_again(self, _: str) -> str:
        if not (self.has_rolled or self.before.handed_on) or self.mover in self.finished:
            raise Illegal(say("Only a car that has just moved, and is still racing, can go again."))
        self.follow(self.mover, Effect(Do.AGAIN))
        return ""

    def broke(self, words: str) -> str:
        side, colour = words.casefold(), self.before.broke
        assert colour is not None
        if side not in SIDES:
            raise Malformed(say("Say 'broke before' or 'broke after': on which side of the bank it was."))
        self.events.append(RanOut(colour, side == "before"))
        if side == "before":
            self.transfer(BANK, colour, STARTING_MONEY, Reason.RESTART)
        else:
            self.update(colour, queuing=True)
        self._carry_on()
        return side

    def bank(self, words: str) -> str:
        colour = self._lone_racer(words)
        if not self.drivers[colour].queuing:
            raise Illegal(say("The bank pays only a player who ran out of money and came back for more."))
        self.visit_bank(colour)
        return colour

    def finish(self, words: str) -> str:
        colour = self._lone_racer(words)
        if self.drivers[colour].queuing:
            self.visit_bank(colour)
        self.place(colour)
        return colour

    def stop_early(self, words: str) -> str:
        """`words` are the racing colours, the farthest first."""
        ranking = [self._lone_racer(colour) for colour in words.split(",")] if words else []
        if sorted(ranking) != sorted(self.before.racing):
            raise Illegal(say("Name each racing car once, the farthest first, such as 'stop red, blue'."))
        self.changes["broke"] = None
        self.stop(ranking)
        return ", ".join(ranking)

    def correct(self, words: str) -> str:
        return ", ".join([self._correct_one(part) for part in words.split(",")])

    def _correct_one(self, words: str) -> str:
        what, rest = split(words)
        broke = self.changes.get("broke", self.before.broke)
        if what == "money":
            spelt = self.correct_money(rest)
            if broke and self.drivers[broke].money:
                self._carry_on()
        elif what == "misses":
            spelt = self.correct_misses(rest)
        elif what == "broke":
            if broke:
                raise Illegal(not_now(self.before, what))
            spelt = self.penniless(rest)
            self._ask_where(spelt, ran_out=True)
        else:
            raise no_such_correction(words, "money COLOUR N, misses COLOUR N, broke COLOUR")
        return f"{what} {spelt}"

    def _ask_where(self, colour: str, ran_out: bool) -> None:
        if ran_out:
            self.expects, self.changes["broke"] = Verb.BROKE, colour

    def _carry_on(self) -> None:
        self.expects, self.changes["broke"] = Verb.ROLL, None

    def _racer(self, words: str) -> tuple[str, str]:
        colour, rest = self.setup.take_colour(words)
        if colour in self.finished:
            raise Illegal(say("A car that has finished is out of the race."))
        return colour, rest

    def _lone_racer(self, words: str) -> str:
        self._racer(words)
        return self.setup.only_colour(words)


_NOTES: Mapping[str, Callable[[TallyTurn, str], str]] = {
    "tow": TallyTurn.tow,
    "fine": TallyTurn.fine,
    "pay": lambda turn, words: turn.instruct(Do.PAY, words),
    "collect": lambda turn, words: turn.instruct(Do.COLLECT, words),
    "miss": lambda turn, words: turn.instruct(Do.MISS, words),
    "again": TallyTurn.go_again,
    "give": TallyTurn.give,
    "keep": TallyTurn.keep,
    "next": TallyTurn.next_player,
    STOP: TallyTurn.stop_early,
    "bank": TallyTurn.bank,
    "finish": TallyTurn.finish,
    "correct": TallyTurn.correct,
}
_VERBS: Mapping[str, Callable[[TallyTurn, str], str]] = {
    Verb.THROW: TallyTurn.throw,
    Verb.ROLL: TallyTurn.roll,
    Verb.BROKE: TallyTurn.broke,
    Verb.FLIP: TallyTurn.flip,
    ANOTHER_RACE: TallyTurn.flip,
    **_NOTES,
}
