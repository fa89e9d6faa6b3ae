"""Cuts a paragraph of scientific prose into sentences."""

import re
from collections.abc import Iterator

from assistant.documents.inked import CITED, Inked
from assistant.paper import MAX_SENTENCE_WORDS
from assistant.resources import cue

_STOP = re.compile(rf"[.?!][\"')\]]?{CITED}? (?=[\"'(\[]?(?:[A-Z0-9αβ]|[a-z]{{1,3}}[A-Z]))")


def split_sentences(text: Inked) -> Iterator[Inked]:
    start = 0
    for stop in _STOP.finditer(text.text):
        so_far, rest = (
            text.text[max(start, stop.start() - 200) : stop.start()],
            text.text[stop.end() : stop.end() + 120],
        )
        word = re.split(r"[ (\[]", so_far)[-1]
        initial = re.fullmatch(r"(?:[A-Z]\.-?)*[A-Z]", word) and (
            "." in word or re.search(r"(?:^|[,:] |and |by |Dr\.? |[A-Z]\. )[A-Z]$", so_far)
        ) and not cue("documents.sentence_opener").match(rest)  # fmt: skip
        bracketed = so_far.count("(") > so_far.count(")") and re.match(r"[^(]*\)", rest)
        numbering = so_far.strip().isdigit() or re.search(r"[:;] \d{1,2}$", so_far)
        if cue("documents.abbreviation").fullmatch(word) or initial or bracketed or numbering:
            continue
        if re.fullmatch(r"(?i)no|ref|vol|p", word) and rest[:1].isdigit():
            continue
        yield text[start : stop.end()].strip()
        start = stop.end()
    if text.text[start:].strip():
        yield text[start:].strip()


def within_limit(sentence: Inked) -> Iterator[Inked]:
    """A very long sentence, usually a list, in pieces cut at its semicolons or commas."""
    words = [m.start() for m in re.finditer(r"\S+", sentence.text)]
    at = 0
    while len(words) - at > MAX_SENTENCE_WORDS:
        window = range(at + MAX_SENTENCE_WORDS * 2 // 3, at + 15, -1)
        cut = next((i for mark in ";," for i in window if sentence.text[words[i] - 2] == mark), window[0])
        yield sentence[words[at] : words[cut]].strip()
        at = cut
    if words:
        yield sentence[words[at] :]
