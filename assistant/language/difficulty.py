"""A text's difficulty from 1 (easiest) to 6, on the scale of MedReadMe (Jiang and Xu, 2024), with its hard terms."""

import re
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from assistant.language.abbreviations import defined_abbreviations
from assistant.language.jargon import CATEGORIES, HardTerm, hard_terms
from assistant.language.lexicon import Lexicon
from assistant.language.readability import grade, syllables
from assistant.language.words import content_words, sentences_of, words, zipf
from assistant.models.encoders import Encoders
from assistant.models.weights import predict


@dataclass(frozen=True)
class Analysis:
    difficulty: float
    grade: float
    terms: tuple[HardTerm, ...]

    def to_dict(self) -> dict[str, Any]:
        return {"difficulty": self.difficulty, "grade": self.grade, "terms": [term.to_dict() for term in self.terms]}


def own_lexicon(text: str) -> Lexicon:
    """For a text with no paper behind it: the abbreviations that it defines itself."""
    return Lexicon({short: long for short, (long, _) in defined_abbreviations(sentences_of(text)).items()})


def sentence_features(sentence: str, terms: list[HardTerm], vector: np.ndarray) -> np.ndarray:
    every = words(sentence)
    frequencies = np.sort([zipf(word) for word in content_words(sentence) if word.isalpha()] or [5.0])
    counts = [
        len(every), len(sentence) / 6, *((frequencies < cut).sum() for cut in (1, 2, 2.5, 3, 3.5, 4, 4.5)),
        np.maximum(5 - frequencies, 0).sum(),
        *(sum(term.category == name for term in terms) for name in CATEGORIES.values()),
        len(terms), sum(term.explanation is None for term in terms),
        *(sum(syllables(word) >= n for word in every) for n in (3, 4, 5)),
        len(re.findall(r"\d+(?:\.\d+)?", sentence)), len(re.findall(r"[A-Z]{2,}", sentence)),
        *map(sentence.count, ",(;-%"),
    ]  # fmt: skip
    shares = np.array(counts[1:]) / max(len(every), 4)
    spread = [
        frequencies.mean() / 2,
        frequencies[0] / 3,
        frequencies[:3].mean() / 3,
        np.clip(grade(sentence), 0, 25) / 10,
    ]
    return np.concatenate([np.log1p(counts), 2 * shares, spread, vector]).astype(np.float32)


def analyze(text: str, encoders: Encoders) -> Analysis:
    lexicon, sentences = own_lexicon(text), sentences_of(text)
    terms, features, at = [], [], 0
    for sentence, vector in zip(sentences, encoders.embed(sentences), strict=True):
        at = text.index(sentence, at)
        found = hard_terms(sentence, lexicon)
        features.append(sentence_features(sentence, found, vector))
        terms += [replace(term, start=term.start + at, end=term.end + at) for term in found]
        at += len(sentence)
    score = np.average(predict("difficulty", np.stack(features))[:, 0].clip(1, 6), weights=[len(s) for s in sentences])
    return Analysis(round(float(score), 2), round(grade(text), 1), tuple(terms))
