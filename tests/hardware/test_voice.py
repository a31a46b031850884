import os
import threading
from contextlib import closing

import numpy as np
import pytest

from companion.core.steps import Cue
from hardware import speaker, sysfs, voice
from hardware.effects import EFFECTS, effect
from hardware.speaker import Samples
from hardware.speech import Synthesiser
from hardware.voice import Voice
from tests.support.hardware.rig import Clock, eventually, plug_in_speakers, write_program, write_tree


def silent():
    return "voice" not in [thread.name for thread in threading.enumerate()]


class Listener:
    """An aplay that writes down what it is given, and goes on playing it until it is told to finish."""

    def __init__(self, folder):
        self._heard, self._finish = folder / "heard", folder / "finish"
        self._heard.touch()
        wait = f"until [ -e '{self._finish}' ]; do sleep 0.01; done"
        write_program(folder, "aplay", f"cat >> '{self._heard}'; {wait}")

    @property
    def heard(self):
        return self._heard.read_text().splitlines()

    def finish(self):
        self._finish.touch()
        eventually(silent)


@pytest.fixture
def programs(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setattr(sysfs, "ROOT", tmp_path)
    return tmp_path


@pytest.fixture
def listener(programs, monkeypatch):
    """The "samples" of a line are its own bytes."""
    plug_in_speakers(programs, Speaker="usb1")
    monkeypatch.setattr(Synthesiser, "speak", lambda _, text, language: Samples(f"{text}\n".encode(), 8000))
    monkeypatch.setattr(Samples, "at_volume", lambda samples, _: samples.data)
    return Listener(programs)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def speaking(listener, clock):
    with closing(Voice(clock=clock)) as speaking:
        speaking.speak("first", "en")
        eventually(lambda: listener.heard)
        yield speaking


def test_lines_wait_their_turn_and_nobody_waits_for_them(speaking, listener):
    speaking.speak("Örs dob", "hu")
    speaking.speak("Σειρά σου", "el")
    assert listener.heard == ["first"]
    listener.finish()
    assert listener.heard == ["first", "Örs dob", "Σειρά σου"]


def test_only_the_newest_few_wait(speaking, listener):
    for number in range(20):
        speaking.speak(str(number), "en")
    listener.finish()
    assert listener.heard == ["first", "17", "18", "19"]


def test_a_stale_line_is_dropped(speaking, listener, clock):
    speaking.speak("stale", "en")
    clock.now += voice.STALE_AFTER + 1
    speaking.speak("fresh", "en")
    listener.finish()
    assert listener.heard == ["first", "fresh"]


def test_hush_breaks_off_and_forgets(speaking, listener):
    speaking.speak("forgotten", "en")
    speaking.hush()
    eventually(silent)
    speaking.speak("later", "en")
    listener.finish()
    assert listener.heard == ["first", "later"]


def test_nothing_is_said_after_closing(speaking, listener):
    speaking.close()
    speaking.speak("too late", "en")
    eventually(silent)
    assert listener.heard == ["first"]


def test_speech_that_hangs_is_ended(listener, monkeypatch):
    monkeypatch.setattr(speaker, "LONGEST_SOUND", 0.05)
    Voice().speak("for ever", "en")
    eventually(silent)


@pytest.mark.parametrize(
    ("cards", "choice", "device"),
    [
        ({}, "auto", None),
        ({"Headphones": "platform"}, "auto", "default"),
        ({"Headphones": "platform", "Speaker": "usb1"}, "auto", "sysdefault:CARD=Speaker"),
        ({"Headphones": "platform", "Speaker": "usb1"}, "headphones", "sysdefault:CARD=Headphones"),
    ],
)
def test_a_usb_speaker_is_preferred_unless_another_was_chosen(programs, cards, choice, device):
    plug_in_speakers(programs, **cards)
    write_tree(programs, {"class/sound/card7/id": "Webcam", "class/sound/card7/pcmC7D0c/dev": ""})
    assert speaker.alsa_device(choice) == device


def test_the_real_player_gets_the_effect_and_then_the_words(programs, monkeypatch):
    played, config = programs / "played.raw", programs / "asound.conf"
    config.write_text(f'pcm.default {{ type file; slave.pcm {{ type null }}; file "|cat >> {played}" }}')
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(config))
    plug_in_speakers(programs, Headphones="platform")
    speaking = Voice()
    speaking.volume = 50
    speaking.speak("Anna", "hu", after="money")
    eventually(silent)
    samples, coins = np.fromfile(played, "<i2"), np.frombuffer(effect("money").data, "<i2")
    assert np.abs(samples[: len(coins)] - coins / 4).max() < 1
    assert np.abs(samples[len(coins) :]).max() > 1000


def test_every_cue_has_an_effect():
    assert set(Cue) < EFFECTS


class TestSpeech:
    def sound_of(self, text, language="en", voices=None):
        with closing(Synthesiser(voices)) as synthesiser:
            return synthesiser.speak(text, language).data

    def test_each_language_has_its_own_voice(self):
        sounds = {self.sound_of("1, 2, 3", language) for language in ("en", "hu", "el")}
        assert len(sounds) == 3
        assert all(map(any, sounds))

    def test_a_name_is_no_option(self):
        assert any(self.sound_of("--version"))

    def test_a_name_is_no_phoneme_and_no_command(self):
        assert self.sound_of("[[Anna]]") == self.sound_of("Anna")
        assert self.sound_of("\x010A Anna") == self.sound_of("0A Anna")

    def test_a_name_is_no_markup(self):
        assert len(self.sound_of("<b>Anna</b>")) > len(self.sound_of("Anna"))

    @pytest.mark.slow
    def test_a_piper_voice_that_fails_gives_way_to_espeak(self, tmp_path, monkeypatch, caplog):
        monkeypatch.setattr("hardware.speech.find_spec", lambda name: True)
        (tmp_path / "hu_HU-broken.onnx").touch()
        assert self.sound_of("Anna", "hu", tmp_path) == self.sound_of("Anna", "hu")
        assert "hu_HU-broken.onnx failed" in caplog.text

    def test_with_no_program_there_is_no_speech(self, monkeypatch, tmp_path):
        monkeypatch.setenv("PATH", str(tmp_path))
        assert (Synthesiser().can_speak("en"), Synthesiser().speak("anyone?", "en")) == (False, None)
