"""How an answer opens: with a stance where the evidence leaves no doubt, else with the evidence itself."""

import re

from assistant.answering.rows import within_chance
from assistant.evidence.question import Question
from assistant.evidence.ranking import coverage
from assistant.evidence.study import Study
from assistant.language.splitting import list_items
from assistant.language.statistics import is_null
from assistant.language.words import content_stems
from assistant.paper import Sentence
from assistant.reply import Stance
from assistant.resources import cue, say

Opening = tuple[list[Sentence], Stance | None, str]
_COVERS = 0.6
_AGE = re.compile(r"(?i)\b(?:is|am|im|i'm|he's|hes|she's|shes|turned|aged?) (\d\d?)\b(?! ?(?:%|kg|lb|stone|weeks|months|mg))|\b(\d\d?)[ -]?(?:years?[ -]old|yo\b|yrs? old)")
_AGE_RANGE = re.compile(r"(?i)\b(?:aged?|ages|between)(?: between| of| from)? (\d\d?) ?(?:years )?(?:to|and|[-–]) ?(\d\d) years")


def take_stance(question: Question, sentences: list[Sentence], study: Study) -> Opening:
    """The sentences, with the one that bears the stance first; the stance; and its wording."""
    own = [s for s in sentences[:4] if not study.earlier[s.id]]
    for judge in (_age, _exclusion, _null):
        if found := judge(question, own, study):
            sentence, stance, wording = found
            return [sentence, *(s for s in sentences if s is not sentence)], stance, say(f"stance.{wording}")
    return sentences, None, ""


def _age(question: Question, own: list[Sentence], study: Study) -> tuple[Sentence, Stance | None, str] | None:
    given = _AGE.search(question.text)
    for sentence in own if given and question.topic in ("eligibility", "participants") else ():
        limits = _AGE_RANGE.findall(sentence.text)
        if given and len(limits) == 1 and study.has("joined", sentence) and not study.has("excluded", sentence) and not study.has("compared", sentence):
            inside = int(limits[0][0]) <= int(given[1] or given[2]) <= int(limits[0][1])
            return (sentence, None, "age_inside") if inside else (sentence, "no", "age_outside")
    return None


def _exclusion(question: Question, own: list[Sentence], study: Study) -> tuple[Sentence, Stance | None, str] | None:
    if question.topic not in ("eligibility", "participants") or not own or own[0].row:
        return None
    sentence, title = own[0], content_stems(study.title)
    text = sentence.full_text
    if not study.has("excluded", sentence) or re.search(r"(?i)\bnot (?:\w+ ){0,2}exclu|inclusion|eligible|except|unless|allowed|permitted", text):
        return None
    conditions = [c for c in question.concepts if c.medical and not content_stems(" ".join((c.text, *c.found_as))) & title]
    if not conditions or not all(sentence.id in c.sentences for c in conditions):
        return None
    forms = [content_stems(form) for c in conditions for form in (c.text, *c.found_as)]
    items = [text[start:end] for start, end in list_items(text)]
    items = [item for item in items if any(form and form <= content_stems(item) for form in forms)]
    qualified = not items or sentence.zone != "methods" or cue("questions.qualified").search(" ".join(items) if text.count(";") > 1 else text)
    if qualified or not question.asks("yes_no") and not question.asks("own") or cue("meaning.direction.excluded").search(question.text):
        return sentence, None, "some_left_out"
    return sentence, "no", "left_out"


def _null(question: Question, own: list[Sentence], study: Study) -> tuple[Sentence, Stance | None, str] | None:
    """The reader asks about a difference, and each sentence that is most on that point says that there was none."""
    if not own or not cue("questions.a_difference").search(question.text) or cue("meaning.negation").search(question.text):
        return None
    covered = coverage(question.concepts, len(study.sentences))
    best = max(covered[s.id] for s in own)
    on_point = [s for s in own if covered[s.id] >= best - 0.05 and s.kind == "prose" and s.zone != "methods"]
    nulls = [s for s in on_point if is_null(s.text) and not re.search(r"(?i)baseline characteristics|at baseline|heterogeneity|interaction|\bbut\b|although|whereas|except", s.text)]
    positive = [s for s in on_point if not is_null(s.text) and re.search(r"(?i)significant|p ?[<=]", s.text)]
    if own[0].row and covered[own[0].id] == best and within_chance(own[0].row) and not re.search(r"(?i)baseline char", own[0].row.caption):
        nulls, positive = [own[0]], []
    if best < _COVERS or not nulls or positive or nulls[0] not in own[:3] or any(not c.sentences and c.medical for c in question.concepts):
        return None
    if cue("questions.takes_for_granted").search(question.text):
        return nulls[0], "premise_wrong", "premise_wrong"
    return (nulls[0], "no_clear_difference", "no_clear_difference") if question.asks("yes_no") else None
