"""The visit sheet: what a reader takes to their clinician."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from assistant.answering.reading import Reading, terms_in
from assistant.evidence.recipes import reports
from assistant.guides.card import Card, main_outcome, make_card, outcome_kind
from assistant.paper import Paper
from assistant.reply import Claim, Level, Reply, Term
from assistant.resources import say

_MOST_TERMS = 14
_SMALL_STUDY = 100


@dataclass(frozen=True)
class Sheet:
    title: str
    reference: str
    paged: bool
    card: Card
    answers: tuple[tuple[str, Reply], ...]
    terms: tuple[Term, ...]
    questions: tuple[str, ...]

    def _placed(self, claim: Claim) -> str:
        places = dict.fromkeys(f"page {s.page}" if self.paged else s.section for s in claim.citations)
        return f"{claim.text} ({', '.join(places)})" if any(places) else claim.text

    @property
    def blocks(self) -> list[tuple[str, str]]:
        """Each block's kind (title, heading, question, text or item) and its text."""
        blocks = [
            ("title", self.title),
            ("text", self.reference),
            *(("text", notice) for notice in self.card.notices),
            ("heading", say("sheet.card")),
        ]
        blocks += [
            ("item", f"{line.label}: {f'{self._placed(line.claim)} {line.note}' if line.claim else line.text}")
            for line in self.card.lines
        ]
        blocks += [("heading", say("sheet.answers"))] * bool(self.answers)
        for question, reply in self.answers:
            blocks += [
                ("question", question),
                ("text", " ".join([reply.opening, *map(self._placed, reply.claims), reply.closing])),
            ]
        blocks += [("heading", say("sheet.terms"))] * bool(self.terms) + [("item", term.line) for term in self.terms]
        blocks += [
            ("heading", say("sheet.questions")),
            *(("item", question) for question in self.questions),
            ("text", say("sheet.footer")),
        ]
        return [(kind, text.strip()) for kind, text in blocks if text.strip()]

    @property
    def text(self) -> str:
        marks = {"heading": "\n", "question": "\n", "item": "- "}
        return "\n".join(
            marks.get(kind, "") + (text.upper() if kind == "heading" else text) for kind, text in self.blocks
        )

    def to_dict(self) -> dict[str, Any]:
        return {
            "title": self.title,
            "reference": self.reference,
            "card": self.card.to_dict(),
            "answers": [{"question": question, **reply.to_dict()} for question, reply in self.answers],
            "terms": [term.to_dict() for term in self.terms],
            "questions": list(self.questions),
        }


def clinician_questions(reading: Reading) -> tuple[str, ...]:
    """One question for each gap that this paper leaves."""
    study, profile = reading.study, reading.study.profile
    in_people = profile.subjects == "people" and profile.design != "protocol"
    gaps = {
        "retracted": profile.retracted,
        "not_people": profile.subjects in ("animals", "cells"),
        "protocol": profile.design == "protocol",
        "preprint": profile.preprint,
        "link": profile.design == "observational",
        "no_control": profile.design in ("single_arm_trial", "case_report"),
        "small": in_people and 1 < (profile.participants or 0) < _SMALL_STUDY,
        "marker": in_people and outcome_kind(main_outcome(study), reading) == "marker",
        "no_harms": in_people and profile.design != "observational" and not reports(study, "harm"),
        "harms": in_people and reports(study, "harm"),
        "excluded": in_people and reports(study, "excluded"),
        "no_funder": not reports(study, "funding"),
        "other_studies": True,
    }
    return tuple(say(f"gap.{name}") for name, is_open in gaps.items() if is_open)


def make_sheet(paper: Paper, reading: Reading, answers: Sequence[tuple[str, Reply]], level: Level) -> Sheet:
    card = make_card(reading, level)
    doi = re.search(r"\b10\.\d{4,9}/[^\s\"<>]+", paper.front_matter)
    claims = [
        *(claim for _, reply in answers for claim in reply.claims),
        *(line.claim for line in card.lines if line.claim),
    ]
    reference = " ".join([*([f"DOI: {doi[0].rstrip('.,;)')}"] if doi else []), *paper.notices])
    terms = terms_in(claims, reading.lexicon)[:_MOST_TERMS]
    return Sheet(paper.title, reference, bool(paper.pages), card, tuple(answers), terms, clinician_questions(reading))
