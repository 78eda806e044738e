"""The judge's models: the lower layers of SmolLM2, and MiniLM for likeness of meaning."""

import shutil
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from voice.models import Model, from_hub

LAYERS, HEADS, WIDTH = 14, 32, 2048
_smol = partial(from_hub, "HuggingFaceTB/SmolLM2-1.7B-Instruct", "31b70e2e869a7173562077fd711b654946d38674")
_mini = partial(from_hub, "Xenova/all-MiniLM-L6-v2", "751bff37182d3f1213fa05d7196b954e230abad9")


class Shape(NamedTuple):
    layers: int  # Only the lower ones, whose states tell most.
    heads: int
    key_heads: int
    width: int
    rotary_base: int


LARGE = Shape(LAYERS, HEADS, HEADS, WIDTH, 130000)


def convert(downloads: Path, folder: Path, shape: Shape = LARGE) -> None:
    """With an identity for its last matrix, the model gives hidden states where it would give logits."""
    import numpy as np
    from ctranslate2.specs import Activation, TransformerDecoderModelSpec

    from voice.weights import Weights, tokens_in_order

    weights = Weights(downloads / "model.safetensors")
    spec = TransformerDecoderModelSpec.from_config(
        shape.layers,
        shape.heads,
        num_heads_kv=shape.key_heads if shape.key_heads < shape.heads else None,
        activation=Activation.SWISH,
        pre_norm=True,
        ffn_glu=True,
        rms_norm=True,
        rotary_dim=0,
        rotary_interleave=False,
        rotary_base=shape.rotary_base,
    )

    def fill(target: object, *names: str) -> None:
        # Made small at once: all layers as floats would take 4 GB.
        matrix = np.concatenate([weights[f"model.{name}.weight"] for name in names])
        scale = 127 / np.maximum(np.abs(matrix).max(axis=1), np.float32(1e-9))
        vars(target).update(weight=np.rint(matrix * scale[:, None]).astype(np.int8), weight_scale=scale)

    decoder = spec.decoder
    decoder.scale_embeddings = False
    fill(decoder.embeddings, "embed_tokens")
    for number, layer in enumerate(decoder.layer):
        name = f"layers.{number}"
        layer.self_attention.layer_norm.gamma = weights[f"model.{name}.input_layernorm.weight"]
        layer.ffn.layer_norm.gamma = weights[f"model.{name}.post_attention_layernorm.weight"]
        fill(layer.self_attention.linear[0], *(f"{name}.self_attn.{part}_proj" for part in "qkv"))
        fill(layer.self_attention.linear[1], f"{name}.self_attn.o_proj")
        fill(layer.ffn.linear_0, f"{name}.mlp.gate_proj")
        fill(layer.ffn.linear_0_noact, f"{name}.mlp.up_proj")
        fill(layer.ffn.linear_1, f"{name}.mlp.down_proj")
    decoder.layer_norm.gamma = np.ones(shape.width, np.float32)
    decoder.projection.weight = np.eye(shape.width, dtype=np.int8)
    decoder.projection.weight_scale = np.ones(shape.width, np.float32)
    spec.register_vocabulary(tokens_in_order(downloads / "tokenizer.json"))
    spec.config.bos_token, spec.config.eos_token = "<|im_start|>", "<|im_end|>"
    spec.config.unk_token, spec.config.layer_norm_epsilon = "<|endoftext|>", 1e-5
    spec.validate()
    spec.save(str(folder))
    for name in JUDGE.files[1:]:
        shutil.copy(downloads / name, folder)


JUDGE = Model(
    "judge",
    "the automatic judge",
    (
        _smol("tokenizer.json", 2104556, "9ca9acddb6525a194ec8ac7a87f24fbba7232a9a15ffa1af0c1224fcd888e47c"),
        # The file sorts its layers as text, so those in use lie in three stretches.
        *(
            _smol("model.safetensors", size, sha256, start)
            for start, size, sha256 in (
                (0, 1006707296, "5b806e093e9f7c1da204363a682da9a811b4d4a5d3a34178a0424ca117c201e7"),
                (1812062816, 134225920, "6da587412da4b66d4e98253f947e93c0132698b8e463fc3af611837517f32dd4"),
                (2483192416, 939581440, "929ba76774185f51ba088c8d248886f9a771bb883397974ae57a46dff47b43ab"),
            )
        ),
        *(
            replace(_mini(path, size, sha256), name=f"likeness.{path.rpartition('.')[2]}")
            for path, size, sha256 in (
                (
                    "onnx/model_quantized.onnx",
                    22972370,
                    "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
                ),
                (
                    "tokenizer.json",
                    711661,
                    "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
                ),
            )
        ),
    ),
    convert,
    files=("model.bin", "tokenizer.json", "likeness.onnx", "likeness.json"),
    modules=("ctranslate2", "onnxruntime", "tokenizers"),
    extra="judge",
)
