"""Turns a reader's words, typos and all, into the concepts that a paper would print."""

import math
import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA
from wordfreq import top_n_list

from assistant.evidence.routing import classify, message_features
from assistant.evidence.study import Study
from assistant.language.glossary import glossary
from assistant.language.words import content_words, stem, stems, word_set, words, zipf
from assistant.models.encoders import Encoders
from assistant.resources import INDEXES, cue, rows

_LONGEST_PHRASE = 5
_USUAL_SIZE = 250
_TOO_COMMON_TO_NAME = 4.5


@dataclass(frozen=True)
class Concept:
    text: str
    found_as: tuple[str, ...]
    """The paper's words for it."""
    sentences: frozenset[int]
    """Where it occurs in any form."""
    literal: frozenset[int]
    """Where it occurs in the reader's own words."""
    weight: float
    medical: bool
    named: bool
    """It names an illness, a symptom, a drug or a test, which a paper that reported on it would have to name too."""


@dataclass(frozen=True)
class Question:
    text: str
    """With typos mended."""
    concepts: tuple[Concept, ...]
    searched: str
    """With the paper's words added."""
    vector: np.ndarray
    topics: dict[str, float]
    earlier: "Question | None" = None
    """The question that this one follows on from."""

    @property
    def topic(self) -> str:
        return max(self.topics, key=self.topics.__getitem__)

    @property
    def terms(self) -> list[str]:
        return list(
            dict.fromkeys(stem(w) for c in self.concepts for w in content_words(" ".join((c.text, *c.found_as))))
        )

    def asks(self, kind: str) -> bool:
        return bool(cue(f"questions.asks.{kind}").search(self.text))


@cache
def _synonyms() -> dict[tuple[str, ...], list[str]]:
    """Stemmed everyday phrases, and what papers call them."""
    found: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for everyday, formal in rows(INDEXES / "lay-words.psv"):
        for phrase in everyday.split(","):
            found[tuple(stems(phrase))] += formal.split(",")
    for entry in glossary().entries:
        if entry.category in ("common", "rare", "abbr") and not entry.when:
            for phrase in (*entry.asked_as, *entry.swaps[:1]):
                found[tuple(stems(phrase))] += entry.forms
            for form in entry.forms:
                found[tuple(stems(form))] += (*entry.forms, *entry.swaps[:1])
    return {key: list(dict.fromkeys(phrase.strip() for phrase in phrases)) for key, phrases in found.items()}


@cache
def _known_stems() -> frozenset[str]:
    return frozenset(term for key in _synonyms() for term in key)


@cache
def _everyday_words() -> list[str]:
    medical = (word for entry in glossary().entries if entry.category == "common" for word in entry.forms)
    return [word for word in dict.fromkeys((*top_n_list("en", 12_000), *medical)) if word.isalpha()]


def mend_typos(text: str, vocabulary: frozenset[str] = frozenset()) -> str:
    """Only a word that is in no dictionary is changed, so one real drug never becomes another."""

    def mend(match: re.Match[str]) -> str:
        word = match[0].lower()
        if (
            word in vocabulary
            or zipf(word) > 2.9
            or stem(word) in _known_stems()
            and zipf(word) > 1.5
            or word in word_set("framing")
        ):
            return match[0]
        reach = 1 if len(word) < 8 or zipf(word) > 1.5 else 2
        options = [
            (
                distance - 0.3 * zipf(other) - (other in vocabulary)
                - 0.8 * (stem(other) in _known_stems() and zipf(other) < 4.6),
                other,
            )
            for choices in (list(vocabulary), _everyday_words())
            for other, distance, _ in process.extract(word, choices, scorer=OSA.distance, score_cutoff=reach, limit=8)
            if other[0] == word[0] and zipf(other) > zipf(word) + 1 - (other in vocabulary and not zipf(word)) * 2
            and not _is_opposite(word, other)
        ]  # fmt: skip
        return min(options)[1] if options and not glossary().senses(word) else match[0]

    return re.sub(r"(?<![\w'])[A-Za-z][a-z]{3,}(?![\w'])", mend, text.replace("’", "'"))


def _is_opposite(a: str, b: str) -> bool:
    return {a[:4], b[:4]} in ({"hypo", "hype"}, {"micr", "macr"})


def _is_named(phrase: str, key: tuple[str, ...]) -> bool:
    """The phrase is a medical term, or an uncommon everyday way to say one."""
    if zipf(phrase) > _TOO_COMMON_TO_NAME and len(key) == 1:
        return False
    forms = (phrase, *_synonyms().get(key, ())[:2])
    return any(
        entry.category in ("common", "rare") and entry.kind in "nm" and entry.field != "methods"
        for form in forms
        for entry in glossary().senses(form)
    )


def concepts_of(text: str, study: Study) -> tuple[Concept, ...]:
    typed = words(text)
    stemmed = tuple(map(stem, typed))
    skipped = word_set("function") | word_set("framing")
    concepts, at = {}, 0
    while at < len(typed):
        length = next(
            (n for n in range(min(_LONGEST_PHRASE, len(typed) - at), 1, -1) if stemmed[at : at + n] in _synonyms()), 1
        )
        phrase, key = " ".join(typed[at : at + length]), stemmed[at : at + length]
        at += length
        own = [word for word in content_words(phrase) if word not in skipped and word.removesuffix("s") not in skipped]
        if (phrase.startswith("how ") or length == 1 and not own) or len(phrase) == 1 and not phrase.isdigit():
            continue
        literal = study.index.holding(tuple(map(stem, own)))
        others = {
            other: study.index.holding(tuple(map(stem, content_words(other)))) for other in _synonyms().get(key, ())
        }
        found_as = sorted(
            (other for other in others if others[other] and tuple(stems(other)) != key), key=lambda o: -len(others[o])
        )
        everywhere = literal.union(*others.values())
        size = max(len(study.sentences), _USUAL_SIZE)  # in a short paper, an absent word is no less telling
        rarity = math.log(1 + size / max(len(everywhere) * size / len(study.sentences), 2))
        commonness = min(map(zipf, own), default=4.5) if not found_as else 3.5
        weight = rarity * min(1.0, max(0.25, (6.2 - commonness) / 2))
        concepts[key] = Concept(
            phrase,
            tuple(found_as[:4]),
            frozenset(everywhere),
            frozenset(literal),
            weight,
            key in _synonyms(),
            _is_named(phrase, key),
        )
    return tuple(concepts.values())


def read_question(text: str, study: Study, encoders: Encoders, before: Question | None = None) -> Question:
    text = mend_typos(text, study.vocabulary)
    concepts = concepts_of(text, study)
    added = dict.fromkeys(form for c in concepts if len(c.literal) < len(c.sentences) / 2 for form in c.found_as[:2])
    searched = f"{text} ({', '.join(added)})" if added else text
    earlier = before if before and cue("questions.follow_up").search(text) and len(concepts) <= 4 else None
    if earlier and earlier.earlier:  # in a chain of follow-ups, the first question still names the subject
        earlier = earlier.earlier
    if earlier:
        searched = f"{earlier.searched} {searched}"
    plain, vector = encoders.embed([f"{earlier.text} {text}" if earlier else text, searched])
    topics = classify("topics", message_features(f"{earlier.text} {text}" if earlier else text, plain))
    return Question(text, concepts, searched, vector, topics, earlier)
