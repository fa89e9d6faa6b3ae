"""Ranks sentences for a question: fitted fusion of FAISS, BM25, concepts and roles, then a cross-encoder."""

from dataclasses import dataclass
from typing import get_args

import numpy as np

from assistant.evidence.index import search_text
from assistant.evidence.question import Concept, Question
from assistant.evidence.study import Study
from assistant.evidence.study_map import ROLES
from assistant.language.words import stems, words
from assistant.models.encoders import Encoders
from assistant.models.weights import chance, predict
from assistant.paper import Zone
from assistant.resources import cue, table

SHORTLIST = 20
_RERANKED_WORDS = 70
_ROLES_OF_TOPIC = {
    "eligibility": ("participants", "excluded"),
    "participants": ("participants", "excluded"),
    "death": ("harm",),
    "impact": ("conclusion",),
    "summary": ("result",),
    "specific": ("result",),
}
_CUES_OF_TOPIC = {
    "eligibility": ("excluded", "joined", "heading.people", "heading.excluded"),
    "participants": ("counted", "joined", "heading.people"),
    "death": ("death",),
    "harm": ("harm", "symptom"),
    "funding": ("funded", "conflict"),
    "treatment": ("dose", "given"),
    "specific": ("tested", "compared"),
    "result": ("tested", "compared"),
    "subgroup": ("subgroup",),
}


@dataclass(frozen=True)
class Ranking:
    ids: np.ndarray
    """The shortlist, best first."""
    scores: np.ndarray
    answerable: float


def coverage(concepts: tuple[Concept, ...], size: int, literal: bool = False) -> np.ndarray:
    """The share of the question's findable concepts, by weight, that each sentence has."""
    covered = np.zeros(size, np.float32)
    for concept in concepts:
        covered[list(concept.literal if literal else concept.sentences)] += concept.weight
    return covered / (sum(c.weight for c in concepts if c.sentences) or 1)


def _outcome_coverage(question: Question, size: int) -> np.ndarray:
    """In "how did A compare with B for pain?", A and B are all over the paper, and only the end says what is wanted."""
    tail = cue("questions.before_outcome").split(question.text.lower())
    asked = set(words(tail[-1])) if len(tail) > 1 else set()
    return coverage(tuple(c for c in question.concepts if set(c.text.split()) <= asked), size)


def match_features(question: Question, study: Study) -> np.ndarray:
    size, sentences, topics = len(study.sentences), study.sentences, question.topics
    earlier = question.earlier
    scores = study.index.scores(question.vector, question.terms + (earlier.terms if earlier else []))
    covered = coverage(question.concepts, size)
    before = coverage(earlier.concepts, size) if earlier else np.zeros(size)
    rarest = max((c for c in question.concepts if c.sentences), key=lambda c: c.weight, default=None)
    has_rarest = coverage((rarest,) if rarest else (), size)
    joined = np.array(
        [a.paragraph == b.paragraph and a.kind == "prose" for a, b in zip(sentences, sentences[1:], strict=False)]
        + [False]
    )
    neighbours = [np.roll(covered + before, 1) * np.roll(joined, 1), np.roll(covered + before, -1) * joined]

    wanted = np.zeros(len(ROLES))
    for topic, share in topics.items():
        wanted[[ROLES.index(role) for role in _ROLES_OF_TOPIC.get(topic, (topic,))]] += share
    cued = [
        topics[topic] * np.any([study.cues[name] for name in names], axis=0) for topic, names in _CUES_OF_TOPIC.items()
    ]
    offers = {
        name: np.array([bool(cue(f"questions.offers.{name}").search(s.text)) for s in sentences])
        for name in table("cues/questions")["offers"]
    }
    zones = {zone: np.array([s.zone == zone and s.kind != "row" for s in sentences]) for zone in get_args(Zone)}
    is_row = np.array([s.kind == "row" for s in sentences])
    asked = set(question.terms)
    labelled = np.array(
        [len(asked & set(terms := stems(s.row.label))) / (len(set(terms)) or 1) if s.row else 0 for s in sentences]
    )
    about_method = sum(topics[t] for t in ("design", "treatment", "outcome", "participants", "eligibility"))
    outcome = _outcome_coverage(question, size)
    numeric = question.asks("count") or question.asks("amount")
    return np.column_stack([
        3 * (scores[:, :2] - scores[:, :2].max(axis=0)), scores[:, 2:], covered, covered / (covered.max() or 1),
        coverage(question.concepts, size, literal=True), has_rarest, before, before * covered,
        outcome, outcome * (study.cues["tested"] | study.cues["compared"]), outcome * is_row, *neighbours,
        np.sqrt(study.roles) @ wanted, np.sqrt(study.roles), *cued, *zones.values(), is_row, labelled,
        [s.kind in ("caption", "note") for s in sentences], study.earlier,
        [min(len(s.text), 400) / 200 for s in sentences],
        *(study.cues[name] for name in ("statistics", "pointer", "tested", "compared", "measured", "paperwork")),
        about_method * zones["methods"], about_method * (zones["results"] | zones["discussion"]),
        topics["funding"] * zones["back"],
        numeric * is_row, question.asks("own") * is_row, numeric * offers["count"], offers["count"],
        *(question.asks(name) * offers[name] for name in ("time", "why", "age")),
        question.asks("dose") * study.cues["dose"],
        question.asks("own") * (study.cues["excluded"] | study.cues["joined"]),
    ]).astype(np.float32)  # fmt: skip


def rerank_features(
    question: Question, study: Study, encoders: Encoders, matches: np.ndarray, ids: np.ndarray
) -> np.ndarray:
    texts = [" ".join(search_text(study.sentences[i]).split()[:_RERANKED_WORDS]) for i in ids]
    relevance = encoders.relevance([(question.searched, text) for text in texts]) / 4
    return np.column_stack([matches[ids], relevance - relevance.max(), relevance]).astype(np.float32)


def doubt_features(
    question: Question, study: Study, ids: np.ndarray, features: np.ndarray, scores: np.ndarray
) -> np.ndarray:
    """Signs of whether the paper answers at all. `ids`, `features` and `scores` are of the shortlist, best first."""
    concepts = [c for c in question.concepts if not c.text.isdigit()]
    total = sum(c.weight for c in concepts) or 1
    own = {s.id for s in study.sentences if not study.earlier[s.id]}
    absent = [c for c in concepts if not c.sentences]
    elsewhere = [c for c in concepts if c.sentences and not c.sentences & own]
    top = set(ids[:3].tolist())
    missed = [c for c in concepts if not c.sentences & top]
    personal = question.topics["eligibility"] + question.topics["funding"]

    def heaviest(some: list[Concept]) -> float:
        return max((c.weight for c in some), default=0) / 4

    lacks = [
        heaviest(absent), heaviest([c for c in absent if c.medical]), heaviest(elsewhere), heaviest(missed),
        heaviest([c for c in missed if c.medical]),
        sum(c.weight for c in absent) / total, sum(c.weight for c in missed) / total,
    ]  # fmt: skip
    named = [heaviest([c for c in some if c.named]) for some in (absent, elsewhere, missed)]
    about_events = sum(question.topics[topic] for topic in ("specific", "harm", "death", "result", "subgroup"))
    relevance = features[:, -1]
    return np.array([
        _outcome_coverage(question, len(study.sentences))[ids[:3]].max(), not absent, len(concepts) > 6,
        *named, *(about_events * lack for lack in (*named, lacks[0], lacks[3])), question.asks("count") * lacks[0],
        *lacks, *(personal * lack for lack in lacks[:2]),
        max(sum(c.weight for c in concepts if i in c.sentences) for i in top) / total,
        scores[0] / 4, scores[:3].mean() / 4, relevance.max(), relevance[:3].mean(),
        3 * float((study.vectors[ids] @ question.vector).max()), float(np.mean([study.earlier[i] for i in top])),
        study.roles[ids[:3]].max(), question.earlier is not None, min(len(concepts), 8) / 4,
        *question.topics.values(), *(question.asks(kind) for kind in table("cues/questions")["asks"]), *question.vector,
    ], np.float32)  # fmt: skip


def rank(question: Question, study: Study, encoders: Encoders) -> Ranking:
    matches = match_features(question, study)
    ids = np.argsort(-predict("shortlist", matches)[:, 0])[:SHORTLIST]
    features = rerank_features(question, study, encoders, matches, ids)
    scores = predict("rerank", features)[:, 0]
    order = np.argsort(-scores)
    doubts = doubt_features(question, study, ids[order], features[order], scores[order])
    return Ranking(ids[order], scores[order], float(chance(predict("answerable", doubts))[0]))
