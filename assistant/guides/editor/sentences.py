"""Advice on whole sentences: too long, passive, or with nouns piled up."""

import re
from dataclasses import dataclass
from itertools import groupby

from textblob.en import tag

from assistant.language.words import sentences_of
from assistant.resources import say

_LONG = 25
_PILE = 4
_PASSIVE = re.compile(
    (
        r"\b(?:is|are|was|were|be|been|being)(?: \w+ly| not| also)? "
        r"(?:\w{3,}ed|given|taken|shown|seen|found|done|made|known|chosen|kept|paid|put|told|left)\b"
    ),
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Advice:
    start: int
    end: int
    sentence: str
    tips: tuple[str, ...]


def tagged(text: str) -> list[tuple[str, str]]:
    """Each word with its Penn Treebank part of speech."""
    return list(tag(text))


def is_passive(sentence: str) -> bool:
    return bool(_PASSIVE.search(sentence))


def advice_for(text: str) -> list[Advice]:
    found, at = [], 0
    for sentence in sentences_of(text):
        at = text.index(sentence, at)
        runs = [
            [word for word, _ in run]
            for is_noun, run in groupby(tagged(sentence), lambda pair: pair[1] in ("NN", "NNS") and pair[0].isalpha())
            if is_noun
        ]
        tips = [say("editor.long", words=len(sentence.split()))] if len(sentence.split()) > _LONG else []
        tips += [say("editor.passive", words=passive[0])] if (passive := _PASSIVE.search(sentence)) else []
        tips += [say("editor.pile", words=" ".join(run)) for run in runs if len(run) >= _PILE]
        found += [Advice(at, at + len(sentence), sentence, tuple(tips))] if tips else []
        at += len(sentence)
    return found
