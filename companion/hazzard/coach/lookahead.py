"""Value a police move by expectimax over the next two turns, in spaces that each player can expect to lose.

Money matters only in that running out of it sends a car back, so a fine is priced by how much likelier it
makes that. Where the police car is left matters too, for the next players move it on from there.
"""

from collections import defaultdict
from math import ceil, exp, lgamma, log

from companion.hazzard.notation import FACES
from companion.hazzard.state import Race
from companion.hazzard.turn import FINE

TURNS_AHEAD = 2
MOST_BRANCHES = 8  # Looked at for each die, which bounds the work on a board full of forks.
PAYMENTS_A_SPACE = 0.12  # How often a car pays $5 as it drives, roughly.
USUAL_SETBACK = 1 / 3  # The share of the road that running out of money costs.
SPACES_A_DOLLAR = 0.2  # Roughly what money is worth, by the chance of running out.
LEAST_HARM = 0.2  # In spaces: even a rich player would rather not be fined.

Harm = dict[str, float]  # By colour.


def worth(before: Race, after: Race, fined: tuple[str, ...]) -> float:
    """For the player who moved the police car: the higher the better."""
    now = {colour: _fine_harm(before, colour, after.police) for colour in fined}
    return _advantage(_sum(now, _Expectimax(after).harm(after.police, 0)), before.player.colour, before)


def lead(state: Race, colour: str) -> float:
    """By how many spaces a player is ahead of the best of the others, counting their money as spaces."""
    scores = {
        driver.colour: driver.money * SPACES_A_DOLLAR - state.board.to_finish[state.cars[driver.colour]]
        for driver in state.drivers
        if driver.colour == colour or driver.colour not in state.finished or not state.in_race
    }
    return scores.pop(colour) - max(scores.values())


def _fine_harm(state: Race, colour: str, space: str) -> float:
    board, driver = state.board, state.driver(colour)
    if not driver.money or space == board.finish:
        return 0.0
    to_go = board.to_finish[space]
    fines_left = ceil(driver.money / FINE) - 1
    if not fines_left and not driver.queuing:
        sent_to = board.start if board.is_before_bank(space) else board.behind(board.bank)
        return max(board.to_finish[sent_to] - to_go, LEAST_HARM)
    # It tips the balance if exactly `fines_left` more payments were to come: a Poisson chance.
    expected = to_go * PAYMENTS_A_SPACE
    chance = exp(fines_left * log(expected) - expected - lgamma(fines_left + 1))
    return LEAST_HARM + chance * USUAL_SETBACK * len(board.main_road)


def _advantage(harm: Harm, colour: str, state: Race) -> float:
    rivals = [harm.get(rival, 0.0) for rival in state.racing if rival != colour]
    return sum(rivals) / len(rivals) - harm.get(colour, 0.0)


class _Expectimax:
    """A memoised expectimax search: average over the police die, and let each player take their best move."""

    def __init__(self, state: Race) -> None:
        self.state = state
        first = state.racing.index(state.player.colour)
        self.movers = (state.racing[first:] + state.racing[:first])[:TURNS_AHEAD]
        self.targets = [self._targets(self.movers[: turn + 1]) for turn in range(len(self.movers))]
        self.known: dict[tuple[str, int], Harm] = {}

    def harm(self, police: str, turn: int) -> Harm:
        """What each player can expect to lose from this turn on, with the police car on a space."""
        if turn == len(self.movers):
            return {}
        if (police, turn) not in self.known:
            choices = [self._best(police, pips, turn) for pips in FACES]
            self.known[police, turn] = {
                colour: sum(harm.get(colour, 0.0) for harm in choices) / len(FACES)
                for colour in self.state.racing
            }
        return self.known[police, turn]

    def _best(self, police: str, pips: int, turn: int) -> Harm:
        ends = self.state.board.patrol(police, pips)[:MOST_BRANCHES]
        options = [_sum(self.targets[turn].get(end, {}), self.harm(end, turn + 1)) for end in ends]
        if not options or self.state.setup.house.police_may_stay:
            options.append(self.harm(police, turn + 1))
        return max(options, key=lambda harm: _advantage(harm, self.movers[turn], self.state))

    def _targets(self, moved: tuple[str, ...]) -> dict[str, Harm]:
        """The harm of the police car's stopping on each space, once these cars have had a roll."""
        state = self.state
        targets: dict[str, Harm] = defaultdict(lambda: defaultdict(float))
        for colour in state.racing:
            here = state.cars[colour]
            paths = [state.board.forward(here, pips) for pips in FACES] if colour in moved else [None]
            for path in paths:
                space = path[-1] if path else here
                targets[space][colour] += _fine_harm(state, colour, space) / len(paths)
        return targets


def _sum(first: Harm, second: Harm) -> Harm:
    return {colour: first.get(colour, 0.0) + second.get(colour, 0.0) for colour in first.keys() | second}
