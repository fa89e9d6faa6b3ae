"""Recovers maths symbols that a font hides behind a wrong code, by looking at their shape.

Publishers' symbol fonts give a minus as a control character, "=" as "¼", and even "<" as ",".
Dropping or trusting those codes changes numbers, so each doubtful glyph is compared with known symbols.
"""

import unicodedata
from functools import cache

import numpy as np
import pymupdf

from assistant.documents.inked import LOST

_SYMBOLS = "−±≥≤×=<>+·∼≈()"
_ALSO_SEEN = "•αβχμγδκ°*†→↑↓/"
_SIDE, _SCALE = 20, 48


def is_unmapped(char: str) -> bool:
    return char == LOST or (unicodedata.category(char) in ("Cc", "Co") and char != "\t")


def recognise(page: pymupdf.DisplayList, char: str, x0: float, x1: float, baseline: float, size: float) -> str:
    """What the glyph drawn here is: a symbol, a space if it has no ink, else `char` itself or `LOST`."""
    ink = _ink(page, pymupdf.Rect(x0, baseline - 0.78 * size, x1, baseline + 0.18 * size), size)
    fallback = LOST if is_unmapped(char) else char
    if ink is None:
        return " " if fallback == LOST else char
    height, width = ink.shape
    if width > 0.35 * _SCALE and height < 0.13 * _SCALE and char not in "_–—-":
        return "−"
    if max(height, width) < 0.2 * _SCALE:
        return "·" if fallback == LOST else char
    seen = _outline(ink)
    known = _SYMBOLS + _ALSO_SEEN + fallback.strip(LOST)
    likeness = {c: max((float(seen @ t) for t in _templates(c)), default=0.0) for c in known if c not in "−·"}
    best, runner_up = sorted(likeness, key=likeness.__getitem__, reverse=True)[:2]
    sure = likeness[best] > 0.75 and likeness[best] - likeness[runner_up] > 0.04
    return best if sure and (best in _SYMBOLS or fallback == LOST) else fallback


def _ink(page: pymupdf.DisplayList, clip: pymupdf.Rect, size: float) -> np.ndarray | None:
    """The glyph's darkness, cropped to its ink."""
    zoom = _SCALE / size
    if clip.width * zoom < 2 or clip.width > 3 * size:
        return None
    image = page.get_pixmap(matrix=pymupdf.Matrix(zoom, zoom), colorspace=pymupdf.csGRAY, clip=clip, alpha=False)
    grey = np.frombuffer(image.samples, np.uint8).reshape(image.height, image.width).astype(float)
    if not grey.size:
        return None
    dark = np.abs(grey - np.median(grey))
    down, across = np.nonzero(dark > 70)
    return dark[down.min() : down.max() + 1, across.min() : across.max() + 1] if down.size else None


def _outline(ink: np.ndarray) -> np.ndarray:
    """The shape on a fixed grid, blurred so that stroke width matters little, as a unit vector."""

    def blur(length: int) -> np.ndarray:
        distance = np.linspace(0, 1, _SIDE)[:, None] - np.linspace(0, 1, length)[None, :]
        return np.asarray(np.exp(-((distance / 0.09) ** 2)))

    grid = (blur(ink.shape[0]) @ ink @ blur(ink.shape[1]).T).ravel()
    grid -= grid.mean()
    return np.asarray(grid / (np.linalg.norm(grid) or 1))


@cache
def _templates(char: str) -> list[np.ndarray]:
    shapes = []
    for name in ("symb", "tiro", "helv"):
        font = pymupdf.Font(name)
        if font.has_glyph(ord(char)):
            page = pymupdf.open().new_page(width=100, height=100)
            writer = pymupdf.TextWriter(page.rect)
            writer.append((30, 60), char, font=font, fontsize=20)
            writer.write_text(page)
            if (ink := _ink(page.get_displaylist(), pymupdf.Rect(28, 40, 60, 68), 20)) is not None:
                shapes.append(_outline(ink))
    return shapes
