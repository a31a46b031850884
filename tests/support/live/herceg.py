"""A live game of Herceg: cards laid, carried out and turned down, with pauses and slips."""

from dataclasses import replace

from companion.herceg.cards import COMPETITORS, DEFAULT_DECK, RIVALS, WHIMSICAL
from companion.herceg.events import rows_in
from companion.herceg.running import carry_out, runners_for
from tests.support.editions.herceg import HercegEdition
from tests.support.editions.herceg_layout import EVERYTHING, HABITS, LONGEST_ROW
from tests.support.editions.shots import seeded
from tests.support.live.game import LiveGame


class LiveHerceg(LiveGame):
    """A table is a row and a programme."""

    Edition, UNTIDY, BARE = HercegEdition, EVERYTHING, ((), ())

    @classmethod
    def numbered(cls, edition, number):
        """Every fourth game has two of the habits that `EVERYTHING` leaves out, and one of its own."""
        if number % 4:
            return super().numbered(edition, number)
        rng, others = seeded("habits", edition.seed, number), [h for h in HABITS if h not in EVERYTHING]
        return cls(edition, number, (*rng.sample(others, 2), rng.choice(EVERYTHING)))

    def play(self, moves):
        """Until the game is over, or has so many actions."""
        if self.habits and self.condition == "clutter":
            self.condition = "plain"  # Clutter keeps clear only of tidy lines, and could bury a card.
        self.begin(
            {
                "format": 1,
                "game": "herceg",
                "players": ["Anna", "Bence"],
                "setup": self._setup(),
                "actions": [],
            }
        )
        self.deck_gap, self.runners = 0, []
        self.set_up(self._table())
        while self.state.expects and len(self.actions) < moves:
            getattr(self, f"_{self.state.expects}")()
        return self.finish()

    @property
    def piece_size(self):
        return max(self.edition.cards.row_size)

    def pieces(self, table, shot):
        return {
            line: {(card, shot.places[line, n]) for n, card in enumerate(cards)}
            for line, cards in zip(("row", "programme"), table, strict=True)
        }

    def photograph(self, table, **how):
        gap = min(self.deck_gap, LONGEST_ROW - len(table[0]))
        return self.edition.shoot(*table, deck_gap=gap, **how)

    def _setup(self):
        rng = self.rng
        runners = [f"{name}>" for name in (*rng.sample(RIVALS, 3), "prince")]
        others = [name for name in WHIMSICAL if rng.random() < 0.4]
        others += rng.choice(([], [], ["dragon"], ["merlin>"], ["black-knight>"]))
        others += ["route"] * (5 - len(others))
        places = rng.sample(range(9), 4)
        rng.shuffle(others)
        middle = [(runners if n in places else others).pop(0) for n in range(9)]
        extras = {name: rng.random() < 0.35 for name in ("easers", "aggravators")}
        return {"row": " ".join(["route", *middle, "route"]), "length": rng.choice((8, 10)), **extras}

    def _table(self, row=None, turned=0):
        state = self.state
        down = set(range(state.resolved + turned)) | set(state.hidden)
        return row or state.row, ["back" if n in down else card for n, card in enumerate(state.programme)]

    def _whim(self):
        self.enter(f"whim {self.rng.choice(self.state.whims_left)}")
        self.now += 2

    def _put(self):
        """A route is put or taken at an end."""
        action = self.rng.choice(self.game.choices(self.state))
        self.deck_gap = max(0, self.deck_gap + {"take finish": 1, "put finish": -1}.get(action, 0))
        self.act(action)
        self.show(self._table())

    _take = _put

    def _flip(self):
        length = len(self.state.row)
        self.enter("flip")
        if self.state.expects:
            self.deck_gap += self.rng.randint(0, length - len(self.state.row))
            self.runners = []
            self.show(self._table())

    def _play(self):
        invisible = self.state.invisible
        self.act(f"play {self._safe_card()}")
        row, programme = self._table()
        if invisible and self.state.expects == "resolve":
            self.show((row, ["back"] * (len(programme) - 1) + programme[-1:]), 2)
        self.show((row, programme))

    def _safe_card(self):
        """A card that keeps everyone on the track. Its runner is settled here too."""
        state, row = self.state, self.state.row
        for card, runner in list(zip(state.programme, self.runners, strict=True))[state.resolved :]:
            row = carry_out(row, state.instruction(card), runner)
        while True:
            card = self.rng.choice(list(DEFAULT_DECK))
            runner = self.rng.choice(runners_for(row, state.instruction(card), state.setup.colours))
            if carry_out(row, state.instruction(card), runner):
                self.runners.append(runner)
                return card

    def _resolve(self):
        state, runner = self.state, self.runners[self.state.resolved]
        action = f"resolve {runner}" if len(state.runners) > 1 else "resolve"
        stages = rows_in(self.game.apply(state, action).events)
        chance = self.rng.random()
        if chance < 0.25 and (slips := self._slips(runner)):
            what = self.rng.choice(list(slips))
            self.slip(self._table(slips[what], turned=1), what)
        elif chance > 0.75 and stages:
            self.show(self._table(self.rng.choice(stages)), self.rng.choice((1, 3, 6)))
        self.act(action)
        self.show(self._table())

    def _slips(self, runner):
        row, card = self.state.row, self.state.instruction(self.state.due)
        fair = {None, row, *(carry_out(row, card, other) for other in self.state.runners)}
        slips = {
            "the wrong runner": carry_out(row, card, self.rng.choice(COMPETITORS)),
            "one step too many": carry_out(row, replace(card, steps=card.steps + 1), runner),
            "the prince was forgotten": carry_out(row, replace(card, crown=False), runner),
            "the runner was not turned": carry_out(row, replace(card, turn=False), runner),
        }
        return {what: wrong for what, wrong in slips.items() if wrong not in fair}
