"""A paper with everything that is worked out about it once: abbreviations, study map, profile and index."""

import re
from functools import cached_property

import numpy as np

from assistant.evidence.index import Index, search_text
from assistant.evidence.profile import profile_of
from assistant.evidence.study_map import cue_table, earlier_work, layout_features
from assistant.language.abbreviations import defined_abbreviations
from assistant.language.words import words, zipf
from assistant.models.encoders import Encoders
from assistant.models.weights import chance, predict
from assistant.paper import Paper, Sentence
from assistant.resources import cue

_EMBEDDED_WORDS = 70


def _effort(sentence: Sentence, familiar: set[str]) -> float:
    text = re.sub(r"\([^()]*\)|\[[^][]*\]", "", sentence.full_text)
    figures = len(re.findall(r"\d+(?:\.\d+)?", text))
    rare = sum(word.isalpha() and zipf(word) < 3.3 for word in set(words(text)) - familiar)
    return (
        0.03 * max(0, len(text.split()) - 18)
        + 0.2 * max(0, rare - 1)
        + 0.1 * max(0, figures - 4)
        + (0 if not sentence.row else 0.6 if "%" in sentence.text else 1.2)
    )


class Study:
    """Holds no reference to its `Paper`, so that it can be dropped together with it."""

    def __init__(self, paper: Paper, encoders: Encoders) -> None:
        self.title = paper.title
        self.sentences = paper.sentences
        defined = defined_abbreviations(s.text for s in paper.sentences)
        self.abbreviations = {short: long for short, (long, _) in defined.items()}
        self.definitions = {short: paper.sentences[at] for short, (_, at) in defined.items()}
        texts = [paper.title, *(" ".join(search_text(s).split()[:_EMBEDDED_WORDS]) for s in paper.sentences)]
        vectors = encoders.embed(texts)
        self.vectors = vectors[1:]
        self.cues = cue_table(paper.sentences)
        self.earlier = earlier_work(paper, self.cues)
        self.layout = layout_features(paper, self.cues, self.earlier, self.vectors @ vectors[0])
        self.profile = profile_of(paper, self.earlier)
        self.index = Index(paper, self.vectors, self.abbreviations)
        self._flagged: dict[str, np.ndarray] = {}
        self.vocabulary = frozenset(word for s in paper.sentences for word in words(s.text))

    @property
    def role_features(self) -> np.ndarray:
        return np.hstack([self.layout, 2 * self.vectors])

    @cached_property
    def roles(self) -> np.ndarray:
        """For each sentence and each of `ROLES`, the chance that a reader should be shown it for that role."""
        return chance(predict("roles", self.role_features))

    @cached_property
    def effort(self) -> np.ndarray:
        """How much each sentence asks of a reader, from 0 up, on the scale of a logit."""
        return np.array([_effort(s, set(words(self.title))) + 1.5 * self.has("dangling", s) for s in self.sentences])

    def flagged(self, name: str) -> np.ndarray:
        """Which sentences have a cue of that group in `indexes/cues/study.toml`."""
        if name not in self._flagged:
            self._flagged[name] = np.array([bool(cue(f"study.{name}").search(s.text)) for s in self.sentences])
        return self._flagged[name]

    def has(self, name: str, sentence: Sentence) -> bool:
        """Whether the sentence has a cue of that group in `indexes/cues/roles.toml`."""
        return bool(self.cues[name][sentence.id])
