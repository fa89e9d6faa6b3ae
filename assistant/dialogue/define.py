"""Answers "what is X" from the paper, the glossary or word parts. No model ever guesses a meaning."""

import re
from dataclasses import replace
from urllib.parse import quote, urlencode

from assistant.answering.reading import Reading
from assistant.evidence.question import mend_typos
from assistant.language.glossary import glossary
from assistant.language.lexicon import Lexicon
from assistant.language.umls import load_linker, umls_definition
from assistant.language.word_parts import hint
from assistant.language.words import capitalised, content_words, stem
from assistant.paper import Sentence
from assistant.reply import Level, Reply, Term
from assistant.resources import say


def _short_form(term: str, lexicon: Lexicon) -> str | None:
    typed = {term.lower(), term.lower().removesuffix("s")}
    return (
        term if term in lexicon.abbreviations else next((s for s in lexicon.abbreviations if s.lower() in typed), None)
    )


def is_term(term: str, reading: Reading | None) -> bool:
    return bool(reading and _short_form(term, reading.lexicon) or glossary().senses(term))


def _uses(term: str, reading: Reading) -> list[Sentence]:
    """The sentences that have the term, any that define it first."""
    study = reading.study
    holding = [study.sentences[i] for i in sorted(study.index.holding(tuple(map(stem, content_words(term)))))]
    name = re.escape(term).replace(r"\ ", "[ -]").replace(r"\-", "[ -]")
    defining = re.compile(
        rf"(?i){name}\w*(?: \([^)]*\))?,? (?:(?:(?:was|is|were|are) )?(?:\w+ly )?defined as"
        rf"|(?:is|are) (?:an?|the) |refers to|, an? )"
    )
    prose = [s for s in holding if s.kind in ("prose", "item") and s.zone != "back"]
    return sorted(
        prose, key=lambda s: (not defining.search(s.text), not re.search(rf"(?i){name}", s.text), study.effort[s.id])
    )


def _from_glossary(term: str, uses: list[Sentence], lexicon: Lexicon) -> list[Term]:
    """The sense that the paper uses, where its sentences settle that; else each sense."""
    senses = glossary().senses(term)
    if not senses and " " not in term:
        return [
            spot.term
            for spot in lexicon.spots(term)
            if spot.term.source == "glossary" and spot.end - spot.start == len(term)
        ]
    used = [m.entry for s in uses[:5] for m in lexicon.mentions(s.text) if m.entry in senses]
    return [Term(term, entry.explanation, "glossary") for entry in used[:1] or senses[:3]]


def define(term: str, reading: Reading | None, level: Level, umls: bool) -> Reply:
    lexicon = reading.lexicon if reading else Lexicon()
    if not is_term(term, reading):
        term = mend_typos(term, reading.study.vocabulary if reading else frozenset())
    reply = Reply("define", level)
    if reading and (short := _short_form(term, lexicon)):
        meaning = lexicon.spots(short)[0].term
        source = reading.study.definitions[short]
        claim = replace(
            reading.worded(source, "original"),
            text=say("define.short", term=short, long=lexicon.abbreviations[short]),
            origin="assembled",
        )
        parts = [spot.term for spot in Lexicon(context=lexicon.context).spots(lexicon.abbreviations[short])]
        return replace(reply, found=True, claims=(claim,), terms=(*parts, meaning) if len(parts) != 1 else (meaning,))
    uses = _uses(term, reading) if reading else []
    terms = _from_glossary(term, uses, lexicon)
    if not terms and umls and (nlp := load_linker()) and (definition := umls_definition(term, nlp)):
        terms = [Term(term, definition, "umls")]
    if terms:
        meanings = say("define.or").join(t.explanation.rstrip(".") for t in terms)
        opening = say("define.known", term=capitalised(term), meaning=meanings, source=say(f"source.{terms[0].source}"))
    else:
        terms = [spot.term for spot in lexicon.spots(term)] or [
            Term(term, guess, "word_parts") for guess in [hint(term)] if guess
        ]
        opening = say("define.partly" if len(term.split()) > 1 and terms else "define.unknown", term=term)
        reply = replace(reply, links=(
            (
                "MedlinePlus",
                "https://vsearch.nlm.nih.gov/vivisimo/cgi-bin/query-meta?"
                + urlencode({"v:project": "medlineplus", "query": term}),
            ),
            ("Wiktionary", f"https://en.wiktionary.org/wiki/{quote(term, safe='')}"),
        ))  # fmt: skip
    if reading and uses:
        claim = reading.worded(uses[0], level)
        if term.lower() not in claim.text.lower():  # plain wording has swapped the term away
            claim = reading.worded(uses[0], "original")
        return replace(
            reply, found=True, opening=f"{opening} {say('define.used')}", claims=(claim,), terms=tuple(terms)
        )
    return replace(reply, opening=opening, terms=tuple(terms))
