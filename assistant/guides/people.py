""" "Were people like me in it?": the paper's own lines on who took part. It never says a treatment suits anyone."""

import re
from dataclasses import dataclass
from typing import Any

from assistant.answering.plan import subjects_in_words
from assistant.answering.reading import Reading
from assistant.evidence.question import concepts_of, mend_typos
from assistant.evidence.recipes import role_scores
from assistant.evidence.study import Study
from assistant.language.words import content_stems
from assistant.paper import Sentence
from assistant.reply import Claim, Level
from assistant.resources import cue, say

_MOST_LINES = 14


@dataclass(frozen=True)
class Detail:
    heading: str
    claim: Claim
    touches: tuple[str, ...]
    """What the reader mentioned that this line speaks of."""


@dataclass(frozen=True)
class People:
    details: tuple[Detail, ...]
    closing: str

    def to_dict(self) -> dict[str, Any]:
        details = [{"heading": d.heading, "touches": list(d.touches), **d.claim.to_dict()} for d in self.details]
        return {"details": details, "closing": self.closing}


def _lines(study: Study, role: str, cue_name: str) -> list[Sentence]:
    scores = role_scores(study, role)
    best = {int(i) for i in (-scores).argsort()[:4] if scores[i] > 0.05}
    listing = {s.id for s in study.sentences if s.kind == "item" and study.has(cue_name, s) and s.zone != "back"}
    return [study.sentences[i] for i in sorted(best | listing) if not study.sentences[i].row][:_MOST_LINES]


def people_like(about: str, reading: Reading, level: Level) -> People:
    study = reading.study
    title = content_stems(study.title)
    concepts = [
        c
        for c in concepts_of(mend_typos(about, study.vocabulary), study)
        if not c.text.isdigit() and (c.medical or c.weight > 3)
    ]
    left_out = _lines(study, "excluded", "excluded")
    took_part = [s for s in _lines(study, "participants", "joined") if s not in left_out]
    named = {i for c in concepts if not content_stems(c.text) <= title for i in c.sentences}
    rows = [
        s
        for s in study.sentences
        if s.row and s.id in named and re.search(r"(?i)baseline|characteristics", s.row.caption)
    ][:4]
    gives_age = bool(cue("questions.asks.age").search(about) or re.search(r"\b\d\d\b", about))

    def detail(heading: str, sentence: Sentence) -> Detail:
        touches = [c.text for c in concepts if sentence.id in c.sentences]
        touches += [say("people.age")] if gives_age and cue("questions.offers.age").search(sentence.text) else []
        return Detail(say(f"people.{heading}"), reading.worded(sentence, level), tuple(touches))

    details = tuple(
        detail(name, s)
        for name, group in (("took_part", took_part), ("table", rows), ("left_out", left_out))
        for s in group
    )
    unseen = [c.text for c in concepts if c.medical and not any(c.text in d.touches for d in details)]
    closing = [say("people.unseen", things=", ".join(unseen))] if unseen else []
    closing += [] if left_out else [say("people.no_exclusions")]
    if study.profile.subjects in ("animals", "cells"):
        return People((), subjects_in_words(study))
    return People(details, " ".join([*closing, say("people.closing")]))
