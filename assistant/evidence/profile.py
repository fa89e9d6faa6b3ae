"""What kind of study a paper reports, on whom, and how many. Unknown stays unknown."""

import re
from collections import Counter
from dataclasses import dataclass

from assistant.language.numbers import with_digits
from assistant.paper import Paper, Sentence
from assistant.resources import cue, table

_PEOPLE = (
    r"(?:patients|participants|subjects|adults|women|men|children|people|individuals|volunteers"
    r"|infants|smokers|adolescents|persons|cases|newborns|students|mothers|females|males)"
)
_COUNT = (
    r"(?<![\d.,/=–-])(\d{1,3}(?:,\d{3})+|\d+)"
    r"(?![\d.]*\d|%| ?(?:mg|years?|months?|weeks?|days?|cent|sites?|hospitals?|countries|to\b)|-)"
)
_RANDOMISED = (
    rf"{_COUNT} (?:\(\d+%\) )?(?:[\w-]+ ){{0,4}}?(?:were|was|underwent) (?:\w+ (?:and )?)?random",
    rf"random(?:i[sz]ed|ly (?:assigned|allocated)) (?:a total of )?{_COUNT} ",
    rf"{_COUNT} (?:[\w-]+ ){{0,3}}{_PEOPLE}(?: [^\d.;]{{0,90}})? (?:were|was) (?:\w+ (?:and )?)?random",
)
_ENROLLED = (
    (
        rf"{_COUNT} (?:\(\d+%\) )?(?:[\w-]+ ){{0,3}}{_PEOPLE}(?: [^\d.;]{{0,70}})?"
        rf" were (?:enrolled|included|recruited|registered|studied)"
    ),
    (
        rf"(?:enrolled|included|recruited|involving|comprising|including|total of|studied|analy[sz]ed"
        rf"|(?:trial|study) (?:of|in|with|among))"
        rf" {_COUNT} (?:[\w'-]+ ){{0,3}}{_PEOPLE}"
    ),
    rf"^(?:participants|subjects) were {_COUNT} ",
    rf"^{_COUNT} (?:[\w-]+ ){{0,3}}{_PEOPLE} [^.;]{{0,60}}(?:participated|took part)",
)
_PLANNED = (
    rf"{_COUNT} (?:[\w-]+ ){{0,2}}{_PEOPLE}(?: \w+){{0,3}} (?:required|needed|will be)",
    rf"(?:recruit|enrol+|sample size (?:of|is)) {_COUNT}",
)

# "60 were randomized to A and 58 to B", "900 patients and 700 controls" and "12 trials" give no total of people.
_IN_PARTS = re.compile(
    r"[^.;(]{0,70}\band \d[\d,]* (?:were |\w+ )?(?:to\b|controls|healthy)"
    r"| (?:\w+ ){0,2}(?:studies|trials|clusters|practices|schools|sessions)"
)
_FEWEST = 5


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
    count, count_source = _participants(design, own) if subjects == "people" else (None, None)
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
                return design, source
    return None, None


def _participants(design: str | None, own: list[Sentence]) -> tuple[int | None, Sentence | None]:
    if design == "narrative_review":
        return None, None
    if design == "case_report":
        one = next((s for s in own if re.search(r"(?i)\ban? \d+[ -]years?[ -]old", s.text)), None)
        several = any(re.search(r"(?i)\b(?:case 2|two cases|three cases|case series)\b", s.text) for s in own)
        return (1, one) if one and not several else (None, None)
    zones = ("abstract",) if design == "systematic_review" else ("abstract", "results", "methods")
    if design == "systematic_review":
        for s in (s for s in own if s.zone in ("abstract", "results")):
            if both := re.search(
                (
                    rf"(?:studies|trials)\b.*? {_COUNT} (?:[\w']+ ){{0,3}}(?:patients|cases)"
                    rf" and {_COUNT} (?:\w+ )?controls"
                ),
                s.text,
            ):
                return sum(int(count.replace(",", "")) for count in both.groups()), s
    texts = [(s, with_digits(s.text)) for zone in zones for s in own if s.zone == zone]
    rounds = {"randomized_trial": (_RANDOMISED, _ENROLLED), "protocol": (_PLANNED,)}.get(design or "", (_ENROLLED,))
    for patterns in rounds:
        found = [
            (int(match[1].replace(",", "")), sentence)
            for sentence, text in texts
            if design == "protocol" or not cue("study.not_a_total").search(text)
            for pattern in patterns
            for match in re.finditer(pattern, text, re.IGNORECASE)
            if not _IN_PARTS.match(text, match.end(1))
        ]
        if found := [(count, sentence) for count, sentence in found if count >= _FEWEST]:
            return max(
                (pair for pair in found if design == "protocol" or pair[1] is found[0][1]), key=lambda pair: pair[0]
            )
    return None, None
