"""The paper as a news story, built only of checked claims, so that it can hold no invented quote, person or hype."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from assistant.answering.claims import Job
from assistant.answering.plan import Point, point_for, subjects_in_words
from assistant.answering.reading import Reading
from assistant.answering.selection import deaths_reported
from assistant.answering.wording import safe_wording
from assistant.evidence.recipes import offered
from assistant.language.clauses import verb_at
from assistant.language.readability import grade
from assistant.language.words import capitalised, uncapitalised
from assistant.paper import UNREADABLE, Sentence
from assistant.reply import Claim, Level, numbered
from assistant.resources import cue, say

# Each part, and the role of each of its sentences. Those after the bar are used only to reach the least length.
_PARTS = {
    "why": "condition condition usual_care | condition usual_care condition usual_care",
    "found": "verdict result result result | result result subgroup result result result",
    "how": "aim design participants treatment | outcome participants design treatment excluded treatment outcome",
    "harms": "harm harm | harm",
    "limits": "limitation limitation | limitation limitation",
    "meaning": "conclusion | conclusion conclusion conclusion",
}
_LEAST_WORDS, _MOST_WORDS = 410, 620
_CANDIDATES, _NEARLY_AS_GOOD, _TOO_DOUBTFUL = 8, 0.2, 0.004
_REPEATS = 0.8
_EASY_GRADE = 7


@dataclass(frozen=True)
class Story:
    headline: str
    parts: tuple[tuple[str, tuple[Claim, ...]], ...]
    notices: tuple[str, ...] = ()

    @property
    def claims(self) -> tuple[Claim, ...]:
        return tuple(claim for _, claims in self.parts for claim in claims)

    @property
    def text(self) -> str:
        texts = iter(numbered(self.claims))
        return "\n\n".join(f"{heading}\n{' '.join(next(texts) for _ in claims)}" for heading, claims in self.parts)

    def to_dict(self) -> dict[str, Any]:
        return {
            "headline": self.headline,
            "text": self.text,
            "claims": [c.to_dict() for c in self.claims],
            "notices": list(self.notices),
        }


def headline(reading: Reading, level: Level) -> str:
    """It names the subject and claims no finding, so it cannot be stronger than the paper's conclusion."""
    title = re.sub(r"\s*\([^)]*\)", "", reading.study.title)
    subject = max(
        re.split(r": | — |\? ", title),
        key=lambda part: len(part) - 100 * bool(re.search(r"(?i)trial|protocol|meta-analysis$|review$|study$", part)),
    )
    printed = Counter(
        word
        for s in reading.study.sentences
        if s.kind == "prose" and s.zone != "back"
        for word in re.findall(r"\w+", s.text)[1:]
    )
    subject = re.sub(
        r"\b(?:[A-Z][a-z]+|^A(?= ))\b(?!')",
        lambda m: m[0].lower() if printed[m[0].lower()] >= printed[m[0]] else m[0],
        subject,
    )
    subject = re.sub(
        r"(?i)^(?:an? )?(?:meta-analysis|systematic review|randomi[sz]ed (?:controlled )?trial) of ", "", subject
    )
    if (verb := verb_at(subject, present=True)) is not None:
        acted_on = re.sub(r"^(?:to |\w+er |\w+ (?:in|of) )+| compared .*", "", " ".join(subject.split()[verb + 1 :]))
        subject = f"{' '.join(subject.split()[:verb])} and {acted_on}"
    worded = safe_wording(subject, "plain", reading.lexicon) if level == "plain" else subject
    subject = uncapitalised(worded.rstrip(".")) if subject[:1].islower() else worded.rstrip(".")
    subject = re.sub(r"^(?=(?:link|association|effect|impact|role) )", "the ", subject)
    return capitalised(say(f"headline.{reading.study.profile.design or 'unknown'}", subject=subject))


def _stands_alone(sentence: Sentence, reading: Reading) -> bool:
    study = reading.study
    leans = study.has("dangling", sentence) or re.match(r"(?:The (?:latter|former|other)|Both|He|She)\b", sentence.text)
    return (
        sentence.kind == "prose"
        and not leans
        and UNREADABLE not in sentence.text
        and not cue("meaning.orders").search(sentence.text)
        and not cue("meaning.hype").search(sentence.text)
    )


def _next_for(role: str, chosen: list[Sentence], reading: Reading, level: Level) -> Sentence | None:
    """Among the sentences that suit the role about as well as any left, the easiest."""
    study = reading.study
    scores = offered(study, role) * [_stands_alone(s, reading) for s in study.sentences]
    if chosen:
        scores[(study.vectors @ study.vectors[[s.id for s in chosen]].T).max(axis=1) > _REPEATS] = 0
    least = max(scores.max() * _NEARLY_AS_GOOD, _TOO_DOUBTFUL)
    candidates = [study.sentences[i] for i in (-scores).argsort()[:_CANDIDATES] if scores[i] >= least]

    def worth(sentence: Sentence) -> float:
        hardness = grade(safe_wording(sentence.text, level, reading.lexicon)) if level == "plain" else 0
        return float(np.log(scores[sentence.id])) - 0.4 * max(0, hardness - _EASY_GRADE)

    if role == "harm" and (deaths := deaths_reported(study)) and deaths not in chosen:
        return deaths
    return max(candidates, key=worth, default=None)


def _choose(reading: Reading, level: Level) -> dict[str, list[Sentence]]:
    parts: dict[str, list[Sentence]] = {name: [] for name in _PARTS}
    length = 0
    for extra, limit in ((0, _MOST_WORDS), (1, _LEAST_WORDS)):
        wanted = [
            (turn, name, role)
            for name, roles in _PARTS.items()
            for turn, role in enumerate(roles.split("|")[extra].split())
        ]
        for _, name, role in sorted(wanted, key=lambda item: item[0]):
            sentence = (
                _next_for(role, [s for some in parts.values() for s in some], reading, level)
                if length < limit
                else None
            )
            words = len(reading.worded(sentence, level).text.split()) if sentence else 0
            if sentence and length + words <= _MOST_WORDS:
                parts[name].append(sentence)
                length += words
    return parts


def tell_story(reading: Reading, job: Job) -> Iterator[Story]:
    """The story as it grows, a part at a time."""
    study, profile = reading.study, reading.study.profile
    chosen = _choose(reading, job.level)
    points = {
        name: [point_for(s, study) for s in (some if name == "found" else sorted(some, key=lambda s: s.id))]
        for name, some in chosen.items()
    }
    # The heading says that all of this part is background.
    points["why"] = [replace(p, earlier=p.earlier and study.has("compared", p.citations[0])) for p in points["why"]]
    source = profile.design_source or next(iter(chosen["how"]), None)
    if profile.subjects in ("animals", "cells") and profile.subjects_source:
        points["found"].insert(0, Point((profile.subjects_source,), fixed=subjects_in_words(study)))
    if profile.design and source:
        fixed = (
            say("scope.protocol")
            if profile.design == "protocol"
            else f"{say(f'design.{profile.design}')} {say(f'can_show.{profile.design}')}"
        )
        points["found" if profile.design == "protocol" else "meaning"].append(Point((source,), fixed=fixed))
    unreported = (
        []
        if chosen["harms"] or profile.subjects != "people" or profile.design == "protocol"
        else [say("story.no_harms")]
    )
    story = Story(headline(reading, job.level), ())
    yield story
    for name, some in points.items():
        if claims := tuple(reading.claims.write(some, job)):
            story = Story(story.headline, (*story.parts, (say(f"story.{name}"), claims)), (*unreported, *job.notices))
            yield story
