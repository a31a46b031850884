"""Seeded random taps, strokes, keys and button presses."""

import random

from companion.core.game import Button
from kivy_ui.widgets import Box
from tests.support.screen.playing import begin, hazzard, herceg, tally

# These lead away from the games, so they are tapped less often than their share.
_WAYS_OUT = ("home", "back", "power", "set-up", "settings", "doctor", "undo")
_SETUPS = (
    herceg("tricks", "easers", "aggravators", "gentle", "dragon", "pit", "clown", "short"),
    herceg("tricks", "house-tricks", "invisible", "black-knight", "trampoline", "short"),
    hazzard(races=2, **{"police-move": "may"}),
    hazzard()
    | {"players": [{"name": "A", "colour": "red"}, {"name": "B", "colour": "teal", "device": True}]},
    tally(races=2),
)


def romp(screen, seed, steps):
    """Returns the kinds of page that it met. After every step there must be something to touch."""
    chance, met = random.Random(seed), set()
    for step in range(steps):
        if step % 150 == 20:
            begin(screen, _SETUPS[(seed + step // 150) % len(_SETUPS)])
        _poke(screen, chance)
        if not screen.targets():
            screen.finish_work()
        assert screen.targets(), f"No way on from {screen.page} at step {step} of seed {seed}"
        if step % 50 == 0:
            screen.draw()
        met.add(type(screen.page).__name__)
    for _ in range(len(screen.app.pages) * 30):
        if len(screen.app.pages) > 1:
            screen.finish_work()
            screen.key("\x1b")
    assert len(screen.app.pages) == 1, f"No way home from {screen.page} with seed {seed}"
    return met


def _poke(screen, chance):
    def anywhere():
        return chance.random() * screen.window.width, chance.random() * screen.window.height

    luck = chance.random()
    if luck < 0.72:
        targets = screen.targets()
        (target,) = chance.choices(targets, [0.25 if each.name in _WAYS_OUT else 1 for each in targets])
        screen.touch(target.to_window(*Box(*target.pos, *target.size).at(chance.random(), chance.random())))
    elif luck < 0.8:
        screen.touch(anywhere())
    elif luck < 0.83:
        screen.touch(anywhere(), anywhere(), anywhere())
    elif luck < 0.92:
        screen.press(chance.choice(list(Button)))
    elif luck < 0.96:
        screen.key(chance.choice("rfuy \b\x1bő"))
    else:
        screen.wait(chance.choice((0.1, 0.7, 3, 400)))
