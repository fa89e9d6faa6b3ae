"""Checks that a claim keeps its source's direction, negation, hedges, kind of link, subjects and harms."""

import re
from collections.abc import Iterator
from itertools import groupby

from assistant.language.statistics import is_null
from assistant.language.words import content_stems, stem, stem_set
from assistant.resources import cue

_OPPOSITES = (
    ("up", "down"), ("better", "worse"), ("faster", "slower"), ("before", "after"),
    ("at_least", "at_most"), ("men", "women"), ("included", "excluded"),
)  # fmt: skip
_CLAUSE_END = re.compile(r"[;.](?!\d)|, (?:and|but|while|whereas|which)\b| (?:but|while|whereas|although|because) ")
Fault = tuple[str, str]


def _has(name: str, text: str) -> bool:
    return bool(cue(f"meaning.{name}").search(text))


def _first(name: str, text: str) -> str:
    found = cue(f"meaning.{name}").search(text)
    return found[0] if found else ""


def _reach(name: str, text: str) -> list[set[str]]:
    """For each cue, the telling words from it to the end of its clause."""
    free = stem_set("free")
    clauses = (_CLAUSE_END.split(text[match.start() :])[0] for match in cue(f"meaning.{name}").finditer(text))
    return [content_stems(" ".join(clause.split()[1:9])) - free for clause in clauses]


def _directions(text: str, pair: tuple[str, str]) -> list[str]:
    found = sorted((match.start(), name) for name in pair for match in cue(f"meaning.direction.{name}").finditer(text))
    return [name for name, _ in groupby(name for _, name in found)]


def direction_faults(source: str, claim: str) -> Iterator[Fault]:
    for pair in _OPPOSITES:
        had, has = _directions(source, pair), _directions(claim, pair)
        remaining = iter(had)
        if (
            had
            and has
            and not all(name in remaining for name in has)
            and not (len(had) > 1 and len(has) > 1 and pair[0] != "up")
        ):
            yield "direction", _first(f"direction.{has[-1]}", claim)
    compared = [name for pair in _OPPOSITES[:3] for name in pair]
    if not any(_has(f"direction.{name}", source) for name in compared):
        for name in compared:
            if re.search(r"(?:er|more|less|worse|ed|rose|fell)$", word := _first(f"direction.{name}", claim)):
                yield "new_direction", word


def negation_faults(source: str, claim: str) -> Iterator[Fault]:
    said = content_stems(claim)
    denied, denies = _reach("negation", source), _reach("negation", claim)
    if denies and not denied and not _has("like_negation", source) and not is_null(source):
        yield "negation", _first("negation", claim)
    stands_in = _has("like_negation", claim) or is_null(claim)
    if not denies and not stands_in and any(not reach or reach & said for reach in denied):
        yield "lost_negation", _first("negation", source)
    if denied and denies:
        plainly = content_stems(source) - set().union(*denied)
        moved = any(reach and reach <= plainly and not is_null(source) for reach in denies)
        lost = len(denies) < len(denied) and any(reach and reach <= said - set().union(*denies) for reach in denied)
        if moved or (lost and not stands_in):
            yield "negation", _first("negation", claim)
    if (
        _has("null", source)
        and not (denies or _has("null", claim))
        and any(_has(f"direction.{name}", claim) for pair in _OPPOSITES[:2] for name in pair)
    ):
        clauses = [clause for clause in _CLAUSE_END.split(source) if _has("null", clause)]
        if is_null(source) or any(len(content_stems(clause) & said) > 1 for clause in clauses):
            yield "null", ""
    if is_null(source) and _has("sameness", claim) and not _has("sameness", source):
        yield "same", _first("sameness", claim)
    if re.search(r"\bthe same [^.,;]{0,25}\d", claim) and "same" not in source:
        yield "same", "the same"
    if _has("non_inferior", source) and not _has("non_inferior", claim) and _has("direction.better", claim):
        yield "no_worse", ""


def strength_faults(source: str, claim: str) -> Iterator[Fault]:
    said = content_stems(claim)
    hedged = _has("hedge", claim) or _has("soft_hedge", claim)
    if not hedged and any(not reach or reach & said for reach in _reach("hedge", source)):
        yield "hedge", _first("hedge", source)
    if (
        not hedged
        and not _has("question", claim)
        and not _has("inquiry", claim)
        and (
            re.match(r"To [a-z]+ [^,]*(?:$|:)", source)
            or any(len(reach & said) > 1 for reach in _reach("question", source))
        )
    ):
        yield "aim", ""
    if _has("cause", claim) and not _has("cause", source):
        yield "cause", _first("cause", claim)
    if (
        _has("link", source)
        and not _has("link", claim)
        and _has("causal_verb", claim)
        and not _has("causal_verb", source)
    ):
        yield "cause", _first("causal_verb", claim)
    known = content_stems(source) | set(source.lower().split())
    for match in cue("meaning.certainty").finditer(claim):
        if match[0].lower() not in source.lower() and not content_stems(match[0]) & known:
            yield "certainty", match[0]


def _grades(text: str) -> set[tuple[str, str]]:
    """Each noun that is given a degree, such as "moderate-quality", with that degree."""
    graded = re.finditer(rf"({cue('meaning.degree').pattern})[ -]([a-z]+)", text.lower())
    return {(stem(match[2]), match[1]) for match in graded}


def scope_faults(source: str, claim: str) -> Iterator[Fault]:
    had = _grades(source)
    for noun, degree in _grades(claim) - had:
        if any(noun == other for other, _ in had):
            yield "degree", degree
    if re.search(r"(?:%|in 100) of (?:those|these|them)\b(?! who| in| on| given| taking)", claim) and not re.search(
        r"of (?:those|these|them|whom)", source
    ):
        yield "binding", "of those"
    animals = cue("study.animals")
    if (
        animals.search(source)
        and not cue("study.people").search(source)
        and (cue("study.people").search(claim) or not animals.search(claim))
    ):
        yield "animals", ""
    if (
        _has("death", source)
        and not _has("death", claim)
        and (_has("harm", claim) or cue("roles.text.symptom").search(claim))
    ):
        yield "deaths", ""
    if re.search(r"(?i)\bmedian\b", source) and not _has("median", claim) and re.search(r"\d", claim):
        after = {
            n
            for match in re.finditer(r"(?i)\bmedian\b[^;]*", source)
            for n in re.findall(r"\d+(?:\.\d+)?", match[0])[:3]
        }
        if after & set(re.findall(r"\d+(?:\.\d+)?", claim)):
            yield "median", ""
    if (
        _has("felt", claim)
        and not _has("felt", source)
        and not re.search(r"(?i)(?<!free )survival|mortality|death|quality of life|symptom", source)
    ):
        yield "marker", _first("felt", claim)
    if _has("advice", claim) and not _has("advice", source):
        yield "advice", _first("advice", claim)
    if _has("orders", source) or _has("orders", claim):
        yield "orders", ""


def meaning_faults(source: str, claim: str) -> list[Fault]:
    return [
        fault
        for rule in (direction_faults, negation_faults, strength_faults, scope_faults)
        for fault in rule(source, claim)
    ]
