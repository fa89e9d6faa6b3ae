"""The paper as a news story, built only of checked claims, so that it can hold no invented quote, person or hype."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from assistant.answering.claims import Job
from assistant.answering.plan import Point, design_in_words, point_for, subjects_in_words
from assistant.answering.reading import Reading
from assistant.answering.wording import safe_wording
from assistant.evidence.recipes import TRIALS
from assistant.evidence.study import Study
from assistant.guides.excerpts import leans
from assistant.guides.glosses import Glosses, glosses_for
from assistant.guides.story_plan import Parts, StoryPlanner
from assistant.language.clauses import verb_at
from assistant.language.readability import grade
from assistant.language.statistics import find_tests, has_counts
from assistant.language.words import capitalised, uncapitalised
from assistant.paper import Sentence
from assistant.reply import Claim, Level, numbered
from assistant.resources import cue, say

Points = dict[str, list[Point]]
_LEAST_WORDS, _MOST_WORDS = 415, 640
_GRADE = 9.8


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
        re.split(r": | [—–-] |\? ", title),
        key=lambda part: len(part) - 100 * bool(cue("story.names_the_design").search(part)),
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
        r"(?i)^(?:an? )?(?:[\w-]+,? ){0,5}?(?:meta-analysis|systematic review|trial) (?:of|on|comparing) ", "", subject
    )
    if (verb := verb_at(subject, present=True)) and subject.split()[verb - 1] != "to":
        rest = subject.split()[verb + 1 + (subject.split()[verb] in ("may", "can", "might", "could")) :]
        acted_on = re.sub(r"^(?:not \w+ |to |\w+er |\w+ (?:in|of) )+| compared .*", "", " ".join(rest))
        subject = f"{' '.join(subject.split()[:verb])} and {acted_on}"
    worded = safe_wording(subject, "plain", reading.lexicon) if level == "plain" else subject
    subject = uncapitalised(worded.rstrip(".")) if subject[:1].islower() else worded.rstrip(".")
    subject = re.sub(r"^(?=(?:link|association|effect|impact|role) )", "the ", subject)
    return capitalised(say(f"headline.{reading.study.profile.design or 'unknown'}", subject=subject))


def _cautions(sentence: Sentence, study: Study) -> Iterator[str]:
    """What a finding's words do not mean."""
    if cue("meaning.non_inferior").search(sentence.text) and not cue("meaning.not_shown").search(sentence.text):
        yield "non_inferior"
    if cue("meaning.median_survival").search(sentence.text):
        yield "median"
    if any(test.ratio and test.chance is False for test in find_tests(sentence.text)) and not has_counts(sentence.text):
        yield "relative"


def _sums_up(sentence: Sentence) -> bool:
    return sentence.zone == "abstract" and not cue("roles.heading.background").search(sentence.section)


def _points(chosen: Parts, planner: StoryPlanner, study: Study) -> Points:
    """The chosen sentences, and around them what the kind of study can and cannot show."""
    points = {
        part: [replace(point_for(s, study), source=planner.source(part, s)) for s in some]
        for part, some in chosen.items()
    }
    # The heading says that all of this part is background.
    points["why"] = [replace(p, earlier=p.earlier and study.has("tested", p.citations[0])) for p in points["why"]]
    profile, design, found = study.profile, study.profile.design, chosen["found"]
    for name, sentence in {name: s for s in found for name in _cautions(s, study)}.items():
        at = next(at for at, point in enumerate(points["found"]) if point.source and point.citations[0] is sentence)
        points["found"].insert(at + 1, Point((sentence,), fixed=say(f"story.{name}")))
    marked = [s for s in found if cue("study.marker").search(s.text)]
    measured = " ".join([study.title, *(s.text for s in study.sentences if _sums_up(s) and study.has("outcome", s))])
    marked = marked if cue("study.marker").search(measured) else []
    if design in TRIALS and marked and not any(study.flagged("felt")[s.id] for s in study.sentences if _sums_up(s)):
        points["meaning"].append(Point((marked[0],), fixed=say("story.marker")))
    if profile.subjects in ("animals", "cells") and profile.subjects_source:
        points["found"].insert(0, Point((profile.subjects_source,), fixed=subjects_in_words(study)))
    if design and (source := profile.design_source or next(iter(chosen["how"]), None)):
        points["how"].insert(0, Point((source,), fixed=design_in_words(study)))
        can_show = re.sub("^It", say("story.this_kind"), say(f"can_show.{design}"))
        points["meaning"].append(Point((source,), fixed=can_show))
        points["found"] += [Point((source,), fixed=say("scope.protocol"))] * (design == "protocol")
    return points


class _Teller:
    def __init__(self, reading: Reading, level: Level) -> None:
        self._reading, self._level = reading, level
        self._planner = StoryPlanner(reading, level)
        self._terms = cache(lambda text: glosses_for(text, reading.lexicon))

    def plan(self) -> Points:
        """The first story that is long enough and keeps to the grade; failing that, the easiest that is long enough."""
        tried = []
        for short_by, hardness, points in self._drafts():
            if not short_by and hardness <= _GRADE:
                return points
            tried.append((short_by, hardness, points))
        return min(tried, key=lambda draft: draft[:2])[2]

    def _drafts(self) -> Iterator[tuple[int, float, Points]]:
        """Longer and longer stories, each with the words that it lacks and its grade."""
        length = 0
        for chosen, padded in self._planner.drafts():
            if padded and length >= _LEAST_WORDS:
                return
            points = _points(chosen, self._planner, self._reading.study)
            glosses, wordings = self.glosses(points), self._wordings(points)
            text = " ".join(
                wording + self.gloss(glosses, wording, some, at)
                for part, some in points.items()
                for at, wording in enumerate(wordings[part])
            )
            if length and len(text.split()) > _MOST_WORDS:
                return
            length = len(text.split())
            yield max(_LEAST_WORDS - length, 0), grade(text) if self._level == "plain" else 0, points

    def glosses(self, points: Points) -> Glosses:
        """The other levels explain terms in their own way, or keep the authors' words."""
        texts = [text for some in self._wordings(points).values() for text in some] if self._level == "plain" else []
        return Glosses([gloss for text in texts for gloss in self._terms(text)], self._reading.study.title)

    def gloss(self, glosses: Glosses, text: str, points: list[Point], at: int) -> str:
        """Nothing may come between a sentence and one that points back to it."""
        pointed_at = any(point.fixed or leans(point.citations[0]) for point in points[at + 1 : at + 2])
        return "" if points[at].fixed or pointed_at else glosses.after(self._terms(text))

    def _wordings(self, points: Points) -> dict[str, list[str]]:
        return {
            part: [point.fixed or self._planner.wording(part, point.citations[0]) for point in some]
            for part, some in points.items()
        }


def tell_story(reading: Reading, job: Job) -> Iterator[Story]:
    """The story as it grows, a part at a time."""
    study, teller = reading.study, _Teller(reading, job.level)
    points, design = teller.plan(), study.profile.design
    glosses = teller.glosses(points)
    owes_harms = study.profile.subjects == "people" and design not in ("protocol", "case_report")
    tells_harms = points["harms"] or any(study.has("harm", point.citations[0]) for point in points["found"])
    unreported = [say("story.no_harms")] if owes_harms and not tells_harms else []
    story = Story(headline(reading, job.level), ())
    yield story
    for part, some in points.items():
        claims = tuple(
            replace(claim, text=claim.text + teller.gloss(glosses, claim.text, some, at))
            for at, claim in enumerate(reading.claims.write(some, job))
        )
        if claims:
            heading = say("story.happened" if (part, design) == ("found", "case_report") else f"story.{part}")
            story = Story(story.headline, (*story.parts, (heading, claims)), (*unreported, *job.notices))
            yield story
