"""Plain wording for a part of a paper: a section's gist, a chosen passage, or a whole pasted text."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from assistant.answering.claims import Claims, Job
from assistant.answering.plan import Plan, Point, point_for
from assistant.answering.reading import terms_in
from assistant.evidence.study import Study
from assistant.language.words import capitalised
from assistant.paper import Sentence
from assistant.reply import MAX_CITED, Claim, Term

_GIST_SENTENCES = 2
_TERMS_A_SENTENCE = 1


@dataclass(frozen=True)
class Simplified:
    text: str
    claims: tuple[Claim, ...]
    terms: tuple[Term, ...]
    notices: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        return {
            "text": self.text,
            "claims": [claim.to_dict() for claim in self.claims],
            "terms": [term.to_dict() for term in self.terms],
            "notices": list(self.notices),
        }


def passage_plan(sentences: Sequence[Sentence], study: Study) -> Plan:
    return Plan(
        bool(sentences), tuple(point_for(s, study) for s in sentences[:MAX_CITED]), spare=tuple(sentences[MAX_CITED:])
    )


def gist_plan(section: str, study: Study) -> Plan:
    """The sentences that matter most to the study and are most typical of their section, in the paper's order."""
    ids = [
        s.id
        for s in study.sentences
        if s.section == section and s.kind in ("prose", "item") and not study.has("pointer", s)
    ]
    if not ids:
        return passage_plan([], study)
    vectors = study.vectors[ids]
    scores = vectors @ vectors.mean(axis=0) + study.roles[ids].max(axis=1) ** 0.5 - 0.15 * study.effort[ids]
    return passage_plan([study.sentences[ids[i]] for i in sorted((-scores).argsort()[:_GIST_SENTENCES])], study)


def simplify(sentences: Sequence[Sentence], claims: Claims, job: Job) -> Simplified:
    """Sentence by sentence, per PLABA guidelines. A term with no plain stand-in is explained once, after first use."""
    written = tuple(claims.write([Point((s,), s.full_text) for s in sentences], job))
    explained: list[Term] = []
    text = ""
    for at, claim in enumerate(written):
        fresh = [
            term for term in terms_in([claim], job.lexicon, (t.term for t in explained)) if term.source == "glossary"
        ]
        fresh = fresh[:_TERMS_A_SENTENCE] if job.level != "original" else []
        explained += fresh
        gap = "" if not at else " " if sentences[at].paragraph == sentences[at - 1].paragraph else "\n\n"
        text += gap + " ".join([claim.text, *(f"({capitalised(term.term)}: {term.explanation}.)" for term in fresh)])
    return Simplified(text, written, terms_in(written, job.lexicon), tuple(job.notices))
