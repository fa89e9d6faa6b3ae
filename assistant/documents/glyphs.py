"""Reads a PDF page's characters, and sets any group of them as lines of text."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import pymupdf

from assistant.documents.inked import RAISED, RAISED_END, RUN_IN, Inked
from assistant.documents.symbols import is_unmapped, recognise
from assistant.paper import Box

_FLAGS = (
    pymupdf.TEXT_PRESERVE_LIGATURES
    | pymupdf.TEXT_PRESERVE_WHITESPACE
    | pymupdf.TEXT_MEDIABOX_CLIP
    | pymupdf.TEXT_CID_FOR_UNKNOWN_UNICODE
)


class Glyph(NamedTuple):
    char: str
    x0: float
    x1: float
    baseline: float
    size: float
    font: str


@dataclass
class Phrase:
    """Glyphs on one line with no wide gap between them."""

    glyphs: list[Glyph]
    order: int
    block: int

    @cached_property
    def text(self) -> str:
        return "".join(glyph.char for glyph in self.glyphs).strip()

    @cached_property
    def main(self) -> Glyph:
        """A glyph of the size and baseline that the phrase is mostly set on."""
        inked = [g for g in self.glyphs if not g.char.isspace()]
        largest = max(g.size for g in inked)
        full = [g for g in inked if g.size > 0.85 * largest]
        return sorted(full, key=lambda g: g.baseline)[len(full) // 2]

    @cached_property
    def x0(self) -> float:
        return next(g.x0 for g in self.glyphs if not g.char.isspace())

    @cached_property
    def x1(self) -> float:
        return next(g.x1 for g in reversed(self.glyphs) if not g.char.isspace())

    @property
    def centre(self) -> tuple[float, float]:
        return (self.x0 + self.x1) / 2, self.main.baseline - 0.3 * self.main.size


def read_phrases(page: pymupdf.Page) -> list[Phrase]:
    """The page's upright, visible text, with symbols mended and line numbers left out."""
    lines = [
        (number, [Glyph(c["c"], c["bbox"][0], c["bbox"][2], c["origin"][1], s["size"], s["font"])
                  for s in line["spans"] if s["size"] > 1 for c in s["chars"]])
        for number, block in enumerate(page.get_text("rawdict", flags=_FLAGS)["blocks"])
        for line in block.get("lines", ())
        if line["dir"][0] > 0.99
    ]  # fmt: skip
    mended = _mended_symbols(page, [glyphs for _, glyphs in lines])
    phrases: list[Phrase] = []
    for block, glyphs in lines:
        run: list[Glyph] = []
        edge = 0.0
        for glyph in glyphs:
            if char := mended.get((glyph.font, glyph.char)):
                glyph = glyph._replace(char=char)
            if glyph.char.isspace():
                run += [glyph] if run else []
                continue
            if run and glyph.x0 - edge > 0.9 * glyph.size:
                phrases.append(Phrase(run, len(phrases), block))
                run = []
            run.append(glyph)
            edge = glyph.x1
        if run:
            phrases.append(Phrase(run, len(phrases), block))
    return _without_line_numbers(phrases)


def _mended_symbols(page: pymupdf.Page, lines: list[list[Glyph]]) -> dict[tuple[str, str], str]:
    """Doubtful glyphs are unmapped ones, and those of a font that only ever sets lone signs inside lines of text."""
    first: dict[tuple[str, str], Glyph] = {}
    runs: dict[str, list[str]] = defaultdict(list)
    for glyphs in lines:
        previous = None
        for glyph in glyphs:
            if not glyph.char.isspace():
                first.setdefault((glyph.font, glyph.char), glyph)
                if glyph.font != previous:
                    runs[glyph.font].append("")
                runs[glyph.font][-1] += glyph.char
                previous = glyph.font
    lone = {font for font, found in runs.items() if max(map(len, found)) <= 2}
    doubtful = {
        key: g for key, g in first.items()
        if is_unmapped(g.char) or g.char in "¼þðÞ" or (g.font in lone and g.char.isascii() and g.char not in "<>=+()/")
    }  # fmt: skip
    if not doubtful:
        return {}
    drawing = page.get_displaylist()
    return {key: recognise(drawing, g.char, g.x0, g.x1, g.baseline, g.size) for key, g in doubtful.items()}


def _without_line_numbers(phrases: list[Phrase]) -> list[Phrase]:
    """Line numbers count up in ones, outside the width of all the running text."""
    running = [p for p in phrases if len(p.text) > 40]
    if len(running) < 3:
        return phrases
    left = sorted(p.x0 for p in running)[len(running) // 5]
    right = sorted(p.x1 for p in running)[-1 - len(running) // 5]
    outside = [p for p in phrases if re.fullmatch(r"[0-9]{1,4}", p.text) and (p.x1 < left or p.x0 > right)]
    values = {int(p.text) for p in outside}
    if sum(value + 1 in values for value in values) < max(4, 0.6 * len(running)):
        return phrases
    numbers = {p.order for p in outside}
    return [p for p in phrases if p.order not in numbers]


def face(phrases: list[Phrase]) -> tuple[str, float]:
    """The commonest font and size."""
    counts = Counter((g.font, round(g.size, 1)) for p in phrases for g in p.glyphs if not g.char.isspace())
    return counts.most_common(1)[0][0]


def into_lines(phrases: list[Phrase]) -> list[list[Phrase]]:
    lines: list[list[Phrase]] = []
    for phrase in sorted(phrases, key=lambda p: p.main.baseline):
        last = lines[-1][-1].main if lines else None
        if last and phrase.main.baseline - last.baseline < 0.55 * max(last.size, phrase.main.size):
            lines[-1].append(phrase)
        else:
            lines.append([phrase])
    return [sorted(line, key=lambda p: p.x0) for line in lines]


@dataclass(frozen=True)
class Typesetter:
    """Sets phrases as inked text. `matrix` takes the upright page back to the file's own frame."""

    page: int
    matrix: pymupdf.Matrix

    def set(self, phrases: list[Phrase], run_in: bool = False) -> Inked:
        if not phrases:
            return Inked()
        body = face(phrases)[0] if run_in else None
        lines = into_lines(phrases)
        return Inked.join((self._line(line, None if i else body) for i, line in enumerate(lines)), "\n")

    def _line(self, phrases: list[Phrase], body_font: str | None) -> Inked:
        glyphs = [g for phrase in phrases for g in phrase.glyphs]
        main = Phrase(glyphs, 0, 0).main
        top, bottom = main.baseline - 0.85 * main.size, main.baseline + 0.25 * main.size
        turned = not self.matrix.a == self.matrix.d == 1
        out: list[tuple[str, Box | None]] = []
        last, spaced, raised = None, "", False
        opening = body_font is not None and glyphs[0].font != body_font
        for glyph in glyphs:
            if glyph.char.isspace():
                spaced = glyph.char
                continue
            high = glyph.size < 0.85 * main.size and glyph.baseline < main.baseline - 0.15 * main.size
            if raised and not high:
                out.append((RAISED_END, None))
            if opening and glyph.font == body_font and glyph.char.isalnum():
                out.append((RUN_IN, None))
                opening = False
            if last and _apart(last, glyph, bool(spaced)):
                out.append((spaced or " ", None))
            if high and not raised:
                out.append((RAISED, None))
            edges = (glyph.x0, top, glyph.x1, bottom)
            out.append((glyph.char, Box(self.page, *(pymupdf.Rect(edges) * self.matrix if turned else edges))))
            last, spaced, raised = glyph, "", high
        if raised:
            out.append((RAISED_END, None))
        return Inked("".join(char for char, _ in out), tuple(box for _, box in out))


def _apart(last: Glyph, glyph: Glyph, spaced: bool) -> bool:
    """A space that takes no room, as some files have after a ligature, does not part words."""
    gap = (glyph.x0 - last.x1) / max(last.size, glyph.size)
    return gap > 0.4 or (spaced and not (last.char in "ﬀﬁﬂﬃﬄfil" and -1 < gap < 0.08))
