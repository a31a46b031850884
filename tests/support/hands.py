"""What a live table does to readings: passing hands, glimpses, dropped frames and a blind spell."""

import random
from math import inf

BLIND_SECONDS = 10.0


class Hands:
    """A hand is over the table half the time. It covers a drifting stretch of places, numbered from 0 to 1.

    As with the real tracker, a place's new value is reported once it has been the same in two frames.
    """

    def __init__(self, seed, *, dropped=0.0, blind_from=inf):
        self.rng = random.Random(f"hands {seed}")
        self.dropped, self.blind_from = dropped, blind_from
        self.stretch, self.until = None, 1.0
        self.reported, self.last_frame = {}, {}

    def is_blind(self, now):
        return self.blind_from <= now < self.blind_from + BLIND_SECONDS

    def next_frame(self, now):
        """Whether this frame reaches the referee."""
        rng = self.rng
        if now >= self.until and self.stretch:
            self.stretch, self.until = None, now + min(0.6 + rng.expovariate(1 / 1.2), 9)
        elif now >= self.until:
            self.stretch, self.until = (
                (rng.uniform(-0.2, 0.9), rng.uniform(0.15, 0.5)),
                now + rng.uniform(0.4, 3),
            )
        elif self.stretch:
            self.stretch = (self.stretch[0] + rng.uniform(-0.05, 0.05), self.stretch[1])
        return rng.random() >= self.dropped

    def covers(self, position):
        return self.stretch is not None and 0 <= position - self.stretch[0] <= self.stretch[1]

    def report(self, place, value, now, *, covered):
        """What the reading says of a place, and its age."""
        steady = self.last_frame.get(place) == (value,) or self.reported.get(place, (value,))[0] == value
        self.last_frame[place] = None if covered else (value,)
        if place not in self.reported or (steady and not covered):
            self.reported[place] = value, now
        value, seen_at = self.reported[place]
        return value, now - seen_at
