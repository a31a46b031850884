import resource
import shutil
import sqlite3
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest

from companion.core.game import Button
from companion.core.phrases import Fault
from companion.doctor.data import check_games
from companion.session.journal import Decision
from companion.session.session import Session
from companion.storage import database
from companion.storage.copies import FILE_NAME
from companion.storage.locks import only_screen
from companion.storage.saved_games import GameStore
from tests.support.damage import damage_trials
from tests.support.power_cuts import lost_actions
from tests.support.sample_games import DATA, HERCEG, journal_of, race


def saved(folder, *journals):
    with closing(GameStore(folder)) as store:
        for journal in journals:
            store.save(journal)


def actions_in(folder):
    with closing(GameStore(folder)) as store:
        return store.in_play().record.actions


@contextmanager
def no_room():
    soft, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, (soft, hard))


def test_an_action_is_on_disk_before_it_is_in_the_view(tmp_path):
    store = GameStore(tmp_path)
    session = Session(race(), save=store.save)
    session.act("roll 2 3")
    assert actions_in(tmp_path)[-1] == session.view.move.action == "roll 2 3"


def test_an_undone_roll_gives_the_same_dice_after_a_restart(tmp_path):
    store = GameStore(tmp_path)
    session = Session(race(), die=iter([2, 5]).__next__, save=store.save)
    session.press(Button.ROLL)
    session.undo()
    store.close()
    resumed = Session(GameStore(tmp_path).in_play(), die=lambda: 6)
    resumed.press(Button.ROLL)
    assert resumed.view.move.action == "roll 2 5"


def test_games_are_kept_and_the_last_played_is_resumed(tmp_path):
    first, second = journal_of(HERCEG, "play red-1"), race()
    saved(tmp_path, first, second, first)
    store = GameStore(tmp_path)
    store.save(race("roll 1 1"), in_play=False)
    assert [game.record.game.name for game in store.games()] == ["hazzard", "hazzard", "herceg"]
    assert store.in_play().record == first.record


def test_names_stay_text(tmp_path):
    names = ["'); DROP TABLE games; --", "[b]Δήμητρα-Örs[/b] & {0}"]
    saved(tmp_path, journal_of({**HERCEG, "players": names}))
    assert list(next(GameStore(tmp_path).games()).standing.players) == names


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"not a database" * 100,
        lambda content: b"",
        lambda content: content[:5000],
        lambda content: content[:4096] + b"\xff" * (len(content) - 4096),
        lambda content: content.replace(b"revision", b"revisiom"),
        lambda content: content.replace(b"roll 2 3", b"roll 2 4"),
    ],
    ids=["overwritten", "emptied", "cut short", "pages lost", "schema changed", "lawful but changed"],
)
def test_a_damaged_store_is_set_aside_and_the_backup_opened(tmp_path, damage):
    saved(tmp_path, race("roll 2 3"))
    damaged = damage((tmp_path / FILE_NAME).read_bytes())
    for number in 1, 2:
        (tmp_path / FILE_NAME).write_bytes(damaged)
        with closing(GameStore(tmp_path)) as store:
            assert "restored from their backup" in str(store.recovery)
            assert store.in_play().record.actions[-1] == "roll 2 3"
        assert (tmp_path / f"games.damaged-{number}.sqlite").read_bytes() == damaged


def test_a_damaged_backup_gives_way_to_the_one_before(tmp_path):
    saved(tmp_path, race())
    saved(tmp_path, race("roll 2 3"))
    for name in FILE_NAME, "games.backup-1.sqlite":
        (tmp_path / name).write_bytes(b"rubbish" * 1000)
    (tmp_path / "games.latest.json").unlink()
    assert actions_in(tmp_path) == ("throw 6", "throw 1")


def test_with_no_good_backup_play_starts_afresh(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(b"rubbish" * 1000)
    store = GameStore(tmp_path)
    assert "no good backup" in str(store.recovery)
    store.save(race())
    assert store.trouble is None
    assert store.ids() == [1]


def test_backups_are_bounded(tmp_path):
    for _ in range(5):
        saved(tmp_path, race())
    assert len(list(tmp_path.iterdir())) == 5


def test_on_a_full_disk_play_goes_on_and_is_saved_when_there_is_room(tmp_path):
    store, journal = GameStore(tmp_path), race()
    session = Session(journal, save=store.save)
    with no_room():
        session.act("roll 2 3")
    assert session.view.played == 3
    assert "not being saved" in str(store.trouble)
    session.act("police s18")
    assert store.trouble is None
    assert actions_in(tmp_path)[-2:] == ("roll 2 3", "police s18")


def test_a_move_that_found_no_room_is_saved_on_exit(tmp_path):
    with closing(GameStore(tmp_path)) as store, no_room():
        store.save(race("roll 2 3"))
    assert actions_in(tmp_path)[-1] == "roll 2 3"


def test_play_is_still_saved_after_another_process_has_set_the_store_aside(tmp_path):
    saved(tmp_path, race())
    store = GameStore(tmp_path)
    session = Session(store.in_play(), save=store.save)
    session.act("roll 2 3")
    for part in tmp_path.glob(f"{FILE_NAME}*"):
        part.unlink()
    GameStore(tmp_path).close()
    session.act("police s18")
    assert actions_in(tmp_path)[-2:] == ("roll 2 3", "police s18")


def test_games_can_be_played_on_from_a_disk_that_cannot_be_written(tmp_path):
    saved(tmp_path, race("roll 2 3"))
    with no_room():
        store = GameStore(tmp_path)
        journal = store.in_play()
        journal.take(Decision("police s18"))
        store.save(journal)
    assert "not being saved" in str(store.trouble)
    assert store.in_play().played == 4


def test_saving_begins_once_a_disk_that_was_full_at_the_start_has_room(tmp_path, monkeypatch):
    saved(tmp_path, race("roll 2 3"))
    with no_room(), monkeypatch.context() as patch:
        patch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=0))
        store = GameStore(tmp_path)
        session = Session(store.in_play(), save=store.save)
        session.act("police s18")
        assert "The disk is full" in str(store.trouble)
    session.act("roll 1 1")
    assert store.trouble is None
    assert actions_in(tmp_path)[-2:] == ("police s18", "roll 1 1")


def test_what_was_undone_or_deleted_does_not_come_back_from_a_backup(tmp_path):
    saved(tmp_path, race("roll 1 1"), race("roll 2 3", "police s18"))
    store = GameStore(tmp_path)
    store.delete(1)
    Session(store.in_play(), save=store.save).undo()
    again = GameStore(tmp_path)
    assert (again.recovery, again.ids(), again.in_play().played) == (None, [2], 3)


def test_a_guess_is_still_marked_after_a_restart(tmp_path):
    journal = race()
    journal.take(Decision("roll 2 3", guessed=True))
    saved(tmp_path, journal)
    assert GameStore(tmp_path).in_play().guessed == [3]


def test_a_command_beside_the_screen_loses_neither_ones_game(tmp_path):
    screen = GameStore(tmp_path)
    screen.save(race())
    with closing(GameStore(tmp_path)) as command:
        command.save(race("roll 1 1"), in_play=False)
    screen.save(race("roll 2 3"))
    for store in screen, GameStore(tmp_path):
        assert [game.record.actions[-1] for game in store.games()] == ["roll 2 3", "roll 1 1", "throw 1"]
        assert (store.recovery, store.in_play().id) == (None, 3)


def test_a_second_screen_is_refused_until_the_first_has_gone(tmp_path):
    with only_screen(tmp_path), pytest.raises(Fault, match="already running"), only_screen(tmp_path):
        pass
    with only_screen(tmp_path):
        saved(tmp_path, race())


@pytest.mark.slow
def test_no_damage_to_one_file_loses_a_move(tmp_path):
    outcomes = damage_trials(tmp_path, seed=0, trials=26)
    assert outcomes.keys() == {"whole", "whole, with a notice"}


@pytest.mark.parametrize("name", ["wal-sector", "db-sector"])
def test_damage_to_a_store_of_format_1_is_mended_from_its_backup(tmp_path, name):
    folder = shutil.copytree(DATA / "damaged" / name, tmp_path / "data")
    backed_up = {row.id: row.journal().played for row in database.read(folder / "games.backup-1.sqlite").rows}
    assert [finding.grade for finding in check_games(folder)] == ["fault"]
    for sitting in range(3):
        with closing(GameStore(folder)) as store:
            assert (store.recovery is None) == (sitting > 0)
            assert backed_up
            assert all(store.load(number).played >= played for number, played in backed_up.items())
            store.save(race())


def test_a_folder_that_cannot_be_made_is_a_notice(tmp_path):
    (tmp_path / "file").touch()
    assert "not being saved" in str(GameStore(tmp_path / "file" / "data").trouble)


def test_a_newer_store_is_left_untouched(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
        connection.execute("PRAGMA user_version = 99")
    content = (tmp_path / FILE_NAME).read_bytes()
    with closing(GameStore(tmp_path)) as store:
        store.save(race())
        assert "newer Tableside" in str(store.trouble)
    assert (tmp_path / FILE_NAME).read_bytes() == content


@pytest.mark.slow
def test_no_acknowledged_action_is_lost_to_sigkill(tmp_path):
    acknowledged, lost = lost_actions(tmp_path, kills=4)
    assert acknowledged > 0
    assert lost == 0
