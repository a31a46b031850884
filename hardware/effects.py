"""Short sound effects, made by additive synthesis: each is a few notes with a decaying envelope."""

from functools import cache

from hardware.speaker import Samples

RATE = 22_050
# Each note is its pitch in hertz at the start and at the end, and its length in seconds.
_NOTES: dict[str, tuple[tuple[float, float, float], ...]] = {
    "move": ((440, 660, 0.09),),
    "card": ((900, 500, 0.05), (700, 1100, 0.07)),
    "money": ((1319, 1319, 0.07), (1760, 1760, 0.25)),
    "siren": ((600, 950, 0.2), (950, 600, 0.2)) * 2,
    "cheer": ((523, 523, 0.12), (659, 659, 0.12), (784, 784, 0.12), (1047, 1047, 0.45)),
    "oops": ((392, 370, 0.16), (330, 277, 0.3)),
    "dice": tuple(
        (pitch, pitch / 2, 0.035 + 0.012 * n) for n, pitch in enumerate((1300, 900, 1150, 800, 1000))
    ),
}
EFFECTS = frozenset(_NOTES)


@cache
def effect(name: str) -> Samples:
    import numpy as np

    notes = []
    for start, end, seconds in _NOTES[name]:
        along = np.linspace(0, 1, round(seconds * RATE))
        phase = 2 * np.pi * np.cumsum(start + (end - start) * along) / RATE
        # Rising over 4 ms and falling to nothing, a note makes no click.
        envelope = np.minimum(along * seconds / 0.004, 1) * (1 - along) ** 1.5
        notes.append((np.sin(phase) + 0.3 * np.sin(2 * phase) + 0.1 * np.sin(3 * phase)) * envelope)
    return Samples((np.concatenate(notes) * 14_000).astype("<i2").tobytes(), RATE)
