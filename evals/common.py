"""Arguments, data files and report tables, for every evaluation."""

import argparse
import json
import zlib
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from platformdirs import user_cache_path

from assistant.models.weights import FOLDER, weights

FOLDS = 5


def arguments(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("folder", type=Path, help="the folder that holds papers/ and data/")
    parser.add_argument(
        "--cache", type=Path, default=user_cache_path("plainread-evals"), help="for parsed papers and model outputs"
    )
    return parser


def read_lines(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines() if line.strip()]


def write_lines(path: Path, records: Iterable[dict[str, Any]]) -> None:
    path.write_text("".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records), encoding="utf-8")


def fold_of(document: str) -> int:
    return zlib.crc32(document.encode()) % FOLDS


def save_weights(name: str, arrays: dict[str, np.ndarray], precision: type = np.float32) -> None:
    FOLDER.mkdir(exist_ok=True)
    stored = {key: array.astype(precision) if array.dtype.kind == "f" else array for key, array in arrays.items()}
    np.savez_compressed(FOLDER / f"{name}.npz", allow_pickle=False, **stored)
    weights.cache_clear()


def share(flags: Sequence[bool]) -> str:
    return f"{100 * sum(flags) / len(flags):.0f}% ({sum(flags)}/{len(flags)})" if flags else "–"


def print_table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in (head, ["---"] * len(head), *rows):
        print("| " + " | ".join(f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in row) + " |")
    print(flush=True)
