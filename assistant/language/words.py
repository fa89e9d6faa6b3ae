"""Words, their stems and how common they are."""

import re
from functools import cache, lru_cache

import snowballstemmer
from wordfreq import zipf_frequency

from assistant.resources import table

WORD = re.compile(r"[^\W_]+(?:'[a-z]{1,2}\b)?")
_BRITISH = (
    (r"(?<=[a-z])[ao]e(?=[a-z]{2})|^oe", "e"),
    (r"(?<=[a-z]{3})([iy])s(?=e[sd]?$|ing$|ations?$)", r"\1z"),
    (r"(?<=[a-z]{3})our", "or"),
    (r"(?<=[a-z]{2})tre(?=s?$)", "ter"),
)


def words(text: str) -> list[str]:
    """Lower-case words and numbers."""
    return [word.removesuffix("'s") for word in WORD.findall(text.lower().replace("’", "'"))]


@lru_cache(maxsize=100_000)
def respelt(word: str) -> str:
    """One spelling for British and American forms, for comparing only."""
    for pattern, new in _BRITISH if word != "analyses" else ():
        word = re.sub(pattern, new, word)
    return word


@lru_cache(maxsize=100_000)
def stem(word: str) -> str:
    base = table("cues/words")["irregular"].get(word, word)
    return str(snowballstemmer.stemmer("english").stemWord(respelt(base)))  # a stemmer is not thread-safe


def stems(text: str) -> list[str]:
    return [stem(word) for word in words(text)]


@cache
def word_set(name: str) -> frozenset[str]:
    """A list in `indexes/cues/words.toml`."""
    return frozenset(table("cues/words")[name].split())


@cache
def stem_set(name: str) -> frozenset[str]:
    return frozenset(map(stem, word_set(name)))


def content_words(text: str) -> list[str]:
    return [word for word in words(text) if word not in word_set("function")]


def content_stems(text: str) -> set[str]:
    return {stem(word) for word in content_words(text) if not word.isdigit()}


@lru_cache(maxsize=100_000)
def zipf(word: str) -> float:
    """log10 of uses per billion words of everyday English: "dog" is 5, "hypertension" 3.3."""
    return float(zipf_frequency(word, "en"))


def sentences_of(text: str) -> list[str]:
    """The sentences of a short text in our own or a model's wording."""
    return [
        part
        for part in re.split(
            (
                r"(?<=[.?!])(?<!\bvs\.)(?<!\bal\.)(?<!\.[a-zA-Z]\.)(?!(?<=\d\.) \d{1,2}(?:\W|$)(?!of |[a-z]{4}))"
                r"\s+(?=[\"(]?[A-Z0-9]|\"\w)"
            ),
            text.strip(),
        )
        if part
    ]


def capitalised(text: str) -> str:
    """With a capital first letter, unless the word is spelt like "mRNA"."""
    return text if re.match(r"[a-z]{1,3}[A-Z]|[^a-z]", text) else text[:1].upper() + text[1:]


def uncapitalised(text: str) -> str:
    """For the middle of a sentence. Abbreviations and names keep their capitals."""
    first = re.match(r"[A-Z][a-z]+(?![\w'])|A(?= [a-z])", text)
    return text[0].lower() + text[1:] if first and not re.match(r"[A-Z][a-z]+ (?:[A-Z][a-z]|et al)", text) else text


def listed(items: list[str], joiner: str = "and") -> str:
    return f" {joiner} ".join(items) if len(items) < 3 else f"{', '.join(items[:-1])}, {joiner} {items[-1]}"
