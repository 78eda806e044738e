"""Speech in many voices, for fitting and measuring the ears. Kokoro is slow, so each clip is kept.

Its folder holds `model.onnx` and `tokenizer.json` of onnx-community/Kokoro-82M-v1.0-ONNX, and `voices/` of the npm
package kokoro-js.
"""

import hashlib
import json
from functools import cached_property

import numpy as np

from benchmarks import sounds
from voice.audio import Sound


class Kokoro:
    def __init__(self, folder):
        self._folder = folder
        voices = sorted(file.stem for file in (folder / "voices").glob("*.bin"))
        self.for_fitting = [voice for at, voice in enumerate(voices) if at % 5 in (0, 2)]
        self.held_back = [voice for voice in voices if voice not in self.for_fitting]

    @cached_property
    def _parts(self):
        import onnxruntime
        from piper.phonemize_espeak import EspeakPhonemizer

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        ids = json.loads((self._folder / "tokenizer.json").read_bytes())["model"]["vocab"]
        return onnxruntime.InferenceSession(self._folder / "model.onnx", options), EspeakPhonemizer(), ids

    def say(self, text, voice):
        """With no silence at either end."""
        key = hashlib.sha256(f"{voice}/{text}".encode()).hexdigest()[:20]
        file = self._folder / "clips" / f"{key}.wav"
        if not file.exists():
            file.parent.mkdir(exist_ok=True)
            file.write_bytes(self._made(text, voice, speed=0.95 + int(key, 16) % 26 / 100))
        return sounds.samples(file.read_bytes())

    def _made(self, text, voice, speed):
        model, phonemizer, ids = self._parts
        sentences = phonemizer.phonemize("en" if voice.startswith("b") else "en-us", text)
        said = [ids[sign] for sign in " ".join(map("".join, sentences)) if sign in ids]
        styles = np.fromfile(self._folder / "voices" / f"{voice}.bin", np.float32).reshape(-1, 256)
        inputs = {"input_ids": [[0, *said, 0]], "style": styles[None, len(said)], "speed": [speed]}
        signal = sounds.trimmed(model.run(None, inputs)[0].ravel())
        return Sound((20000 * signal / np.abs(signal).max()).astype(np.int16).tobytes(), 24000).wav()
