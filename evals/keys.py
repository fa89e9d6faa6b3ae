"""Questions with their answer keys, and whether a sentence is one of the right ones."""

import hashlib
import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from assistant.paper import Sentence
from evals.common import read_lines

KEYS = Path(__file__).parent / "keys"
# Drawn at random before any tuning. Nothing is fitted on these papers, nor tuned on their questions.
HELD_OUT = frozenset({
    "case-ipilimumab-graves-hindawi.pdf",
    "protocol-prostate-cancer-bmjopen.pdf",
    "rct-diabetes-arterial-stiffness-mdpi.pdf",
    "rct-hypnosis-smoking-null-bmcph.pdf",
    "rct-weight-gain-mhealth-jmir.pdf",
})  # fmt: skip


_COMPARISONS = (
    "How did {intervention} compare with {comparator} for {outcome}?",
    "Did {intervention} change {outcome}?",
    "Was there a difference between {intervention} and {comparator} in terms of {outcome}?",
    "What was the effect on {outcome}?",
)
_RUN = 40


def squeezed(text: str) -> str:
    return re.sub(r"[^a-z0-9]", "", unicodedata.normalize("NFKC", text).lower())


def _tokens(text: str) -> list[str]:
    return re.findall(r"[a-z0-9]+", unicodedata.normalize("NFKC", text).lower())


@lru_cache(maxsize=20_000)
def _fingerprints(text: str, length: int) -> frozenset[str]:
    return frozenset(
        hashlib.sha256(text[i : i + length].encode()).hexdigest()[:10] for i in range(len(text) - length + 1)
    )


@dataclass(frozen=True)
class Key:
    paper: str
    kind: str
    question: str
    answerable: bool
    history: tuple[str, ...]
    record: dict[str, Any]

    def is_in(self, text: str) -> bool:
        """Our own keys hold each quote as `length:hash`, so that no text of a paper is in the repository."""
        letters = squeezed(text)
        if any(squeezed(quote["quote"]) in letters for quote in self.record.get("evidence", ())):
            return True
        prints = (item.split(":") for item in self.record.get("fingerprints", ()))
        return any(digest in _fingerprints(letters, int(length)) for length, digest in prints)

    def accepts(self, sentence: Sentence) -> bool:
        if self.is_in(sentence.text):
            return True
        if sentence.row is None:
            return False
        if self.is_in(" ".join([sentence.row.label.split(" (listed")[0], *(value for _, value in sentence.row.cells)])):
            return True
        has = set(_tokens(sentence.text))
        quotes = [
            _tokens(quote["quote"]) for quote in self.record.get("evidence", ()) if quote["page"] == sentence.page
        ]
        return any(sum(token in has for token in quote) >= 0.8 * len(quote) for quote in quotes)


def read_keys(*paths: Path) -> list[Key]:
    return [
        Key(r["paper"], r["kind"], r["question"], r["answerable"], tuple(r["history"]), r)
        for path in paths
        for r in read_lines(path)
    ]


def comparison_keys(folder: Path) -> list[Key]:
    """The prompts of `evidence_inference`, which doctors labelled, each put as a question in one of a few ways."""
    data = folder / "data/evidence_inference"
    files = {a["article"]: Path(a["xml"]).name for a in read_lines(data / "articles.jsonl")}
    keys = []
    for at, prompt in enumerate(read_lines(data / "prompts.jsonl")):
        # A quotation may start mid-word or span sentences, so any long enough run of its letters counts.
        quotes = [quote for quote in map(squeezed, prompt["evidence"]) if quote]
        runs = [{"quote": q[i : i + _RUN], "page": 0} for q in quotes for i in range(0, max(1, len(q) - _RUN + 1), 5)]
        question = _COMPARISONS[at % len(_COMPARISONS)].format(**prompt)
        keys.append(Key(files[prompt["article"]], "comparison", question, True, (), {"evidence": runs}))
    return keys


def paper_path(folder: Path, name: str) -> Path:
    return folder / ("papers" if name.endswith(".pdf") else "data/evidence_inference/xml") / name
