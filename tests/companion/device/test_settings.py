import pytest

from companion.core.phrases import Fault
from companion.device.settings import FILE_NAME, Settings, load_settings, save_settings


def loaded(folder, text, encoding="utf-8"):
    (folder / FILE_NAME).write_bytes(text.encode(encoding))
    settings, faults = load_settings(folder)
    return settings, " ".join(map(str, faults))


def test_with_no_file_the_defaults_hold(tmp_path):
    assert load_settings(tmp_path) == (Settings(), [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_emptied_file_gives_the_defaults(tmp_path, encoding):
    assert loaded(tmp_path, "\r\n", encoding) == (Settings(), "")


def test_a_file_from_notepad_gives_the_clean_result(tmp_path):
    text = 'Format = 1\r\n LANGUAGE = " HU "\r\nReal-Dice = "True"\r\nmains_hz = 60 \r\n'
    assert loaded(tmp_path, text, "utf-16") == (Settings(language="hu", real_dice=True, mains_hz=60), "")


def test_a_faulty_setting_is_named_and_the_others_hold(tmp_path):
    settings, faults = loaded(tmp_path, 'language = "de"\nvoise = true\nrotation = 90')
    assert settings == Settings(rotation=90)
    assert "settings.toml: 'language' is de" in faults
    assert "no setting 'voise'" in faults


def test_faulty_pins_are_named_and_no_pin_is_driven(tmp_path):
    settings, faults = loaded(tmp_path, "[pins]\nroll = 6\nflip = 6")
    assert settings.pins is None
    assert "roll" in faults
    assert "flip" in faults


def test_saving_keeps_the_owners_own_lines(tmp_path):
    loaded(tmp_path, '# ours\nLanguage = "hu"\nrotation = 90\n[pins]\nroll = 26 # the big button\n')
    save_settings(tmp_path, {"language": "el", "voice": True, "rotation": None})
    settings, faults = load_settings(tmp_path)
    assert (settings.language, settings.voice, settings.rotation, faults) == ("el", True, None, [])
    assert "roll = 26 # the big button" in (tmp_path / FILE_NAME).read_text()


def test_a_file_of_a_newer_format_is_never_written_over(tmp_path):
    text = "format = 2"
    assert "settings.toml" in loaded(tmp_path, text)[1]
    with pytest.raises(Fault):
        save_settings(tmp_path, {"voice": True})
    assert (tmp_path / FILE_NAME).read_text() == text


def test_a_torn_file_keeps_its_sound_lines_and_is_mended_by_a_change(tmp_path):
    torn = b'format = 1\nlanguage = "hu"\n' + bytes(20)
    (tmp_path / "settings.toml").write_bytes(torn)
    settings, faults = load_settings(tmp_path)
    assert (settings.language, settings.pins, len(faults)) == ("hu", None, 1)
    save_settings(tmp_path, {"buzzer": False})
    assert load_settings(tmp_path) == (Settings(language="hu", buzzer=False), [])
    assert (tmp_path / "settings.damaged.toml").read_bytes() == torn


def test_a_damaged_line_among_the_pins_keeps_them_off_after_the_mending(tmp_path):
    (tmp_path / "settings.toml").write_text("[pins]\nroll = 2 6\n")
    save_settings(tmp_path, {"buzzer": False})
    settings, faults = load_settings(tmp_path)
    assert (settings.buzzer, settings.pins, len(faults)) == (False, None, 1)
