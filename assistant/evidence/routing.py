"""Says what a question is about, in terms of the study: its funding, who took part, its results, and so on."""

from itertools import pairwise
from zlib import crc32

import numpy as np

from assistant.language.words import stems
from assistant.models.weights import predict, shares, weights

_BUCKETS = 8192


def message_features(text: str, vector: np.ndarray) -> np.ndarray:
    """The message's meaning, and its words, word pairs and word pieces, hashed. Pieces survive typos."""
    terms = stems(text)
    pairs = [" ".join(pair) for pair in pairwise(["^", *terms])]
    pieces = [f"#{padded[i : i + 4]}" for term in terms for padded in [f"<{term}>"] for i in range(len(padded) - 3)]
    hashed = np.zeros(_BUCKETS, np.float32)
    for features, weight in ((terms + pairs, 1.0), (pieces, 0.5)):
        for feature in set(features):
            hashed[crc32(feature.encode()) % _BUCKETS] += weight
    return np.concatenate([1.3 * vector, hashed / (np.linalg.norm(hashed) or 1)])


def classify(name: str, features: np.ndarray) -> dict[str, float]:
    """The chance of each label of the fitted model `topics` or `intents`."""
    return dict(zip(weights(name)["labels"].tolist(), shares(predict(name, features)).tolist(), strict=True))
