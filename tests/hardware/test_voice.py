import os
import shutil
import threading
import wave
from contextlib import closing

import pytest

from hardware import voice
from hardware.voice import Voice
from tests.support.hardware.rig import Clock, eventually, write_program

ESPEAK = shutil.which("espeak-ng")


def silent():
    return "voice" not in [thread.name for thread in threading.enumerate()]


class Listener:
    """An espeak-ng that writes down each line, and goes on speaking it until it is told to finish."""

    def __init__(self, folder):
        self._heard, self._finish = folder / "heard", folder / "finish"
        self._heard.touch()
        wait = f"until [ -e '{self._finish}' ]; do sleep 0.01; done"
        write_program(folder, "espeak-ng", f"cat >> '{self._heard}'; {wait}")

    @property
    def heard(self):
        return self._heard.read_text().splitlines()

    def finish(self):
        self._finish.touch()
        eventually(silent)


@pytest.fixture
def programs(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    return tmp_path


@pytest.fixture
def listener(programs):
    return Listener(programs)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def speaking(listener, clock):
    with closing(Voice(clock)) as speaker:
        speaker.say("first", "en")
        eventually(lambda: listener.heard)
        yield speaker


def test_lines_wait_their_turn_and_nobody_waits_for_them(speaking, listener):
    speaking.say("Örs dob", "hu")
    speaking.say("Σειρά σου", "el")
    assert listener.heard == ["first"]
    listener.finish()
    assert listener.heard == ["first", "Örs dob", "Σειρά σου"]


def test_only_the_newest_few_wait(speaking, listener):
    for number in range(20):
        speaking.say(str(number), "en")
    listener.finish()
    assert listener.heard == ["first", "17", "18", "19"]


def test_a_stale_line_is_dropped(speaking, listener, clock):
    speaking.say("stale", "en")
    clock.now += voice.STALE_AFTER + 1
    speaking.say("fresh", "en")
    listener.finish()
    assert listener.heard == ["first", "fresh"]


def test_hush_breaks_off_and_forgets(speaking, listener):
    speaking.say("forgotten", "en")
    speaking.hush()
    eventually(silent)
    speaking.say("later", "en")
    listener.finish()
    assert listener.heard == ["first", "later"]


def test_nothing_is_said_after_closing(speaking, listener):
    speaking.close()
    speaking.say("too late", "en")
    eventually(silent)
    assert listener.heard == ["first"]


def test_speech_that_hangs_is_ended(listener, monkeypatch):
    monkeypatch.setattr(voice, "LONGEST_SPEECH", 0.05)
    Voice().say("for ever", "en")
    eventually(silent)


def test_without_espeak_it_is_silent(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    speaker = Voice()
    speaker.say("anyone?", "en")
    assert not speaker.available
    assert silent()


@pytest.mark.skipif(not ESPEAK, reason="espeak-ng is not installed")
class TestTheRealProgram:
    @pytest.fixture
    def sound_of(self, programs):
        sound = programs / "sound.wav"
        write_program(programs, "espeak-ng", f"exec {ESPEAK} -w '{sound}' \"$@\"")

        def record(text, language="en"):
            sound.unlink(missing_ok=True)
            Voice().say(text, language)
            eventually(silent)
            with wave.open(str(sound)) as file:
                return file.readframes(file.getnframes())

        return record

    def test_each_language_has_its_own_voice(self, sound_of):
        sounds = {sound_of("1, 2, 3", language) for language in ("en", "hu", "el")}
        assert len(sounds) == 3
        assert all(map(any, sounds))

    def test_a_name_is_no_option(self, sound_of):
        assert any(sound_of("--version"))

    def test_a_name_is_no_phoneme_and_no_command(self, sound_of):
        assert sound_of("[[Anna]]") == sound_of("Anna")
        assert sound_of("\x010A Anna") == sound_of("0A Anna")

    def test_a_name_is_no_markup(self, sound_of):
        assert len(sound_of("<b>Anna</b>")) > len(sound_of("Anna"))
