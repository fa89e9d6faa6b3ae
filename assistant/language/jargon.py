"""Finds the hard terms of a text by span, in the categories of MedReadMe (Jiang and Xu, 2024)."""

import re
from dataclasses import dataclass
from typing import Any
from zlib import crc32

import numpy as np

from assistant.language.lexicon import Lexicon, Spot
from assistant.language.readability import syllables
from assistant.language.words import stem, word_set, zipf
from assistant.models.weights import chance, predict, weights

CATEGORIES = {
    "common": "common_medical",
    "rare": "rare_medical",
    "abbr": "abbreviation",
    "general": "general_hard_word",
    "sense": "special_sense",
}
TOKEN = re.compile(r"[^\W\d_][^\W_]*")
_BUCKETS = 1024
_ENOUGH_WITH_AN_ENTRY = 0.22  # a needless explanation costs a reader little
_MEDICAL_ENDING = re.compile(
    r"(?:itis|osis|a?emia|oma|ectomy|otomy|pathy|plasty|scopy|graphy|ase|ine|in|ol|ide|cytes?|genic|ular|ial|ic|ia|um|us)$"
)
_ENDINGS = ("ly", "ed", "ing", "tion", "s", "al", "ic", "ive", "ity", "ous", "ment")


@dataclass(frozen=True)
class HardTerm:
    term: str
    category: str
    explanation: str | None
    source: str | None
    start: int
    end: int

    def to_dict(self) -> dict[str, Any]:
        return vars(self).copy()


def _is_short_form(word: str) -> bool:
    return len(word) > 1 and sum(map(str.isupper, word)) > len(word) / 2 - 0.6 and not word.istitle()


def word_features(text: str, lexicon: Lexicon) -> tuple[list[re.Match[str]], np.ndarray]:
    """For each word: its frequency, shape and glossary place, the same of its neighbours, and its hashed stem."""
    tokens = list(TOKEN.finditer(text))
    mentions = {at: m for m in lexicon.mentions(text) for at in range(m.start, m.end)}
    own = []
    for token in tokens:
        word, mention = token[0].lower(), mentions.get(token.start())
        frequency = zipf(word)
        own.append([
            frequency / 3, *(frequency < cut for cut in (1.5, 2.5, 3, 3.5, 4, 4.5, 5)),
            min(len(word), 16) / 8, syllables(word) / 3,
            word in word_set("function"), _is_short_form(token[0]), token[0].istitle(),
            bool(_MEDICAL_ENDING.search(word)),
            *(mention is not None and mention.entry.category == name for name in CATEGORIES),
            bool(mention and " " in mention.text), bool(mention and mention.entry.swaps), *map(word.endswith, _ENDINGS),
            text[token.start() - 1 : token.start()] == "(", text[token.end() : token.end() + 2] == " (",
            text[token.end() : token.end() + 1] == "-",
        ])  # fmt: skip
    if not tokens:
        return [], np.zeros((0, 0), np.float32)
    features = np.array(own, np.float32)
    joined = np.array(
        [text[a.end() : b.start()] in (" ", "-") for a, b in zip(tokens, tokens[1:], strict=False)] + [False]
    )[:, None]
    hashed = np.zeros((len(tokens), _BUCKETS), np.float32)
    hashed[range(len(tokens)), [crc32(stem(token[0].lower()).encode()) % _BUCKETS for token in tokens]] = 1
    return tokens, np.hstack(
        [features, np.roll(features * joined, 1, axis=0), np.roll(features, -1, axis=0) * joined, hashed]
    )


def hard_terms(text: str, lexicon: Lexicon) -> list[HardTerm]:
    tokens, features = word_features(text, lexicon)
    if not tokens:
        return []
    chances = chance(predict("jargon", features))[:, 0]
    spots = {at: spot for spot in lexicon.spots(text, everyday=True) for at in range(spot.start, spot.end)}
    found: dict[int, HardTerm] = {}
    for token, odds in zip(tokens, chances, strict=True):
        spot, is_hard = spots.get(token.start()), odds > weights("jargon")["threshold"]
        if spot and (is_hard or spot.category == "abbr" or odds > _ENOUGH_WITH_AN_ENTRY):
            found[spot.start] = _explained(text, spot)
        elif is_hard and token[0].lower() not in word_set("function"):
            found[token.start()] = HardTerm(
                token[0], CATEGORIES[_guessed_category(token[0])], None, None, *token.span()
            )
    return list(found.values())


def _explained(text: str, spot: Spot) -> HardTerm:
    return HardTerm(
        text[spot.start : spot.end],
        CATEGORIES[spot.category],
        spot.term.explanation,
        spot.term.source,
        spot.start,
        spot.end,
    )


def _guessed_category(word: str) -> str:
    if _is_short_form(word):
        return "abbr"
    frequency = zipf(word.lower())
    return "rare" if frequency < 2.5 else "common" if _MEDICAL_ENDING.search(word) else "general"
