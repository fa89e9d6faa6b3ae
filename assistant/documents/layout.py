"""Reads PDF pages into blocks in reading order, with PyMuPDF's layout model."""

import json
import re
from collections import Counter, defaultdict
from itertools import chain, pairwise
from typing import Any

import pymupdf
import pymupdf4llm

from assistant.documents.blocks import Block, BlockKind
from assistant.documents.glyphs import Phrase, Typesetter, face, into_lines, read_phrases
from assistant.documents.pdf_grid import read_grid
from assistant.paper import Box

_KINDS: dict[str, BlockKind] = {
    "title": "heading",
    "section-header": "heading",
    "text": "prose",
    "list-item": "item",
    "caption": "caption",
    "footnote": "note",
    "page-header": "margin",
    "page-footer": "margin",
}
_MAX_REGIONS = 150


def read_page(document: pymupdf.Document, number: int, ocr: bool) -> list[Block]:
    """The blocks of one page, counted from 0. Turns the page upright, so the document is changed."""
    page = document[number]
    page.set_rotation(_upright_rotation(page))
    setter = Typesetter(number + 1, page.derotation_matrix)
    page.remove_rotation()
    found = pymupdf4llm.to_json(document, pages=[number], use_ocr=ocr, force_ocr=ocr, ocr_dpi=200, force_text=False)
    regions = json.loads(found)["pages"][0]["boxes"]
    members: dict[int, list[Phrase]] = defaultdict(list)
    loose: list[Phrase] = []
    for phrase in read_phrases(document[number]):
        home = _home(phrase, regions)
        (loose if home is None else members[home]).append(phrase)

    placed: list[tuple[int, Block]] = []
    for home, phrases in members.items():
        region = regions[home]
        kind = _KINDS.get(region["boxclass"])
        if region["boxclass"] == "table":
            edges = region["table"]["cells"]
            phrases, caption, notes = _table_parts(phrases)
            beside: dict[BlockKind, list[Phrase]] = {"caption": caption, "note": notes}
            placed += [_block(role, part, setter) for role, part in beside.items() if part]
            if edges and phrases and (table := read_grid(edges, phrases, _rules(document[number]), setter)):
                table.box = _extent(phrases, number + 1)
                placed.append((min(p.order for p in phrases), table))
            else:
                loose += phrases
        elif kind:
            placed += [
                _block(kind, part, setter)
                for column in _columns(phrases)
                for part in _without_margin_notes(column)
                if part
            ]
        else:  # a picture's labels are not sentences, but running text taken for a picture is
            loose += [p for p in phrases if len(p.text) > 45 and p.main.size >= 7.5]
    placed += [_block("prose", phrases, setter) for phrases in _paragraphs(loose)]
    return _reading_order([block for _, block in sorted(placed, key=lambda pair: pair[0])])


def _upright_rotation(page: pymupdf.Page) -> int:
    """The turn that makes most of the text run left to right, as for a table printed sideways."""
    lengths: Counter[int] = Counter()
    for block in page.get_text("dict", flags=0)["blocks"]:
        for line in block["lines"]:
            turn = {(0, -1): 90, (-1, 0): 180, (0, 1): 270}.get((round(line["dir"][0]), round(line["dir"][1])), 0)
            lengths[turn] += sum(len(span["text"]) for span in line["spans"])
    return lengths.most_common(1)[0][0] if lengths else int(page.rotation)


def _rules(page: pymupdf.Page) -> list[Box]:
    """The horizontal lines drawn on the page."""
    lines = (pymupdf.Rect(path["rect"]) for path in page.get_cdrawings())
    return [Box(page.number + 1, *line) for line in lines if line.height < 2 and line.width > 15]


def _home(phrase: Phrase, regions: list[dict[str, Any]]) -> int | None:
    x, y = phrase.centre
    around = [
        (r["boxclass"] == "picture", (r["x1"] - r["x0"]) * (r["y1"] - r["y0"]), i)
        for i, r in enumerate(regions)
        if r["x0"] - 2 <= x <= r["x1"] + 2 and r["y0"] - 1 <= y <= r["y1"] + 1
    ]
    return min(around)[2] if around else None


def _table_parts(phrases: list[Phrase]) -> tuple[list[Phrase], list[Phrase], list[Phrase]]:
    """The cells, the caption and the notes, where the layout model drew one box round them all."""
    lines = into_lines(phrases)
    caption: list[list[Phrase]] = []
    for at, line in enumerate(lines):
        if re.match(r"Table \d+\b", line[0].text) and at in (0, *range(len(lines) - 3, len(lines))):
            caption, lines = ([line], lines[1:]) if at == 0 else (lines[at:], lines[:at])
            break
    end = len(lines)
    while end and len(lines[end - 1]) == 1:
        end -= 1
    if not end or not any(len(line[0].text) > 45 for line in lines[end:]):
        end = len(lines)
    return list(chain(*lines[:end])), list(chain(*caption)), list(chain(*lines[end:]))


def _columns(phrases: list[Phrase]) -> list[list[Phrase]]:
    """Parts a region that the layout model drew across two columns."""
    starts = sorted(p.x0 for p in phrases if len(p.text) > 30)
    gutter = starts[-1] - 15 if starts else 0
    left, right = [p for p in phrases if p.x0 < gutter], [p for p in phrases if p.x0 >= gutter]
    if left and right and max(p.x1 for p in left) < min(p.x0 for p in right) and any(len(p.text) > 30 for p in left):
        return [left, right]
    return [phrases]


def _without_margin_notes(phrases: list[Phrase]) -> tuple[list[Phrase], list[Phrase]]:
    """A paragraph, and any small print beside it that the layout model took for part of it."""
    size = face(phrases)[1]
    full = [p for p in phrases if p.main.size > size - 1]
    if not full:
        return phrases, []
    left, right = min(p.x0 for p in full), max(p.x1 for p in full)
    beside = {p.order for p in phrases if len(p.text) > 8 and (p.x1 < left or p.x0 > right)}
    return [p for p in phrases if p.order not in beside], [p for p in phrases if p.order in beside]


def _paragraphs(phrases: list[Phrase]) -> list[list[Phrase]]:
    """Groups text that the layout model did not place, by MuPDF's own blocks and by changes of face."""
    blocks = defaultdict(list)
    for phrase in phrases:
        blocks[phrase.block].append(phrase)
    paragraphs = []
    for members in blocks.values():
        lines = into_lines(members)
        paragraphs.append(list(lines[0]))
        for above, line in pairwise(lines):
            if face(above)[0] != face(line)[0] and len(paragraphs[-1]) == len(above):
                paragraphs.append([])
            paragraphs[-1] += line
    return paragraphs


def _extent(phrases: list[Phrase], page: int) -> Box:
    return Box(
        page,
        min(p.x0 for p in phrases),
        min(p.main.baseline - 0.8 * p.main.size for p in phrases),
        max(p.x1 for p in phrases),
        max(p.main.baseline for p in phrases),
    )


def _block(kind: BlockKind, phrases: list[Phrase], setter: Typesetter) -> tuple[int, Block]:
    font, size = face(phrases)
    text = setter.set(phrases, run_in=kind != "heading")
    return phrases[0].order, Block(kind, text, box=_extent(phrases, setter.page), size=size, font=font)


def _reading_order(blocks: list[Block]) -> list[Block]:
    """Sorts by Breuel's two rules (2003): down a column, and left column first.

    Where they leave a choice, as between a panel and the text around it, the file's own order decides.
    """
    if len(blocks) > _MAX_REGIONS:
        return blocks
    boxes = [block.box for block in blocks]

    def share_column(a: Box, b: Box) -> bool:
        return min(a.x1, b.x1) - max(a.x0, b.x0) > 3

    def before(i: int, j: int) -> bool:
        a, b = boxes[i], boxes[j]
        if share_column(a, b):
            return a.y0 + a.y1 < b.y0 + b.y1
        if a.x0 > b.x0 or not blocks[i].same_face(blocks[j]):
            return False
        return not any(
            b.y1 <= c.y0 + 2 and c.y1 <= a.y0 + 2 and share_column(a, c) and share_column(b, c) for c in boxes
        )

    waiting = {j: {i for i in range(len(blocks)) if i != j and before(i, j)} for j in range(len(blocks))}
    ordered = []
    while waiting:
        ready = min(waiting, key=lambda j: (len(waiting[j]), j))
        del waiting[ready]
        for earlier in waiting.values():
            earlier.discard(ready)
        ordered.append(blocks[ready])
    return ordered
