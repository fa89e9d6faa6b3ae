"""What an answer needs besides the best-ranked sentences, and in what order."""

import re

from assistant.evidence.question import Question
from assistant.evidence.recipes import TRIALS
from assistant.evidence.study import Study
from assistant.language.clauses import list_items
from assistant.language.statistics import has_counts, is_null
from assistant.language.words import content_stems
from assistant.paper import Sentence
from assistant.resources import cue

_SAME_FACT = 0.77
_LONG_LIST = 5
_NO_DEATHS = re.compile(r"(?i)\b(?:no|nobody|none)\b[^,;]{0,30}\b(?:deaths?|died|fatal)")


def point_first(sentences: list[Sentence], study: Study, question: Question) -> list[Sentence]:
    """Who asks whether it helped wants a finding, not how it was measured. Who asks how many wants the number."""
    first, total = sentences[0], study.profile.participants_source
    if total and cue("questions.how_many_took_part").fullmatch(question.text.strip(" ?.")):
        first = total
    elif re.match(r"(?i)(?:and |so |for )?how long", question.text):
        first = next((s for s in sentences[:3] if cue("questions.offers.time").search(s.text)), first)
    elif cue("questions.a_difference").search(question.text) and question.asks("yes_no") and not first.row:
        findings = [
            s
            for s in sentences
            if s.zone != "methods"
            and not study.has("outcome", s)
            and (study.has("compared", s) or study.has("changed", s))
        ]
        if (
            findings
            and (first.zone == "methods" or study.has("outcome", first) or study.has("aim", first))
            and question.topic in ("result", "specific", "subgroup", "harm")
        ):
            first = findings[0]
    return [first, *(s for s in sentences if s is not first)]


def items_asked_about(source: str, question: Question) -> str | None:
    """From a long list of reasons for leaving people out, only those that the reader asked about."""
    opening = re.match(
        (
            r"(?i).{0,60}?(?:exclusion criteria[^:;]{0,30}?(?:were|included|are|:)"
            r"|excluded[^:;]{0,25}?(?:if they had|:))(?: as follows| the following)?:? "
        ),
        source,
    )
    if not opening:
        return None
    rest = source[opening.end() :]
    items = [rest[start:end] for start, end in list_items(rest)]
    forms = [
        content_stems(form) for c in question.concepts if c.medical or c.weight > 3 for form in (c.text, *c.found_as)
    ]
    asked = [item for item in items if any(form and form <= content_stems(item) for form in forms)]
    # With commas alone, a qualifier such as "in the past 6 months" may belong to several items.
    shared = rest.count(";") < 2 and re.search(
        r"(?i)\b(?:within|in the (?:past|last|previous)|during|history of|recent)\b", rest
    )
    if len(items) < _LONG_LIST or not asked or shared:
        return None
    return "Exclusion criteria included " + "; ".join(re.sub(r"^\(?(?:\d+|[a-z])\) ", "", item) for item in asked) + "."


def deaths_reported(study: Study) -> Sentence | None:
    """The sentence that best tells who died in this trial. "No deaths in one group" is not it."""
    told = [
        s
        for s in study.sentences
        if s.zone in ("abstract", "results") and s.kind == "prose" and study.has("death", s)
        and not study.has("outcome", s)
        and not _NO_DEATHS.search(s.text)
    ]  # fmt: skip
    as_harm = [
        s
        for s in told
        if study.has("harm", s)
        or study.has("heading.harm", s)
        or re.search(r"(?i)treatment-related|related to", s.text)
    ]
    counted = [s for s in told if re.search(r"\b(?:died|deaths)\b", s.text) and study.profile.design in TRIALS]
    return next(iter(as_harm + counted), None)


def all_deaths(study: Study) -> list[Sentence]:
    """That sentence, and any straight after it that says nobody died in the other group."""
    if (deaths := deaths_reported(study)) is None:
        return []
    after = [s for s in study.sentences[deaths.id + 1 : deaths.id + 3] if s.paragraph == deaths.paragraph]
    return [deaths, *(s for s in after if _NO_DEATHS.search(s.text) and re.search(r"\b(?:group|arm)\b", s.text))]


def with_deaths(sentences: list[Sentence], study: Study) -> list[Sentence]:
    """An account of harms that leaves out deaths is worse than none."""
    deaths = all_deaths(study)
    others = [s for s in sentences if s not in deaths]
    at = 0 if deaths and sentences and study.has("death", sentences[0]) else 1
    return [*others[:at], *deaths, *others[at:]]


def with_counts(sentences: list[Sentence], study: Study) -> list[Sentence]:
    """ "More common" or "twice the risk" is followed by how many, where a table has that for the same thing."""
    first = sentences[0]
    if first.row or study.earlier[first.id] or has_counts(first.text) or not study.has("compared", first):
        return sentences
    named = content_stems(first.text)
    rows = [
        s for s in study.sentences
        if s.row and s.row.is_clear and not re.search(r"(?i)baseline|characteristics", s.row.caption)
        and (label := content_stems(s.row.label) - {"n"}) and label <= named and not label <= content_stems(study.title)
        and sum(bool(re.fullmatch(r"[\d/]+ ?\([\d.]+%?\)", cell)) for _, cell in s.row.cells) > 1
    ]  # fmt: skip
    return [first, *rows, *(s for s in sentences[1:] if s not in rows)] if len(rows) == 1 else sentences


def with_antecedent(sentences: list[Sentence], study: Study) -> list[Sentence]:
    """A sentence that opens with "This" or "They" is told after the one that it points to."""
    told: list[Sentence] = []
    for sentence in sentences:
        before = study.sentences[max(sentence.id - 1, 0)]
        leans = study.has("dangling", sentence) and before.paragraph == sentence.paragraph
        told += [s for s in ((before, sentence) if leans else (sentence,)) if s not in told]
    return told


def repeats(later: Sentence, first: Sentence, study: Study) -> bool:
    if later.text == first.text:
        return True
    if (
        later.row
        or first.row
        or later.paragraph == first.paragraph
        or study.earlier[later.id] != study.earlier[first.id]
    ):
        return False
    if study.has("death", later) and not study.has("death", first):
        return False
    figures, known = (set(re.findall(r"\d+(?:\.\d+)?", s.text)) - {"95"} for s in (later, first))
    likeness = float(study.vectors[later.id] @ study.vectors[first.id])
    shared = len(figures & known)
    if is_null(later.text) and is_null(first.text) and likeness > _SAME_FACT - 0.15 and len(figures) < 5:
        return len(content_stems(first.text) & content_stems(later.text)) >= 0.5 * len(content_stems(first.text))
    return shared >= 0.6 * len(figures) and likeness > (_SAME_FACT - 0.2 if shared > 1 else _SAME_FACT)
