"""Lexical chains: nouns that carry one topic through a text. Few crossings between them make it easier to follow."""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import combinations

from assistant.guides.editor.sentences import tagged
from assistant.language.words import stem, stems
from assistant.resources import INDEXES, rows

KINDS = ("exact", "synonym", "related")
Span = tuple[int, int]


@dataclass(frozen=True)
class Chains:
    chains: tuple[tuple[Span, ...], ...]
    count: int
    length: float
    """Words in a chain, on average."""
    crossings: int
    """Pairs of chains that overlap in the text."""


@cache
def _heads(kind: str) -> dict[str, str]:
    """For each stem, the first word of the first group that it is in. Related groups take in synonyms too."""
    groups = [
        stems(words)
        for name, words in rows(INDEXES / "editor" / "synonyms.psv")
        if name == {"synonym": "same"}.get(kind, kind)
    ]
    heads = {term: group[0] for group in reversed(groups) for term in group}
    return (
        {term: heads.get(head, head) for term, head in _heads("synonym").items()} | heads
        if kind == "related"
        else heads
    )


def chains_in(text: str) -> dict[str, Chains]:
    nouns = {word.lower() for word, part in tagged(text) if part.startswith("NN") and len(word) > 2}
    found = [
        (stem(match[0].lower()), match.span()) for match in re.finditer(r"[^\W\d_]+", text) if match[0].lower() in nouns
    ]
    result = {}
    for kind in KINDS:
        spans: dict[str, list[Span]] = defaultdict(list)
        for term, span in found:
            spans[_heads(kind).get(term, term)].append(span)
        chains = tuple(tuple(chain) for chain in spans.values() if len(chain) > 1)
        crossings = sum(a[0] < b[-1] and b[0] < a[-1] for a, b in combinations(chains, 2))
        result[kind] = Chains(chains, len(chains), round(sum(map(len, chains)) / max(len(chains), 1), 1), crossings)
    return result
