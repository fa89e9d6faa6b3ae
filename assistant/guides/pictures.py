"""Figures for 100-person icon arrays. Nothing is drawn unless both groups, both totals and the outcome are certain."""

import re
from dataclasses import asdict, dataclass
from typing import Any

from assistant.answering.reading import Reading
from assistant.answering.rows import count_in, row_name, within_chance
from assistant.answering.wording import safe_wording
from assistant.language.numbers import value
from assistant.language.phrases import without_pointers
from assistant.language.shares import agrees, in_100
from assistant.language.statistics import find_tests, tidied
from assistant.language.words import capitalised
from assistant.paper import Sentence
from assistant.resources import cue, say

_MOST = 3
_LONGEST_LABEL = 12
_SPAN = re.compile(
    r"(?i)\b(?:at|after|within|over|by|through) (?:the |a )?"
    r"((?:\d+|one|two|three|six|twelve)[ -](?:days?|weeks?|months?|years?))\b(?! of age| old)"
)
_GROUP = (
    r"(?:(\d+) ?(?:/|of(?: the)?) ?(\d+)(?: [a-z]+)? \((\d+(?:\.\d+)?)%\)"
    r"|(\d+) \((\d+(?:\.\d+)?)%\) of (\d+)|(?:\w+(?: patients)? \()?(\d+(?:\.\d+)?)%\)?)"
    r"(?: of(?: the)?)?(?: (?:patients|participants|people|women|children))?"
    r" (?:in|of|for) the ((?:[\w-]+ ){1,3}?(?:group|arm))"
)
_TWO_GROUPS = re.compile(
    rf"(?P<outcome>[^.;:%]{{6,110}}?) (?:occurred in|was (?:reported|observed|seen|achieved) (?:in|by)"
    rf"|were (?:reported|observed|seen) (?:in|by)|(?P<copula>was|were))"
    rf" {_GROUP},? (?:and|versus|vs\.?|compared (?:with|to)) (?:in )?{_GROUP}(?=\.$|,| \()"
)
_GROUPS_FIRST = re.compile(
    rf"(?:(?:At|After|By) [^,%]{{3,40}}, )?(?P<copula>){_GROUP},? (?:and|versus|vs\.?|compared (?:with|to)) {_GROUP},? "
    rf"(?P<outcome>(?:were|had|reported|achieved|died|developed|experienced)[^.;,%(]{{0,80}})(?=\.$| \()"
)
_NOT_OUTCOMES = re.compile(r"(?i)baseline|characteristics|demograph|subgroup|procedur|complian|adheren")
_NOT_A_GROUP = re.compile(r"(?i)total|overall|\ball\b|grade|baseline|week|month|before|after")


@dataclass(frozen=True)
class Group:
    name: str
    percent: float
    counted: str
    """Such as "12 of 80", where the paper gives that."""


@dataclass(frozen=True)
class Picture:
    outcome: str
    groups: tuple[Group, Group]
    span: str
    harm: bool
    chance: bool | None
    source: Sentence

    @property
    def difference(self) -> str:
        fewer, more = sorted(self.groups, key=lambda group: group.percent)
        gap = int(more.percent + 0.5) - int(fewer.percent + 0.5)  # of the figures as drawn
        told = say("picture.gap", gap=gap, group=more.name) if gap else say("picture.no_gap")
        return f"{told} {say({True: 'ratio.chance', False: 'picture.clear', None: 'picture.untested'}[self.chance])}"

    @property
    def text(self) -> str:
        groups = " ".join(f"{g.name}: {in_100(g.percent)}{f' ({g.counted})' * bool(g.counted)}." for g in self.groups)
        return f"{self.outcome}. {groups} {self.difference} {self.span}"

    def to_dict(self) -> dict[str, Any]:
        groups = [asdict(group) | {"words": in_100(group.percent)} for group in self.groups]
        told = {name: getattr(self, name) for name in ("outcome", "span", "harm", "difference", "text")}
        return told | {"groups": groups, "citations": [self.source.to_dict()]}


def _span(text: str) -> str:
    spans = {span.replace("-", " ") for span in _SPAN.findall(text)}
    if len(spans) != 1:
        return say("picture.no_span")
    span = spans.pop()
    return say("picture.span", span=span if span.endswith("s") or span.startswith(("1 ", "one ")) else f"{span}s")


def _from_row(sentence: Sentence, reading: Reading) -> Picture | None:
    row = sentence.row
    if (
        not row
        or not row.is_clear
        or not row.caption
        or _NOT_OUTCOMES.search(row.caption)
        or "listed below" in row.label
        or len(row.label.split()) > _LONGEST_LABEL
    ):
        return None
    counts = [c for heading, cell in row.cells if (c := count_in(heading, cell)) and not _NOT_A_GROUP.search(c.group)]
    sized = [
        heading for heading, _ in row.cells if re.search(r"\b[nN] ?=", heading) and not _NOT_A_GROUP.search(heading)
    ]
    if len(counts) != 2 or len(sized) > 2 or counts[0].group == counts[1].group or not any(c.count for c in counts):
        return None
    if re.search(r"(?i)number of events|episodes", f"{row.caption} {row.notes}"):
        return None
    a, b = (
        Group(capitalised(reading.lexicon.spelt_out(c.group)), 100 * c.count / c.total, f"{c.count:,} of {c.total:,}")
        for c in counts
    )
    harm = bool(cue("roles.text.harm").search(f"{row.caption} {row.label}"))
    return Picture(
        capitalised(row_name(row, "plain", reading.lexicon)),
        (a, b),
        _span(f"{row.caption} {row.label}"),
        harm,
        within_chance(row),
        sentence,
    )


def _group(parts: tuple[str, ...], reading: Reading) -> Group | None:
    count, total, percent = parts[0] or parts[3], parts[1] or parts[5], parts[2] or parts[4] or parts[6]
    if count and not agrees(value(count), value(total), percent) or float(percent) > 100:
        return None
    return Group(
        capitalised(reading.lexicon.spelt_out(parts[7])), float(percent), f"{count} of {total}" if count else ""
    )


def _from_prose(sentence: Sentence, reading: Reading) -> Picture | None:
    text = tidied(without_pointers(sentence.text))
    match = _TWO_GROUPS.match(text) or _GROUPS_FIRST.match(text)
    if (
        not match
        or sentence.zone not in ("abstract", "results")
        or cue("meaning.measured_in_percent").search(match["outcome"])
    ):
        return None
    parts = match.groups()[match.re.groupindex["copula"] :]
    a, b = _group(parts[:8], reading), _group(parts[8:16], reading)
    is_share = not match["copula"] or re.search(r"(?i)\b(?:rates?|incidence|proportion|prevalence)\b", match["outcome"])
    changes = re.search(r"(?i)reduction|increase|decrease|change|difference|baseline", match["outcome"])
    if (
        not a
        or not b
        or a.name == b.name
        or not is_share
        or changes
        or "%" in re.sub(r"\([^)]*\)", "", text[match.end() :])
    ):
        return None
    judged = {test.chance for test in find_tests(text)} - {None}
    outcome = safe_wording(
        f"{'People who ' * (match.re is _GROUPS_FIRST)}{match['outcome']}", "plain", reading.lexicon
    ).rstrip(".")
    return Picture(
        outcome,
        (a, b),
        _span(text),
        reading.study.has("harm", sentence),
        judged.pop() if len(judged) == 1 else None,
        sentence,
    )


def pictures(reading: Reading) -> list[Picture]:
    study = reading.study
    if study.profile.design not in ("randomized_trial", "observational") or study.profile.subjects != "people":
        return []
    found = {
        tuple(round(group.percent, 1) for group in picture.groups): picture
        for sentence in reversed(study.sentences)
        if not study.earlier[sentence.id]
        and (picture := _from_row(sentence, reading) or _from_prose(sentence, reading))
    }

    def importance(picture: Picture) -> tuple[bool, bool, float]:
        grave = bool(re.search(r"(?i)\b(?:death|died|serious|any|primary|main)\b", picture.outcome))
        return (bool(picture.source.row), not grave, -max(group.percent for group in picture.groups))

    ranked = sorted(found.values(), key=importance)
    return [picture for harm in (False, True) for picture in [p for p in ranked if p.harm == harm][:_MOST]]
