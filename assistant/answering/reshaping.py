"""The faults of breaking a sentence up: a lost figure, a fragment, or a part that leaves a hedge or a scope."""

import re

from assistant.answering.binding import figures
from assistant.answering.meaning import Fault
from assistant.language.clauses import masked, verb_at
from assistant.language.numbers import with_digits
from assistant.language.words import content_words, sentences_of, stem, stem_set
from assistant.resources import cue


def each_alone(draft: str) -> list[str]:
    """Read whole, a draft can hide one false sentence among true ones. One opening with "It" needs the one before."""
    parts = sentences_of(draft)
    leans = cue("roles.text.dangling").match
    return [f"{parts[at - 1]} {part}" if at and leans(part) else part for at, part in enumerate(parts)]


def _telling(text: str) -> list[str]:
    free = stem_set("free")
    return [term for term in map(stem, content_words(with_digits(text))) if term not in free]


def _in_reach(kind: str, wording: str) -> set[str]:
    """The words that stand only after a hedge or a "not" of their sentence."""
    inside, outside = set[str](), set[str]()
    for sentence in sentences_of(wording):
        found = cue(f"meaning.{kind}").search(sentence)
        inside.update(_telling(sentence[found.end() :]) if found else ())
        outside.update(_telling(sentence[: found.start()] if found else sentence))
    return inside - outside


def reshaping_faults(wording: str, draft: str) -> list[Fault]:
    kept, parts = figures(with_digits(draft)), sentences_of(draft)
    lost = [f"{f.value:g}" for f in figures(with_digits(wording)) if not any(k.reads_as(f) for k in kept)]
    lost += [word for word in cue("meaning.softener").findall(wording) if word.lower() not in draft.lower()]
    faults = [("dropped", ", ".join(lost))] if lost else []
    if any(verb_at(masked(part)) is None for part in parts):
        faults.append(("fragment", ""))
    had, has = _telling(wording), _telling(draft)
    once = {term for term in had if had.count(term) == 1 == has.count(term)}
    if [term for term in had if term in once] != [term for term in has if term in once]:
        faults.append(("moved", ""))
    for kind, fault in (("hedge", "hedge"), ("negation", "lost_negation")):
        reach = _in_reach(kind, wording)
        bare = [
            p
            for p in parts
            if not cue(f"meaning.{kind}").search(p) and not re.match(r"(?:This|It|That) (?:was|is) ", p)
        ]
        if any(reach.intersection(_telling(part)) for part in bare):
            faults.append((fault, ""))
    return faults
