"""Writes each table row as a sentence that can be understood alone."""

import re
from collections.abc import Iterator

from assistant.documents.blocks import Block
from assistant.documents.cleanup import Cleaner
from assistant.documents.inked import CITED, RAISED, RAISED_END, Inked
from assistant.paper import MAX_SENTENCE_WORDS, Box, Row

_MARK = re.compile(rf"{RAISED}([^{RAISED_END}]*){RAISED_END}|([*†‡§¶]+)")


def table_rows(
    table: Block, caption: str, notes: list[Inked], cleaner: Cleaner
) -> Iterator[tuple[str, Row, tuple[Box, ...]]]:
    """Each row's text, parts and boxes. A row too long for one sentence is given in several."""
    grid = [[cleaner.clean(cell, cell=True) for cell in row] for row in table.grid]
    meanings = _note_meanings(Inked.join((cleaner.clean(note, cell=True) for note in notes), " ").text)
    head = grid[: table.head_rows]
    headings = [" ".join(dict.fromkeys(row[j].text for row in head if row[j].text)) for j in range(len(grid[0]))]
    caption = _shortened(caption, 30)
    group, parent, above = "", "", ""
    for row, indented in list(zip(grid, table.indented, strict=True))[table.head_rows :]:
        name = row[0].text or above
        above = name
        cells = [(heading, cell.text) for heading, cell in zip(headings[1:], row[1:], strict=True) if cell.text]
        if headings[0] and parent and re.fullmatch(r"-?[\d.,]+ \([^)]*\)", name):  # the label has a row to itself
            cells, name, indented = [(headings[0], name), *cells], "", True
        heads_group = not cells or len(cells) == 1 and len(row) > 3 and re.search(r"(?i)\bp\b", _unmarked(cells[0][0]))
        if not indented:
            parent = ""
            # Where no row is set in, nothing shows where a group ends, so only its first rows could be named by it.
            group = "" if any(table.indented) or heads_group else group
        label = ", ".join(part for part in (parent, name) if part)
        if not indented:
            parent = name
        if name and group and group != name and not any(table.indented):
            label = f'{name} (listed below "{group}")'
        if heads_group and not any(table.indented):
            group = name
        if not cells:
            continue
        marked = " ".join([label, *(f"{heading} {value}" for heading, value in cells)])
        marks = dict.fromkeys(mark for m in _MARK.finditer(marked) for mark in re.split(r"[ ,]+", m[1] or m[2]))
        note = _shortened(" ".join(meanings[mark] for mark in marks if mark in meanings), 30)
        label, boxes = _shortened(_unmarked(label), 30), Inked.join(row).boxes()
        room = MAX_SENTENCE_WORDS - len(f"{caption} {label} {note}".split())
        for some in _fitting([(_unmarked(heading), _unmarked(value)) for heading, value in cells], room):
            listed = "; ".join(f"{heading}: {value}" if heading else value for heading, value in some)
            text = f"{caption.rstrip('.')}. " * bool(caption) + f"{label} — " * bool(label) + f"{listed.rstrip('.')}."
            yield text + f" Note: {note}" * bool(note), Row(caption, label, tuple(some), note), boxes


def _unmarked(text: str) -> str:
    return Inked.of(_MARK.sub("", text).replace(CITED, "")).bare


def _note_meanings(notes: str) -> dict[str, str]:
    """What each footnote mark stands for."""
    marks = [m for m in _MARK.finditer(notes) if not notes[: m.start()][-1:].isalnum()]
    ends = [m.start() for m in marks[1:]] + [len(notes)]
    return {m[1] or m[2]: _unmarked(notes[m.end() : end]).lstrip(": ") for m, end in zip(marks, ends, strict=False)}


def _shortened(text: str, limit: int) -> str:
    words = text.split()
    return text if len(words) <= limit else " ".join(words[:limit]) + "…"


def _fitting(cells: list[tuple[str, str]], room: int) -> Iterator[list[tuple[str, str]]]:
    some: list[tuple[str, str]] = []
    used = 0
    for heading, value in cells:
        heading = _shortened(heading, 20)
        value = _shortened(value, room - len(heading.split()))
        words = len(f"{heading} {value}".split())
        if some and used + words > room:
            yield some
            some, used = [], 0
        some.append((heading, value))
        used += words
    yield some
