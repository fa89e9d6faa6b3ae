"""Finds the abbreviations that a text defines, by Schwartz and Hearst's method (2003) as scispaCy has it."""

import re
import threading
import warnings
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from assistant.language.words import word_set, zipf

_SHORT = r"(?=[\w-]*[A-Z][\w-]*[A-Z0-9]|[a-z]+[A-Z])[A-Za-z][A-Za-z0-9-]{1,9}"
_BRACKETED = re.compile(rf"((?:[\w'/–-]+ ){{1,12}})[(\[]({_SHORT})(?:[)\]]|[,;] | ?[=:])")
_REVERSED = re.compile(rf"(?<![\w-])({_SHORT}) [(\[]([A-Za-z][A-Za-z' -]{{5,70}})[)\]]")
_LISTED = re.compile(
    rf"(?:^|[;.:,] |and )({_SHORT})(?:, | ?= ?|: | indicates )([A-Za-z][A-Za-z0-9' –-]{{3,70}})(?=[;.,]|$)"
)
_lock = threading.Lock()


@cache
def _pipeline() -> Any:
    import scispacy.abbreviation  # noqa: F401 - registers the detector
    import spacy

    nlp = spacy.blank("en")
    nlp.add_pipe("abbreviation_detector")
    return nlp


def defined_abbreviations(texts: Iterable[str]) -> dict[str, tuple[str, int]]:
    """Each short form, with its long form and the position of the text that defines it first."""
    found: dict[str, tuple[str, int]] = {}
    for position, text in enumerate(texts):
        for before, short in _candidates(text):
            key = short[:-1] if re.search(r"[A-Z]s$", short) else short
            if key not in found and (long := _long_form(before, short)):
                found[key] = (re.sub(r"(?<!ie)s$", "", long) if key != short else long, position)
    return found


def _candidates(text: str) -> Iterator[tuple[str, str]]:
    """The detector knows only "long form (SF)", so other ways of defining are put into that shape for it."""
    yield from ((match[1].strip(), match[2]) for match in _BRACKETED.finditer(text))
    for pattern in (_REVERSED, _LISTED):
        yield from ((m[2].strip(), m[1]) for m in pattern.finditer(text) if m[2][0].lower() == m[1][0].lower())


def _long_form(before: str, short: str) -> str | None:
    letters = re.sub(
        r"[^a-z0-9]", "", short.lower().removesuffix("s") if re.search(r"[A-Z]s$", short) else short.lower()
    )
    parts = list(re.finditer(r"[^\W_]+(?:'s)?", before))
    main = [part for part in parts if part[0].lower() not in word_set("function") or _opens_compound(part)]
    # Exact initials come first: the detector would end "early external events (EE)" at its last word.
    for some in (main[-len(letters) :], parts[-len(letters) :]):
        if "".join(part[0][0].lower() for part in some) == letters:
            return _in_running_case(before[some[0].start() :])
    with _lock, warnings.catch_warnings():
        warnings.filterwarnings("ignore", r"\[W036\]")  # spaCy's warning for a text with no abbreviation in it
        found = _pipeline()(f"{before} ({short}) .")._.abbreviations
    long = next((str(span._.long_form) for span in found if span.text == short), None)
    if (
        not long
        or short in long
        or long.split()[0].lower() in word_set("function")
        or len(long.split()) > len(letters) + 2
    ):
        return None
    return None if re.search(r"\b(?:was|were|is|are|had|has)\b", long) else _in_running_case(long)


def _opens_compound(word: re.Match[str]) -> bool:
    """As "one" does in "one-lung ventilation"."""
    return word.string.startswith("-", word.end()) and not word.string.endswith("-", 0, word.start())


def _in_running_case(long: str) -> str:
    """Lower case where the capital only opened a sentence. A name in title case stays as it is."""
    first, *rest = long.split()
    is_name = "'s" in first or any(word[0].isupper() for word in rest) or not first[1:].islower()
    return long if is_name or not (rest or zipf(first.lower())) else long[0].lower() + long[1:]
