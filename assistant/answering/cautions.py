"""What a kind of study, or a kind of figure, cannot show."""

import re

from assistant.evidence.question import Question
from assistant.evidence.study import Study
from assistant.language.statistics import find_tests, has_counts
from assistant.resources import cue, say

FINDINGS = ("result", "summary", "impact", "subgroup", "specific", "death")
"""The topics whose answers are findings."""


def cautions_for(own: str, topic: str, study: Study, question: Question | None) -> tuple[str, ...]:
    """`own` is the text of the answer's sentences that report this study."""
    design, cautions = study.profile.design, []
    finding = topic in FINDINGS and bool(re.search(r"\d", own) or cue("roles.text.changed").search(own))
    if topic in FINDINGS and cue("meaning.non_inferior").search(own) and not cue("meaning.not_shown").search(own):
        cautions.append("non_inferior")
    if finding and (
        design == "observational" or design == "systematic_review" and cue("meaning.link").search(study.title)
    ):
        cautions.append("link")
    if topic in ("result", "summary", "impact") and design in ("single_arm_trial", "case_report", "narrative_review"):
        cautions.append(str(design))
    if cue("meaning.median_survival").search(own):
        cautions.append("median")
    if (
        question
        and cue("meaning.felt").search(question.text)
        and not cue("study.felt").search(own)
        and cue("study.marker").search(own)
    ):
        cautions.append("marker")
    if any(test.ratio and test.chance is False for test in find_tests(own)) and not has_counts(own):
        cautions.append("relative")
    if study.profile.retracted:
        cautions.insert(0, "retracted")
    return tuple(say(f"caution.{name}") for name in cautions[:2])
