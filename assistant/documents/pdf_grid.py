"""Places a PDF table's words in rows and columns, and finds its headings."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence

from assistant.documents.blocks import Block
from assistant.documents.glyphs import Phrase, Typesetter
from assistant.paper import Box

Cells = list[list[list[Phrase]]]
Columns = dict[int, tuple[float, float]]
Spans = list[tuple[list[Phrase], list[int]]]
_VALUE = re.compile(r"[-−–<>≤≥±(\s]*[.·]?\d[^A-Za-z]*(?:to[^A-Za-z]*)?[a-z]?")


def read_grid(
    edges: Sequence[Sequence[Sequence[float]]], phrases: list[Phrase], rules: list[Box], setter: Typesetter
) -> Block | None:
    """`edges` holds each cell's rectangle. None where the layout model took running text for a table."""
    tops = [row[0][1] for row in edges[1:]]
    lefts = [cell[0] for cell in edges[0][1:]]
    cells: Cells = [[[] for _ in row] for row in edges]
    for phrase in phrases:
        for part in _cut_at_columns(phrase, lefts):
            x, y = part.centre
            # A long label may run under the next column; it still belongs where it starts.
            cells[bisect(tops, y)][
                0 if lefts and part.x0 < lefts[0] - 15 and part.text[0].isalpha() else bisect(lefts, x)
            ].append(part)
    cells = [row for row in cells if any(row)]
    used = [j for j in range(len(edges[0])) if any(row[j] for row in cells)]
    cells = [[row[j] for j in used] for row in cells]
    running = sum(len(p.text) for p in phrases if len(p.text) > 55)
    if len(cells) < 2 or len(used) < 2 or running > 0.6 * sum(len(p.text) for p in phrases):
        return None
    head = _head_rows(cells)
    for row in range(head - 1):
        _spread(cells[row], cells[head - 1 :], rules)
    cells = cells[:head] + _join_wrapped(cells[head:])
    margin = min((p.x0 for row in cells[head:] for p in row[0]), default=0)
    return Block(
        "table",
        grid=[[setter.set(cell) for cell in row] for row in cells],
        head_rows=head,
        indented=[bool(row[0]) and min(p.x0 for p in row[0]) > margin + 2.5 for row in cells],
    )


def _cut_at_columns(phrase: Phrase, lefts: list[float]) -> list[Phrase]:
    """Parts cells that are set so close as to look like one phrase."""
    parts = defaultdict(list)
    part, last = 0, None
    for glyph in phrase.glyphs:
        if not glyph.char.isspace():
            if last and glyph.x0 - last.x1 > 0.42 * glyph.size and any(last.x1 - 3 < x < glyph.x0 + 3 for x in lefts):
                part += 1
            last = glyph
        parts[part].append(glyph)
    return [Phrase(glyphs, phrase.order, phrase.block) for glyphs in parts.values()]


def _text(cell: list[Phrase]) -> str:
    return " ".join(phrase.text for phrase in cell)


def _head_rows(cells: Cells) -> int:
    """The headings end at the first row of values, or at a row that only names a group of rows."""
    for i, row in enumerate(cells[1:5], 1):
        values = [text for cell in row[1:] if (text := _text(cell))]
        numeric = sum(bool(_VALUE.fullmatch(v)) for v in values)
        # A lower row of headings has no label of its own, or ends the label above it.
        labels = (
            len(values) == len(row) - 1
            and row[0]
            and cells[0][0]
            and all(cells[0])
            and any(v[0].isupper() for v in values)
        )
        if not values or (numeric and labels) or (row[0] and numeric >= len(values) / 2):
            return i
    return 1 if cells[1][0] else 2


def _spread(row: list[list[Phrase]], below: Cells, rules: list[Box]) -> None:
    """Repeats a heading over each column that it spans. `below` starts at the lowest row of headings."""
    columns = {}
    for j in range(1, len(row)):
        if below[0][j]:
            under = [p for lower in below for p in lower[j]]
            columns[j] = min(p.x0 for p in under), max(p.x1 for p in under)
    parents = [cell for cell in row[1:] if cell]
    if not parents or not columns:
        return
    original = list(row)
    spans = _repeated(parents, below, columns) or _ruled(parents, below, columns, rules) or _flush(parents, columns)
    for parent, span in spans:
        for j in range(1, len(row)):
            if j in span:
                row[j] = parent
            elif original[j] is parent and row[j] is parent:
                row[j] = []


def _middle(cell: list[Phrase]) -> float:
    return (min(p.x0 for p in cell) + max(p.x1 for p in cell)) / 2


def _ruled(parents: list[list[Phrase]], below: Cells, columns: Columns, rules: list[Box]) -> Spans:
    """Spans shown by a short line under the heading."""
    floor = min(p.main.baseline for j in columns for p in below[0][j])
    spans = []
    for parent in parents:
        top = max(p.main.baseline for p in parent)
        lines = sorted((r.x0, r.x1) for r in rules if top < r.y0 < min(floor, top + 14))
        joined: list[tuple[float, float]] = []
        for x0, x1 in lines:  # a line is often drawn one cell at a time
            joined[-1:] = (
                [(joined[-1][0], max(x1, joined[-1][1]))]
                if joined and x0 < joined[-1][1] + 0.8
                else [*joined[-1:], (x0, x1)]
            )
        for x0, x1 in joined:
            if [other for other in parents if x0 <= _middle(other) <= x1] == [parent]:
                spans.append((parent, [j for j, column in columns.items() if x0 <= sum(column) / 2 <= x1]))
    return spans


def _repeated(parents: list[list[Phrase]], below: Cells, columns: Columns) -> Spans:
    """Spans shown by the same lower headings coming round again, as in "n, Mean, n, Mean"."""
    order = list(columns)
    names = [_text(below[0][j]) for j in order]
    for start, name in enumerate(names):
        if name in names[start + 1 :]:
            width = names.index(name, start + 1) - start
            groups = [
                order[i : i + width]
                for i in range(start, len(order), width)
                if names[i : i + width] == names[start : start + width]
            ]
            middles = [(columns[group[0]][0] + columns[group[-1]][1]) / 2 for group in groups]
            owners = [min(parents, key=lambda parent: abs(_middle(parent) - middle)) for middle in middles]
            return list(zip(owners, groups, strict=True)) if len(set(map(id, owners))) == len(groups) > 1 else []
    return []


def _flush(parents: list[list[Phrase]], columns: Columns) -> Spans:
    """Spans of headings that start where a column starts, and run until the next heading."""
    starts = [
        next((j for j, (x0, _) in columns.items() if abs(x0 - min(p.x0 for p in parent)) < 2), None)
        for parent in parents
    ]
    known = [start for start in starts if start]
    if len(known) < len(parents):
        return []
    ends = [*known[1:], max(columns) + 1]
    return [(parent, list(range(start, end))) for parent, start, end in zip(parents, known, ends, strict=True)]


def _join_wrapped(rows: Cells) -> Cells:
    """Joins to a row the next line of its cells, where the grid cut between them."""
    joined: Cells = []
    for row in rows:
        texts = [_text(cell) for cell in row]
        if joined and _continues(texts, [_text(cell) for cell in joined[-1]]):
            joined[-1] = [above + cell for above, cell in zip(joined[-1], row, strict=True)]
        else:
            joined.append(row)
    return joined


def _continues(row: list[str], above: list[str]) -> bool:
    label, values = row[0], [text for text in row[1:] if text]
    if values and all(text[0] in "([" for text in values) and not label[:1].isupper():
        return True
    if values and not any(above[1:]) and above[0].endswith((",", "No.", "of", "and", "or", "(", "/")):
        return True
    wrapped = bool(re.match(r"[a-z]{2}|\(", label)) and not above[0][:1].islower()
    return wrapped and not (values and any(above[1:]))
