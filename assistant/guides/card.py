"""The study card: what kind of study this is, on whom, and who paid. Unknown stays unknown, and there is no score."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from assistant.answering.plan import design_in_words, subjects_in_words
from assistant.answering.reading import Reading
from assistant.evidence.recipes import reports, role_scores
from assistant.evidence.study import Study
from assistant.language.lexicon import ALWAYS
from assistant.language.numbers import with_digits
from assistant.paper import Sentence
from assistant.reply import Claim, Level
from assistant.resources import cue, say

_DAYS = {"day": 1, "week": 7, "month": 30.4, "year": 365}
_TIME = rf"(\d+(?:\.\d+)?)[ -]({'|'.join(_DAYS)})s?"
# In order of how surely each gives the length of the study.
_LENGTHS = (
    (
        rf"follow(?:ed|ed[ -]up|[ -]up)(?: period| time)? (?:for|of|was) (?:an? \w+ of )?{_TIME}"
        rf"|median {_TIME} follow|(?:was|this) an? {_TIME}\b[^.;]*(?:trial|study)"
    ),
    (
        rf"{_TIME} (?:of )?follow[ -]up|(?:treated|daily|placebo) for {_TIME}"
        rf"|(?:after|through|to) {_TIME}(?! of age| old)|(?:primary|main) [^.;]*at {_TIME}"
    ),
)


@dataclass(frozen=True)
class Line:
    label: str
    claim: Claim | None
    """None where the paper does not say, or it could not be found."""
    note: str = ""

    @property
    def text(self) -> str:
        return f"{self.claim.text} {self.note}".strip() if self.claim else say("card.unknown")

    def to_dict(self) -> dict[str, Any]:
        return {
            "label": self.label,
            "text": self.text,
            "citations": self.claim.to_dict()["citations"] if self.claim else [],
        }


@dataclass(frozen=True)
class Card:
    design: str | None
    subjects: str | None
    participants: int | None
    preprint: bool
    retracted: bool
    lines: tuple[Line, ...]
    notices: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        facts = {name: getattr(self, name) for name in ("design", "subjects", "participants", "preprint", "retracted")}
        return facts | {"lines": [line.to_dict() for line in self.lines], "notices": list(self.notices)}


def best_for(study: Study, role: str, *needs: str) -> Sentence | None:
    """The best prose sentence for a role, with one of these cues if any are named."""
    scores = role_scores(study, role) * reports(study, role) * np.exp(-study.effort / 2)
    ranked = (study.sentences[i] for i in (-scores).argsort()[:6] if scores[i] > 0.01)
    return next((s for s in ranked if not s.row and (not needs or any(study.has(name, s) for name in needs))), None)


def main_outcome(study: Study) -> Sentence | None:
    return best_for(study, "outcome", "outcome") or (
        best_for(study, "outcome", "measured") if role_scores(study, "outcome").max() > 0.2 else None
    )


def outcome_kind(sentence: Sentence | None, reading: Reading) -> str | None:
    """Whether the main measure is something a patient would notice ("felt") or a test result ("marker")."""
    text = (
        reading.lexicon.spelt_out(sentence.text, ALWAYS).replace("progression-free survival", "progression-free")
        if sentence
        else ""
    )
    kinds = [kind for kind in ("felt", "marker") if cue(f"study.{kind}").search(text)]
    symptoms = cue("roles.text.symptom").search(text)
    return kinds[0] if len(kinds) == 1 and not (symptoms and kinds == ["marker"]) else None


def _stated(text: str, source: Sentence | None) -> Claim:
    return Claim(text, "assembled", (source,) if source else ())


def make_card(reading: Reading, level: Level) -> Card:
    study, profile = reading.study, reading.study.profile

    def line(name: str, sentence: Sentence | None, note: str = "") -> Line:
        return Line(say(f"card.{name}"), reading.worded(sentence, level) if sentence else None, note)

    kind = (
        _stated(design_in_words(study), profile.design_source or best_for(study, "design")) if profile.design else None
    )
    subjects = say("card.people") if profile.subjects == "people" else subjects_in_words(study)
    lines = [
        Line(say("card.kind"), kind, say(f"can_show.{profile.design}") if profile.design else ""),
        Line(say("card.subjects"), _stated(subjects, profile.subjects_source) if profile.subjects else None),
    ]
    if profile.subjects == "people" and profile.design != "narrative_review":
        wording = {"protocol": "planned", "systematic_review": "pooled", "case_report": "one"}.get(
            profile.design or "", "counted"
        )
        counted = (
            _stated(say(f"card.{wording}", count=profile.participants), profile.participants_source)
            if profile.participants
            else None
        )
        lines += [Line(say("card.how_many"), counted), line("who", _who(study)), line("how_long", _duration(study))]
    if profile.design in ("randomized_trial", "protocol"):
        lines.append(line("compared", _comparison(study)))
    if profile.design not in ("narrative_review", "case_report"):
        outcome = main_outcome(study)
        felt = outcome_kind(outcome, reading) if profile.subjects == "people" else None
        lines.append(line("measured", outcome, say(f"card.{felt}") if felt else ""))
    lines.append(line("paid", best_for(study, "funding", "funded", "heading.funding")))
    flags = {
        "caution.retracted": profile.retracted,
        "card.preprint": profile.preprint,
        "scope.protocol": profile.design == "protocol",
    }
    notices = tuple(say(name) for name, raised in flags.items() if raised)
    return Card(
        profile.design,
        profile.subjects,
        profile.participants,
        profile.preprint,
        profile.retracted,
        tuple(lines),
        notices,
    )


def _duration(study: Study) -> Sentence | None:
    """The sentence that gives the longest time, by the surest kind of wording that the paper has."""
    aside = ("excluded", "joined", "statistics", "heading.background")
    own = [
        s
        for s in study.sentences
        if s.kind == "prose" and not study.earlier[s.id] and not any(study.has(name, s) for name in aside)
    ]
    for pattern, zones in zip(_LENGTHS, (("abstract", "methods", "results"), ("abstract",)), strict=True):
        timed = [
            (float(count) * _DAYS[unit.lower()], -study.effort[s.id], s.id)
            for s in own
            if s.zone in zones
            for match in re.finditer(pattern, with_digits(s.text), re.IGNORECASE)
            for count, unit in [filter(None, match.groups())]
        ]
        if timed:
            return study.sentences[max(timed)[2]]
    return None


def _who(study: Study) -> Sentence | None:
    """A line that describes the people, and does not only count them."""
    scores = role_scores(study, "participants") * np.exp(-study.effort / 2)
    describes = re.compile(
        r"(?i)\b(?:aged?|years? old|year-old|older"
        r"|(?:patients|adults|men|women|children|people|smokers)(?: who| with))\b"
    )
    found = [
        s
        for s in study.sentences
        if not s.row
        and scores[s.id] > 0.02
        and describes.search(s.text)
        and not cue("meaning.negation").search(s.text[:80])
    ]
    return max(
        found,
        key=lambda s: scores[s.id] * (1 + (s.zone == "abstract")),
        default=best_for(study, "participants", "joined"),
    )


def _comparison(study: Study) -> Sentence | None:
    scores = role_scores(study, "design") + role_scores(study, "treatment") + role_scores(study, "aim") / 3
    found = [
        s
        for s in study.sentences
        if s.kind == "prose"
        and scores[s.id] > 0.05
        and study.flagged("names_both")[s.id]
        and not study.has("tested", s)
    ]
    return max(found, key=lambda s: (s.zone == "abstract", scores[s.id] / (1 + study.effort[s.id])), default=None)
