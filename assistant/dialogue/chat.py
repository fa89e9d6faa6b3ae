"""One reader's conversation about one paper."""

import threading
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from assistant.answering.plan import Plan, make_plan
from assistant.answering.reading import Reading, terms_in
from assistant.dialogue.advice import advice_kind, advice_plan
from assistant.dialogue.define import define
from assistant.dialogue.intents import (
    asked_term,
    intent_chances,
    level_for,
    named_level,
    ordinary_intent,
    typed_familiarity,
    urgent_intent,
)
from assistant.dialogue.last_answer import further, shorter
from assistant.errors import ReaderError
from assistant.evidence.question import Question, read_question
from assistant.evidence.recipes import is_answered, key_questions, recipes
from assistant.evidence.search import find
from assistant.guides.visit import clinician_questions
from assistant.language.lexicon import Lexicon
from assistant.language.words import content_words
from assistant.models.encoders import Encoders
from assistant.reply import LEVELS, TERMS_IN_TEXT, Intent, Level, Reply, as_level
from assistant.resources import cue, say
from assistant.settings import Settings

_MAY_BE_A_QUESTION = 0.15
_SUGGESTED = ("result", "participants", "harm", "limitation", "design", "funding", "subgroup", "impact")


class Chat:
    def __init__(
        self, reading: Reading | None, encoders: Encoders, settings: Settings, familiarity: int | None = None
    ) -> None:
        self._reading, self._encoders, self._settings = reading, encoders, settings
        self.familiarity: int | None = None
        self.level: Level = "plain"
        self._asked_familiarity = False
        self._question: Question | None = None
        self._plan: Plan | None = None
        self._misread = ""
        """A message that got urgent help, and may have been only a question."""
        self._topics: set[str] = set()
        self._explained: set[str] = set()
        self._cautioned: deque[tuple[str, ...]] = deque(maxlen=2)
        self._stop = threading.Event()
        if familiarity is not None:
            self.set_familiarity(familiarity)

    def greet(self) -> Reply:
        """What to say once a paper is open."""
        self._asked_familiarity = True
        if self.familiarity is None:
            return Reply("smalltalk", self.level, opening=say("familiarity.ask"), asks_familiarity=True)
        return Reply("smalltalk", self.level, opening=say("talk.ready"), suggestions=self._suggestions())

    def set_familiarity(self, familiarity: int) -> Reply:
        if familiarity not in range(1, 6):
            raise ReaderError(say("input.familiarity"))
        self.familiarity, self.level = familiarity, level_for(familiarity)
        offered = tuple(recipe.text for recipe in key_questions()) if self._reading else ()
        closing = say("familiarity.offer") if self._reading else say("talk.no_paper")
        return Reply(
            "familiarity",
            self.level,
            opening=f"{say(f'level.{self.level}')} {say('level.change')}",
            closing=closing,
            suggestions=offered,
        )

    def ask(self, text: str) -> Reply:
        return deque(self.stream(text), maxlen=1)[0]

    def stop(self) -> None:
        """Ends the reply that is being written. Safe to call from another thread."""
        self._stop.set()

    def stream(self, text: str) -> Iterator[Reply]:
        """The reply as it grows: first its evidence, then with each checked claim. The last one is `done`."""
        self._stop = threading.Event()
        text = " ".join(text.split())
        limit = self._settings.max_message
        chances = intent_chances(text[:limit], self._encoders)
        insists, self._misread = text == self._misread, ""
        if text and not insists and (urgent := urgent_intent(text[:limit], chances)):
            reply = Reply(urgent, self.level, opening=say(f"urgent.{urgent}"))
            if self._reading and chances["paper_question"] > _MAY_BE_A_QUESTION:
                self._misread, reply = text, replace(reply, closing=say("urgent.misread"), suggestions=(text,))
            yield reply
            return
        if len(text) > limit:
            raise ReaderError(say("input.long_message", length=len(text), limit=limit))
        if (
            self.familiarity is None
            and (familiarity := typed_familiarity(text))
            and (self._plan is None or len(text) < 30)
        ):
            yield self.set_familiarity(familiarity)
            return
        asks = self.familiarity is None and not self._asked_familiarity
        for reply in self._respond(text, ordinary_intent(text, chances, self._reading, self.level)):
            if asks and reply.done:
                self._asked_familiarity = True
                reply = replace(reply, notices=(*reply.notices, say("familiarity.ask")), asks_familiarity=True)
            yield reply

    def reword(self, level: str) -> Iterator[Reply]:
        """Changes the level, and gives the last answer again at the new one."""
        self._stop = threading.Event()
        before, self.level = self.level, as_level(level)
        intent: Intent = "more_detail" if LEVELS.index(self.level) > LEVELS.index(before) else "simpler"
        yield from self._again(intent, say(f"level.{self.level}"))

    def _respond(self, text: str, intent: Intent) -> Iterator[Reply]:
        reading = self._reading
        if intent == "define":
            yield self._define(text)
        elif intent in ("simpler", "more_detail"):
            yield from self._adjust(text, intent)
        elif intent in ("smalltalk", "off_topic"):
            yield self._small_talk(text, intent)
        elif reading is None:
            kind = advice_kind(text)
            refusal = f"{say(f'advice.{kind}')} {say(f'advice.ask_{kind}')}" if intent == "personal_advice" else ""
            yield Reply(intent, self.level, opening=refusal, closing=say("talk.no_paper"))
        elif cue("dialogue.what_to_ask").search(text):
            yield Reply(
                intent, self.level, opening=say("advice.questions"), closing=" ".join(clinician_questions(reading))
            )
        else:
            question = self._question = read_question(text, reading.study, self._encoders, self._question)
            if intent == "personal_advice":
                self._plan = advice_plan(question, reading)
            else:
                evidence = find(question, reading.study, self._encoders)
                self._topics.add(evidence.recipe.topic if evidence.recipe else "")
                self._plan = make_plan(evidence, reading.study, question)
            yield from self._tell(self._plan, intent, reading)

    def _small_talk(self, text: str, intent: Intent) -> Reply:
        kind = next((name for name in ("thanks", "goodbye") if cue(f"dialogue.{name}").search(text)), "hello")
        opening = say(f"talk.{kind if intent == 'smalltalk' else intent}")
        closing = "" if self._reading or kind != "hello" else say("talk.no_paper")
        return Reply(intent, self.level, opening=opening, closing=closing, suggestions=self._suggestions())

    def _define(self, text: str) -> Reply:
        term = asked_term(text) or text.strip(" ?.!")
        if content_words(term) and len(term.split()) <= 8:
            return define(term, self._reading, self.level, self._settings.umls)
        spotted = (self._reading.lexicon if self._reading else Lexicon()).spots(text)
        if spotted:
            return define(spotted[0].term.term, self._reading, self.level, self._settings.umls)
        if self._reading and self._plan:  # "what does that mean?"
            claims = [self._reading.claims.safe(point, self._reading.job(self.level)) for point in self._plan.points]
            if terms := terms_in(claims, self._reading.lexicon):
                return Reply("define", self.level, opening=say("define.last_answer"), terms=terms)
        return Reply("define", self.level, opening=say("define.which"))

    def _adjust(self, text: str, intent: Intent) -> Iterator[Reply]:
        at = LEVELS.index(self.level)
        wanted = named_level(text) or (
            "original" if intent == "more_detail" and cue("dialogue.original").search(text) else None
        )
        if intent == "simpler":
            wanted = wanted or LEVELS[max(at - 1, 0)]
        elif cue("dialogue.level_up").search(text) or not self._plan:
            wanted = wanted or LEVELS[min(at + 1, 2)]
        if wanted and (wanted != self.level or not self._plan or named_level(text)):
            self.level = wanted
            yield from self._again(intent, say(f"level.{wanted}"))
        elif self._plan and self._reading:
            self._explained.clear()
            plan = shorter(self._plan) if intent == "simpler" else further(self._plan, self._reading.study)
            self._plan = plan if intent == "more_detail" and plan.found else self._plan
            yield from self._tell(plan, intent, self._reading)

    def _again(self, intent: Intent, notice: str) -> Iterator[Reply]:
        if self._plan and self._reading:
            self._explained.clear()
            self._cautioned.clear()
            yield from self._tell(self._plan, intent, self._reading, notice)
        else:
            yield Reply(intent, self.level, opening=notice, suggestions=self._suggestions())

    def _tell(self, plan: Plan, intent: Intent, reading: Reading, *notices: str) -> Iterator[Reply]:
        job = replace(reading.job(self.level), stop=self._stop)
        scope = tuple(point.fixed for point in plan.points if point.fixed)
        if len(plan.points) > 1 and plan.points[-1].fixed and self._cautioned and scope[-1] in self._cautioned[-1]:
            plan = replace(plan, points=plan.points[:-1])  # a reminder that the last answer gave already
        evidence = tuple(s for point in plan.points for s in point.citations)
        reply = Reply(intent, self.level, plan.found, plan.stance, plan.opening, evidence=evidence, done=False)
        yield reply
        for claim in reading.claims.answer(plan, job):
            reply = replace(reply, claims=(*reply.claims, claim))
            yield reply
        cautions = [
            c for c in plan.cautions if intent == "personal_advice" or not any(c in said for said in self._cautioned)
        ]
        self._cautioned.append((*cautions, *scope))
        terms = terms_in(reply.claims, reading.lexicon, self._explained)
        terms = tuple(term for term in terms if self.level != "original" or term.source == "paper")
        self._explained |= {term.term for term in terms[:TERMS_IN_TEXT]}
        stopped = [say("answer.stopped")] if job.stop.is_set() else []
        yield replace(
            reply,
            closing=" ".join(cautions)
            or ("" if reply.claims or plan.stance != "not_reported" else say("answer.offer")),
            terms=terms,
            notices=(*notices, *job.notices, *stopped),
            suggestions=self._suggestions(),
            done=True,
        )

    def _suggestions(self) -> tuple[str, ...]:
        if not self._reading:
            return ()
        left = (topic for topic in _SUGGESTED if topic not in self._topics)
        return tuple(
            islice((recipes()[topic].text for topic in left if is_answered(recipes()[topic], self._reading.study)), 3)
        )
