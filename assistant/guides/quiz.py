""" "Check my understanding": questions whose wrong options the paper itself rules out."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from assistant.answering.reading import Reading
from assistant.evidence.recipes import offered
from assistant.language.words import sentences_of
from assistant.paper import UNREADABLE, Sentence
from assistant.reply import Claim, Level
from assistant.resources import cue, say, table

_MOST = 5
_LONGEST_STATEMENT = 38
_FIGURE = re.compile(
    r"(?<![\w.,(-])(\d{1,3}(?:\.\d+)?)"
    r"(?= in 100\b| of \d+ \w|% (?:of|more|less|lower|higher)| (?:mm ?Hg|kg|patients)\b)"
)
# Designs that no study can be two of at once.
_RIVALS = {
    "randomized_trial": ("systematic_review", "case_report"),
    "single_arm_trial": ("randomized_trial", "systematic_review"),
    "systematic_review": ("case_report", "preclinical"),
    "observational": ("randomized_trial", "case_report"),
    "narrative_review": ("randomized_trial", "case_report"),
    "case_report": ("randomized_trial", "systematic_review"),
    "protocol": ("case_report", "preclinical"),
}


@dataclass(frozen=True)
class QuizQuestion:
    question: str
    options: tuple[str, ...]
    answer: int
    feedback: Claim

    @property
    def citations(self) -> tuple[Sentence, ...]:
        return self.feedback.citations

    def to_dict(self) -> dict[str, Any]:
        told = {
            "question": self.question,
            "options": list(self.options),
            "answer": self.answer,
            "feedback": self.feedback.text,
        }
        return told | {"citations": [sentence.to_dict() for sentence in self.citations]}


@dataclass(frozen=True)
class Quiz:
    questions: tuple[QuizQuestion, ...]

    def to_dict(self) -> dict[str, Any]:
        return {"questions": [question.to_dict() for question in self.questions]}


class _Setter:
    def __init__(self, reading: Reading, level: Level) -> None:
        self.reading, self.level = reading, level
        self.study, self.profile = reading.study, reading.study.profile
        self.dice = random.Random(reading.study.title)
        self.used: set[Sentence] = set()

    def choice(self, question: str, right: str, wrong: list[str], feedback: Claim) -> QuizQuestion:
        options = self.dice.sample([right, *wrong], len(wrong) + 1)
        return QuizQuestion(question, tuple(options), options.index(right), feedback)

    def statements(self, *roles: str) -> Iterator[tuple[str, Claim]]:
        """The first sentence of each short claim that can be judged alone."""
        for role in roles:
            scores = offered(self.study, role)
            for sentence in (self.study.sentences[i] for i in (-scores).argsort()[:5] if scores[i] > 0.02):
                leans = (
                    self.study.has("dangling", sentence)
                    or self.study.earlier[sentence.id]
                    or cue("meaning.orders").search(sentence.text)
                )
                if (
                    sentence.kind == "prose"
                    and not leans
                    and sentence not in self.used
                    and UNREADABLE not in sentence.text
                ):
                    claim = self.reading.worded(sentence, self.level)
                    if len((first := sentences_of(claim.text)[0]).split()) <= _LONGEST_STATEMENT:
                        yield first, claim

    def who(self) -> QuizQuestion | None:
        count, source = self.profile.participants, self.profile.participants_source
        if count and source and count > 1:
            wrong = [count * 4, max(2, count // 4) if self.dice.random() < 0.5 and count > 20 else count * 15]
            asked = {"protocol": "planned", "systematic_review": "pooled"}.get(self.profile.design or "", "how_many")
            return self.choice(
                say(f"quiz.{asked}"), f"{count:,}", [f"{n:,}" for n in wrong], self.reading.worded(source, self.level)
            )
        return self.subjects()

    def subjects(self) -> QuizQuestion | None:
        subjects, source = self.profile.subjects, self.profile.subjects_source
        if not subjects or not source:
            return None
        wrong = ["animals", "cells"] if subjects == "people" else ["people", "volunteers"]
        return self.choice(
            say("quiz.subjects"),
            say(f"quiz.{subjects}"),
            [say(f"quiz.{name}") for name in wrong],
            self.reading.worded(source, self.level),
        )

    def kind(self) -> QuizQuestion | None:
        design, source = self.profile.design, self.profile.design_source
        if design not in _RIVALS or not source:
            return None
        feedback = Claim(f"{say(f'design.{design}')} {say(f'can_show.{design}')}", "assembled", (source,))
        return self.choice(
            say("quiz.kind"), say(f"design.{design}"), [say(f"design.{name}") for name in _RIVALS[design]], feedback
        )

    def reach(self) -> QuizQuestion | None:
        design, source = self.profile.design, self.profile.design_source
        if not design or not source:
            return None
        feedback = Claim(f"{say(f'design.{design}')} {say(f'can_show.{design}')}", "assembled", (source,))
        return self.choice(
            say("quiz.can_show"),
            sentences_of(say(f"can_show.{design}"))[0],
            [say("quiz.proves"), say("quiz.settles")],
            feedback,
        )

    def results_yet(self) -> QuizQuestion | None:
        source = self.profile.design_source
        if self.profile.design != "protocol" or not source:
            return None
        return QuizQuestion(
            say("quiz.results_yet"),
            (say("quiz.true"), say("quiz.false")),
            1,
            Claim(say("scope.protocol"), "assembled", (source,)),
        )

    def direction(self) -> QuizQuestion | None:
        flips = table("cues/meaning")["flips"]
        flips = flips | {new: old for old, new in flips.items() if not old.startswith(("no ", "not ", "did not"))}
        pattern = re.compile(rf"\b(?:{'|'.join(flips)})\b(?! than \d|-)")
        for statement, claim in self.statements("verdict", "result"):
            found = pattern.findall(statement)
            # Two turns could cancel out, and the opposite of a hedged or denied statement may be true as well.
            doubtful = (
                cue("meaning.hedge").search(statement)
                or cue("meaning.negation").search(pattern.sub("", statement))
                or "chance" in claim.text
            )
            doubtful = doubtful or bool(re.search(r"(?i)^baseline|whether|\bif\b", statement))
            if len(found) == 1 and not doubtful:
                return self.choice(say("quiz.found"), statement, [pattern.sub(flips[found[0]], statement)], claim)
        return None

    def size(self, *roles: str) -> QuizQuestion | None:
        for statement, claim in self.statements(*roles):
            figure = _FIGURE.search(statement)
            if (
                not figure
                or not float(figure[1])
                or re.search(r"(?:than|least|most|to|grade|of) $", statement[: figure.start()])
            ):
                continue
            right, decimals = float(figure[1]), len(figure[1].partition(".")[2])
            total = re.match(r" of (\d+)| in (100)|(%)", statement[figure.end() :])
            top = float(total[1] or 100) if total else float("inf")
            others = dict.fromkeys(
                f"{n:.{decimals}f}" for n in (right * 2.5 + 1, right / 3, right * 4 + 3, right / 8) if n <= top
            )
            if wrong := [n for n in others if n != figure[1] and float(n)][:2]:
                gapped = f"{statement[: figure.start()]}____{statement[figure.end() :]}"
                return self.choice(say("quiz.gap", statement=gapped), figure[1], wrong, claim)
        return None

    def limit(self) -> QuizQuestion | None:
        if self.profile.subjects != "people" or self.profile.design in ("protocol", None):
            return None
        for statement, claim in self.statements("limitation"):
            if self.study.has("weak", claim.citations[0]) and re.search(
                r"(?i)small|limit|not |lack|bias|short", statement
            ):
                return self.choice(
                    say("quiz.limit"), statement, [say("quiz.only_animals"), say("quiz.only_plan")], claim
                )
        return None


def make_quiz(reading: Reading, level: Level) -> Quiz:
    setter = _Setter(reading, level)
    questions: list[QuizQuestion] = []
    makers = (
        setter.who, setter.results_yet, setter.direction, lambda: setter.size("result"), lambda: setter.size("harm"),
        setter.limit, setter.kind, setter.direction, setter.reach,
    )  # fmt: skip
    for make in makers:
        if len(questions) < _MOST and (question := make()):
            questions.append(question)
            setter.used |= set(question.citations)
    return Quiz(tuple(questions))
