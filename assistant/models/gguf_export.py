"""Writes a Llama-family hub model as a GGUF file with 8-bit weights in groups of 32 (Q8_0)."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from safetensors import safe_open

_Q8 = gguf.GGMLQuantizationType.Q8_0


def _read(folder: Path, name: str) -> dict[str, Any]:
    return dict(json.loads((folder / name).read_text(encoding="utf-8")))


def can_export(folder: Path) -> bool:
    """Whether the model is the plain Llama design with a byte-level tokenizer, which is all this writes."""
    config = _read(folder, "config.json")
    return (
        config.get("model_type") == "llama"
        and "rope_theta" in config
        and not any(
            config.get(extra) for extra in ("rope_scaling", "attention_bias", "mlp_bias", "quantization_config")
        )
        and (folder / "tokenizer.json").exists()
        and (_read(folder, "tokenizer.json").get("decoder") or {}).get("type") == "ByteLevel"
    )


def export(folder: Path, target: Path, progress: Callable[[float], None]) -> None:
    config = _read(folder, "config.json")
    heads = config["num_attention_heads"]
    shared_heads = config.get("num_key_value_heads", heads)
    writer = gguf.GGUFWriter(target, "llama", use_temp_file=True)
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(heads)
    writer.add_head_count_kv(shared_heads)
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_rope_dimension_count(config["hidden_size"] // heads)
    _add_vocabulary(writer, folder)

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    files = [safe_open(path, "pt") for path in sorted(folder.glob("*.safetensors"))]
    tensors = [(file, key) for file in files for key in file.keys()]  # noqa: SIM118 - not a mapping
    for done, (file, key) in enumerate(tensors, 1):
        name = names.get_name(key, try_suffixes=(".weight",))
        if name is None:
            continue
        weight = file.get_tensor(key).float().numpy()
        if "q_proj" in key or "k_proj" in key:
            weight = _interleave(weight, heads if "q_proj" in key else shared_heads)
        if weight.ndim == 1:
            writer.add_tensor(name, weight)
        else:
            writer.add_tensor(name, gguf.quantize(weight, _Q8), raw_dtype=_Q8)
        progress(done / len(tensors))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _interleave(weight: np.ndarray, heads: int) -> np.ndarray:
    """GGUF stores each head's rotary pairs side by side; the hub stores them as two halves."""
    return weight.reshape(heads, 2, -1, weight.shape[1]).swapaxes(1, 2).reshape(weight.shape)


def _add_vocabulary(writer: gguf.GGUFWriter, folder: Path) -> None:
    tokenizer = _read(folder, "tokenizer.json")
    added = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    ids = tokenizer["model"]["vocab"] | added
    tokens = sorted(ids, key=ids.__getitem__)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if token in added else gguf.TokenType.NORMAL for token in tokens])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer, quiet=True)
