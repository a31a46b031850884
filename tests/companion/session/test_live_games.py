"""Short live games, from the camera's frames to the session's verdicts. Longer ones are a benchmark."""

import pytest

from tests.support.live.following import Follower, film, kit_for
from tests.support.live.hazzard import LiveHazzard
from tests.support.live.herceg import LiveHerceg

pytestmark = pytest.mark.slow


# These editions have the smallest camera. The race is untidy, under a flickering lamp; the cards lie in
# dim light, with heads' shadows, sway and a hunting white balance. Each game has a slip.
@pytest.mark.parametrize(
    ("kind", "seed", "number", "habits", "moves"),
    [(LiveHazzard, 2, 2, LiveHazzard.UNTIDY, 3), (LiveHerceg, 5, 3, (), 10)],
    ids=["hazzard", "herceg"],
)
def test_a_live_game_is_followed(kind, seed, number, habits, moves, tmp_path):
    edition = kind.Edition(seed)
    game = kind(edition, number, habits).play(moves)
    follower = Follower(game, kit_for(edition, tmp_path))
    film(game, follower)
    outcome = follower.outcome()
    assert outcome.ends_true
    assert not outcome.asks
    assert outcome.false_alarms == []
    assert len(outcome.alert_delays) == outcome.slips > 0
    assert max(outcome.alert_delays) <= 2
