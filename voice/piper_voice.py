"""Piper, a neural voice. It is under the GPL, so it is an extra, and runs as a process of its own."""

import json
from functools import cache, partial
from pathlib import Path
from typing import Any

from voice.audio import Sound
from voice.models import Model, copy_files, from_hub
from voice.workers import Worker

SECONDS_A_LINE = 60
FILE = "en_US-ljspeech-medium.onnx"
_voices = partial(from_hub, "rhasspy/piper-voices", "787e2bde51f316fdd6727dbe37b765f37c766413")


def _model(name: str, purpose: str, file: str, *checks: tuple[int, str]) -> Model:
    """`checks` are the sizes and checksums of the voice and of its settings."""
    files, folder = (file, f"{file}.json"), "en/" + file.removesuffix(".onnx").replace("-", "/")
    downloads = tuple(_voices(f"{folder}/{each}", *check) for each, check in zip(files, checks, strict=True))
    return Model(
        name, purpose, downloads, partial(copy_files, files), files, modules=("piper",), extra="piper"
    )


PIPER = _model(
    "piper",
    "a more natural voice",
    FILE,
    (63531379, "6f52a751e2349abe7a76735eb09dc1875298c77ea2342ffd2fef79ff81b87f22"),
    (4972, "141d612cc0a95ed7efc1ca936b845c2364967f2e9217c5dbfcf69fc4d6c65860"),
)
JOHN = _model(
    "piper-john",
    "an American man's voice",
    "en_US-john-medium.onnx",
    (63531379, "789c6c875726e627ddee93d51d8727859abe9c091c3d141591f4b83c2072e988"),
    (4965, "af60f177b6b550f3d7a302720c0fb89e7f94a82b5dca464775ef63b1c69ba09a"),
)
CORI = _model(
    "piper-cori",
    "a British woman's voice",
    "en_GB-cori-high.onnx",
    (114219352, "470b4dd634c98f8a4850d7626ffc3dfc90774628eeef6605a6dd8f88f30a5903"),
    (4963, "9e7fb5b5671612c22f3c81cbe46c1ae87b031a4632bcb509e499dad6f1e2adec"),
)
VOICES = (PIPER, JOHN, CORI)


@cache
def _load(file: Path, threads: int) -> Any:
    import onnxruntime
    from piper import PiperConfig, PiperVoice

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    return PiperVoice(
        config=PiperConfig.from_dict(json.loads(Path(f"{file}.json").read_bytes())),
        session=onnxruntime.InferenceSession(str(file), options, providers=["CPUExecutionProvider"]),
    )


def _say(file: Path, text: str, speed: float, threads: int = 0) -> Sound:
    """With no number of threads, it takes every core."""
    from piper import SynthesisConfig

    voice = _load(file, threads)
    sentences = voice.synthesize(text, SynthesisConfig(length_scale=0.9 / speed))
    breath = bytes(2 * int(0.12 * voice.config.sample_rate))
    return Sound(breath.join(sentence.audio_int16_bytes for sentence in sentences), voice.config.sample_rate)


class PiperVoice:
    name = "piper"

    def __init__(self, file: Path, speed: float = 1) -> None:
        self._file, self._speed = file.absolute(), speed
        self._worker = Worker(SECONDS_A_LINE, urgent=True)

    def prepare(self) -> None:
        """Load it, since the lines so far may all have been made ahead."""
        if self._worker.pid is None:
            self.say("Hello.")

    def say(self, text: str) -> Sound:
        return self._worker.call(_say, self._file, text, self._speed)

    def say_ahead(self, text: str, worker: Worker) -> Sound:
        """On one core, in a worker that no line waits for."""
        return worker.call(_say, self._file, text, self._speed, threads=1)

    def rest_if_idle(self) -> None:
        self._worker.rest_if_idle()

    def close(self) -> None:
        self._worker.close()
