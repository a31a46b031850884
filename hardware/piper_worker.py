"""A process that speaks with one Piper voice: a line of text in, a WAV file and its length out.

It is a process of its own, at the lowest priority and on one thread, so that speech never delays play.
"""

import io
import json
import os
import sys
import wave
from pathlib import Path

LENGTH_BYTES = 4
_SLOWER = 1.1  # than the voice's own pace, for small children


def main(model: str) -> None:
    os.nice(19)
    import onnxruntime
    from piper import PiperConfig, PiperVoice, SynthesisConfig

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False  # It would keep the memory of the longest sentence.
    config = PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes()))
    voice = PiperVoice(onnxruntime.InferenceSession(model, options), config)
    for line in sys.stdin.buffer:
        content = io.BytesIO()
        with wave.open(content, "wb") as file:
            file.setparams((1, 2, config.sample_rate, 0, "NONE", ""))
            for chunk in voice.synthesize(line.decode(), SynthesisConfig(length_scale=_SLOWER)):
                file.writeframes(chunk.audio_int16_bytes)
        sys.stdout.buffer.write(content.tell().to_bytes(LENGTH_BYTES) + content.getvalue())
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main(sys.argv[1])
