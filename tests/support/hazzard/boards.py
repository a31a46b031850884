"""Boards and games for the Hazzard tests."""

from itertools import pairwise

from companion.hazzard import HAZZARD
from companion.hazzard.instructions import COUNTED, KINDS, MONEY, TO_SPACE, Do, Effect, spell
from companion.hazzard.setup import COLOURS

NAMES = ("Anna", "Bence", "Éva", "Δήμητρα")


def road(length=30, *, police="s15", bank="s20", cards=(), **special):
    """start, s1 … s`length`, finish. A special space is "?", an instruction, or (loop, length, rejoins)."""
    ids = ["start", *(f"s{number}" for number in range(1, length + 1)), "finish"]
    spaces = {name: {"id": name, "next": ahead} for name, ahead in pairwise(ids)}
    spaces["finish"] = {"id": "finish", "kind": "finish"}
    for name, what in special.items():
        if isinstance(what, tuple):
            loop, size, rejoins = what
            spaces[name] |= {"kind": "blue", "detour": f"{loop}1"}
            for number in range(1, size + 1):
                ahead = f"{loop}{number + 1}" if number < size else rejoins
                spaces[f"{loop}{number}"] = {"id": f"{loop}{number}", "next": ahead}
        else:
            spaces[name] |= (
                {"kind": "question"} if what == "?" else {"kind": "yellow", "do": what.split(", ")}
            )
    landmarks = {"start": "start", "grid": ["s4", "s3", "s2", "s1"], "police": police, "bank": bank}
    return {"format": 1, **landmarks, "cards": [[card] for card in cards], "space": list(spaces.values())}


def record(board=None, *, players=3, races=1, house=None, devices=(), game="hazzard", actions=None):
    """Red, blue, yellow and green, who have thrown for that order unless `actions` says otherwise."""
    seats = zip(NAMES[:players], COLOURS, strict=False)
    return {
        "format": 1,
        "game": game,
        "players": [{"name": name, "colour": colour, "device": colour in devices} for name, colour in seats],
        "setup": {"races": races},
        "house": house or {},
        "board": board or road(),
        "actions": [f"throw {6 - seat}" for seat in range(players)] if actions is None else actions,
    }


def play(state, *actions, game=HAZZARD):
    for action in actions:
        state = game.apply(state, action).state
    return state


def corrections(money=None, **places):
    parts = [
        f"{'police' if piece == 'police' else f'car {piece}'} {space}" for piece, space in places.items()
    ]
    parts += [f"money {colour} {amount}" for colour, amount in (money or {}).items()]
    return [f"correct {', '.join(parts)}"] if parts else []


def race(board=None, *, at=None, money=None, **setup):
    """A race with red to roll, and pieces `at` the given spaces."""
    written = record(board, **setup)
    return play(HAZZARD.start(written), *written["actions"], *corrections(money, **at or {}))


def random_effect(rng, ids):
    do = rng.choice(list(Do))
    amount = rng.choice((5, 10, 20)) if do in MONEY else rng.randint(1, 4) if do in COUNTED else 0
    return Effect(do, amount, rng.choice(ids) if do in TO_SPACE else "", rng.choice(KINDS.get(do, [""])))


def random_instruction(rng, ids, *, any_effect=False):
    """Of the eight simplest effects, unless `any_effect`."""
    if any_effect:
        return spell([random_effect(rng, ids) for _ in range(rng.choice((1, 1, 2, 3)))])
    effects = [
        f"forward {rng.randint(1, 4)}",
        f"back {rng.randint(1, 4)}",
        f"goto {rng.choice(ids)}",
        f"pay {rng.choice((5, 10, 20))}",
        f"collect {rng.choice((5, 10))}",
        f"miss {rng.randint(1, 2)}",
        "again",
        "nothing",
    ]
    return ", ".join(rng.sample(effects, rng.choice((1, 1, 1, 2, 3))))


def random_board(rng, *, any_effect=False):
    length = rng.randint(34, 48)
    special = {}
    for loop, near in ("garage", 7), ("bar", 16), ("jail", 26):
        blue = near + rng.randint(0, 2)
        special[f"s{blue}"] = loop, rng.randint(3, 6), f"s{blue + rng.randint(1, 4)}"
    ids = [space["id"] for space in road(length, **special)["space"]]
    plain = [name for name in ids if name not in (*special, "start", "s1", "s2", "s3", "s4", "finish")]
    for index, name in enumerate(rng.sample(plain, 14)):
        special[name] = "?" if index % 2 else random_instruction(rng, ids, any_effect=any_effect)
    cards = [random_instruction(rng, ids, any_effect=any_effect) for _ in range(rng.choice((0, 8)))]
    police, bank = f"s{rng.randint(8, 20)}", f"s{rng.randint(20, length - 4)}"
    return road(length, police=police, bank=bank, cards=cards, **special)


def random_record(rng, *, any_effect=False, **fixed):
    house = {
        "tow": rng.choice(("arriving", "occupant")),
        "police-move": rng.choice(("must", "may")),
        "bank-pays": rng.choice((30, 20)),
    }
    setup = {"players": rng.randint(2, 4), "races": rng.choice((1, 1, 2)), "house": house, "actions": []}
    return record(random_board(rng, any_effect=any_effect), **setup | fixed)
