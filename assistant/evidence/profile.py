"""What kind of study a paper reports, on whom, and how many. Unknown stays unknown."""

import re
from collections import Counter
from dataclasses import dataclass

from assistant.evidence.headcount import headcount
from assistant.paper import Paper, Sentence
from assistant.resources import cue, table


@dataclass(frozen=True)
class Profile:
    design: str | None
    design_source: Sentence | None
    subjects: str | None
    subjects_source: Sentence | None
    participants: int | None
    participants_source: Sentence | None
    preprint: bool
    retracted: bool


def profile_of(paper: Paper, earlier: list[bool]) -> Profile:
    own = [s for s in paper.sentences if not earlier[s.id] and s.kind in ("prose", "item")]
    abstract = [s for s in own if s.zone == "abstract" and not cue("roles.heading.background").search(s.section)]
    account = abstract + [s for s in own if s.zone == "methods"]
    account += [s for s in own if s.zone in ("introduction", "abstract") and cue("roles.text.we").search(s.text)]
    subjects, subjects_source = _subjects(paper.title, account or own)
    design, design_source = _design(paper, abstract, account)
    if subjects in ("animals", "cells") and design not in ("systematic_review", "narrative_review", "protocol"):
        design, design_source = "preclinical", subjects_source
    count, count_source = subjects == "people" and headcount(design, own) or (None, None)
    stamps = f"{paper.title} {paper.front_matter}"
    return Profile(
        design, design_source, subjects, subjects_source, count, count_source,
        preprint=bool(cue("study.preprint").search(paper.front_matter)),
        retracted=bool(cue("study.retracted").search(stamps)),
    )  # fmt: skip


def _subjects(title: str, account: list[Sentence]) -> tuple[str | None, Sentence | None]:
    counts = Counter({
        kind: 5 * len(cue(f"study.{kind}").findall(title))
        + sum(bool(cue(f"study.{kind}").search(s.text)) for s in account)
        for kind in ("people", "animals", "cells")
    })  # fmt: skip
    kind, count = counts.most_common(1)[0]
    if kind == "cells" and counts["animals"] >= max(3, count / 3):
        kind = "animals"
    source = next((s for s in account if cue(f"study.{kind}").search(s.text)), None)
    return (kind, source) if count >= (1 if kind == "people" else 2) and source else (None, None)


def _design(paper: Paper, abstract: list[Sentence], account: list[Sentence]) -> tuple[str | None, Sentence | None]:
    """The title decides; then the abstract; then the methods. Each list is in order of precedence."""

    def telling(design: str, sentences: list[Sentence]) -> Sentence | None:
        return next((s for s in sentences if cue(f"study.told.{design}").search(s.text)), None)

    has_results = any(s.zone == "results" or re.search(r"(?i)results|findings", s.section) for s in paper.sentences)
    if not has_results and (source := telling("protocol", account)):
        return "protocol", source
    for design in table("cues/study")["titled"]:
        if cue(f"study.titled.{design}").search(paper.title):
            told = "randomized_trial" if design == "protocol" and not telling(design, account) else design
            return design, telling(told, account)
    for sentences in (abstract, account):
        for design in table("cues/study")["told"]:
            if design != "protocol" and (source := telling(design, sentences)):
                # A trial may use a survey or a registry, but an observational study assigns nobody.
                assigned = next((s for s in sentences if cue("study.assigned").search(s.text)), None)
                return ("randomized_trial", assigned) if design == "observational" and assigned else (design, source)
    return None, None
