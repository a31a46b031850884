"""A process that speaks with one Piper voice: a line of text in, a WAV file and its length out.

It is a process of its own, at a low priority and on two of a Pi's four cores, so that speech never
delays play.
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
    os.nice(5)
    import onnxruntime
    from piper import PiperConfig, PiperVoice, SynthesisConfig

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 2
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    # These three keep the peak memory down.
    options.enable_cpu_mem_arena = False
    options.enable_mem_pattern = False
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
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
