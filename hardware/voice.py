"""Speech, through espeak-ng where it is installed."""

import logging
import re
import shutil
import subprocess
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import NamedTuple

WORDS_A_MINUTE = 150  # slower than espeak-ng's own pace, for small children
MOST_WAITING = 3
STALE_AFTER = 6.0  # seconds of waiting, by when play has moved on
LONGEST_LINE = 500  # characters
LONGEST_SPEECH = 45.0  # seconds, in case the sound device hangs

# espeak-ng reads [[...]] as phonemes, and takes control characters for commands.
_NOT_WORDS = re.compile(r"[\[\]\x00-\x1f\x7f]")

_log = logging.getLogger(__name__)


class _Line(NamedTuple):
    text: str
    language: str
    at: float


class Voice:
    """Speaks one line after another, on a thread that lives only while there is something to say."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._program = shutil.which("espeak-ng")
        self._clock = clock
        self._lock = threading.Lock()
        self._waiting: deque[_Line] = deque(maxlen=MOST_WAITING)
        self._speaker: threading.Thread | None = None
        self._speech: subprocess.Popen[bytes] | None = None
        self._hushes = 0

    @property
    def available(self) -> bool:
        return self._program is not None

    def say(self, text: str, language: str) -> None:
        """Returns at once. A line that has to wait too long, or behind too many, is dropped."""
        words = _NOT_WORDS.sub(" ", text[:LONGEST_LINE]).strip()
        with self._lock:
            if not (words and self._program):
                return
            self._waiting.append(_Line(words, language, self._clock()))
            if self._speaker is None:
                self._speaker = threading.Thread(
                    target=self._speak_all, args=(self._program,), name="voice", daemon=True
                )
                self._speaker.start()

    def hush(self) -> None:
        """Break off, and forget what was waiting."""
        with self._lock:
            self._waiting.clear()
            self._hushes += 1
            if self._speech:
                self._speech.kill()

    def close(self) -> None:
        with self._lock:
            self._program = None
            speaker = self._speaker
        self.hush()
        if speaker:
            speaker.join(timeout=1.0)

    def _speak_all(self, program: str) -> None:
        while True:
            with self._lock:
                if not self._waiting:
                    self._speaker = self._speech = None
                    return
                line, hushes = self._waiting.popleft(), self._hushes
            if self._clock() - line.at <= STALE_AFTER:
                try:
                    self._speak(program, line, hushes)
                except OSError as error:
                    _log.warning("espeak-ng cannot be run: %s", error)

    def _speak(self, program: str, line: _Line, hushes: int) -> None:
        # The words go in on standard input, where they cannot be taken for options.
        command = [program, "-v", line.language, "-s", str(WORDS_A_MINUTE), "-b", "1", "--stdin"]
        quiet = subprocess.DEVNULL
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet) as speech:
            with self._lock:
                self._speech = speech
                if hushes != self._hushes:  # Hushed while the process was starting.
                    speech.kill()
            try:
                speech.communicate(f"{line.text}\n".encode(errors="ignore"), timeout=LONGEST_SPEECH)
            except subprocess.TimeoutExpired:
                speech.kill()
