""" "Check my understanding": questions whose wrong options the paper itself rules out."""

import random
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, takewhile
from typing import Any

import numpy as np

from assistant.answering.plan import design_in_words, subjects_in_words
from assistant.answering.reading import Reading
from assistant.answering.selection import deaths_reported
from assistant.evidence.recipes import TRIALS, reports, role_scores
from assistant.guides.excerpts import abstract_moves, can_be_told, fills, is_technical, leans, says_again
from assistant.language.numbers import NUMBER, value, with_digits
from assistant.language.words import capitalised, sentences_of, uncapitalised
from assistant.paper import Sentence
from assistant.reply import Claim, Level
from assistant.resources import cue, say, table

_FEWEST, _MOST = 3, 5
_STATEMENT_WORDS = range(7, 39)
_SURE = {"result": 0.2, "harm": 0.05, "limitation": 0.05}
_FEW = 20
_VERDICTS = ("true", "false")
_PEOPLE, _NOT_PEOPLE = ("people", "volunteers"), ("animals", "cells")
_A_BOUND = re.compile(r"(?:than|least|most|to|grade|of) $")
_FIGURE = re.compile(
    r"(?<![\w.,(-])(\d{1,3}(?:\.\d+)?)"
    r"(?= in 100\b| of (?:the )?\d+ \w|% (?:of|more|less|lower|higher)(?! odds)| (?:mm ?Hg|kg|patients)\b)"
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


def _flips() -> dict[str, str]:
    """Each goes both ways, unless its opposite would be a denial or could mean too many things."""
    flips: dict[str, str] = table("cues/meaning")["flips"]
    return flips | {
        new: old for old, new in flips.items() if not re.search(r"\bnot?\b", old) and new not in ("more", "not linked")
    }


def _gives_away(shown: QuizQuestion, other: QuizQuestion) -> bool:
    """Whether one question shows the figure that another asks for."""
    answer = other.options[other.answer]
    return answer[0].isdigit() and answer in NUMBER.findall(" ".join((shown.question, *shown.options)))


class _Setter:
    def __init__(self, reading: Reading, level: Level) -> None:
        self.reading, self.level = reading, level
        self.study, self.profile = reading.study, reading.study.profile
        self.moves = abstract_moves(self.study)
        self.dice = random.Random(reading.study.title)
        self.questions: list[QuizQuestion] = []
        self.is_short = False
        """The main findings gave too few questions, so lesser ones will do."""

    def add(self, offered: Iterable[QuizQuestion]) -> None:
        """The first that neither gives away an answer nor has its own given away."""
        for question in offered if len(self.questions) < _MOST else ():
            if not any(_gives_away(question, other) or _gives_away(other, question) for other in self.questions):
                self.questions.append(question)
                return

    def choice(self, question: str, right: str, wrong: list[str], feedback: Claim) -> QuizQuestion:
        options = self.dice.sample([right, *wrong], len(wrong) + 1)
        return QuizQuestion(question, tuple(options), options.index(right), feedback)

    def true_or_false(self, name: str, feedback: Claim) -> QuizQuestion:
        answer = self.dice.choice(_VERDICTS)
        question = say("belief.question", statement=say(f"belief.{answer}_{name}"))
        return QuizQuestion(question, tuple(say(f"quiz.{v}") for v in _VERDICTS), _VERDICTS.index(answer), feedback)

    def statements(self, role: str) -> Iterator[tuple[str, Claim]]:
        """Short statements that can be judged alone. The abstract's come first: they matter most."""
        study = self.study
        if role != "limitation" and not reports(study, "result"):
            return
        scores, sure = role_scores(study, role), _SURE[role] / (100 if self.is_short else 1)
        moves = {"result": ("conclusion", "results"), "harm": ("harms", "results")}.get(role, ())
        pool = [s for wanted in moves for s, move in self.moves.items() if move == wanted]
        if self.profile.design != "narrative_review":  # a review's body tells of other studies
            body = [s for s in study.sentences if s.zone != "abstract" and scores[s.id] > sure and not s.cites]
            body.sort(key=lambda s: study.effort[s.id] - np.log(scores[s.id]))
            pool += [s for s in body if can_be_told(s, study)][: 60 if self.is_short else 6]
        kind = "verdict" if role == "result" else role
        for sentence in pool:
            asked = [s for question in self.questions for s in question.citations]
            fresh = not any(s is sentence or says_again(sentence, s, study) for s in asked)
            if fresh and not leans(sentence) and fills(kind, sentence, self.moves.get(sentence), study):
                claim = self.reading.worded(sentence, self.level)
                first, *rest = sentences_of(claim.text)
                # A setting that was moved to a sentence of its own still says what the figures are about.
                first = " ".join([first, *takewhile(lambda part: re.match("This was", part), rest)])
                if len(first.split()) in _STATEMENT_WORDS and not is_technical(sentence) and "CI" not in first:
                    yield first, claim

    def design_claim(self) -> Claim | None:
        design, source = self.profile.design, self.profile.design_source
        text = f"{design_in_words(self.study)} {say(f'can_show.{design}')}" if design else ""
        return Claim(text, "assembled", (source,)) if design and source else None

    def who(self) -> Iterator[QuizQuestion]:
        count, source = self.profile.participants, self.profile.participants_source
        if count and source and count > 1:
            # The right figure is as often the largest or the smallest as the one between.
            factors = self.dice.choice(
                [(3, 10), (1 / 3, 3), (1 / 8, 1 / 3)][: 3 if count > 60 else 2 if count > 20 else 1]
            )
            others = [value(number) for number in NUMBER.findall(source.text)]
            figures = [round(count * factor) + self.dice.randint(1, 3) for factor in factors]
            # One that is close to another count in the sentence would be half right.
            wrong = [f"{n * 3 // 2 if any(abs(n - other) < n / 8 for other in others) else n:,}" for n in figures]
            asked = {"protocol": "planned", "systematic_review": "pooled"}.get(self.profile.design or "", "how_many")
            yield self.choice(say(f"quiz.{asked}"), f"{count:,}", wrong, self.reading.worded(source, self.level))
        if (subjects := self.profile.subjects) and (source := self.profile.subjects_source):
            wrong = [say(f"quiz.{name}") for name in (_NOT_PEOPLE if subjects == "people" else _PEOPLE)]
            feedback = self.reading.worded(source, self.level)
            if subjects != "people":
                feedback = Claim(subjects_in_words(self.study), "assembled", (source,))
            yield self.choice(say("quiz.subjects"), say(f"quiz.{subjects}"), wrong, feedback)

    def kind(self) -> Iterator[QuizQuestion]:
        if (design := self.profile.design) in _RIVALS and (feedback := self.design_claim()):
            wrong = [say(f"design.{name}") for name in _RIVALS[design]]
            yield self.choice(say("quiz.kind"), design_in_words(self.study), wrong, feedback)

    def reach(self) -> Iterator[QuizQuestion]:
        """What readers most often take this kind of study to show."""
        if f"true_{self.profile.design}" in table("wording")["belief"] and (feedback := self.design_claim()):
            yield self.true_or_false(str(self.profile.design), feedback)

    def deaths(self) -> Iterator[QuizQuestion]:
        if deaths := deaths_reported(self.study):
            yield self.true_or_false("deaths", self.reading.worded(deaths, self.level))

    def direction(self) -> Iterator[QuizQuestion]:
        flips = _flips()
        pattern = re.compile(rf"\b(?:{'|'.join(sorted(flips, key=len, reverse=True))})\b(?! than \d|-|(?<=s) in )")
        for statement, claim in self.statements("result"):
            lowered = uncapitalised(statement)
            found, rest = pattern.findall(lowered), pattern.sub("", lowered)
            # Two turns could cancel out, and the opposite of a hedged or denied statement may be true as well.
            doubtful = any(cue(f"meaning.{name}").search(rest) for name in ("hedge", "negation", "question"))
            asked = found and any(found[0] in option for question in self.questions for option in question.options)
            gives_figures = len(NUMBER.findall(rest)) > 2 or re.search(r"times the|% (?:higher|lower|more|less)", rest)
            if len(found) == 1 and not (
                doubtful or asked or gives_figures or re.search(r"to chance|\bif\b", claim.text)
            ):
                yield self.choice(
                    say("quiz.found"), statement, [capitalised(pattern.sub(flips[found[0]], lowered))], claim
                )

    def size(self, role: str) -> Iterator[QuizQuestion]:
        for statement, claim in self.statements(role):
            statement = re.sub(r"\w+(?= of (?:the )?\d)", lambda m: with_digits(m[0]), statement)
            figure = _FIGURE.search(statement)
            if not figure or not float(figure[1]) or _A_BOUND.search(statement[: figure.start()]):
                continue
            right, decimals = float(figure[1]), len(figure[1].partition(".")[2])
            total = re.match(r" of (?:the )?(\d+)| in (100)|(%)", statement[figure.end() :])
            top = float(total[1] or 100) if total else float("inf")
            top = min(top, self.profile.participants or top) if statement.startswith(" patients", figure.end()) else top
            near = [right * 2.5 + 1, *self.dice.sample([right / 3, right * 1.8 + 2], 2), right / 2, right / 8]
            others = dict.fromkeys(f"{n:.{decimals}f}" for n in near if n <= top)
            # "49 patients (65%)" would give its own answer.
            rest = re.sub(r"^((?: of \d+)?(?: [a-z]+)?) \([^()]*(?:%|in 100)\)", r"\1", statement[figure.end() :])
            shown = NUMBER.findall(statement)
            in_parts = re.match(r"(?: [a-z]+)? \(.*\d", rest) and "%" not in rest  # the parts add up to the answer
            if (
                not in_parts
                and shown.count(figure[1]) == 1
                and (wrong := [n for n in others if n not in shown and float(n)][:2])
            ):
                gapped = f"{statement[: figure.start()]}____{rest}"
                yield self.choice(say("quiz.gap", statement=gapped), figure[1], wrong, claim)

    def limit(self) -> Iterator[QuizQuestion]:
        for statement, claim in self.statements("limitation") if self.profile.subjects == "people" else ():
            wrong = [option for option, like in self._ruled_out() if not re.search(like, claim.text)]
            if len(wrong) > 1 and cue("story.shortfall").search(statement):
                yield self.choice(say("quiz.limit"), statement, self.dice.sample(wrong, 2), claim)

    def _ruled_out(self) -> Iterator[tuple[str, str]]:
        """Limits that this study does not have, each with the words of a true one that would be too like it."""
        design, count, study = self.profile.design, self.profile.participants, self.study
        abstract = " ".join([study.title, *(s.text for s in self.moves)])
        if design == "randomized_trial":
            yield say("quiz.no_comparison"), "compar|control"
            yield say("quiz.own_choice"), "random|chance|chose"
            if cue("study.blinded").search(abstract) and not study.flagged("unblinded").any():
                yield say("quiz.not_blind"), "blind|knew"
        if design in TRIALS and cue("study.many_sites").search(abstract):
            yield say("quiz.one_site"), "site|cent|countr"
        if design == "systematic_review":
            yield say("quiz.one_study"), "few|only|small"
        if count and count >= 4 * _FEW:
            yield say("quiz.too_few", count=_FEW), "small|few|size|large"
        if count and count > _FEW and design != "randomized_trial":
            yield say("quiz.one_patient"), "one patient"


def make_quiz(reading: Reading, level: Level) -> Quiz:
    """Who took part, which way the result went, its size, the harms and the main limit, as far as the paper allows."""
    setter = _Setter(reading, level)
    setter.add(setter.who())
    setter.add(setter.direction())
    setter.add(setter.size("result"))
    setter.add(chain(setter.size("harm"), setter.deaths()))
    setter.add(setter.reach())
    setter.add(setter.limit())
    setter.add(setter.kind())
    setter.is_short = True
    for _ in range(len(setter.questions), _FEWEST):
        setter.add(chain(setter.direction(), setter.size("result")))
    return Quiz(tuple(setter.questions))
