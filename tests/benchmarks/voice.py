"""How long Piper takes to speak, and the peak memory of its process. Linux only.

python -m tests.benchmarks.voice VOICES_FOLDER [LANGUAGE]
"""

import resource
import sys
import time
from contextlib import closing
from pathlib import Path

from hardware.speech import Synthesiser

SHORT = "Anna, drive your red car 4 spaces."
LONG = "The green car has stopped on the wrong space. Move the green car 1 space back. " * 2

if __name__ == "__main__":
    language = sys.argv[2] if sys.argv[2:] else "en"
    with closing(Synthesiser(Path(sys.argv[1]))) as synthesiser:
        for text in SHORT, SHORT, LONG, SHORT:
            began = time.monotonic()
            samples = synthesiser.speak(text, language)
            print(
                f"{len(samples.data) / 2 / samples.rate:.1f} s of speech in {time.monotonic() - began:.2f} s"
            )
        print("voice:", synthesiser.piper_model(language) or "espeak-ng")
    print(f"peak: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024:.0f} MB")
