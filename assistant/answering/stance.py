"""How an answer opens: with a stance where the evidence leaves no doubt, else with the evidence itself."""

import re

from assistant.answering.rows import within_chance
from assistant.answering.selection import point_first
from assistant.evidence.question import Question
from assistant.evidence.search import Evidence, unmentioned
from assistant.evidence.study import Study
from assistant.language.clauses import list_items
from assistant.language.statistics import is_null
from assistant.language.words import content_stems, listed
from assistant.paper import Sentence
from assistant.reply import Stance
from assistant.resources import cue, say

Opening = tuple[list[Sentence], Stance | None, str]
_NO_FINDING = re.compile(r"(?i)baseline char|at baseline|heterogeneity|interaction")
_AGE = re.compile(
    r"(?i)\b(?:is|am|im|i'm|he's|hes|she's|shes|turned|aged?) (\d\d?)\b(?! ?(?:%|kg|lb|stone|weeks|months|mg))"
    r"|\b(\d\d?)[ -]?(?:years?[ -]old|yo\b|yrs? old)"
)
_AGE_RANGE = re.compile(
    r"(?i)\b(?:aged?|ages|between)(?: between| of| from)? (\d\d?) ?(?:years )?(?:to|and|[-–]) ?(\d\d) years"
)


def open_answer(evidence: Evidence, study: Study, question: Question | None) -> Opening:
    """The sentences, with the one that bears the stance first; the stance; and the words before them."""
    sentences, recipe = list(evidence.sentences), evidence.recipe
    if question and not recipe:
        sentences, stance, opening = _take_stance(question, point_first(sentences, study, question), study)
        if sentences[0].row and cue("questions.ranks").search(question.text):
            return sentences, stance, say("answer.no_ranking", page=sentences[0].page)
        if missing := unmentioned(question):
            opening = f"{opening} {say('answer.unmentioned', things=listed(missing, 'or'))}".strip()
        return sentences, stance, opening
    if question and recipe and recipe.topic == "result":
        return _on_main_result(question, sentences)
    names_funder = any(study.has(name, s) for s in sentences for name in ("funded", "heading.funding"))
    if recipe and recipe.topic == "funding" and not names_funder:
        return sentences, None, f"{recipe.absent} {say('answer.nearest')}"
    return sentences, None, ""


def _take_stance(question: Question, sentences: list[Sentence], study: Study) -> Opening:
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
        if (
            given
            and len(limits) == 1
            and study.has("joined", sentence)
            and not study.has("excluded", sentence)
            and not study.has("compared", sentence)
        ):
            inside = int(limits[0][0]) <= int(given[1] or given[2]) <= int(limits[0][1])
            return (sentence, None, "age_inside") if inside else (sentence, "no", "age_outside")
    return None


def _exclusion(question: Question, own: list[Sentence], study: Study) -> tuple[Sentence, Stance | None, str] | None:
    if question.topic not in ("eligibility", "participants") or not own or own[0].row:
        return None
    sentence, title = own[0], content_stems(study.title)
    text = sentence.full_text
    if not study.has("excluded", sentence) or re.search(
        r"(?i)\bnot (?:\w+ ){0,2}exclu|inclusion|eligible|except|unless|allowed|permitted", text
    ):
        return None
    conditions = [
        c for c in question.concepts if c.named and not content_stems(" ".join((c.text, *c.found_as))) & title
    ]
    if not conditions or not all(sentence.id in c.sentences for c in conditions):
        return None
    forms = [content_stems(form) for c in conditions for form in (c.text, *c.found_as)]
    items = [text[start:end] for start, end in list_items(text)]
    items = [item for item in items if any(form and form <= content_stems(item) for form in forms)]
    qualified = (
        not items
        or sentence.zone != "methods"
        or cue("questions.qualified").search(" ".join(items) if text.count(";") > 1 else text)
    )
    if (
        qualified
        or not question.asks("yes_no")
        and not question.asks("own")
        or cue("meaning.direction.excluded").search(question.text)
    ):
        return sentence, None, "some_left_out"
    return sentence, "no", "left_out"


def _null(question: Question, own: list[Sentence], study: Study) -> tuple[Sentence, Stance | None, str] | None:
    """The reader asks about a difference, and each sentence that is most on that point says that there was none."""
    if (
        not own
        or not cue("questions.a_difference").search(question.text)
        or cue("meaning.negation").search(question.text)
    ):
        return None
    subjects = [c for c in question.concepts if not cue("questions.a_difference").match(c.text)]
    if not subjects or any(not c.sentences and (c.medical or c.weight > 4) for c in subjects):
        return None
    subject = max((c for c in subjects if c.sentences), key=lambda c: c.weight, default=subjects[0])
    forms = [content_stems(form) for form in (subject.text, *subject.found_as)]
    judged = [
        (s, _is_null_on(s, forms))
        for s in own
        if s.id in subject.sentences and s.zone != "methods" and not _NO_FINDING.search(s.text)
    ]
    nulls = [s for s, null in judged if null]
    if not nulls or nulls[0] not in own[:2] or any(null is False for _, null in judged):
        return None
    stance = _to_no_difference(question)
    return (nulls[0], stance, stance) if stance else None


def _to_no_difference(question: Question) -> Stance | None:
    if cue("questions.takes_for_granted").search(question.text):
        return "premise_wrong"
    return "no_clear_difference" if question.asks("yes_no") else None


def _on_main_result(question: Question, sentences: list[Sentence]) -> Opening:
    """`sentences` are the paper's main findings, its own summing-up first."""
    asks_if_it_worked = cue("questions.did_it_work").search(question.text) and not cue("meaning.negation").search(
        question.text
    )
    stance = (
        _to_no_difference(question)
        if asks_if_it_worked and is_null(sentences[0].text) and sentences[0].zone in ("abstract", "conclusion")
        else None
    )
    return sentences, stance, say(f"stance.{stance}") if stance else ""


def _is_null_on(sentence: Sentence, forms: list[set[str]]) -> bool | None:
    """By the clauses that name the subject. None where they report no finding either way."""
    if sentence.row:
        return within_chance(sentence.row) if any(form <= content_stems(sentence.row.label) for form in forms) else None
    clauses = re.split(r"(?i)\b(?:but|although|whereas|while|however|except)\b", sentence.text)
    about = [clause for clause in clauses if any(form <= content_stems(clause) for form in forms)] or [sentence.text]
    if all(map(is_null, about)):
        return True
    return (
        False
        if cue("roles.text.changed").search(sentence.text) or cue("roles.text.compared").search(sentence.text)
        else None
    )
