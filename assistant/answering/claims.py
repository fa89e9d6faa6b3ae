"""Turns a plan's points into claims: the model's draft if it passes the check and reads better, else safe wording."""

import re
import threading
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field

from langchain_core.messages import BaseMessage
from rapidfuzz import fuzz

from assistant.answering.check import Checker
from assistant.answering.plan import Plan, Point
from assistant.answering.prompts import prompt
from assistant.answering.rows import word_row
from assistant.errors import ModelError
from assistant.language.lexicon import Lexicon
from assistant.language.phrases import third_person
from assistant.language.readability import complexity, grade
from assistant.language.words import sentences_of, words
from assistant.models.encoders import Encoders
from assistant.models.writer import Writer
from assistant.paper import UNREADABLE
from assistant.reply import Claim, Level
from assistant.resources import cue, say

_DRAFTS_AT_ONCE = 4
_DRAFTED_WORDS = range(12, 50)
_PLAIN_ALREADY = {"plain": 5.0, "standard": 14.0}
_DIFFERENT, _DIFFERENT_IF_SPLIT = 90, 97
_COMPOSED_TOKENS = 300


@dataclass
class Job:
    """One piece of writing, which its reader can stop."""

    level: Level
    lexicon: Lexicon
    background: bool = False
    stop: threading.Event = field(default_factory=threading.Event)
    notices: list[str] = field(default_factory=list)


class Claims:
    def __init__(self, writer: Writer, encoders: Encoders) -> None:
        self._writer = writer
        self.checker = Checker(encoders)

    def warm_up(self) -> None:
        self._writer.load([prompt("rewrite-plain", "Ready.")])

    def safe(self, point: Point, job: Job, asked: frozenset[str] = frozenset()) -> Claim:
        """The claim with no model's help. The last resort is the paper's own sentence."""
        return self._claim(point, *self._wording(point, job, asked))

    def answer(self, plan: Plan, job: Job) -> Iterator[Claim]:
        composes = self._writer.composes and plan.found and plan.question and job.level != "original"
        composed = self._composed(plan, job) if composes else None
        yield from composed or self.write(plan.points, job, plan.asked)

    def write(self, points: Sequence[Point], job: Job, asked: frozenset[str] = frozenset()) -> Iterator[Claim]:
        """A claim for each point, in order, each as soon as it has been checked."""
        for start in range(0, len(points), _DRAFTS_AT_ONCE + 1):
            some = points[start : start + _DRAFTS_AT_ONCE + 1]
            wordings = [self._wording(point, job, asked) for point in some]
            wanted = [at for at, point in enumerate(some) if self._worth_drafting(point, wordings[at][0], job)][
                :_DRAFTS_AT_ONCE
            ]
            with closing(self._drafts([wordings[at][0] for at in wanted], job)) as drafts:
                for at, (point, (wording, quoted)) in enumerate(zip(some, wordings, strict=True)):
                    draft = next(drafts, "") if at in wanted else ""
                    if job.stop.is_set():
                        return
                    better = draft and self._is_better(draft, wording, point, job)
                    yield (
                        self._claim(point, draft, False, generated=True)
                        if better
                        else self._claim(point, wording, quoted)
                    )

    def _wording(self, point: Point, job: Job, asked: frozenset[str]) -> tuple[str, bool]:
        """The safe wording, and whether it is the paper's own."""
        if point.fixed:
            return point.fixed, False
        sentence = point.citations[0]
        if cue("meaning.orders").search(point.source):
            return say("answer.orders"), False
        if sentence.row:
            return word_row(sentence.row, sentence.page, job.level, job.lexicon, asked), False
        wording = self.checker.sound_wording(point.source, job.level, job.lexicon) if job.level != "original" else None
        return wording or third_person(point.source), wording is None or wording == point.source

    @staticmethod
    def _claim(point: Point, text: str, quoted: bool, generated: bool = False) -> Claim:
        if point.earlier:
            named = point.citations[0].cites or cue("roles.text.earlier").search(point.source)
            text = say("scope.earlier" if named else "scope.background", text=text)
        if UNREADABLE in text:
            text += f" {say('answer.see_page', page=point.citations[0].page)}"
        return Claim(text, "generated" if generated else "quoted" if quoted else "assembled", point.citations)

    def _worth_drafting(self, point: Point, wording: str, job: Job) -> bool:
        if not self._writer.enabled or job.level == "original" or job.notices:
            return False
        if job.level == "standard" and not self._writer.is_served:  # the default model's drafts of it seldom pass
            return False
        prose = point.source and not point.citations[0].row and point.citations[0].zone != "back"
        safe = UNREADABLE not in wording and not cue("meaning.orders").search(point.source)
        return bool(
            prose and safe and len(wording.split()) in _DRAFTED_WORDS and grade(wording) > _PLAIN_ALREADY[job.level]
        )

    def _drafts(self, wordings: list[str], job: Job) -> Generator[str, None, None]:
        prompts = [(prompt(f"rewrite-{job.level}", text), 22 + len(text) // 3) for text in wordings]
        yield from self._asked(prompts, job)

    def _asked(self, prompts: list[tuple[list[BaseMessage], int]], job: Job) -> Generator[str, None, None]:
        try:
            yield from self._writer.drafts(prompts, job.stop, job.background) if prompts else ()
        except ModelError as error:
            job.notices += [] if job.stop.is_set() else [say(f"model.{error}")]

    def _is_better(self, draft: str, wording: str, point: Point, job: Job) -> bool:
        if not _is_prose(draft) or not _differs(draft, wording):
            return False
        return complexity(draft) < complexity(wording) and not self.checker.draft_faults(
            point.source, wording, draft, job.lexicon
        )

    def _composed(self, plan: Plan, job: Job) -> list[Claim] | None:
        """One answer from all the evidence, or none: with a faulty sentence cut out, the rest might mislead."""
        safe = [self.safe(point, job, plan.asked) for point in plan.points]
        usable = {n: point for n, point in enumerate(plan.points, 1) if not point.fixed and not point.earlier}
        evidence = "\n".join(f"[{n}] {safe[n - 1].text}" for n in usable)
        request = [(prompt(f"compose-{job.level}", f"Question: {plan.question}\n{evidence}"), _COMPOSED_TOKENS)]
        claims, used = [], set()
        for line in filter(str.strip, "".join(self._asked(request if usable else [], job)).splitlines()):
            numbers = list(dict.fromkeys(int(n) for n in re.findall(r"\[(\d)\]", line)))
            text = re.sub(r" ?\[\d\]", "", line).strip()
            if not numbers or not set(numbers) <= set(usable) or not _is_prose(text):
                return None
            sources = [safe[n - 1].text if usable[n].citations[0].row else usable[n].source for n in numbers]
            if self.checker.faults(" ".join(sources), text, job.lexicon):
                return None
            copied = not all(_differs(text, safe[n - 1].text) for n in numbers)
            claims.append(
                Claim(
                    text, "assembled" if copied else "generated", tuple(s for n in numbers for s in usable[n].citations)
                )
            )
            used |= set(numbers)
        deaths = [
            cue("meaning.death").search(" ".join(texts))
            for texts in ([safe[n - 1].text for n in usable], [c.text for c in claims])
        ]
        if not claims or min(usable) not in used or (deaths[0] and not deaths[1]):
            return None
        kept = [n for n in range(1, len(safe) + 1) if n not in usable]
        return [safe[n - 1] for n in kept if n < min(usable)] + claims + [safe[n - 1] for n in kept if n > min(usable)]


def _differs(draft: str, wording: str) -> bool:
    """Whether a reader would see a rewrite, and not the same text with a word or a comma changed."""
    split = len(sentences_of(draft)) > len(sentences_of(wording))
    return fuzz.ratio(words(draft), words(wording)) < (_DIFFERENT_IF_SPLIT if split else _DIFFERENT)


def _is_prose(text: str) -> bool:
    return bool(re.fullmatch(r"[^\W_][^\n<>*#`{}\[\]\\]*[.?)]", text)) and text.count("(") == text.count(")")
