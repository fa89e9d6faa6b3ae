"""Replies and guides as data for the page's script, which writes every string into the page as text."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from assistant.answering.reading import Reading, lexicon_for
from assistant.guides.card import Card
from assistant.language.lexicon import Lexicon
from assistant.reply import TERMS_IN_TEXT, Claim, Level, Reply, Term
from assistant.resources import say

View = dict[str, Any]


def term_view(term: Term) -> View:
    return term.to_dict() | {"source": say(f"source.{term.source}")}


def marked(text: str, lexicon: Lexicon, seen: set[str] | None = None) -> list[Any]:
    """The text in pieces: strings, and a hard term with its explanation where it first occurs."""
    seen = set() if seen is None else seen
    pieces: list[Any] = []
    at = 0
    for spot in lexicon.spots(text):
        if spot.term.explanation not in seen and spot.start >= at:
            seen.add(spot.term.explanation)
            pieces += [text[at : spot.start], term_view(spot.term) | {"text": text[spot.start : spot.end]}]
            at = spot.end
    return [*pieces, text[at:]]


def claim_views(claims: Iterable[Claim], lexicon: Lexicon) -> list[View]:
    seen: set[str] = set()
    return [
        {
            "pieces": marked(claim.text, lexicon_for(claim, lexicon), seen),
            "origin": claim.origin,
            "cites": [sentence.id for sentence in claim.citations],
        }
        for claim in claims
    ]


def reply_view(reply: Reply, lexicon: Lexicon) -> View:
    return {
        name: getattr(reply, name)
        for name in (
            "intent",
            "found",
            "opening",
            "closing",
            "notices",
            "links",
            "suggestions",
            "asks_familiarity",
            "done",
        )
    } | {
        "claims": claim_views(reply.claims, lexicon),
        "terms": [term_view(term) for term in reply.terms[:TERMS_IN_TEXT] if term.explanation not in reply.opening],
        "evidence": [sentence.id for sentence in reply.evidence],
    }


def card_view(card: Card, lexicon: Lexicon) -> View:
    lines = [
        {
            "label": line.label,
            "claims": claim_views(filter(None, [line.claim]), lexicon),
            "note": line.note if line.claim else line.text,
        }
        for line in card.lines
    ]
    return {"lines": lines, "notices": card.notices}


def key_view(topic: str, reading: Reading, level: Level) -> View:
    """A key question's short answer: its first claim, and the next too if the first only gives the scope."""
    plan = reading.key_plan(topic)
    points = plan.points[: 2 if plan.points and plan.points[0].fixed else 1]
    reply = reading.at_once(replace(plan, points=points, cautions=()), level)
    return reply_view(replace(reply, terms=()), reading.lexicon)
