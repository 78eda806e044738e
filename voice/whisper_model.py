"""OpenAI's Whisper, converted for CTranslate2 without PyTorch."""

import json
import shutil
from pathlib import Path
from typing import Any

from voice.models import Model, from_hub


def convert(downloads: Path, folder: Path) -> None:
    import numpy as np
    from ctranslate2.specs import WhisperSpec

    from voice.weights import Weights, tokens_in_order

    weights = Weights(downloads / "model.safetensors")
    shape, generation = (
        json.loads((downloads / f"{name}.json").read_bytes()) for name in ("config", "generation_config")
    )

    def linear(spec: Any, *names: str) -> None:
        matrices = [weights[f"{name}.weight"] for name in names]
        zeros = np.zeros(len(matrices[0]), np.float32)  # Keys have no bias.
        spec.weight = np.concatenate(matrices)
        spec.bias = np.concatenate([weights.get(f"{name}.bias", zeros) for name in names])

    def norm(spec: Any, name: str) -> None:
        spec.gamma, spec.beta = weights[f"{name}.weight"], weights[f"{name}.bias"]

    def attention(spec: Any, name: str, groups: tuple[str, ...]) -> None:
        for target, group in zip(spec.linear, groups, strict=True):
            linear(target, *(f"{name}.{part}_proj" for part in group.split()))
        norm(spec.layer_norm, f"{name}_layer_norm")

    sizes = (
        shape[f"{side}_{what}"] for side in ("encoder", "decoder") for what in ("layers", "attention_heads")
    )
    spec = WhisperSpec(*sizes)
    for side, name in ((spec.encoder, "model.encoder"), (spec.decoder, "model.decoder")):
        side.position_encodings.encodings = weights[f"{name}.embed_positions.weight"]
        norm(side.layer_norm, f"{name}.layer_norm")
        for number, layer in enumerate(side.layer):
            prefix = f"{name}.layers.{number}"
            attention(layer.self_attention, f"{prefix}.self_attn", ("q k v", "out"))
            if side is spec.decoder:
                attention(layer.attention, f"{prefix}.encoder_attn", ("q", "k v", "out"))
            linear(layer.ffn.linear_0, f"{prefix}.fc1")
            linear(layer.ffn.linear_1, f"{prefix}.fc2")
            norm(layer.ffn.layer_norm, f"{prefix}.final_layer_norm")
    linear(spec.encoder.conv1, "model.encoder.conv1")
    linear(spec.encoder.conv2, "model.encoder.conv2")
    for tied in (spec.decoder.embeddings, spec.decoder.projection):
        tied.weight = weights["model.decoder.embed_tokens.weight"]
    spec.register_vocabulary(tokens_in_order(downloads / "tokenizer.json"))
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.lang_ids = sorted(generation["lang_to_id"].values())
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.validate()
    spec.optimize("int8")
    spec.save(str(folder))
    shutil.copy(downloads / "tokenizer.json", folder)


def _whisper(name: str, purpose: str, repository: str, commit: str, **files: tuple[int, str]) -> Model:
    files["tokenizer"] = (2480466, "27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566")
    downloads = tuple(
        from_hub(repository, commit, f"{stem}.{'safetensors' if stem == 'model' else 'json'}", *file)
        for stem, file in files.items()
    )
    return Model(
        name, purpose, downloads, convert, ("model.bin", "tokenizer.json"), ("faster_whisper",), "whisper"
    )


WHISPER = _whisper(
    "whisper",
    "better listening",
    "openai/whisper-base",
    "e37978b90ca9030d5170a5c07aadb050351a65bb",
    config=(1983, "a153c53883a6799b6f056b4a8d1a515c9926d03994682ba88a7616618d7da0c1"),
    generation_config=(3807, "444b3f636d2fff89dd9ecf549e2a085b61f7ff0fa0246d4628bac6a3b8cc9ba4"),
    model=(290403936, "07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b"),
)
WHISPER_SMALL = _whisper(
    "whisper-small",
    "sharper listening in a loud room",
    "openai/whisper-small",
    "973afd24965f72e36ca33b3055d56a652f456b4d",
    config=(1967, "e6a2b489da1b5aed65a8eb8d1e7466fa867ad5643a8bc138ba708bd56b2875c4"),
    generation_config=(3868, "71565b8ef50d0bf7a1193ed4bbed195b94e70c18894d81bba2f1233dcec3ab53"),
    model=(966995080, "1d7734884874f1a1513ed9aa760a4f8e97aaa02fd6d93a3a85d27b2ae9ca596b"),
)
