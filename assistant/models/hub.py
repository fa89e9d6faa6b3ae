"""Finds a model's files, and goes online only when they are not here yet."""

from pathlib import Path

from huggingface_hub import snapshot_download
from huggingface_hub.errors import LocalEntryNotFoundError

_WANTED = ["*.json", "*.safetensors", "*.txt", "*.model", "*.jinja"]
_UNWANTED = ["onnx/*", "openvino/*", "runs/*", "original/*"]


def model_folder(name: str) -> Path:
    if (folder := Path(name).expanduser()).is_dir():
        return folder

    def snapshot(offline: bool) -> Path:
        return Path(
            snapshot_download(name, allow_patterns=_WANTED, ignore_patterns=_UNWANTED, local_files_only=offline)
        )

    try:
        return snapshot(offline=True)
    except LocalEntryNotFoundError:
        return snapshot(offline=False)
