"""`tablesidectl` on records and saved games."""

import json
import subprocess
import sys

import pytest

from companion.cli.main import main
from tests.support.sample_games import HAZZARD, HERCEG, TALLY


@pytest.fixture
def write(tmp_path):
    def write(name, setup, *actions, **more):
        (tmp_path / name).write_text(json.dumps({"format": 1, **setup, "actions": actions, **more}))
        return str(tmp_path / name)

    return write


@pytest.fixture
def ask(capsys):
    def ask(*words):
        status = main([*map(str, words), "--json"])
        return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return ask


def test_replay_answers_every_input_in_order(write, ask):
    good, bad = write("good.json", HERCEG, "play red-1"), write("bad.json", HERCEG, "play red-1", "flip")
    status, (illegal, missing, state) = ask("replay", bad, "gone.json", good)
    assert status == 1
    assert illegal["error"]["action"] == 2
    assert "bad.json: Action 2, 'flip'" in illegal["error"]["message"]
    assert missing["error"]["action"] == 0
    assert (state["turn"], state["programme"]) == ("Bence", ["red-1"])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 2}, "Upgrade Tableside"),
        ({"game": "chess"}, "'chess'"),
        ({"actions": "flip"}, "must be a list"),
        ({"actions": ["flip"] * 100_001}, "more than 100000"),
    ],
)
def test_a_faulty_file_is_an_error_at_action_0(tmp_path, ask, change, cause):
    (tmp_path / "game.json").write_text(json.dumps(HERCEG | change))
    _, (answer,) = ask("replay", tmp_path / "game.json")
    assert answer["error"]["action"] == 0
    assert cause in answer["error"]["message"]


def test_replay_tells_the_game_move_by_move(write, capsys):
    assert main(["replay", write("race.json", HAZZARD, "throw 1", "throw 6", "roll 2 1")]) == 0
    told = capsys.readouterr().out
    assert "3. roll 2 1\n      " in told
    assert "Δήμητρα" in told.split("3. roll")[1]


def test_hint_chooses_among_the_hand(write, ask):
    _, (advice,) = ask("hint", write("game.json", HERCEG, hand=["red-1", "green-turn-3"]))
    assert advice["best"] == "play red-1"
    assert [bool(option["why"]) for option in advice["options"]] == [True, True]


@pytest.mark.parametrize("setup", [HERCEG, HAZZARD, TALLY], ids=lambda setup: setup["game"])
def test_an_imported_game_is_listed_and_exported_as_it_came(setup, write, ask, tmp_path):
    record = write("game.json", setup, "play red-1" if setup is HERCEG else "throw 3", hinted=True)
    assert ask("import", record)[0] == 0
    _, (listed,) = ask("list")
    assert (listed["game"], listed["actions"], listed["hinted"]) == (setup["game"], 1, True)
    _, (written,) = ask("export", listed["id"], "--to", tmp_path / "out")
    exported = json.loads((tmp_path / "out" / written["file"]).read_text("utf-8"))
    assert exported == json.loads((tmp_path / "game.json").read_text())


def test_export_never_writes_over_another_file(write, ask, tmp_path):
    ask("import", write("game.json", HERCEG))
    (tmp_path / "herceg-1.json").write_text("mine")
    assert ask("export", "--to", tmp_path)[0] == 1
    assert (tmp_path / "herceg-1.json").read_text() == "mine"


def test_an_illegal_record_is_not_imported(write, ask):
    assert ask("import", write("game.json", HERCEG, "flip"))[0] == 1
    assert ask("list") == (0, [])


def test_exporting_a_game_that_is_not_there_says_so(ask):
    assert ask("export", 7) == (1, [{"error": {"message": "There is no saved game number 7."}}])


@pytest.mark.parametrize("words", [[], ["fly"], ["replay"], ["follow", "game.json"]])
def test_a_wrong_call_exits_2(words):
    with pytest.raises(SystemExit, match="2"):
        main(words)


@pytest.mark.slow
def test_importing_modules_starts_no_kivy_camera_or_pin():
    script = """
import importlib, pkgutil, sys, threading
for package in "companion", "hardware", "vision":
    for module in pkgutil.walk_packages(importlib.import_module(package).__path__, package + "."):
        importlib.import_module(module.name)
print([name for name in ("kivy", "picamera2", "lgpio") if name in sys.modules], threading.active_count())
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[] 1"
