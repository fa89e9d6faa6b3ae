"""A paper's search index: FAISS and BM25, each over sentences and over passages."""

import logging
import re
from collections import defaultdict
from functools import cache
from typing import Any

import bm25s
import faiss
import numpy as np

from assistant.language.words import content_words, stem
from assistant.paper import Paper, Sentence

_PASSAGE_SENTENCES = 4

logging.getLogger("bm25s").setLevel(logging.WARNING)  # it sets its own to DEBUG


def search_text(sentence: Sentence) -> str:
    """A row's label comes first and its notes are left out, since all rows of a table share the rest."""
    if row := sentence.row:
        return f"{row.label}: {'; '.join(' '.join(cell) for cell in row.cells[:4])}. {row.caption}"
    return sentence.full_text


@cache
def _gpu() -> Any:
    return faiss.StandardGpuResources() if faiss.get_num_gpus() else None


class _Level:
    """One set of units, searched by meaning and by words."""

    def __init__(self, vectors: np.ndarray, terms: list[list[str]]) -> None:
        self._dense: faiss.Index = faiss.IndexFlatIP(vectors.shape[1])
        if _gpu():
            self._dense = faiss.index_cpu_to_gpu(_gpu(), 0, self._dense)
        self._dense.add(vectors)
        self._words = bm25s.BM25(b=0.5)
        self._words.index([unit or ["_"] for unit in terms], show_progress=False)
        self._size = len(terms)

    def dense(self, vector: np.ndarray) -> np.ndarray:
        found, ids = self._dense.search(vector[None], min(self._size, 1024))  # a GPU index gives at most 2,048
        scores = np.zeros(self._size, np.float32)
        scores[ids[0]] = found[0]
        return scores

    def lexical(self, terms: list[str]) -> np.ndarray:
        known = [term for term in terms if term in self._words.vocab_dict]
        return np.asarray(self._words.get_scores(known)) if known else np.zeros(self._size, np.float32)


class Index:
    def __init__(self, paper: Paper, vectors: np.ndarray, abbreviations: dict[str, str]) -> None:
        self.terms = [self._terms(search_text(s), abbreviations) for s in paper.sentences]
        self._holding: dict[str, set[int]] = defaultdict(set)
        for number, terms in enumerate(self.terms):
            for term in terms:
                self._holding[term].add(number)
        passages: list[list[int]] = []
        for s in paper.sentences:
            if (
                not passages
                or len(passages[-1]) == _PASSAGE_SENTENCES
                or paper.sentences[s.id - 1].paragraph != s.paragraph
            ):
                passages.append([])
            passages[-1].append(s.id)
        self._passage_of = np.repeat(np.arange(len(passages)), [len(ids) for ids in passages])
        pooled = np.stack([vectors[ids].mean(axis=0) for ids in passages])  # as good as embedding them again, and free
        faiss.normalize_L2(pooled)
        headings = [self._terms(paper.sentences[ids[0]].section, abbreviations) for ids in passages]
        self._sentences = _Level(vectors, self.terms)
        self._passages = _Level(
            pooled, [sum((self.terms[i] for i in ids), h) for ids, h in zip(passages, headings, strict=True)]
        )

    @staticmethod
    def _terms(text: str, abbreviations: dict[str, str]) -> list[str]:
        """An abbreviation also counts as the words that it stands for."""
        spelt = " ".join(abbreviations.get(word.removesuffix("s"), "") for word in _shorts(text))
        return [stem(word) for word in content_words(f"{text} {spelt}")]

    def holding(self, terms: tuple[str, ...]) -> set[int]:
        """The sentences that have all these stems."""
        return set.intersection(*(self._holding.get(term, set()) for term in terms)) if terms else set()

    def scores(self, vector: np.ndarray, terms: list[str]) -> np.ndarray:
        """For each sentence: by meaning, the same for its passage, by words, the same for its passage."""
        lexical = [self._sentences.lexical(terms), self._passages.lexical(terms)[self._passage_of]]
        dense = [self._sentences.dense(vector), self._passages.dense(vector)[self._passage_of]]
        return np.column_stack(dense + [scores / max(scores.max(), 2) for scores in lexical])


def _shorts(text: str) -> list[str]:
    return re.findall(r"\b[a-z]{0,2}[A-Z][A-Za-z0-9]*[A-Z0-9]s?\b", text)
