import codecs
import unicodedata

import pytest

from companion.core.parsing import require_format
from companion.core.phrases import Fault
from companion.storage.files import read_json, read_toml, write_atomically

TOML = 'name = "Őrs és Δήμητρα"\nformat = 1\n'


@pytest.mark.parametrize(
    "content",
    [
        TOML.encode(),
        TOML.encode("utf-8-sig"),
        TOML.replace("\n", "\r\n").encode("utf-16"),
        codecs.BOM_UTF16_BE + TOML.encode("utf-16-be"),
        TOML.encode("utf-16-le"),
        TOML.replace("\n", "\r").encode(),
        unicodedata.normalize("NFD", TOML).encode(),
        TOML.replace(" = ", "\N{NO-BREAK SPACE}= ").encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, content):
    (tmp_path / "board.toml").write_bytes(content)
    assert read_toml(tmp_path / "board.toml") == {"name": "Őrs és Δήμητρα", "format": 1}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b'{\n"a": }', "line 2, column 6"),
        (b"[]", "one JSON object"),
        (b"[" * 100_000, "nested too deeply"),
        ('{\n"a": "Éva"}'.encode("cp1250"), "Line 2 is not UTF-8"),
        (b" " * 10_000_001, "larger than 10 MB"),
    ],
    ids=range(6),
)
def test_a_fault_names_the_file_and_the_cause(tmp_path, content, cause):
    (tmp_path / "game.json").write_bytes(content)
    with pytest.raises(Fault, match=f"game.json: .*{cause}"):
        read_json(tmp_path / "game.json")


def test_a_missing_file_and_a_folder_are_told_apart(tmp_path):
    with pytest.raises(Fault, match="no such file"):
        read_json(tmp_path / "gone.json")
    with pytest.raises(Fault, match="a folder"):
        read_json(tmp_path)


@pytest.mark.parametrize(("version", "cause"), [(2, "Upgrade"), ("one", "whole number"), (0, "whole number")])
def test_only_known_formats_are_read(version, cause):
    with pytest.raises(Fault, match=cause):
        require_format({"format": version}, 1)


def test_a_failed_write_leaves_nothing_behind(tmp_path):
    (tmp_path / "taken").mkdir()
    with pytest.raises(Fault, match="taken"):
        write_atomically(tmp_path / "taken", b"new")
    assert [path.name for path in tmp_path.iterdir()] == ["taken"]
