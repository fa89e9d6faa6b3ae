"""Replaces academic phrasing and signs with everyday words, by the rules in `indexes/plain-phrases.psv`."""

import re
from functools import cache

from assistant.language.words import zipf
from assistant.resources import INDEXES, cue, rows

_POINTER = re.compile(
    r"(?:(?<=[(\[])|[;,] ?| (?=and (?:table|fig)[^()]*\))|(?<=\d) (?=(?:table|fig)[^()]*\)))(?:see |also |and | )*"
    r"(?:(?:S\d |online |extended data |supplement\w+ |additional )*"
    r"(?:e?tables?|e?fig(?:ure)?s?\.?|files?|appendix|supplement\w*|panel|material)"
    r"(?:[ ,–-]{1,2}(?:and )?(?:pp? ?)?(?:(?-i:S?\d+[A-Za-z]?|[IVX]+|[A-Za-z]))\b(?:\([a-z]\))?)*"
    r"(?: in the (?:data )?supplement)?|data not shown)(?=[;,)\]]| and )",
    re.IGNORECASE,
)
_REFERENCE = re.compile(
    r" ?\((?:[; ]*(?:see )?(?:appendix|supplement\w*) [^()]*|(?:https?:|www\.)[^()]*"
    r"|(?:(?:grant|project|award|contract) )?(?:numbers?|nos?\.?) [^()]*\d{2}[^()]*"
    r"|(?:(?:[A-Z][A-Z/-]*\d|\d+[A-Z])[\w/.-]{5,}(?:, | and )?)+|\d{5,}/\S+"
    r"|(?:reference number|ICD-10) [^()]*|[A-Z]{2,}-\d+[–-][\d,]{6,})\)"
)
_SIGNS = (
    (r"(aged?) ?(?:≥|>=) ?(\d+)(?: years)?", r"\1 \2 or older"),
    (r"(?:≥|⩾|>=) ?(?=-?\d)", " at least "),
    (r"(?:≤|⩽|<=) ?(?=-?\d)", " at most "),
    (r"> ?(?=-?\d)", " more than "),
    (r"< ?(?=-?\d)", " less than "),
    (r"[~∼≈] ?(?=\d)", " about "),
    (r"(?<=\d)(%?)–(?=\d)", r"\1 to "),
    (r"\( ?[nN] ?= ?(\d[\d,]*)\)", r"(\1 in total)"),
    (r"(?<![\w)])\((?:[1-9]|[ivx]{1,4}|[a-h])\) ", ""),
    (r"(?<=\() ", ""),
)
_SPOKEN_H = ("hour", "honest", "honor", "honour", "heir")


@cache
def _rules(levels: tuple[str, ...]) -> list[tuple[re.Pattern[str], str]]:
    def whole_words(pattern: str) -> str:
        return ("" if pattern[0] == "," else r"(?<![\w-])") + rf"(?:{pattern.replace('¦', '|')})(?![\w-])"

    return [
        (re.compile(whole_words(pattern), re.IGNORECASE), new)
        for level, pattern, new in rows(INDEXES / "plain-phrases.psv")
        if level in levels
    ]


def third_person(text: str) -> str:
    """The only change made at the `original` level."""
    return re.sub(r"\b([Ww])e\b(?!')", lambda m: "The researchers" if m[1] == "W" else "the researchers", text)


def without_pointers(text: str) -> str:
    """Less "(Table 2)", web addresses and registry numbers: the citation already leads there."""
    return _REFERENCE.sub("", _POINTER.sub("", _POINTER.sub("", text)))


def plain_phrases(text: str, plain: bool) -> str:
    on_harms = cue("roles.text.symptom").search(text) or cue("meaning.graded_harm").search(text)
    for pattern, new in _rules(("standard", *["plain"] * plain, *["harm"] * bool(plain and on_harms))):
        text = re.sub(r"  +", " ", pattern.sub(new, text)).strip()
    for sign, words in _SIGNS if plain else ():
        text = re.sub(sign, words, text)
    return text


def with_articles(text: str) -> str:
    """Makes "a" or "an" agree with a word that was put after it."""

    def agree(match: re.Match[str]) -> str:
        word = match[2]
        if word.isupper() and len(word) < 5 and word not in ("SARS", "MERS", "MRSA", "LED"):  # said letter by letter
            return f"{match[1]}{'n' * (word[0] in 'AEFHILMNORSX')} {word}"
        if not word.islower() or not zipf(word) or len(word) < 3:
            return match[0]
        vowel = (word[0] in "aeiou" and not re.match(r"u[nst][aiue]|ur[aeio]|eu|one\b|once", word)) or word.startswith(
            _SPOKEN_H
        )
        vowel |= bool(re.match(r"un(?:i[mnd]|[ae][a-z])", word))
        return f"{match[1]}{'n' * vowel} {word}"

    return re.sub(r"(?:(?<=^)|(?<=[ (]))(a|(?<![a-z,] )A)n? ([A-Za-z]{2,})\b", agree, text)
