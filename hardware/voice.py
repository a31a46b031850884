"""Speech and sound effects, played one after another on a thread of their own."""

import logging
import subprocess
import threading
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from hardware import speaker
from hardware.effects import effect
from hardware.errors import HardwareError
from hardware.speaker import Samples
from hardware.speech import Synthesiser

MOST_WAITING = 3
STALE_AFTER = 6.0  # seconds of waiting, by when play has moved on
_log = logging.getLogger(__name__)


class _Utterance(NamedTuple):
    effect: str | None
    text: str
    language: str
    at: float


class Voice:
    """A short queue of things to say, played through ALSA. Its thread runs only while there are some."""

    def __init__(self, voices: Path | None = None, clock: Callable[[], float] = time.monotonic) -> None:
        self.speaker = speaker.AUTO
        self.volume = 100
        """In percent."""
        self.synthesiser = Synthesiser(voices)
        self._clock = clock
        self._lock = threading.Lock()
        self._waiting: deque[_Utterance] = deque(maxlen=MOST_WAITING)
        self._thread: threading.Thread | None = None
        self._player: subprocess.Popen[bytes] | None = None
        self._hushes = 0
        self._closed = False

    @property
    def available(self) -> bool:
        """Whether there is a speaker now. One may be plugged in at any time."""
        return speaker.alsa_device(self.speaker) is not None

    def speak(self, text: str, language: str, *, after: str | None = None) -> None:
        """Returns at once. `after` names an effect to play first. What waits too long is dropped."""
        with self._lock:
            if self._closed or not (self.volume and (text.strip() or after)):
                return
            self._waiting.append(_Utterance(after, text.strip(), language, self._clock()))
            if self._thread is None:
                self._thread = threading.Thread(target=self._play_all, name="voice", daemon=True)
                self._thread.start()

    def hush(self) -> None:
        """Break off, and forget what was waiting."""
        with self._lock:
            self._waiting.clear()
            self._hushes += 1
            if self._player:
                self._player.kill()

    def close(self) -> None:
        with self._lock:
            self._closed, thread = True, self._thread
        self.hush()
        if thread:
            thread.join(timeout=1.0)
        self.synthesiser.close()

    def _play_all(self) -> None:
        while True:
            with self._lock:
                if not self._waiting:
                    self._thread = self._player = None
                    return
                utterance, hushes = self._waiting.popleft(), self._hushes
            device = speaker.alsa_device(self.speaker)
            if device and self._clock() - utterance.at <= STALE_AFTER:
                try:
                    if utterance.effect:
                        self._play(device, effect(utterance.effect), hushes)
                    if utterance.text and (
                        speech := self.synthesiser.speak(utterance.text, utterance.language)
                    ):
                        self._play(device, speech, hushes)
                except (OSError, ValueError, HardwareError) as error:
                    _log.warning("No sound: %s", error)

    def _play(self, device: str, samples: Samples, hushes: int) -> None:
        player = speaker.start_playing(device, samples.rate)
        with self._lock:
            self._player = player
            if hushes != self._hushes:  # Hushed while the samples were being made.
                player.kill()
        speaker.finish_playing(player, samples.at_volume(self.volume))
