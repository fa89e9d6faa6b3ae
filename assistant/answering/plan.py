"""The answer plan: which sentences to use, what comes first, and what must be said about their scope."""

import re
from dataclasses import dataclass, replace

from assistant.answering.cautions import FINDINGS, cautions_for
from assistant.answering.selection import (
    items_asked_about,
    repeats,
    with_antecedent,
    with_counts,
    with_deaths,
)
from assistant.answering.stance import open_answer
from assistant.evidence.question import Question
from assistant.evidence.search import Evidence, unmentioned
from assistant.evidence.study import Study
from assistant.language.statistics import find_tests
from assistant.language.words import listed
from assistant.paper import Sentence
from assistant.reply import MAX_CITED, Stance
from assistant.resources import cue, say, table

_MOST_POINTS, _MOST_WORDS, _ROW_WORDS = 4, 105, 30
_ABOUT_SUBJECTS = ("participants", "eligibility", "limitation")


@dataclass(frozen=True)
class Point:
    """One claim to make."""

    citations: tuple[Sentence, ...]
    """The first is the one to word; any others say the same."""
    source: str = ""
    fixed: str = ""
    """Wording from the study's profile, in place of a source."""
    earlier: bool = False
    """It is not a finding of this study, and must not read as one."""


@dataclass(frozen=True)
class Plan:
    found: bool
    points: tuple[Point, ...]
    stance: Stance | None = None
    opening: str = ""
    cautions: tuple[str, ...] = ()
    """What this kind of study or figure cannot show."""
    question: str = ""
    asked: frozenset[str] = frozenset()
    spare: tuple[Sentence, ...] = ()


def point_for(sentence: Sentence, study: Study, question: Question | None = None) -> Point:
    source = sentence.full_text
    if question and study.has("excluded", sentence):
        source = items_asked_about(source, question) or source
    marked = study.earlier[sentence.id] and study.profile.design != "narrative_review"
    reports = bool(re.search(r"\d", source)) or study.has("compared", sentence) or study.has("changed", sentence)
    return Point((sentence,), source, earlier=marked and reports)


def make_plan(evidence: Evidence, study: Study, question: Question | None = None) -> Plan:
    topic = evidence.recipe.topic if evidence.recipe else question.topic if question else ""
    scope = _scope(study)
    if study.profile.design == "protocol" and _wants_results(topic, evidence, question):
        return Plan(False, scope, "not_reported", "" if scope else say("scope.protocol"), (say("scope.no_results"),))
    if not evidence.found:
        return _not_found(evidence, study, question, scope)
    sentences, stance, opening = open_answer(evidence, study, question)
    if topic in (*FINDINGS, "harm") and (
        not evidence.recipe or any(test.ratio for test in find_tests(sentences[0].text))
    ):
        sentences = with_counts(sentences, study)
    if topic == "harm":
        sentences = with_deaths(sentences, study)
    points = _merged(
        [point_for(s, study, None if evidence.recipe else question) for s in with_antecedent(sentences, study)], study
    )
    points = _short(points, topic if evidence.recipe else "", study)
    points = _within_limit(_with_scope(points, scope, topic, study, question))
    own = " ".join(point.source for point in points if not point.earlier)
    used = {sentence for point in points for sentence in point.citations}
    return Plan(
        True, tuple(points), stance, opening, cautions_for(own, topic, study, question),
        question.text if question else evidence.recipe.text if evidence.recipe else "",
        frozenset(question.terms if question else ()),
        tuple(s for s in (*evidence.sentences, *evidence.more) if s not in used),
    )  # fmt: skip


def design_in_words(study: Study) -> str:
    """Not every trial that is called randomized lets chance decide who gets what."""
    if study.profile.design == "randomized_trial":
        summary = " ".join([study.title, *(s.text for s in study.sentences if s.zone == "abstract")])
        methods = " ".join(s.text for s in study.sentences if s.zone == "methods")
        if cue("study.by_turns").search(f"{summary} {methods}"):
            return say("design.by_turns")
        if cue("study.second_look").search(summary):
            return say("design.second_look")
        if cue("study.crossover").search(summary):
            return say("design.crossover")
    return say(f"design.{study.profile.design}")


def subjects_in_words(study: Study) -> str:
    """The animals of the title, and of what the abstract says was done. Its background may name others."""
    if study.profile.subjects == "cells":
        return say("scope.cells")
    done = [s.text for s in study.sentences if s.zone == "abstract" and re.search(r"(?i)\b(?:we|was|were)\b", s.text)]
    account = " ".join([study.title, *done])
    kinds = [name for name in table("cues/study")["species"] if cue(f"study.species.{name}").search(account)]
    return say("scope.animals", animals=listed(kinds) or "animals")


def _scope(study: Study) -> tuple[Point, ...]:
    profile = study.profile
    if profile.subjects in ("animals", "cells") and profile.subjects_source:
        return (Point((profile.subjects_source,), fixed=subjects_in_words(study)),)
    if profile.design == "protocol" and profile.design_source:
        return (Point((profile.design_source,), fixed=say("scope.protocol")),)
    return ()


def _with_scope(
    points: list[Point], scope: tuple[Point, ...], topic: str, study: Study, question: Question | None
) -> list[Point]:
    """That the study was in animals, or is only a plan, comes first where the answer would mislead without it."""
    in_animals = study.profile.subjects != "people"
    asked_about_people = in_animals and question and cue("questions.about_people").search(question.text)
    if asked_about_people or topic in ("result", "summary", "impact") or (in_animals and topic in _ABOUT_SUBJECTS):
        return [*scope, *points]
    return points if topic in ("funding", "condition", "usual_care") else [*points[: MAX_CITED - len(scope)], *scope]


def _wants_results(topic: str, evidence: Evidence, question: Question | None) -> bool:
    if evidence.recipe or not question:
        return topic in ("result", "harm", "subgroup")
    about_plan = cue("questions.about_plan").search(question.text)
    return (
        not about_plan and topic in (*FINDINGS, "harm") and bool(cue("questions.about_results").search(question.text))
    )


def _not_found(evidence: Evidence, study: Study, question: Question | None, scope: tuple[Point, ...]) -> Plan:
    opening = evidence.recipe.absent if evidence.recipe else say("answer.not_found")
    if (
        question
        and scope
        and study.profile.subjects != "people"
        and cue("questions.about_people").search(question.text)
    ):
        return Plan(False, scope, "not_reported", cautions=(say("scope.cannot_tell"),))
    if (
        question
        and not evidence.recipe
        and (question.topic in ("harm", "death") or question.asks("count") and unmentioned(question))
    ):
        opening += f" {say('answer.not_ruled_out')}"
    near = [
        replace(point_for(s, study), earlier=study.earlier[s.id])
        for s in evidence.sentences
        if s.kind == "prose" and not scope and study.effort[s.id] < 1
    ]
    return Plan(False, (*scope, *near), "not_reported", f"{opening} {say('answer.nearest')}" if near else opening)


def _merged(points: list[Point], study: Study) -> list[Point]:
    """A paper gives its main facts two or three times. Each is told once, and cited wherever it stands."""
    kept: list[Point] = []
    for point in points:
        twin = next((i for i, other in enumerate(kept) if repeats(point.citations[0], other.citations[0], study)), None)
        if twin is None:
            kept.append(point)
        else:
            kept[twin] = replace(kept[twin], citations=(*kept[twin].citations, *point.citations))
    return kept


def _short(points: list[Point], topic: str, study: Study) -> list[Point]:
    """Few enough to be one answer. The rest are there for a reader who asks for more."""
    kept: list[Point] = []
    length = 0
    for point in points:
        sentence = point.citations[0]
        words = _ROW_WORDS if sentence.row else len(re.sub(r"\([^()]*\)", "", point.source).split())
        rows = sum(bool(other.citations[0].row) for other in kept) + bool(sentence.row)
        owed = (
            topic == "harm"
            and study.has("death", sentence)
            and not any(study.has("death", p.citations[0]) for p in kept)
        )
        owed |= (
            topic in ("participants", "eligibility")
            and study.has("excluded", sentence)
            and not any(study.has("excluded", p.citations[0]) for p in kept)
        )
        if not kept or owed or len(kept) < _MOST_POINTS and length + words <= _MOST_WORDS and rows <= 2:
            kept.append(point)
            length += words
    return kept


def _within_limit(points: list[Point]) -> list[Point]:
    points = points[:MAX_CITED]
    room = MAX_CITED - len(points)
    for at, point in enumerate(points):
        points[at] = replace(point, citations=point.citations[: 1 + room])
        room -= len(points[at].citations) - 1
    return points
