import errno
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from companion.cli.main import main
from companion.core.phrases import Fault
from companion.kits import KitStore, archive
from tests.support.card_box import DATA, misread, taught

pytestmark = pytest.mark.slow


@pytest.fixture
def store(tmp_path):
    return KitStore(tmp_path / "data" / "kits")


@pytest.fixture
def kit(store):
    return store.import_(taught("hazzard-a").folder)


def repacked(source, path, changes):
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as new:
        for name, content in ({name: old.read(name) for name in old.namelist()} | changes).items():
            if content is not None:
                new.writestr(name, content)
    return path


def test_an_exported_kit_works_for_another_owner(store, kit, tmp_path):
    kit = store.rename(kit, "../Örs & Δήμητρα")
    file = store.export(kit, tmp_path)
    theirs = KitStore(tmp_path / "theirs").import_(file)
    assert file == tmp_path / "Örs-Δήμητρα.tableside"
    assert (theirs.name, theirs.setup) == (kit.name, kit.setup)
    assert misread(theirs, DATA / "hazzard-a") == []
    assert store.export(kit, tmp_path) != file


def test_a_game_keeps_its_kit_until_another_is_chosen(store, kit):
    second = store.import_(kit.folder)
    assert second.name == "hazzard-a 2"
    with pytest.raises(Fault, match="already a kit"):
        store.rename(second, " Hazzard-A")
    second = store.rename(second, "Attic")
    assert store.kits() == [second, kit]
    assert (store.chosen("pawns"), store.chosen("herceg")) == (kit, None)
    store.choose(second)
    assert KitStore(store.folder).chosen("pawns") == second
    store.delete(second.folder)
    assert store.chosen("pawns") == kit


def test_bad_kit_files_are_refused_and_leave_nothing(store, kit, tmp_path, monkeypatch):
    good = store.export(kit, tmp_path)
    manifest = json.loads((kit.folder / "kit.json").read_text())
    before = set(tmp_path.rglob("*"))
    bad = tmp_path / "bad.tableside"
    for changes, fault in (
        ({"../../../outside.json": b"{}"}, "no part of a kit"),
        ({str(tmp_path / "outside.json"): b"{}"}, "no part of a kit"),
        ({"learnt-1/../../outside.json": b"{}"}, "no part of a kit"),
        ({"learnt-1/model.pkl": b""}, "no part of a kit"),
        ({"kit.json": None}, "no kit here"),
        (
            {"kit.json": json.dumps(manifest | {"learnt": "../../pawns-1/learnt-1"})},
            "where the kit's pictures",
        ),
        ({"kit.json": json.dumps(manifest | {"format": 2})}, "Upgrade"),
        ({"kit.json": json.dumps(manifest | {"board": {"space": 3}})}, "no spaces"),
        ({"kit.json": json.dumps(manifest).replace('"s7"', '"elsewhere"')}, "damaged"),
        ({"learnt-1/empty-board.jpg": b"not a picture"}, "cannot be used"),
        ({"learnt-1/huge.png": bytes(6_000_000)}, "larger than 5 MB"),
    ):
        monkeypatch.setattr(archive, "MAX_MEGABYTES", 5)
        with pytest.raises(Fault, match=f"bad.tableside: .*{fault}"):
            store.import_(repacked(good, bad, changes))
    for content in b"", good.read_bytes()[:5000]:
        bad.write_bytes(content)
        with pytest.raises(Fault, match="damaged"):
            store.import_(bad)
    assert set(tmp_path.rglob("*")) == before | {bad}


def test_export_writes_over_no_other_file(store, kit, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(Fault, match="left alone"):
        store.export(kit, tmp_path / "notes.txt")
    assert (tmp_path / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("name", "target", "written"),
    [
        ("Nagyi táblája", "", "Nagyi-tablaja"),
        ("Ours", "Nagyi-táblája.tableside", "Nagyi-tablaja"),
        ("Της γιαγιάς", "", "pawns"),
    ],
)
def test_export_to_a_stick_that_takes_only_ascii(store, kit, tmp_path, monkeypatch, name, target, written):
    def ascii_only(method):
        def refusing(path, *args, **kwargs):
            if not path.name.isascii():
                raise OSError(errno.EINVAL, "Invalid argument")  # as Linux's vfat driver does
            return method(path, *args, **kwargs)

        return refusing

    kit = store.rename(kit, name)
    (tmp_path / f"{written}.tableside").write_text("another kit")
    monkeypatch.setattr(Path, "open", ascii_only(Path.open))
    file = store.export(kit, tmp_path / target)
    assert file == tmp_path / f"{written}-2.tableside"
    assert KitStore(tmp_path / "theirs").import_(file).name == name


def test_a_killed_import_leaves_nothing_and_a_running_one_is_left_alone(store, kit, tmp_path):
    stalling = (
        "import pathlib, sys, companion.kits.archive as archive, companion.kits as kits;"
        "archive._fits_its_game = lambda kit: (print(flush=True), input());"
        "kits.KitStore(pathlib.Path(sys.argv[1])).import_(pathlib.Path(sys.argv[2]))"
    )
    command = [sys.executable, "-c", stalling, store.folder, store.export(kit, tmp_path)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as importer:
        importer.stdout.readline()
        assert list(KitStore(store.folder).folder.glob(".*/kit/kit.json"))
        importer.kill()
    (store.folder / ".k2v9x_0q" / "kit").mkdir(parents=True)  # as version 1 left them
    assert KitStore(store.folder).kits() == [kit]
    assert not list(store.folder.glob(".*"))


def test_the_kits_command(store, kit, tmp_path, capsys):
    def run(*words):
        status = main(["kits", "--data", str(store.folder.parent), *map(str, words), "--json"])
        return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    assert run("rename", "HAZZARD-A", "Ours")[1][0]["name"] == "Ours"
    assert run("export", "ours", tmp_path / "ours.tableside")[0] == 0
    status, (missing, imported) = run("import", tmp_path / "none.tableside", tmp_path / "ours.tableside")
    assert (status, list(missing), imported["in_use"]) == (1, ["error"], False)
    assert run("use", "Ours 2")[1][0]["in_use"]
    (kit.folder / "kit.json").write_text("{")
    status, (listed, damaged) = run()
    assert (status, listed["name"]) == (1, "Ours 2")
    assert "pawns-1" in damaged["error"]["message"]
    assert run("delete", "pawns-1")[0] == run("delete", "Ours 2")[0] == 0
    assert run("delete", "..")[0] == 1
    assert run("list") == (0, [])
