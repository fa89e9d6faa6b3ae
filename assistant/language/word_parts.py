"""Hints at an unknown word from its parts. A hint is worded as one, and is never swapped into a sentence."""

from functools import cache

from assistant.language.words import listed
from assistant.resources import INDEXES, rows, say

_COVERED = 0.7


@cache
def _parts() -> list[tuple[str, str, str]]:
    found = [
        (form, place, meaning)
        for forms, place, meaning in rows(INDEXES / "word-parts.psv")
        for form in forms.split(",")
    ]
    return sorted(found, key=lambda part: -len(part[0]))


def parts_of(word: str) -> list[tuple[str, str]]:
    """The word's known parts in order, with their meanings, or none unless they make up most of it."""
    word = word.lower()
    taken: dict[int, tuple[str, str]] = {}
    free = word
    for form, place, meaning in _parts():
        at = {"start": 0, "end": len(word) - len(form)}.get(place, free.find(form))
        if place != "drug" and at >= 0 and free.startswith(form, at):
            taken[at] = (form, meaning)
            free = free[:at] + " " * len(form) + free[at + len(form) :]
    return [taken[at] for at in sorted(taken)] if len(taken) > 1 and free.count(" ") >= _COVERED * len(word) else []


def hint(word: str) -> str | None:
    lower = word.lower()
    for form, place, meaning in _parts():
        if place == "drug" and lower.endswith(form) and len(lower) >= len(form) + 3:
            return say("terms.drug_stem", stem=form, meaning=meaning)
    parts = [say("terms.part", part=form, meaning=meaning) for form, meaning in parts_of(word)]
    return say("terms.parts", parts=listed(parts)) if parts else None
