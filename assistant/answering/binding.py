"""Checks that each number, and each side of a comparison, still belongs to what it belonged to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from assistant.language.numbers import NUMBER, value, with_digits
from assistant.language.words import content_stems, stem, word_set, words

_BREAK = re.compile(
    r"[;:]|,(?!\d)|\.(?!\d)|\b(?:and|but|while|whereas|than|versus|vs|compared|against)\b", re.IGNORECASE
)
_OPENER = re.compile(r"(?i)\W*(?:in|for|with|among|on) [^\d]*")  # "In the placebo group, 5% …" is one phrase
_COMPARING = re.compile(r"\b(?:than|compared (?:with|to)|versus|vs|(?:superior|inferior) to)\b", re.IGNORECASE)
_PER = re.compile(r" (?:\w+ )?(?:in|out of)(?: every)? (1,000|100)\b(?![,.]\d)")
_UNIT = re.compile(
    r"[ -]?(%|percent\b|per cent\b|times\b|fold\b|(?:year|month|week|day|hour|minute|second|point)s?\b"
    r"|(?:mg|mcg|g|kg|ml|mL|cm|mm)\b)"
)
_SAME_UNIT = {"percent": "%", "per cent": "%", "fold": "time", "mL": "ml"}
_WORDED = {
    "twice": 2,
    "double": 2,
    "doubled": 2,
    "both": 2,
    "once": 1,
    "single": 1,
    "triple": 3,
    "first": 1,
    "second": 2,
    "third": 3,
}


@dataclass(frozen=True)
class Figure:
    value: float
    decimals: int
    unit: str
    start: int
    beside: frozenset[str]
    """The words of its own phrase."""

    def reads_as(self, other: "Figure") -> bool:
        """Whether this figure of a claim is the source's `other`, perhaps rounded."""
        if self.unit and other.unit and self.unit != other.unit:
            return False
        rounded = self.unit == other.unit == "%" and abs(self.value - other.value) <= 0.5 * 10**-self.decimals + 1e-9
        return self.value == other.value or (rounded and self.value not in (0, 100))


def _telling(text: str) -> set[str]:
    """Words that can tell one group from another. A lone letter can, as in "group A"."""
    letters = {f"group {letter}" for letter in re.findall(r"\b[Gg]roup ([A-Z])\b", text)}
    return content_stems(text) - {stem(word) for word in word_set("free") - {"treatment", "drug", "start"}} | letters


def figures(text: str) -> list[Figure]:
    breaks = [0]
    for match in _BREAK.finditer(text):
        if match[0] != "," or not _OPENER.fullmatch(text[breaks[-1] : match.start()]):
            breaks.append(match.start())
    breaks.append(len(text))
    found, skip = [], -1
    for match in NUMBER.finditer(text):
        if match.start() < skip:
            continue
        amount, decimals = value(match[0]), len(match[0].partition(".")[2])
        unit = written[1].removesuffix("s") if (written := _UNIT.match(text, match.end())) else ""
        if per := _PER.match(text, match.end()):
            amount, decimals, unit, skip = amount * 100 / value(per[1]), decimals + (per[1] != "100"), "%", per.end()
        start, end = max(b for b in breaks if b <= match.start()), min(b for b in breaks if b >= match.end())
        found.append(
            Figure(amount, decimals, _SAME_UNIT.get(unit, unit), match.start(), frozenset(_telling(text[start:end])))
        )
    return found


def _in_digits(text: str) -> str:
    """ "One" is as often a pronoun, so it counts only before a unit."""
    return with_digits(
        re.sub(
            r"(?i)\bone\b(?![ -](?:hundred|year|month|week|day|hour|patient|person|death|in \d))(?<!-one)", "1one", text
        )
    ).replace("1one", "one")


def number_faults(source: str, claim: str) -> Iterator[tuple[str, str]]:
    source, claim = _in_digits(source), _in_digits(claim)
    known = figures(source)
    implied = {_WORDED[word] for word in words(source) if word in _WORDED} | ({1} if "one" in words(source) else set())
    pairs = []
    for figure in figures(claim):
        matches = [other for other in known if figure.reads_as(other)]
        if (
            not matches
            and figure.value not in implied
            and not re.match(r"2 (?:\w+ )?(?:groups|treatments)", claim[figure.start :])
        ):
            yield "number", f"{figure.value:g}{' ' * figure.unit.isalpha()}{figure.unit}"
        if (
            matches
            and all(other.unit == "%" for other in matches)
            and not figure.unit
            and not any(f.unit == "%" for f in figures(claim))
        ):
            yield "number", f"{figure.value:g}"
        if len(matches) == 1:
            pairs.append((figure, matches[0]))
    for (a, a_was), (b, b_was) in combinations(pairs, 2):
        if a_was is not b_was and _crossed(a, a_was, b, b_was, source, claim):
            yield "binding", f"{a.value:g} and {b.value:g}"
    for figure, was in pairs:
        stated = [other for _, other in pairs]
        for other in known:
            rival = other not in stated and other.unit == was.unit and other.value != was.value
            if (
                rival
                and figure.beside & (other.beside - was.beside)
                and (own := was.beside - other.beside)
                and not own & _telling(claim)
            ):
                yield "binding", f"{figure.value:g}"


def _crossed(a: Figure, a_was: Figure, b: Figure, b_was: Figure, source: str, claim: str) -> bool:
    if a_was.unit != b_was.unit and "" not in (a_was.unit, b_was.unit):
        return False
    of_a, of_b = a.beside - b.beside, b.beside - a.beside
    was_a, was_b = a_was.beside - b_was.beside, b_was.beside - a_was.beside
    if re.search(r"respectively|in that order", source):
        was_a = was_b = frozenset()
    if of_a & was_b and of_b & was_a:
        return True
    if of_a & was_a and of_b & was_b:
        return False
    # The source gives the names in one list and the figures in another, so their order is what binds them.
    order = [stem(word) for word in words(source)]
    places = [[order.index(term) for term in side if order.count(term) == 1] for side in (of_a, of_b)]
    if a_was.unit == b_was.unit and all(places) and not (of_a & was_a or of_b & was_b):
        return (max(places[0]) < max(places[1])) != (a_was.start < b_was.start)
    return (
        a_was.unit == b_was.unit
        and not (of_a and of_b)
        and (a.start < b.start) != (a_was.start < b_was.start)
        and not (of_a & was_a or of_b & was_b)
    )


def _sides(sentence: str) -> list[tuple[set[str], set[str]]]:
    """For each comparison: the words of the rest of the sentence, and those of what it is set against."""
    sides = []
    sentence = re.sub(r"\([^()]*\)", "", sentence)
    for match in _COMPARING.finditer(sentence):
        against = re.split(r"[,;.]| (?:and|but|at|after|was|were|had)\b", sentence[match.end() :])[0]
        rest = _telling(sentence[: match.start()] or sentence[match.end() + len(against) :])
        sides.append((rest - _telling(against), _telling(against) - rest))
    return sides


def swapped_groups(source: str, claim: str) -> bool:
    before = [side for part in re.split(r"\. ", source) for side in _sides(part)]
    after = [side for part in re.split(r"\. ", claim) for side in _sides(part)]
    return any(
        any(against & was_rest and rest & was_against for was_rest, was_against in before)
        and not any(against & was_against for _, was_against in before)
        for rest, against in after
    )
