"""The small fitted models in `indexes/weights/`. `python -m evals.fit` writes them."""

from functools import cache

import numpy as np

from assistant.resources import INDEXES

FOLDER = INDEXES / "weights"


@cache
def weights(name: str) -> dict[str, np.ndarray]:
    with np.load(FOLDER / f"{name}.npz") as file:
        return {key: file[key].astype(np.float32) if file[key].dtype.kind == "f" else file[key] for key in file.files}


def predict(name: str, features: np.ndarray) -> np.ndarray:
    """Logits of a linear model, or of a network with one hidden layer."""
    model = weights(name)
    if "hidden" in model:
        features = np.maximum(features @ model["hidden"] + model["hidden_bias"], 0)
    return np.asarray(features @ model["weight"] + model["bias"])


def chance(logits: np.ndarray) -> np.ndarray:
    return np.asarray(1 / (1 + np.exp(-np.clip(logits, -30, 30))))


def shares(logits: np.ndarray) -> np.ndarray:
    raised = np.exp(logits - logits.max())
    return np.asarray(raised / raised.sum())
