"""Short ways to write rows and games down."""

from companion.herceg import HERCEG
from companion.herceg.cards import DEFAULT_ROW, GUESTS, RIVALS
from companion.herceg.variants import VARIANTS, record_for

_SHORT = {
    ".": "route",
    "P": "prince",
    "K": "knight",
    "U": "courtier",
    "C": "cook",
    "B": "black-knight",
    "M": "merlin",
}
START = ". . C> . U> . K> . P> . ."


def row(text):
    """'. K> pit' is a route, the knight facing the finish and the pit. U is the courtier."""
    return tuple(_SHORT.get(word[0], word[0]) + word[1:] for word in text.split())


def record(start=START, players=("Anna", "Bence"), house=None, actions=(), **setup):
    setup["row"] = " ".join(row(start))
    return {
        "game": "herceg",
        "players": list(players),
        "setup": setup,
        "house": house or {},
        "actions": list(actions),
    }


def states(state, *actions):
    past = [state]
    for action in actions:
        past.append(HERCEG.apply(past[-1], action).state)
    return past


def after(state, *actions):
    return states(state, *actions)[-1]


def game(*actions, **setup):
    return after(HERCEG.start(record(**setup)), *actions)


def correct(text):
    return "correct " + " ".join(row(text))


def arrange(text):
    return "arrange " + " ".join(row(text))


def padded(*cards, length=10):
    """A programme that begins with these cards and goes on with the cook turning on the spot."""
    return [*cards, *["green-turn"] * (length - len(cards))]


def plays(cards):
    return [f"play {card}" for card in cards]


def quiet_round(length=10):
    """A round that leaves the row as it was."""
    return [*plays(padded(length=length)), *["resolve"] * length]


def last_round(**setup):
    return game(*[*quiet_round(), "flip"] * 3, **setup)


def random_record(rng):
    """A game with any mix of variants and house rules."""
    chosen = {variant.key for variant in VARIANTS if variant.key not in GUESTS and rng.random() < 0.35}
    chosen.add(rng.choice((*GUESTS, "no guest")))
    rivals = iter(rng.sample(RIVALS, len(RIVALS)))
    start = tuple(f"{next(rivals)}>" if card[:-1] in RIVALS else card for card in DEFAULT_ROW)
    colours = dict(zip(("red", "blue", "green"), rng.sample(RIVALS, len(RIVALS)), strict=True))
    players = ["Anna", "Bence", "Éva", "Δήμητρα", "Örs"][: rng.randint(1, 5)]
    return record_for(players, chosen, start, colours=colours)
