"""A family that knows no rules, and does to its cards only what the English words of each step say."""

import re

from companion.herceg.cards import FACE_DOWN, OTHER_SIDE, PIECE

NAME = r"(?:[Tt]he |a )?([\w ]+?)"
# Sentences that only explain. Any other that the listener does not know fails the test.
EXPLANATIONS = re.compile(
    r"A crown|An open pit|Boing|The prince rests|Merlin says|The prince listens|Somebody passed|He wakes|"
    r"He goes back|Round \d (begins|is over)|The last round|The prince must|The castle is|Does your row|"
    r"Then draw|Draw back|Put the trick card|Put the cards you drew|A black card|Choose together|"
    r"The prince does"
)


class Listener:
    """`programme` holds [card, face up] pairs. `fallen` is whoever was told to leave the track."""

    def __init__(self, row):
        self.row, self.programme, self.fallen, self.eaten = list(row), [], None, None

    @property
    def lying(self):
        return tuple(card if up else FACE_DOWN for card, up in self.programme)

    def obey(self, step, card=None):
        """`card` is the one that the player on turn has chosen, if the step asks for one."""
        self._card = card
        for sentence in re.findall(r"[^.!?]+", str(step.text)):
            self._obey(sentence.strip())

    def _obey(self, sentence):
        for pattern, deed in (
            (r"The clown runs (\d) steps? (towards|away from) the deck", self._clown_runs),
            (rf"{NAME} (turns round and )?runs (\d) steps?", self._runs),
            (rf"{NAME} takes one more step, and falls off the track", self._falls),
            (r"Turn card (\d+) face down", lambda n: self._face([int(n)], up=False)),
            (
                r"Turn cards (\d+) to (\d+) face up",
                lambda a, b: self._face(range(int(a), int(b) + 1), up=True),
            ),
            (r"Hide the previous one", lambda: self._face([len(self.programme) - 1], up=False)),
            (rf"Turn {NAME} (?:over|round|round, to face the way Merlin does)", self._turn),
            (rf"{NAME} turns round", self._turn),
            (r".+, lay a card", self._lay),
            (r"Put the programme cards in the box", self.programme.clear),
            (r"The dragon swaps with the card in front of him", lambda: self._swap("dragon", 1, 1)),
            (rf"The dragon eats {NAME}", self._note_meal),
            (r"Take it out, close the gap", lambda: self.row.pop(self._place("dragon") + 1)),
            (rf"Take {NAME} out of the row, and close the gap", lambda name: self.row.pop(self._place(name))),
            (rf"Swap {NAME} for a blank route from the box", self._replace),
        ):
            if not EXPLANATIONS.match(sentence) and (found := re.fullmatch(pattern, sentence)):
                deed(*found.groups())
                return
        assert EXPLANATIONS.match(sentence), f"What does this mean? {sentence}"

    def _place(self, name):
        return [PIECE[card] for card in self.row].index(name.lower().replace(" ", "-"))

    def _turn(self, name):
        self.row[self._place(name)] = OTHER_SIDE[self.row[self._place(name)]]

    def _swap(self, name, way, count):
        place = self._place(name)
        assert 0 <= place + way * count < len(self.row), "told to run further than the row goes"
        self.row.insert(place + way * count, self.row.pop(place))

    def _runs(self, name, turn, count):
        if turn:
            self._turn(name)
        self._swap(name, 1 if self.row[self._place(name)].endswith(">") else -1, int(count))

    def _clown_runs(self, count, way):
        self._swap("clown", 1 if way == "towards" else -1, int(count))

    def _falls(self, name):
        assert self._place(name) in (0, len(self.row) - 1)
        self.fallen = PIECE[self.row[self._place(name)]]

    def _note_meal(self, name):
        self.eaten = PIECE[self.row[self._place("dragon") + 1]]
        assert self.eaten == {"starry route": "star"}.get(name, name.lower())

    def _replace(self, name):
        self.row[self._place(name)] = "route"

    def _face(self, numbers, *, up):
        for number in numbers:
            self.programme[number - 1][1] = up

    def _lay(self):
        self.programme.append([self._card, True])
