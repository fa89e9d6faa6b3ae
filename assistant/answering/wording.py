"""Safe wording: a sentence made plainer by code alone."""

import re

from assistant.language.lexicon import Lexicon
from assistant.language.numbers import with_digits
from assistant.language.phrases import plain_phrases, third_person, with_articles, without_pointers
from assistant.language.shares import word_shares
from assistant.language.splitting import split_sentence
from assistant.language.statistics import tidied, word_statistics
from assistant.language.words import capitalised, sentences_of
from assistant.reply import Level

_LONGEST = {"plain": 10, "standard": 12}


def resolved(source: str, level: Level, lexicon: Lexicon) -> str:
    """The source with its abbreviations and statistics settled, so that no model has to guess at them."""
    text = third_person(source)
    if level == "original":
        return text
    text = word_statistics(without_pointers(text), plain=level == "plain")
    return lexicon.spelt_out(text) if level == "plain" else text


def safe_wording(source: str, level: Level, lexicon: Lexicon, swaps: bool = True) -> str:
    text = resolved(source, level, lexicon)
    if level == "original":
        return text
    plain = level == "plain"
    sentences = []
    for sentence in sentences_of(text):
        sentence = plain_phrases(word_shares(_large_in_digits(sentence)) if plain else sentence, plain)
        sentence = lexicon.with_swaps(sentence, keep_medical=not plain) if swaps else sentence
        sentence = tidied(
            re.sub(r"\b(the|a|about|group|blood|fairly|heart) \1\b", r"\1", sentence, flags=re.IGNORECASE)
        )
        sentences += split_sentence(sentence, _LONGEST[level], settings=2 if plain else 1)
    return " ".join(_closed(capitalised(with_articles(sentence))) for sentence in sentences if sentence)


def _large_in_digits(text: str) -> str:
    """Papers spell out a number that opens a sentence, however large."""
    return re.sub(
        r"^(?:[A-Z][a-z]+ty(?:[ -][a-z]+)?|[A-Z][a-z]+ hundred[\w -]{0,25})(?= )", lambda m: with_digits(m[0]), text
    )


def _closed(sentence: str) -> str:
    return sentence if sentence.endswith((".", "?", "!", '."')) else sentence.rstrip(",;: ") + "."
