"""How hard a text is: the Flesch-Kincaid grade (Kincaid et al., 1975), and a quick score for choosing drafts."""

import re
from statistics import fmean

from assistant.language.words import content_words, sentences_of, zipf

_TOKEN = re.compile(r"[^\W_]+(?:['.,-][^\W_]+)*")
_SILENT = re.compile(
    r"(?<![^aeiouy]l)(?<=[^aeiouy])e$|(?<=[^aeiouytd])ed$|(?<=[^aeiouyscgzxhl])es$|(?<=[^aeiouy])e(?=ly$|ments?$|ful$|less$)"
)
_TWO_SOUNDS = re.compile(r"(?<![cstgl])i[ao]|[^qg]u[ao]|eo(?!pl)|[aeiouy]ing$|iu|(?<=[^aeiou])ie(?=r$|st$|t)|sm$")


def syllables(word: str) -> int:
    """By vowel groups. A number or an abbreviation counts as one."""
    parts = re.findall(r"[a-z]+", word.lower())
    return max(
        1,
        sum(
            max(1, len(re.findall(r"[aeiouy]+", _SILENT.sub("", part))) + len(_TWO_SOUNDS.findall(part)))
            for part in parts
        ),
    )


def grade(text: str) -> float:
    tokens = _TOKEN.findall(text)
    if not tokens:
        return 0.0
    return 0.39 * len(tokens) / len(sentences_of(text)) + 11.8 * fmean(map(syllables, tokens)) - 15.59


def rarity(text: str) -> float:
    """How far its words are below everyday use, on average, in powers of ten."""
    return fmean([max(0.0, 4.5 - zipf(word)) for word in content_words(text) if not word[0].isdigit()] or [0])


def complexity(text: str) -> float:
    """The grade alone rewards short rare words, such as abbreviations."""
    return grade(text) + 5 * rarity(text)
