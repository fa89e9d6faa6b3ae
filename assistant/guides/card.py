"""The study card: what kind of study this is, on whom, and who paid. Unknown stays unknown, and there is no score."""

import re
from dataclasses import dataclass
from typing import Any

from assistant.answering.plan import subjects_in_words
from assistant.answering.reading import Reading
from assistant.evidence.recipes import reports, role_scores
from assistant.evidence.study import Study
from assistant.language.lexicon import ALWAYS
from assistant.paper import Sentence
from assistant.reply import Claim, Level
from assistant.resources import cue, say

_TIME = r"(?:\d+(?:\.\d+)?|one|two|three|four|five|six|nine|twelve)[ -](?:days?|weeks?|months?|years?)"
_FOLLOWED = re.compile(rf"(?i)follow(?:ed|[ -]up)[^.;]{{0,40}}?{_TIME}|{_TIME}(?: of)? (?:follow[ -]up|treatment)|\b(?:for|over) {_TIME}|\b(?:at|after) {_TIME}(?! old| of age)")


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
        return {"label": self.label, "text": self.text, "citations": self.claim.to_dict()["citations"] if self.claim else []}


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
    scores = role_scores(study, role) * reports(study, role)
    ranked = (study.sentences[i] for i in (-scores).argsort()[:6] if scores[i] > 0.01)
    return next((s for s in ranked if not s.row and (not needs or any(study.has(name, s) for name in needs))), None)


def outcome_kind(sentence: Sentence | None, reading: Reading) -> str | None:
    """Whether the main measure is something a patient would notice ("felt") or a test result ("marker")."""
    text = reading.lexicon.spelt_out(sentence.text, ALWAYS).replace("progression-free survival", "progression-free") if sentence else ""
    kinds = [kind for kind in ("felt", "marker") if cue(f"study.{kind}").search(text)]
    return kinds[0] if len(kinds) == 1 else None


def _stated(text: str, source: Sentence | None) -> Claim:
    return Claim(text, "assembled", (source,) if source else ())


def make_card(reading: Reading, level: Level) -> Card:
    study, profile = reading.study, reading.study.profile

    def line(name: str, sentence: Sentence | None, note: str = "") -> Line:
        return Line(say(f"card.{name}"), reading.worded(sentence, level) if sentence else None, note)

    kind = _stated(say(f"design.{profile.design}"), profile.design_source or best_for(study, "design")) if profile.design else None
    subjects = say("card.people") if profile.subjects == "people" else subjects_in_words(study)
    lines = [
        Line(say("card.kind"), kind, say(f"can_show.{profile.design}") if profile.design else ""),
        Line(say("card.subjects"), _stated(subjects, profile.subjects_source) if profile.subjects else None),
    ]
    if profile.subjects == "people" and profile.design != "narrative_review":
        wording = {"protocol": "planned", "systematic_review": "pooled", "case_report": "one"}.get(profile.design or "", "counted")
        counted = _stated(say(f"card.{wording}", count=profile.participants), profile.participants_source) if profile.participants else None
        lines += [Line(say("card.how_many"), counted), line("who", best_for(study, "participants", "joined")), line("how_long", _duration(study))]
    if profile.design in ("randomized_trial", "protocol"):
        lines.append(line("compared", best_for(study, "design", "assigned") or best_for(study, "treatment", "assigned", "compared")))
    if profile.design not in ("narrative_review", "case_report"):
        outcome = best_for(study, "outcome", "outcome") or best_for(study, "outcome", "measured")
        felt = outcome_kind(outcome, reading) if profile.subjects == "people" else None
        lines.append(line("measured", outcome, say(f"card.{felt}") if felt else ""))
    lines.append(line("paid", best_for(study, "funding", "funded", "heading.funding")))
    flags = {"caution.retracted": profile.retracted, "card.preprint": profile.preprint, "scope.protocol": profile.design == "protocol"}
    notices = tuple(say(name) for name, raised in flags.items() if raised)
    return Card(profile.design, profile.subjects, profile.participants, profile.preprint, profile.retracted, tuple(lines), notices)


def _duration(study: Study) -> Sentence | None:
    own = [s for s in study.sentences if s.kind == "prose" and s.zone in ("abstract", "methods", "results") and not study.earlier[s.id]]
    timed = [s for s in own if _FOLLOWED.search(s.text) and not any(study.has(name, s) for name in ("excluded", "statistics", "tested", "heading.background"))]
    return min(timed, key=lambda s: (s.zone != "abstract" and "follow" not in s.text, "follow" not in s.text, s.zone != "abstract", len(s.text) // 120), default=None)
