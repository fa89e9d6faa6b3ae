"""The key questions, and the recipe by which each picks its sentences from the study map."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from assistant.evidence.study import Study
from assistant.evidence.study_map import ROLES
from assistant.language.statistics import has_counts
from assistant.language.words import stems, words, zipf
from assistant.paper import Sentence
from assistant.resources import table

# A sentence is shown for these roles only with one of these cues, however well it scores.
_NEEDS = {
    "harm": ("harm", "heading.harm", "death", "symptom"),
    "subgroup": ("subgroup", "heading.subgroup"),
    "excluded": ("excluded", "heading.excluded"),
    "funding": ("funded", "conflict", "heading.funding"),
    "limitation": ("limit", "weak", "heading.limit", "ordinal", "future"),
}
_THIS_STUDY_ONLY = frozenset(ROLES) - {"condition", "usual_care", "aim"}
_LEAST_FIRST, _LEAST_NEXT = 0.04, 0.03
_ASIDES = ("design", "limitation", "funding", "harm", "conclusion")
TRIALS = ("randomized_trial", "single_arm_trial")
_SAME = 0.92
_LIKELY = 0.3


@dataclass(frozen=True)
class Recipe:
    topic: str
    text: str
    roles: tuple[str, ...]
    generic: frozenset[str]
    absent: str


def _read(group: str) -> tuple[Recipe, ...]:
    found = table("key-questions")[group]
    return tuple(
        Recipe(r["topic"], r["text"], tuple(r["roles"]), frozenset(stems(r["generic"])), r["absent"]) for r in found
    )


@cache
def key_questions() -> tuple[Recipe, ...]:
    return _read("question")


@cache
def recipes() -> dict[str, Recipe]:
    return {recipe.topic: recipe for recipe in (*key_questions(), *_read("other"))}


def role_scores(study: Study, role: str) -> np.ndarray:
    scores = study.roles[:, ROLES.index(role)].copy()
    if role in _NEEDS:
        scores *= np.any([study.cues[name] for name in _NEEDS[role]], axis=0)
    if role == "harm" and study.profile.design == "case_report":  # the case itself is often the harm
        scores = np.maximum(scores, _LIKELY * (study.flagged("after_treatment") & ~study.cues["earlier"]))
    if role in _THIS_STUDY_ONLY and study.profile.design != "narrative_review":  # other studies are a review's matter
        scores *= np.logical_not(study.earlier)
    # "The results are in Table 2" and "This study has limitations" say nothing.
    empty = [
        study.has("pointer", s) and len(s.text) < 130
        or study.has("limit", s) and len(s.text) < 75 and "limitations" in s.text and ":" not in s.text
        for s in study.sentences
    ]  # fmt: skip
    scores *= np.logical_not(empty)
    aside = study.flagged("beside_the_point.any") | (role in _ASIDES and study.flagged(f"beside_the_point.{role}"))
    if role in ("harm", "result"):  # how something was recorded is not what was found
        aside |= np.array([s.zone == "methods" and not s.row for s in study.sentences])
    return np.asarray(scores * np.where(aside, 0.1, 1))


def reports(study: Study, role: str) -> bool:
    """Whether the paper has anything at all for the role."""
    design, scores = study.profile.design, role_scores(study, role)
    if design == "protocol" and role in ("result", "harm", "subgroup"):
        return False
    if role == "harm" and design == "case_report":
        return bool(scores.max() > 0)
    if role == "harm":  # deaths and symptoms are harms only where the paper speaks of harms
        in_trial = np.array([design in TRIALS and s.zone == "results" and s.kind == "prose" for s in study.sentences])
        return bool(
            (scores * (study.cues["harm"] | study.cues["heading.harm"] | in_trial & study.cues["death"])).max()
            > _LEAST_FIRST / 3
        )
    if role == "usual_care" and design == "preclinical":
        return bool((scores * study.cues["usual"]).max() > _LEAST_FIRST)
    if role == "treatment" and design in ("observational", "preclinical", "systematic_review"):
        return bool(scores.max() > 0.15)
    return bool(scores.max() > (_LEAST_FIRST if role in _NEEDS else _LEAST_FIRST / 10))


def is_answered(recipe: Recipe, study: Study) -> bool:
    return reports(study, "result" if recipe.roles[0] == "verdict" else recipe.roles[0])


def verdict_scores(study: Study) -> np.ndarray:
    """The authors' own summing-up of what they found, which is the shortest true answer to "what did it find?"."""
    sums_up = np.array([
        s.kind == "prose" and (
            s.zone == "conclusion" or study.has("heading.conclusion", s)
            or s.zone in ("abstract", "discussion") and study.has("found", s)
        )
        for s in study.sentences
    ])  # fmt: skip
    states = (study.cues["compared"] | study.cues["changed"] | study.cues["found"]) & ~study.cues["future"]
    in_abstract = np.array([2.0 if s.zone == "abstract" else 1.0 for s in study.sentences])
    scores = np.sqrt(role_scores(study, "result") * role_scores(study, "conclusion")) * sums_up * states * in_abstract
    return np.asarray(scores * (scores > _LEAST_NEXT) * reports(study, "result"))


def naming_the_subject(study: Study) -> np.ndarray:
    """A weight for each sentence, higher where it has one of the title's rare words."""
    named = {word for word in words(study.title) if zipf(word) < 3.5}
    return np.array([2.5 if named.intersection(words(s.text)) else 1 for s in study.sentences])


def offered(study: Study, role: str) -> np.ndarray:
    """How well each sentence would serve a reader for the role: how sure the role is, and how easy the sentence."""
    scores = verdict_scores(study) if role == "verdict" else role_scores(study, role) * reports(study, role)
    if role in ("result", "harm"):  # how many, in each group, is what a reader can picture
        scores *= [
            2 if score > _LEAST_NEXT and has_counts(s.text) else 1
            for score, s in zip(scores, study.sentences, strict=True)
        ]
    if role == "treatment":  # the sentence that names it comes before one on how it was given
        scores *= naming_the_subject(study)
    if role == "design" and study.profile.design == "narrative_review":  # the trials that it tells of are not its own
        return np.asarray(scores * (study.cues["we"] | study.cues["searched"]) * np.exp(-study.effort))
    if role == "design":  # what was set against what says more than a row of design labels
        scores *= np.where(study.flagged("names_both") & ~study.cues["tested"], 3, 1)
    return np.asarray(scores * np.exp(-study.effort))


def follow(recipe: Recipe, study: Study) -> list[Sentence]:
    """The recipe's sentences, or none where the paper has nothing for its first role."""
    if recipe.topic != "summary" and not is_answered(recipe, study):
        return []
    chosen: list[int] = []
    for role in recipe.roles:
        scores = offered(study, role)
        best = scores.max()
        if chosen:
            scores[(study.vectors @ study.vectors[chosen].T).max(axis=1) > _SAME] = 0
        if scores.max() > 0 and (scores.max() == best or scores.max() > min(_LEAST_NEXT, best / 5)):
            chosen.append(int(scores.argmax()))
    return [study.sentences[i] for i in chosen]
