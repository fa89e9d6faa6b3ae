"""The public interface. A `Reader` loads the models once, and is safe to share between threads."""

import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from langchain_core.language_models import BaseChatModel

from assistant.answering.check import as_verdict
from assistant.answering.claims import Claims, Job
from assistant.answering.reading import Reading
from assistant.dialogue.chat import Chat
from assistant.documents.library import Documents, Progress
from assistant.documents.typed import read_passage
from assistant.documents.writing import write_pdf
from assistant.errors import ReaderError
from assistant.evidence.recipes import key_questions
from assistant.guides.card import Card, make_card
from assistant.guides.editor.review import Review, review
from assistant.guides.passages import Simplified, simplify
from assistant.guides.people import People, people_like
from assistant.guides.pictures import Picture, pictures
from assistant.guides.quiz import Quiz, make_quiz
from assistant.guides.story import Story, tell_story
from assistant.guides.teach_back import Feedback, hear
from assistant.guides.visit import Sheet, make_sheet
from assistant.language.difficulty import Analysis, analyze, own_lexicon
from assistant.language.words import words
from assistant.models.encoders import Encoders
from assistant.models.writer import Writer
from assistant.paper import Paper
from assistant.reply import Reply, Verdict, as_level
from assistant.resources import INDEXES, say
from assistant.settings import load_settings

SAMPLE = INDEXES / "sample" / "fictional-trial.pdf"


class Reader:
    """Keywords override the `PLAINREAD_*` variables. `model` may also be a LangChain chat model."""

    def __init__(
        self, model: str | BaseChatModel | None = None, *, encoders: Encoders | None = None, **settings: Any
    ) -> None:
        self.settings = load_settings(model=model if isinstance(model, str) else None, **settings)
        self.documents = Documents(self.settings)
        self.encoders = encoders or Encoders()
        self.writer = Writer(self.settings, None if isinstance(model, str) else model)
        self._claims = Claims(self.writer, self.encoders)
        self._readings: WeakKeyDictionary[Paper, Reading] = WeakKeyDictionary()
        self._studying = threading.Lock()

    def warm_up(self) -> None:
        """Loads everything now, which otherwise happens on first use."""
        self.encoders.warm_up()
        self.documents.warm_up()
        self.chat(self.open_text(say("progress.rehearsal")), 5).ask("did they feel sick?")
        self._claims.warm_up()

    def close(self) -> None:
        """Ends the worker processes."""
        self.documents.close()

    def open(self, path: str | Path) -> Paper:
        """A PDF, JATS XML, Word or text file."""
        try:
            with Path(path).expanduser().open("rb") as file:
                data = file.read(self.documents.max_bytes + 1)
        except OSError as error:
            raise ReaderError(say("file.missing", name=path, reason=error.strerror)) from error
        return self.open_bytes(data)

    def open_bytes(self, data: bytes, progress: Progress = lambda _: None) -> Paper:
        return self._ready(lambda: self.documents.read(data, progress))

    def open_text(self, text: str) -> Paper:
        return self._ready(lambda: self.documents.read_text(text))

    def fetch(self, reference: str) -> Paper:
        """A DOI, PMID, PMCID or PubMed link, from Europe PMC."""
        return self._ready(lambda: self.documents.fetch(reference))

    def reading(self, paper: Paper) -> Reading:
        """The paper's index and study map, which last as long as the paper does."""
        if paper not in self._readings:
            with self._studying:
                if paper not in self._readings:
                    self._readings[paper] = Reading(paper, self.encoders, self._claims)
        return self._readings[paper]

    def chat(self, paper: Paper | None = None, familiarity: int | None = None) -> Chat:
        return Chat(self.reading(paper) if paper else None, self.encoders, self.settings, familiarity)

    def check(self, source: str, claim: str, paper: Paper | None = None) -> Verdict:
        """Whether the source supports the claim.

        The paper gives its abbreviations, and says if the source is earlier work.
        """
        source, claim = (" ".join(self._within_limit(text).split()) for text in (source, claim))
        if paper is None:
            return as_verdict(self._claims.checker.faults(source, claim, own_lexicon(source)))
        reading = self.reading(paper)
        earlier = any(reading.study.earlier[s.id] for s in paper.sentences if s.text == source)
        return as_verdict(self._claims.checker.faults(source, claim, reading.lexicon, earlier))

    def analyze(self, text: str) -> Analysis:
        return analyze(self._passage(text), self.encoders)

    def simplify(self, text: str, level: str = "plain") -> Simplified:
        sentences = read_passage(self._passage(text))
        job = Job(as_level(level), own_lexicon(" ".join(s.text for s in sentences)))
        return simplify(sentences, self._claims, job)

    def review(self, text: str, original: str | None = None, flagged: float = 0.7, choices: int = 3) -> Review:
        """The editor's view of a text. `original` is its first version, `flagged` the share of hard words to mark."""
        return review(self._passage(text), self._passage(original or text), self.encoders, flagged, choices)

    def card(self, paper: Paper, level: str = "plain") -> Card:
        return make_card(self.reading(paper), as_level(level))

    def pictures(self, paper: Paper) -> list[Picture]:
        return pictures(self.reading(paper))

    def people(self, paper: Paper, about: str = "", level: str = "plain") -> People:
        return people_like(self._within_limit(about), self.reading(paper), as_level(level))

    def story(self, paper: Paper, level: str = "plain") -> Story:
        reading = self.reading(paper)
        return list(tell_story(reading, reading.job(as_level(level))))[-1]

    def quiz(self, paper: Paper, level: str = "plain") -> Quiz:
        return make_quiz(self.reading(paper), as_level(level))

    def teach_back(self, paper: Paper, text: str, level: str = "plain") -> Feedback:
        return hear(self._passage(text), self.reading(paper), as_level(level))

    def guide(self, paper: Paper, answers: Sequence[tuple[str, Reply]] | None = None, level: str = "plain") -> Sheet:
        """The visit sheet, with these questions and answers, or else with the key questions."""
        reading = self.reading(paper)
        if answers is None:
            answers = [
                (recipe.text, reading.at_once(reading.key_plan(recipe.topic), as_level(level)))
                for recipe in key_questions()
            ]
        return make_sheet(paper, reading, answers, as_level(level))

    def pdf(self, sheet: Sheet) -> bytes:
        return self.documents.paint(write_pdf, sheet.blocks)

    def _ready(self, read: Callable[[], Paper]) -> Paper:
        with self.writer.making_way():
            self.reading(paper := read())
        return paper

    def _within_limit(self, text: str) -> str:
        if len(text) > self.settings.max_passage:
            raise ReaderError(say("input.long_passage", length=len(text), limit=self.settings.max_passage))
        return text

    def _passage(self, text: str) -> str:
        if not words(self._within_limit(text)):
            raise ReaderError(say("input.no_text"))
        return text
