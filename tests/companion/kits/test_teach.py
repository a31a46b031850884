import json
import shutil
import subprocess
import sys

import pytest

from companion.cli.main import main
from companion.core.phrases import Fault
from companion.kits import Kit, teach
from companion.kits.lessons import read_lesson
from tests.support.card_box import DATA, plain_cases, read_set, taught
from vision.cards import Faces

pytestmark = pytest.mark.slow

HERCEG, HAZZARD = DATA / "herceg-a", DATA / "hazzard-a"
RUNNERS = read_set(HERCEG)["teach"][1]
ROUTES = read_set(HERCEG)["teach"][0]


@pytest.fixture
def write(tmp_path):
    """Writes a lesson beside copies of a set's lesson pictures."""

    def write(lesson, source=HERCEG, encoding="utf-8"):
        shutil.copytree(source, tmp_path / "set", ignore=shutil.ignore_patterns("photos"), dirs_exist_ok=True)
        path = tmp_path / "set" / "lesson.json"
        path.write_text(json.dumps(lesson, indent=1, ensure_ascii=False), encoding, newline="\r\n")
        return path

    return write


def herceg(*entries, **keys):
    return {"kind": "herceg", "teach": list(entries), **keys}


def answers(capsys, *words):
    status = main([*map(str, words), "--json"])
    return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("folder", [HERCEG, HAZZARD], ids=lambda folder: folder.name)
def test_read_answers_each_picture_in_order_even_after_a_faulty_one(folder, capsys, tmp_path):
    case, empty = plain_cases(folder)[0], tmp_path / "empty.jpg"
    empty.touch()
    kit = taught(folder.name).folder
    status, (first, second) = answers(capsys, "read", "--kit", kit, empty, folder / case["photo"])
    assert status == 1
    assert "empty.jpg" in first["error"]["message"]
    assert second["sure"]
    assert all(second[key] == case[key] for key in ("row", "programme", "pawns") if key in case)


def test_an_unsure_reading_says_where_and_why(capsys):
    hidden = next(case for case in read_set(HAZZARD)["cases"] if case.get("hidden"))
    _, (reading,) = answers(capsys, "read", "--kit", taught("hazzard-a").folder, HAZZARD / hidden["photo"])
    assert not reading["sure"]
    assert reading["doubts"][0]["part"] in reading["unsure"]
    assert reading["doubts"][0]["part"] in reading["doubts"][0]["text"]


def test_drawing_never_writes_over_the_picture(capsys, tmp_path):
    picture = shutil.copy(HAZZARD / "photos/001.jpg", tmp_path)
    assert main(["read", "--kit", str(taught("hazzard-a").folder), picture, "--draw", str(tmp_path)]) == 0
    assert "red: finish" in capsys.readouterr().out
    assert (tmp_path / "001.jpg").read_bytes() == (HAZZARD / "photos/001.jpg").read_bytes()
    assert (tmp_path / "001-2.jpg").stat().st_size > 10_000


def test_a_kit_is_complete_in_itself_and_can_be_added_to(write, tmp_path, capsys):
    kit = tmp_path / "kit"
    teach(write(herceg(RUNNERS, name="Ours", deck={"RED-1": 3})), kit)
    status, (answer,) = answers(capsys, "teach", write(herceg(ROUTES)), "--kit", kit, "--add")
    shutil.rmtree(tmp_path / "set")
    moved = Kit.open(kit.rename(tmp_path / "moved"))
    assert status == 0
    assert set(answer["labels"]) == set(moved.labels) == {*RUNNERS["labels"], *ROUTES["labels"]}
    assert (moved.name, moved.setup) == ("Ours", {"deck": {"red-1": 3}})
    assert moved.face("prince>") is not None
    assert moved.face("red-1") is None
    assert len(list(moved.folder.iterdir())) == 2


def test_loose_cards_keep_their_labels_as_written(write, tmp_path, capsys):
    labels = [f"Κάρτα ő/{n}" for n in range(len(RUNNERS["labels"]))]
    kit = teach(write({"kind": "cards", "teach": [{**RUNNERS, "labels": labels}]}), tmp_path / "kit")
    _, (reading,) = answers(capsys, "read", "--kit", kit.folder, HERCEG / RUNNERS["photo"])
    assert [card["label"] for card in reading["cards"]] == labels


def test_a_failed_lesson_or_a_full_disk_leaves_the_old_kit(write, tmp_path, monkeypatch):
    kit = shutil.copytree(taught("hazzard-a").folder, tmp_path / "kit")
    before = contents(kit)
    with pytest.raises(Fault, match=r"lesson\.json: Picture 1 \(2\.jpg\): .*3.*12"):
        teach(write(herceg({**RUNNERS, "labels": ["route"] * 3})), kit)

    def fill_disk(_, folder):
        (folder / "half.png").write_bytes(b"half")
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Faces, "save", fill_disk)
    with pytest.raises(Fault, match="No space left"):
        teach(write(herceg(RUNNERS)), kit)
    assert contents(kit) == before


@pytest.mark.parametrize("name", ["holiday.jpg", "kit.json"])
def test_a_folder_that_is_no_kit_is_left_alone(write, tmp_path, name):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / name).write_text("{}")
    with pytest.raises(Fault, match="not a kit"):
        teach(write(herceg(RUNNERS)), tmp_path / "mine")
    assert contents(tmp_path / "mine") == {tmp_path / "mine" / name: b"{}"}


def test_a_kit_of_another_kind_cannot_be_added_to(write, tmp_path):
    kit = Kit.open(shutil.copytree(taught("hazzard-a").folder, tmp_path / "kit"))
    with pytest.raises(Fault, match="the kit's is 'pawns'"):
        teach(write(herceg(RUNNERS)), kit.folder, adding_to=kit)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("photo", ["teach\\2.jpg", " .\\Teach\\2.JPG ", "C:\\Users\\Éva\\set\\teach\\2.jpg"])
def test_a_lesson_from_windows_is_the_clean_lesson(write, encoding, photo):
    clean = read_lesson(write(herceg(RUNNERS)))
    typed = {
        " Kind": "Herceg ",
        "TEACH": [{"Photo": photo, "labels": [f" {x.upper()}" for x in RUNNERS["labels"]]}],
    }
    assert read_lesson(write(typed, encoding=encoding)) == clean


@pytest.mark.parametrize(
    ("lesson", "fault"),
    [
        ({"kind": "chess"}, "'kind' must be"),
        (herceg(), "'teach' must be a list"),
        (herceg(RUNNERS, format=2), "Upgrade"),
        (herceg(RUNNERS, "x"), "Picture 2: It must have keys"),
        (herceg({"labels": ["route"]}), "Picture 1: 'photo'"),
        (herceg({**RUNNERS, "labels": ["prinse>"]}), "Picture 1: 'prinse>' is not a card"),
        (herceg({**RUNNERS, "outlines": [[1, 2]]}), "four corners"),
        (herceg(RUNNERS, row="route"), "competitor|prince"),
        (herceg(*[RUNNERS] * 201), "1 to 200"),
        ({"kind": "pawns", "teach": [{"photo": "1.jpg", "pawns": {}}]}, "must name the board file"),
    ],
)
def test_a_fault_names_the_file_and_the_place(write, tmp_path, lesson, fault):
    with pytest.raises(Fault, match=rf"lesson\.json: .*({fault})"):
        teach(write(lesson), tmp_path / "kit")
    assert not (tmp_path / "kit").exists()


def test_a_missing_picture_is_named(write, tmp_path):
    with pytest.raises(Fault, match=r"teach/9\.jpg: "):
        teach(write(herceg({**RUNNERS, "photo": "teach/9.jpg"})), tmp_path / "kit")


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('next = "s8"', 'next = "nowhere"', "'s7'.*nowhere"),
        ('next = "s8"', 'next = "s2"', "never reaches the finish"),
        ('id = "s8"', 'id = "s7"', "'s7' is used twice"),
        ("at = [453, 916]", "at = [453]", "'s1'.*'at'"),
        ("at = [453, 916]", "at = [4530, 916]", "'s1' lies outside"),
        ("format = 1", "format = 2", "Upgrade"),
    ],
)
def test_a_fault_in_the_board_names_its_file_and_space(write, tmp_path, old, new, fault):
    lesson = write(read_set(HAZZARD), HAZZARD)
    board = lesson.with_name("board.toml")
    board.write_text(board.read_text().replace(old, new))
    with pytest.raises(Fault, match=rf"board\.toml: .*{fault}"):
        teach(lesson, tmp_path / "kit")


def test_a_board_for_reading_alone_needs_no_road(write):
    lesson = write(read_set(HAZZARD), HAZZARD)
    board = lesson.with_name("board.toml")
    lines = board.read_text().splitlines()
    board.write_text("\n".join(line for line in lines if line.startswith(("picture", "[[", "id", "at"))))
    read = read_lesson(lesson)
    assert read.setup == {}
    assert list(read.board.spaces) == [space["id"] for space in taught("hazzard-a").setup["board"]["space"]]


def test_listing_kits_does_not_load_opencv():
    store = taught("hazzard-a").folder.parent
    code = (
        "import sys, pathlib, companion.kits, companion.teaching.menu;"
        "kits = companion.kits.KitStore(pathlib.Path(sys.argv[1])).kits();"
        "sys.exit(not kits or 'cv2' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code, store], check=False).returncode == 0
