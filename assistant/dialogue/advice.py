"""The plan when asked for personal advice: no decision, what the paper says of its participants, a question to ask."""

import re
from dataclasses import replace

from assistant.answering.plan import Plan, make_plan
from assistant.answering.reading import Reading
from assistant.evidence.question import Question, read_question
from assistant.evidence.search import find
from assistant.resources import cue, say

_POINTS = 3


def advice_kind(text: str) -> str:
    if cue("dialogue.outlook").search(text):
        return "outlook"
    return (
        "change" if re.search(r"(?i)\b(?:stop|quit|skip|come off|halve|double|switch|change|dose)", text) else "choice"
    )


def advice_plan(question: Question, reading: Reading) -> Plan:
    study, kind = reading.study, advice_kind(question.text)
    if kind == "outlook":
        question = read_question(say("advice.outlook_search"), study, reading.encoders)
    evidence = find(question, study, reading.encoders)
    plan = make_plan(evidence, study, question)
    opening = say("advice.their_own") if plan.found else say("advice.nothing")
    if not plan.found and kind != "outlook" and not any(c.medical and not c.sentences for c in question.concepts):
        plan = reading.key_plan("result")
        opening = say("advice.their_own") if plan.found else ""
    points = plan.points if plan.found else tuple(point for point in plan.points if point.fixed)
    return replace(
        plan,
        points=tuple(point for at, point in enumerate(points) if at < _POINTS or point.fixed),
        stance=None,
        opening=f"{say(f'advice.{kind}')} {opening}".strip(),
        cautions=(*plan.cautions, say(f"advice.ask_{kind}")),
        question="",
    )
