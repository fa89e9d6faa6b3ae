"""A paper with everything that is worked out about it once: abbreviations, study map, profile and index."""

from functools import cached_property

import numpy as np

from assistant.evidence.index import Index, search_text
from assistant.evidence.profile import profile_of
from assistant.evidence.study_map import ROLES, cue_table, earlier_work, layout_features
from assistant.language.abbreviations import defined_abbreviations
from assistant.language.words import words
from assistant.models.encoders import Encoders
from assistant.models.weights import chance, predict
from assistant.paper import Paper, Sentence

_EMBEDDED_WORDS = 70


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
        self.vocabulary = frozenset(word for s in paper.sentences for word in words(s.text))

    @property
    def role_features(self) -> np.ndarray:
        return np.hstack([self.layout, 2 * self.vectors])

    @cached_property
    def roles(self) -> np.ndarray:
        """For each sentence and each of `ROLES`, the chance that a reader should be shown it for that role."""
        return chance(predict("roles", self.role_features))

    def role_of(self, sentence: Sentence) -> str | None:
        best = int(self.roles[sentence.id].argmax())
        return ROLES[best] if self.roles[sentence.id, best] > 0.1 else None

    def has(self, name: str, sentence: Sentence) -> bool:
        """Whether the sentence has a cue of that group in `indexes/cues/roles.toml`."""
        return bool(self.cues[name][sentence.id])
