"""A whole race in rendered pictures, with real dice and a known ? deck, in front of the real readers."""

import random
from math import dist

import numpy as np

from companion.core.verdicts import Status
from companion.hazzard import HAZZARD
from companion.hazzard.events import Leg
from companion.hazzard.state import Verb
from companion.kits.drawn_cards import DrawnCards
from companion.session.journal import Journal
from companion.session.session import Session
from companion.session.view import Judged
from companion.storage.records import Record
from tests.support.decks import VIEW, RenderedDeck
from tests.support.editions.hazzard import HazzardEdition
from tests.support.editions.hazzard_pieces import PAWNS
from tests.support.hazzard.simulation import Derailed, essentials
from tests.support.live.following import kit_for
from vision.drawn.outline import photograph
from vision.tracking.tracker import Tracker

CARDS = 8
LOOKS_A_PICTURE = 10
MOST_WAITS = 3
"""Pictures' worth of time that the players give the screen, at the end of a turn."""
MOST_RETRIES = 2


class PicturedRace:
    """Four players, who never touch the screen. Each picture stands for two seconds, with no hand in it.

    They do what the screen asks of their hands, and `retries` lists those times: a throw for order that was
    not taken is made again, and so is the laying of a card. `remarks` are the warnings and questions.
    """

    def __init__(self, seed, folder):
        self.rng, self.edition = random.Random(seed), HazzardEdition(seed)
        self.deck = RenderedDeck(seed, CARDS)
        kit = kit_for(self.edition, folder)
        self.shot = self.edition.shoot({})
        for number, meaning in enumerate(self.deck.meanings):
            DrawnCards(kit.folder).add(photograph(*self.with_card(number)), meaning)
        self.tracker, self.now = Tracker(kit.reader()), 0.0
        players = [{"name": colour.title(), "colour": colour} for colour in PAWNS[:4]]
        record = {"format": 1, "game": "hazzard", "players": players, "board": self.edition.board_file}
        self.session = Session(Journal(Record.from_json(record)), clock=lambda: self.now)
        self.truth, self.actions = HAZZARD.start(record), []
        self.table, self.dice, self.throws = {}, (), 0
        self.retries, self.remarks = [], []

    def play(self, most_actions=1000):
        """Raises `Derailed` at the first turn after which the session's game is not the true one."""
        self.show()
        while self.truth.expects and len(self.actions) < most_actions:
            self.play_action()
            if self.truth.expects in (Verb.ROLL, None):
                self.wait_for_screen()

    def play_action(self):
        before, action = self.truth, self.rng.choice(HAZZARD.choices(self.truth))
        if before.expects == Verb.CARD:
            number = self.rng.randrange(CARDS)
            action = f"card {self.deck.meanings[number]}"
            self.until_taken(action, lambda: self.lay_card(number))
        elif before.expects == Verb.THROW:
            self.until_taken(action, lambda: self.throw(action))
        elif before.expects == Verb.ROLL:
            self.throw(action)
        move = HAZZARD.apply(before, action)
        self.truth = move.state
        self.actions.append(move.action)
        if before.expects == Verb.POLICE:
            self.show(police=move.state.police)
        elif before.expects == Verb.THROW and move.state.in_race:
            self.show(**move.state.pieces)
        for leg in (event for event in move.events if isinstance(event, Leg)):
            self.show(**{leg.colour: leg.target})

    def until_taken(self, action, show):
        """For what leaves no other trace on the table. The screen goes on asking until it has seen it."""
        for _ in range(1 + MOST_RETRIES):
            show()
            if self.session.journal.played > len(self.actions):
                return
            self.retries.append(action)
        raise Derailed(f"'{action}' was not seen: {self.session.view.verdict.text}")

    def wait_for_screen(self):
        for _ in range(MOST_WAITS):
            if essentials(self.session.journal.state) == essentials(self.truth):
                return
            self.watch(self.shot.picture)
        taken = self.session.journal.record.actions
        raise Derailed(f"Played {self.actions[-4:]}, took {taken[-4:]}: {self.session.view.verdict.text}")

    def throw(self, action):
        self.dice, self.throws = tuple(map(int, action.split()[1:])), self.throws + 1
        self.show()

    def lay_card(self, number):
        self.watch(self.with_card(number)[0])
        self.watch(self.shot.picture)

    def show(self, **moved):
        self.table |= moved
        self.shot = self.edition.shoot(self.table, dice=self.dice, throw=self.throws)
        self.watch(self.shot.picture)

    def watch(self, picture):
        for _ in range(LOOKS_A_PICTURE):
            self.now += 0.2
            self.session.see(self.tracker.look(picture, self.now).reading)
        said = (event for event in self.session.take_events() if isinstance(event, Judged))
        self.remarks += [each for each in said if each.verdict.status in (Status.MISTAKE, Status.QUESTION)]

    def with_card(self, number):
        """The last picture with a card laid as far from the pawns and dice as it can be, and its corners."""
        picture = self.shot.picture.copy()
        pieces = [at for name, at in self.shot.places.items() if name not in self.edition.board.spaces]
        tops, lefts = (range(0, side - VIEW, 40) for side in picture.shape[:2])
        left, top = max(
            ((x, y) for x in lefts for y in tops),
            key=lambda corner: min((dist(np.add(corner, VIEW / 2), at) for at in pieces), default=0),
        )
        patch = np.float32(picture[top : top + VIEW, left : left + VIEW])
        corners = np.add(self.deck.lay(patch, self.deck.faces[number]), (left, top))
        picture[top : top + VIEW, left : left + VIEW] = patch.clip(0, 255)
        return picture, tuple(map(tuple, corners))
