"""Follow generated live games three ways: with time to spare, on a simulated Pi 4, and blinded for a while.

python -m tests.benchmarks.live herceg|hazzard [--editions 5] [--games 4] [--moves N] [--seed 7000]

Every second game is laid out untidily. Frames stay in memory, so no decoding is counted.
"""

import argparse
import tempfile
from pathlib import Path

import cv2
import numpy as np

from tests.support.live.following import BLIND_SECONDS, Follower, film, kit_for
from tests.support.live.hazzard import LiveHazzard
from tests.support.live.herceg import LiveHerceg

GAMES = {"herceg": LiveHerceg, "hazzard": LiveHazzard}
MOVES = {"herceg": 200, "hazzard": None}  # whole games
PI_SLOWDOWN = 6


def followers_of(game, kit):
    blind_at = game.rng.uniform(2, game.end - 1.5 * BLIND_SECONDS)
    return {
        "unhurried": Follower(game, kit),
        "slow": Follower(game, kit, slowdown=PI_SLOWDOWN),
        "blinded": Follower(game, kit, blind_at=blind_at),
    }


def described(outcome):
    end = "true" if outcome.ends_true else "asks" if outcome.asks else "WRONG"
    return f"{end}, {len(outcome.alert_delays)}/{outcome.slips} slips, {len(outcome.false_alarms)} false"


def summary(outcomes):
    moves = [delay for outcome in outcomes for delay in outcome.move_delays]
    alerts = [delay for outcome in outcomes for delay in outcome.alert_delays]
    median, slow = np.percentile(moves, (50, 95), method="higher")
    return (
        f"{sum(o.ends_true for o in outcomes)} of {len(outcomes)} end true, "
        f"{sum(o.asks and not o.ends_true for o in outcomes)} ask, "
        f"{sum(not (o.asks or o.ends_true) for o in outcomes)} are wrong and unmarked; "
        f"{sum(len(o.false_alarms) for o in outcomes)} false alarms; "
        f"{len(alerts)} of {sum(o.slips for o in outcomes)} slips caught, "
        f"the slowest in {max(alerts, default=0):.1f} s; "
        f"{len(moves)} moves shown in {median:.2f} s (median) and {slow:.2f} s (95th percentile)"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--editions", type=int, default=5)
    parser.add_argument("--games", type=int, default=4, help="on each edition")
    parser.add_argument("--moves", type=int, help="play only about so many actions, not a whole game")
    parser.add_argument("--seed", type=int, default=7000, help="of the first edition")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    kind, outcomes = GAMES[args.game], {}
    for seed in range(args.seed, args.seed + args.editions):
        with tempfile.TemporaryDirectory() as scratch:
            edition = kind.Edition(seed)
            kit = kit_for(edition, Path(scratch))
            print(f"{seed}: {edition.description}")
            for number in range(1, args.games + 1):
                game = kind.numbered(edition, number).play(args.moves or MOVES[args.game])
                followers = followers_of(game, kit)
                film(game, *followers.values())
                for way, follower in followers.items():
                    outcomes.setdefault(way, []).append(follower.outcome())
                print(
                    f"  {number}: {game.condition}, {game.end:.0f} s, hands {game.hand_share:.0%}, "
                    f"{followers['unhurried'].cpu_seconds / game.end:.2f} cores;",
                    "; ".join(f"{way} {described(each[-1])}" for way, each in outcomes.items()),
                    flush=True,
                )
    for way, each in outcomes.items():
        print(f"{way}: {summary(each)}")


if __name__ == "__main__":
    main()
