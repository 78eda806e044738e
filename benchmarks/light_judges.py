"""Would a smaller model do as the judge? python -m benchmarks.light_judges FOLDER

FOLDER holds model.safetensors and tokenizer.json of HuggingFaceTB/SmolLM2-360M-Instruct, and PARTYHOST_MODELS the
judge. Each model gets the judge's head, and is cross-validated on the hardest of its training rows.
"""

import random
import shutil
import sys
from pathlib import Path

import numpy as np

from host.games.three_things.judge import model
from host.games.three_things.judge.likeness import Likeness
from host.settings import Settings
from training import pitches
from training.judge import Rows, states_of

SMOL_360M = model.Shape(layers=20, heads=15, key_heads=5, width=960, rotary_base=100000)


def by_minilm(row, likeness):
    scenario, thing, pitch = (likeness.vector(row[field]) for field in ("scenario", "thing", "pitch"))
    return np.concatenate([pitch, pitch * scenario, abs(pitch - scenario), pitch * thing])


def main(folder):
    models, rows = Settings.load().models, pitches.cheat_rows()
    rows += pitches.moved(rows, "scenario", random.Random(0))
    likeness = Likeness(models / "judge")
    print("SmolLM2-1.7B, with MiniLM.")
    Rows(rows, states_of(rows, models), likeness).fit_doubts()
    print("MiniLM alone.")
    Rows(rows, (by_minilm(row, likeness) for row in rows), likeness).fit_doubts()
    if not (folder / "judge" / "model.bin").exists():
        for name in ("likeness.onnx", "likeness.json"):
            shutil.copy(models / "judge" / name, folder)
        (folder / "judge").mkdir(exist_ok=True)
        model.convert(folder, folder / "judge", SMOL_360M)
    print("SmolLM2-360M, with MiniLM.")
    Rows(rows, states_of(rows, folder), likeness).fit_doubts()


if __name__ == "__main__":
    main(Path(sys.argv[1]))
