"""Puts a table row into words, each value beside its own column heading."""

import re
from dataclasses import dataclass

from assistant.language.lexicon import Lexicon
from assistant.language.numbers import SIGNED, value
from assistant.language.phrases import plain_phrases
from assistant.language.shares import agrees, in_100
from assistant.language.statistics import find_tests, ratio_in_words, tidied
from assistant.language.words import content_stems, listed, uncapitalised
from assistant.paper import UNREADABLE, Row
from assistant.reply import Level
from assistant.resources import cue, say

_SIZE = re.compile(r"[ ,;(\[]*\b[nN] ?= ?(\d[\d,]*)(?: \w+)?[)\]]?")
_FORMAT = re.compile(
    r"(?i)[ ,—-]*(?:\(?\b(?:n|no\.?|number) ?[(\[,]+ ?%[)\]]+|[(\[](?:SD|IQR|SEM?|95% CI)[)\]]|± ?(?:SD|SEM?))"
)
_COUNT = re.compile(r"(\d[\d,]*)(?:/(\d[\d,]*))? ?\((<?\d+(?:\.\d+)?) ?(%?)\)")
_P_HEADING = re.compile(r"(?i)(?:^|\s)p(?:[ -]?values?|$| for| \()")
_RATIO_HEADING = re.compile(
    r"(?P<hazard>\ba?HRs?\b|[Hh]azard [Rr]atio)|(?P<odds>\ba?ORs?\b|[Oo]dds [Rr]atio)"
    r"|\bRRs?\b|[Rr]elative [Rr]isk|[Rr]isk [Rr]atio"
)
_SPREAD = re.compile(rf" ?± ?[\d.]+| ?[(\[]{SIGNED}%? ?(?:to|[-–,;]) ?{SIGNED}%?[)\]]")
_FOR_STATISTICIANS = re.compile(r"\S [nN]$|^[qQ] value|^Test\b|[Xχ]\^2|(?:^| )(?:SD|SEM?)$")
_MOST_CELLS = 4
_MOST_SHOWN = 6


@dataclass(frozen=True)
class Count:
    group: str
    count: int
    total: int


def count_in(heading: str, cell: str) -> Count | None:
    """The cell as so many of so many, only where its percentage proves that reading."""
    size, parts = _SIZE.search(heading), _COUNT.fullmatch(cell)
    if size and cell == "0":
        return Count(_bare(heading), 0, int(value(size[1])))
    total = parts and (parts[2] or (size and size[1]))
    if (
        not parts or not total or (size and value(total) > value(size[1]))
    ):  # more than the group holds: visits, not people
        return None
    count, printed = value(parts[1]), parts[3]
    holds = (
        100 * count / max(value(total), 1) < float(printed[1:])
        if printed[0] == "<"
        else agrees(count, value(total), printed)
    )
    return Count(_bare(heading), int(count), int(value(total))) if holds else None


def is_p_value(heading: str) -> bool:
    return bool(_P_HEADING.search(heading))


def within_chance(row: Row) -> bool | None:
    """By the row's one p-value, if it has just one and that one tests the row's own comparison."""
    found = [(heading, cell) for heading, cell in row.cells if is_p_value(heading)]
    if len(found) != 1 or re.search(r"(?i)interaction|trend|heterogen|inferior", f"{found[0][0]} {row.caption}"):
        return None
    tests = find_tests(f"p {found[0][1]}" if found[0][1][:1] in "<>≤≥" else f"p = {found[0][1]}")
    return tests[0].chance if tests else None


def row_name(row: Row, level: Level, lexicon: Lexicon) -> str:
    label = re.sub(r"(?i)^(?:primary|secondary|other) [\w ]*(?:outcomes?|end ?points?), ", "", row.label)
    return _worded(_bare(label.replace('(listed below "', '(under "')), level, lexicon)


def _cells_to_tell(row: Row, level: Level, asked: frozenset[str]) -> list[tuple[str, str]]:
    cells = [cell for cell in row.cells if re.search(r"\w", cell[1]) and not re.fullmatch(r"(?i)references?", cell[0])]
    if level == "plain":
        cells = [cell for cell in cells if not is_p_value(cell[0]) and not _FOR_STATISTICIANS.search(cell[0])]
        if sum(count_in(*cell) is not None for cell in cells) > 1:
            cells = [cell for cell in cells if not _RATIO_HEADING.search(cell[0]) and "CI" not in cell[0]]
    changes = [cell for cell in cells if re.search(r"(?i)change|difference", cell[0])]
    if len(cells) > _MOST_CELLS and len(changes) > 1:  # of start, end and change in each group, the change tells most
        cells = changes
    hits = [len(asked & content_stems(heading)) if len(cells) > _MOST_CELLS else 0 for heading, _ in cells]
    return [cell for cell, hit in zip(cells, hits, strict=True) if hit == max(hits)]


def word_row(row: Row, page: int, level: Level, lexicon: Lexicon, asked: frozenset[str] = frozenset()) -> str:
    table, _, about = row.caption.partition(": ")
    table, name = table or say("rows.a_table"), _running(row_name(row, level, lexicon))
    cells = _cells_to_tell(row, level, asked)
    if not cells or not row.is_clear or any(UNREADABLE in cell for _, cell in row.cells):
        return say("rows.unclear", table=table, page=page, name=name)
    values = [
        say(
            "rows.cell",
            heading=_running(_worded(_bare(heading), level, lexicon)),
            value=_value(row, heading, cell, level, lexicon),
        )
        for heading, cell in cells[:_MOST_SHOWN]
    ]
    about = uncapitalised(_worded(re.split(r" \(|[,;:] ", about)[0], level, lexicon)).rstrip(".")
    parts = [
        say("rows.opening", table=table, name=name, values=listed(values[:2])),
        *(say("rows.more", values=listed(values[at : at + 2])) for at in range(2, len(values), 2)),
        say("ratio.chance") if within_chance(row) and level == "plain" else "",
        say("rows.about", about=about) if 1 < len(about.split()) < 16 or "aseline" in row.caption else "",
        say("rows.rest", page=page) if len(cells) > _MOST_SHOWN else "",
    ]
    return " ".join(" ".join(parts).split())


def _value(row: Row, heading: str, cell: str, level: Level, lexicon: Lexicon) -> str:
    if level != "plain":
        return cell.rstrip(".")
    if counted := count_in(heading, cell):
        share = f" ({in_100(100 * counted.count / counted.total)})" if counted.count and counted.total > 100 else ""
        return f"{counted.count:,} of {counted.total:,}{share}"
    if (kind := _RATIO_HEADING.search(heading)) and (tests := find_tests(f"HR {cell}")) and tests[0].ratio:
        meaning = ratio_in_words(kind.lastgroup or "risk", tests[0].ratio, row.label)
        return f"{meaning}, {say('ratio.chance_aside')}" if tests[0].chance else meaning
    described = f"{row.label} {heading}"
    if (parts := _COUNT.fullmatch(cell)) and re.search(r"(?i)\b(?:n|no\.?) ?[(\[] ?%", described) and not parts[4]:
        return f"{cell[:-1]}%)"
    if re.search(r"\bSD\b|\bSEM?\b", described) or cue("meaning.median").search(described):
        cell = re.sub(r" ?\([\d.]+\)$", "", cell)
    return _worded(_SPREAD.sub("", cell), level, lexicon).rstrip(".")


def _running(text: str) -> str:
    """For the middle of a sentence, unless it is an author's name or a gene's."""
    return text if re.search(r"et al|\(\d{4}\)|^\w{1,4} —", text) else uncapitalised(text)


def _bare(text: str) -> str:
    return tidied(_FORMAT.sub("", _SIZE.sub("", text)).replace("No. of", "number of").replace(", %", " (%)")) or text


def _worded(text: str, level: Level, lexicon: Lexicon) -> str:
    return lexicon.with_swaps(plain_phrases(lexicon.spelt_out(text), plain=True)) if level == "plain" else text
