"""Which histories explain the table: the game as it stands, a move made since, or a move made otherwise."""

from companion.hazzard.referee import offers
from companion.hazzard.referee.histories import History, Search, outcome, proven
from companion.hazzard.referee.sight import Sight
from companion.hazzard.referee.watch import Watch
from companion.hazzard.setup import POLICE
from companion.hazzard.state import Verb

CATCH_UP = 7  # Actions between two clear views: three whole turns, and the next car.
AT_REST = 3.0  # Seconds after which a police car that moves again may be making the next turn's move.


def explanations(watch: Watch, sight: Sight) -> list[History]:
    """One history for each different outcome, the one with the fewest payments first."""
    distinct: dict[object, History] = {}
    found = [proven(history, sight) for history in _search(watch, sight)]
    # Of two that end alike, the one that is already written down stands.
    for history in sorted(found, key=lambda found: (len(found[-1].state.ledger), watch.rewrite(found)[0])):
        distinct.setdefault(outcome(history[-1].state), history)
    return list(distinct.values())


def _search(watch: Watch, sight: Sight) -> list[History]:
    search, history = Search(sight, watch.real_dice, watch.visited), watch.history
    if watch.guesses and POLICE in sight.places:
        root, told = watch.guesswork
        return search.run(root, watch.guesses + 1, told)
    if found := search.run(history, int(watch.state.expects == Verb.POLICE)):
        return found
    revisions = range(1, 1 if watch.guesses else watch.revisable + 1)
    for steps in revisions:
        if found := search.run(history[:-steps], steps):
            if watch.real_dice and watch.since > watch.changed_at + AT_REST and not offers.undo(watch):
                found += search.run(history, 2)  # Or the next car rolled, and had to stay where it was.
            return found
    if offers.undo(watch):
        return []
    for root in (history, *(history[:-steps] for steps in revisions)):
        if found := search.run(root, CATCH_UP):
            return found
    return []
