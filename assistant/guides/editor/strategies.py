"""Which science-writing strategies (August and colleagues, 2020) a text uses."""

import numpy as np

from assistant.evidence.routing import message_features
from assistant.guides.editor.sentences import is_passive, tagged
from assistant.language.words import sentences_of
from assistant.models.encoders import Encoders
from assistant.models.weights import predict, shares, weights
from assistant.resources import say

# The model has seen only sentences that use some strategy, so it is believed only when it is sure.
_SURE = 0.55


def strategy_features(texts: list[str], encoders: Encoders) -> np.ndarray:
    return np.stack(list(map(message_features, texts, encoders.embed(texts))))


def strategies_in(text: str, encoders: Encoders) -> dict[str, str | None]:
    """Each strategy's name, and a sentence that uses it, if one does."""
    sentences = sentences_of(text)
    chances = np.stack([shares(row) for row in predict("strategies", strategy_features(sentences, encoders))])
    found: dict[str, str | None] = {}
    for column, label in enumerate(weights("strategies")["labels"].tolist()):
        best = 0 if label == "LEAD" else int(chances[:, column].argmax())
        found[say(f"strategy.{label}")] = sentences[best] if chances[best, column] > _SURE else None
    active = [s for s in sentences if not is_passive(s)]
    present = [
        s
        for s in sentences
        for parts in [{part for _, part in tagged(s)}]
        if parts & {"VBZ", "VBP"} and "VBD" not in parts
    ]
    for name, some in (("active", active), ("present", present)):
        found[say(f"strategy.{name}")] = some[0] if len(some) > len(sentences) / 2 else None
    return found
