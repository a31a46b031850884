"""What every game must do, tried through the one interface."""

import itertools
import json
import random

import pytest

from companion.core.game import Button, Illegal
from companion.core.phrases import Fault
from companion.i18n.language import LANGUAGES, words
from companion.registry import GAMES
from companion.session.journal import Decision, Journal
from companion.storage.records import ActionFault, Record
from companion.storage.saved_games import GameStore
from tests.support.sample_games import TALLY, journal_of, stored_records

SEEDS = range(8)
MOST_ACTIONS = 150


def random_game(name, seed):
    rng = random.Random(seed)
    setups = [r for r in stored_records() if r["game"] == name and "error" not in r["expect"]] or [TALLY]
    journal = journal_of(rng.choice(setups))
    while not journal.game.is_over(journal.state) and journal.played < MOST_ACTIONS:
        journal.take(Decision(rng.choice(journal.game.choices(journal.state))))
    return journal


@pytest.fixture(scope="module", params=[(name, seed) for name in GAMES for seed in SEEDS], ids=str)
def played(request):
    return random_game(*request.param).record


@pytest.mark.slow
def test_stored_records_replay_to_their_states():
    assert len(stored_records()) == 200
    for data in stored_records():
        try:
            record = Record.from_json(data)
            got = record.game.summary(record.final_state())
        except Fault as fault:
            got = {"error": {"action": fault.number if isinstance(fault, ActionFault) else 0}}
        assert {key: got.get(key) for key in data["expect"]} == data["expect"], data["name"]


def test_export_and_import_change_nothing(played):
    again = Record.from_json(json.loads(json.dumps(played.as_json())))
    assert again == played
    assert again.final_state() == played.final_state()


def test_save_and_load_change_nothing(played, tmp_path):
    journal, store = Journal(played), GameStore(tmp_path)
    journal.undo()
    store.save(journal)
    store.close()
    loaded = GameStore(tmp_path).in_play()
    assert (loaded.moves, loaded.entries) == (journal.moves, journal.entries)


def test_undo_and_redo_restore_each_state_exactly(played):
    journal, states = Journal(played), [move.state for move in played.moves()]
    for state in reversed(states[:-1]):
        journal.undo()
        assert journal.state == state
    for state in states[1:]:
        journal.redo()
        assert journal.state == state


def test_every_state_and_move_can_be_put_in_words(played):
    game, moves = played.game, list(played.moves())
    for before, move in itertools.pairwise(moves):
        json.dumps(game.summary(move.state))
        assert all(0 <= pips <= 6 for pips in game.pips(move.state))
        phrases = [game.prompt(move.state), game.standing(move.state).headline]
        phrases += [remark.phrase for remark in game.tell(before.state, move)]
        assert all(words(phrase, language) for phrase in phrases for language in LANGUAGES)


def test_a_button_gives_a_legal_action_or_says_why_not(played):
    rng = random.Random(0)
    for move in played.moves():
        for button in Button.ROLL, Button.FLIP:
            try:
                action = played.game.press(move.state, button, lambda: rng.randint(1, 6))
            except Illegal as refusal:
                action, why = None, str(refusal)
            assert played.game.apply(move.state, action).action if action else why


@pytest.mark.parametrize(
    "nonsense", ["", "fly", "roll", "play", "correct", "police ☃", "roll 9 " + "9" * 5000]
)
def test_nonsense_is_refused_in_words(played, nonsense):
    with pytest.raises(Fault, match=r"\w"):
        played.game.apply(played.game.start(played.setup), nonsense)
