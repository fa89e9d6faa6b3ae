"""Readers explain the study in their own words, and hear what they got or missed and what the paper contradicts."""

import re
from dataclasses import dataclass
from typing import Any

from assistant.answering.check import rule_faults
from assistant.answering.plan import subjects_in_words
from assistant.answering.reading import Reading
from assistant.evidence.recipes import follow, recipes
from assistant.language.words import content_stems, word_set
from assistant.paper import Sentence
from assistant.reply import Claim, Level, numbered
from assistant.resources import cue, say

_TOPICS = ("participants", "design", "result", "harm", "limitation")
_ON_THE_POINT = 0.25
_CLASHES = ("direction", "null", "no_worse", "groups", "binding", "negation", "lost_negation")


@dataclass(frozen=True)
class Remark:
    kind: str
    """got, missed, contradicted or unsure."""
    lead: str
    claim: Claim


@dataclass(frozen=True)
class Feedback:
    opening: str
    remarks: tuple[Remark, ...]
    offers_plainer: bool

    @property
    def text(self) -> str:
        told = (
            f"{remark.lead} {text}"
            for remark, text in zip(self.remarks, numbered(r.claim for r in self.remarks), strict=True)
        )
        return "\n".join([self.opening, *told, *[say("quiz.plainer")] * self.offers_plainer])

    def to_dict(self) -> dict[str, Any]:
        remarks = [{"kind": r.kind, "lead": r.lead, **r.claim.to_dict()} for r in self.remarks]
        return {"text": self.text, "opening": self.opening, "remarks": remarks, "offers_plainer": self.offers_plainer}


def _about_any_study() -> set[str]:
    return content_stems(" ".join(word_set("free")))


def _judge(statement: str, source: Sentence, claim: Claim, reading: Reading) -> str:
    """Praise and correction both need the entailment model and the rules to agree. Otherwise the reader compares."""
    premise = reading.worded(source, "plain").text
    entailed, contradicted = reading.encoders.entailment([(premise, statement)])[0]
    faults = {kind for kind, _ in rule_faults(premise, statement)}
    same_matter = content_stems(statement) & content_stems(premise) or "number" in faults
    if faults & set(_CLASHES) or "number" in faults and re.search(r"\d", premise):
        return "contradicted" if contradicted > 0.6 and same_matter else "unsure"
    overlap = len(content_stems(statement) & content_stems(f"{claim.text} {source.text}")) / max(
        len(content_stems(statement)), 1
    )
    return (
        "got"
        if not faults - {"median", "deaths", "advice", "certainty"}
        and (entailed > 0.5 or overlap >= 0.6 and contradicted < 0.2)
        else "unsure"
    )


def hear(text: str, reading: Reading, level: Level) -> Feedback:
    study, profile = reading.study, reading.study.profile
    statements = [
        part.strip() for part in re.split(r"(?<=[.!?])\s+|\n+|;|,? but |, and ", text) if len(part.split()) > 2
    ][:12]
    facts = [(topic, s) for topic in _TOPICS for s in follow(recipes()[topic], study) if s.kind == "prose"]
    facts += [
        ("harm", s) for s in study.sentences if s.zone == "results" and s.kind == "prose" and study.has("death", s)
    ]
    remarks, touched = [], set()
    for statement in statements if facts else ():
        if (
            profile.subjects in ("animals", "cells")
            and profile.subjects_source
            and cue("study.people").search(statement)
            and not cue("study.animals").search(statement)
        ):
            remarks.append(
                Remark(
                    "contradicted",
                    say("teach.contradicted", said=statement),
                    Claim(subjects_in_words(study), "assembled", (profile.subjects_source,)),
                )
            )
            continue
        likeness = study.vectors[[s.id for _, s in facts]] @ reading.encoders.embed([statement])[0]
        likeness += [
            0.15 * len(content_stems(statement) & content_stems(s.text) - _about_any_study()) for _, s in facts
        ]
        near = [facts[i] for i in (-likeness).argsort()[:3] if likeness[i] > _ON_THE_POINT]
        judged = [
            (_judge(statement, s, claim, reading), topic, claim)
            for topic, s in near
            for claim in [reading.worded(s, level)]
        ]
        if judged:
            kind, topic, claim = min(judged, key=lambda item: ("got", "contradicted", "unsure").index(item[0]))
            touched.add(topic)
            remarks.append(Remark(kind, say(f"teach.{kind}", said=statement.rstrip(".")), claim))
    for topic, sentence in facts:
        if topic not in touched and topic != "design":
            touched.add(topic)
            remarks.append(
                Remark("missed", say("teach.missed", what=say(f"teach.{topic}")), reading.worded(sentence, level))
            )
    mistaken = any(remark.kind == "contradicted" for remark in remarks)
    return Feedback(say("teach.opening"), tuple(remarks), mistaken and level != "plain")
