"""Text to speech: Piper where it has a voice for the language, and espeak-ng otherwise."""

import logging
import re
import shutil
import subprocess
import sys
import wave
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from hardware.piper_worker import LENGTH_BYTES
from hardware.speaker import Samples

VOICES_FOLDER = "voices"
WORDS_A_MINUTE = 150  # slower than espeak-ng's own pace, for small children
LONGEST_LINE = 500  # characters
_ESPEAK_TIMEOUT = 30.0  # seconds
# Both read [[...]] as phonemes, and espeak-ng takes control characters for commands.
_NOT_WORDS = re.compile(r"[\[\]\x00-\x1f\x7f]")
_log = logging.getLogger(__name__)


class Synthesiser:
    """`voices` is a folder of Piper models, such as `hu_HU-anna-medium.onnx` with its `.onnx.json`."""

    def __init__(self, voices: Path | None = None) -> None:
        self._voices = voices
        self._piper: tuple[Path, subprocess.Popen[bytes]] | None = None
        self._failed: set[Path] = set()

    def piper_model(self, language: str) -> Path | None:
        models = set(self._voices.glob(f"{language}_*.onnx")) - self._failed if self._voices else set()
        return min(models) if models and find_spec("piper") else None

    def can_speak(self, language: str) -> bool:
        return bool(self.piper_model(language) or shutil.which("espeak-ng"))

    def speak(self, text: str, language: str) -> Samples | None:
        """Blocks until the samples are made. None if there is no voice."""
        line = f"{_NOT_WORDS.sub(' ', text[:LONGEST_LINE]).strip()}\n".encode(errors="ignore")
        if model := self.piper_model(language):
            try:
                return self._with_piper(model, line)
            except (OSError, EOFError, wave.Error) as error:
                _log.warning("The voice %s failed, so espeak-ng speaks: %r", model.name, error)
                self._failed.add(model)
                self.close()
        # The words go in on standard input, where they cannot be taken for options.
        command = ["espeak-ng", "-v", language, "-s", str(WORDS_A_MINUTE), "-b", "1", "--stdin", "--stdout"]
        with suppress(OSError, EOFError, wave.Error, subprocess.TimeoutExpired):
            return Samples.from_wav(
                subprocess.run(command, input=line, capture_output=True, timeout=_ESPEAK_TIMEOUT).stdout
            )
        return None

    def close(self) -> None:
        piper, self._piper = self._piper, None
        if piper:
            with suppress(OSError), piper[1] as process:
                process.kill()

    def _with_piper(self, model: Path, line: bytes) -> Samples:
        """One voice is kept loaded, since loading takes longer than speaking."""
        if self._piper is None or self._piper[0] != model:
            self.close()
            command = [sys.executable, "-m", "hardware.piper_worker", str(model)]
            self._piper = model, subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        process = self._piper[1]
        assert process.stdin
        assert process.stdout
        process.stdin.write(line)
        process.stdin.flush()
        return Samples.from_wav(process.stdout.read(int.from_bytes(process.stdout.read(LENGTH_BYTES))))
