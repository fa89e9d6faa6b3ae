"""The shipped lay glossary, and finding its terms in a sentence, each in the right sense."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from os.path import commonprefix

from lemminflect import getAllLemmas

from assistant.language.words import respelt, stem, zipf
from assistant.resources import INDEXES, rows

_TOKEN = re.compile(r"[^\W_]+(?:'s\b)?")
_LONGEST = 8
_UNCOMMON = 3.6


@dataclass(frozen=True)
class Entry:
    forms: tuple[str, ...]
    kind: str
    """n: countable noun, m: mass noun, a: adjective, v: verb, r: anything else."""
    category: str
    swaps: tuple[str, ...]
    explanation: str
    when: tuple[str, ...]
    asked_as: tuple[str, ...]
    field: str
    """The name of its file."""


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    text: str
    entry: Entry
    ending: str = ""
    """How the term is inflected here: "s", "ed", "ing" or not at all."""


def _key(text: str, exact: bool) -> tuple[str, ...]:
    return tuple(token if exact else respelt(token.lower().removesuffix("'s")) for token in _TOKEN.findall(text))


@lru_cache(maxsize=50_000)
def _bases(word: str) -> tuple[tuple[str, str, str], ...]:
    """(dictionary form, ending, kinds of entry that take that ending)."""
    found = [(word, "", "nmavr")]
    lemmas = getAllLemmas(word)
    nouns = [*lemmas.get("NOUN", ()), re.sub(r"ies$", "y", word), word.removesuffix("s"), re.sub(r"[ei]s$", "is", word)]
    found += [(noun, "s", "nm") for noun in dict.fromkeys(nouns) if noun != word]
    if ending := re.search(r"(?:ed|ing|s)$", word):
        cut = word[: ending.start()]
        found += [(verb, ending[0], "v") for verb in lemmas.get("VERB", (cut, cut + "e")) if verb != word]
    return tuple(found)


class Glossary:
    def __init__(self, entries: list[Entry]) -> None:
        self.entries = entries
        self._senses: dict[tuple[str, ...], list[Entry]] = defaultdict(list)
        self._abbreviations: dict[tuple[str, ...], list[Entry]] = defaultdict(list)
        for entry in entries:
            for form in entry.forms:
                exact = entry.category == "abbr" or form.isupper()  # "OR" is not "or"
                senses = (self._abbreviations if exact else self._senses)[_key(form, exact)]
                senses += [] if entry in senses else [entry]
        self._openings = {key[:n] for key in self._senses for n in range(1, len(key))}

    @cached_property
    def _by_stem(self) -> dict[str, list[Entry]]:
        found: dict[str, list[Entry]] = defaultdict(list)
        for (word, *others), senses in self._senses.items():
            found[stem(word)] += [] if others else [entry for entry in senses if not entry.when]
        return found

    def relative_of(self, word: str) -> Entry | None:
        """The entry for another form of an uncommon word, as "systemic" is of "systemically"."""
        relatives = self._by_stem.get(stem(word), []) if zipf(word) < _UNCOMMON and not self.senses(word) else []
        return max(relatives, key=lambda entry: len(commonprefix([entry.forms[0], word])), default=None)

    def senses(self, term: str) -> list[Entry]:
        """Every entry for a term as a reader might type it."""
        for key in (_key(term, True), _key(term.removesuffix("s"), True)):
            if key in self._abbreviations:
                return self._abbreviations[key]
        if found := [entry for entry, _ in self._inflected(_key(term, False))]:
            return found
        typed = tuple(part.lower() for part in _key(term, True))
        return [e for key, senses in self._abbreviations.items() if tuple(map(str.lower, key)) == typed for e in senses]

    def find(self, text: str, context: str = "") -> Iterator[Mention]:
        """The longest terms in a sentence, left to right. A term whose sense is in doubt is passed over."""
        tokens = list(_TOKEN.finditer(text))
        exact, loose = _key(text, True), _key(text, False)
        around = f"{text} {context}".lower()
        at = 0
        while at < len(tokens):
            length = 1
            for n in range(min(_LONGEST, len(tokens) - at), 0, -1):
                start, end = tokens[at].start(), tokens[at + n - 1].end()
                short = exact[at : at + n]
                found = [(entry, "") for entry in self._abbreviations.get(short, ())]
                if not found and n == 1 and short[0].endswith("s"):
                    found = [(entry, "s") for entry in self._abbreviations.get((short[0][:-1],), ())]
                if not found and (n == 1 or loose[at : at + n - 1] in self._openings) and not text[start:end].isupper():
                    found = [] if re.search(r"[,;:().]", text[start:end]) else self._inflected(loose[at : at + n])
                if chosen := choose_sense(found, around):
                    yield Mention(start, end, text[start:end], *chosen)
                    length = n
                    break
            at += length

    def _inflected(self, key: tuple[str, ...]) -> list[tuple[Entry, str]]:
        for base, ending, kinds in _bases(key[-1]) if key else ():
            if found := [(e, ending) for e in self._senses.get((*key[:-1], respelt(base)), ()) if e.kind in kinds]:
                return found
        return []


def choose_sense(found: list[tuple[Entry, str]], around: str) -> tuple[Entry, str] | None:
    """The sense with the most of its cue words nearby, else the sense that needs none."""
    hits = [sum(bool(re.search(rf"(?<!\w){re.escape(cue)}(?!\w)", around)) for cue in e.when) for e, _ in found]
    if any(hits):
        return found[hits.index(max(hits))] if hits.count(max(hits)) == 1 else None
    return next((pair for pair in found if not pair[0].when), None)


def _split(field: str) -> tuple[str, ...]:
    return tuple(part.strip() for part in field.split(",") if part.strip())


@cache
def glossary() -> Glossary:
    return Glossary(
        [
            Entry(_split(term), kind, category, _split(swap), explanation, _split(when), _split(asked_as), path.stem)
            for path in sorted((INDEXES / "glossary").glob("*.psv"))
            for term, kind, category, swap, explanation, when, asked_as in rows(path)
        ]
    )
