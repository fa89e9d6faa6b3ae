"""What Plainread says, as frozen data. The page, the terminal and JSON each render it last."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from typing import Any, Literal, cast, get_args

from assistant.errors import ReaderError
from assistant.paper import Sentence
from assistant.resources import say

Level = Literal["plain", "standard", "original"]
LEVELS: tuple[Level, ...] = get_args(Level)
Origin = Literal["generated", "assembled", "quoted"]
Stance = Literal["no", "no_clear_difference", "premise_wrong", "not_reported"]
Intent = Literal[
    "paper_question", "define", "simpler", "more_detail", "personal_advice",
    "emergency", "self_harm", "smalltalk", "off_topic", "familiarity",
]  # fmt: skip

MAX_CITED = 5
TERMS_IN_TEXT = 5
"""How many explanations a reply spells out. The page opens the others from their underlines."""


def as_level(name: str) -> Level:
    if name not in LEVELS:
        raise ReaderError(say("input.level", levels=", ".join(LEVELS)))
    return cast(Level, name)


@dataclass(frozen=True)
class Claim:
    text: str
    origin: Origin
    citations: tuple[Sentence, ...]

    def to_dict(self) -> dict[str, Any]:
        return {"text": self.text, "origin": self.origin, "citations": [s.to_dict() for s in self.citations]}


@dataclass(frozen=True)
class Term:
    term: str
    explanation: str
    source: Literal["paper", "glossary", "word_parts", "umls"]

    @property
    def line(self) -> str:
        return f"{self.term}: {self.explanation.rstrip('.')} ({say(f'source.{self.source}')})."

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def cited(claims: Iterable[Claim]) -> list[Sentence]:
    """The cited sentences in order of first use, which is how they are numbered."""
    return list(dict.fromkeys(sentence for claim in claims for sentence in claim.citations))


def numbered(claims: Iterable[Claim]) -> list[str]:
    """Each claim's text with its citation numbers."""
    claims = list(claims)
    numbers = {sentence: number for number, sentence in enumerate(cited(claims), 1)}
    return [f"{claim.text} {''.join(f'[{numbers[s]}]' for s in claim.citations)}".strip() for claim in claims]


@dataclass(frozen=True)
class Reply:
    """Shown in the order of its fields. Only `claims` say anything of what the paper holds."""

    intent: Intent
    level: Level
    found: bool = False
    stance: Stance | None = None
    opening: str = ""
    claims: tuple[Claim, ...] = ()
    closing: str = ""
    terms: tuple[Term, ...] = ()
    notices: tuple[str, ...] = ()
    links: tuple[tuple[str, str], ...] = ()
    """Labels and addresses that the reader may choose to open."""
    suggestions: tuple[str, ...] = ()
    evidence: tuple[Sentence, ...] = ()
    """The sentences that the answer is being written from."""
    asks_familiarity: bool = False
    done: bool = True

    @property
    def text(self) -> str:
        answer = " ".join(part for part in (self.opening, *numbered(self.claims), self.closing) if part)
        terms = "\n".join(term.line for term in self.terms[:TERMS_IN_TEXT] if term.explanation not in answer)
        links = "\n".join(f"{label}: {address}" for label, address in self.links)
        choices = say("familiarity.choices") if self.asks_familiarity else ""
        return "\n\n".join(part for part in (answer, terms, links, *self.notices, choices) if part)

    def to_dict(self) -> dict[str, Any]:
        return {
            "intent": self.intent,
            "found": self.found,
            "stance": self.stance,
            "level": self.level,
            "text": self.text,
            "claims": [claim.to_dict() for claim in self.claims],
            "terms": [term.to_dict() for term in self.terms],
            "notices": list(self.notices),
            "suggestions": list(self.suggestions),
        }


@dataclass(frozen=True)
class Verdict:
    reasons: tuple[str, ...] = ()

    @property
    def supported(self) -> bool:
        return not self.reasons

    def to_dict(self) -> dict[str, Any]:
        return {"supported": self.supported, "reasons": list(self.reasons)}
