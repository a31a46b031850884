import shutil
import zipfile

import pytest

from companion.core.phrases import Fault
from companion.device import backup
from companion.kits import KitStore
from kivy_ui.screens import maintenance
from tests.support.sample_games import DATA
from tests.support.screen.harness import running

pytestmark = pytest.mark.slow


@pytest.fixture
def stick(tmp_path, monkeypatch):
    (tmp_path / "stick").mkdir()
    monkeypatch.setattr(maintenance, "sticks", lambda: [tmp_path / "stick"])
    return tmp_path / "stick"


def test_a_backup_from_the_screen_is_restored_on_a_fresh_card(tmp_path, stick):
    old = shutil.copytree(DATA / "stored/format-1", tmp_path / "old")
    (old / "settings.toml").write_text("dim_minutes = 15")
    KitStore(old / "kits").import_(DATA / "stored/kits-1/three-cards.tableside")
    with running(old) as screen:
        games = [game.record for game in screen.device.store.games()]
        screen.app.go_home()
        screen.tap("settings", "maintenance", "back-up")
        screen.finish_work()
        assert screen.says("tableside.tableside-backup")
    with running(tmp_path / "new") as screen:
        screen.tap("settings", "maintenance", "restore", "tableside", "yes")
        screen.finish_work()
        assert screen.says("3 games were restored. 1 kit was restored.")
        assert [game.record for game in screen.device.store.games()] == games
        assert (screen.device.settings.dim_minutes, screen.device.view.game.name) == (15, "hazzard")
    assert backup.restore(next(stick.iterdir()), tmp_path / "new") == backup.Restored(0, 0)
    assert [kit.name for kit in KitStore(tmp_path / "new/kits").kits()] == ["Three cards"]


def test_a_damaged_backup_changes_nothing(tmp_path, stick):
    file = backup.back_up(shutil.copytree(DATA / "stored/format-1", tmp_path / "old"), stick)
    with zipfile.ZipFile(file) as whole, zipfile.ZipFile(stick / "changed", "w") as changed:
        for name in whole.namelist():
            changed.writestr(name, whole.read(name).replace(b"roll", b"rolL"))
    file.write_bytes(file.read_bytes()[:-30])
    for damaged in file, stick / "changed":
        with pytest.raises(Fault, match="not a backup, or it is damaged"):
            backup.restore(damaged, tmp_path / "new")
    assert not (tmp_path / "new").exists()


def test_a_report_has_the_findings_and_the_log(screen, stick, monkeypatch):
    monkeypatch.setattr("companion.doctor.data.DEMOS", ["hazzard"])
    screen.device.folder.mkdir(exist_ok=True)
    (screen.device.folder / "tableside.log").write_text("A picture could not be read")
    screen.tap("settings", "maintenance", "report")
    screen.finish_work()
    report = (stick / "tableside-report.txt").read_text()
    assert "note: Camera: The camera is turned off." in report
    assert report.endswith("A picture could not be read")


def test_with_no_stick_it_asks_for_one(screen, monkeypatch):
    monkeypatch.setattr(maintenance, "sticks", list)
    screen.tap("settings", "maintenance", "back-up")
    assert screen.says("Plug in a USB stick")


def test_a_login_is_asked_for_by_touch_or_by_the_keyboard(screen, tmp_path, monkeypatch):
    request = tmp_path / "login"
    monkeypatch.setenv("TABLESIDE_LOGIN", str(request))
    screen.tap("settings", "maintenance", "login", "yes")
    request.unlink()
    screen.app.root_window.dispatch("on_key_down", 283, 59, None, ["ctrl", "alt"])
    assert request.exists()
