"""Text that remembers where on the page each character is printed."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain

from assistant.paper import Box

# Private-use characters carry what the type face showed, until the clean-up has used it.
RAISED, RAISED_END = "\ue000", "\ue001"
CITED = "\ue002"
RUN_IN = "\ue003"
"""Ends the opening words of a paragraph that are set in another face, such as a bold "Methods"."""
LOST = "\ufffd"
MARKS = re.compile("[\ue000-\ue003]")


@dataclass(frozen=True)
class Inked:
    text: str = ""
    ink: tuple[Box | None, ...] = ()

    @classmethod
    def of(cls, text: str) -> "Inked":
        """Text that is not on any page."""
        return cls(text, (None,) * len(text))

    @classmethod
    def join(cls, parts: Iterable["Inked"], between: str = "") -> "Inked":
        gap = cls.of(between)
        pieces = list(chain.from_iterable((gap, part) for part in parts))[1:]
        return cls("".join(p.text for p in pieces), tuple(chain.from_iterable(p.ink for p in pieces)))

    @property
    def bare(self) -> str:
        """The text on one line, without marks."""
        return " ".join(MARKS.sub("", self.text).split())

    def __getitem__(self, span: slice) -> "Inked":
        return Inked(self.text[span], self.ink[span])

    def strip(self, chars: str | None = None) -> "Inked":
        return self[len(self.text) - len(self.text.lstrip(chars)) : len(self.text.rstrip(chars))]

    def sub(self, pattern: str | re.Pattern[str], new: str | Callable[[re.Match[str]], str]) -> "Inked":
        """Like `re.sub`. The replacement is spread over the ink of what it replaces."""
        parts, end = [], 0
        for match in re.finditer(pattern, self.text):
            text = new(match) if callable(new) else match.expand(new)
            if text == match[0]:
                continue
            old = [box for box in self.ink[match.start() : match.end()] if box]
            ink = tuple(old[i * len(old) // len(text)] if old else None for i in range(len(text)))
            parts += [self[end : match.start()], Inked(text, ink)]
            end = match.end()
        return Inked.join([*parts, self[end:]]) if parts else self

    def boxes(self) -> tuple[Box, ...]:
        """One box for each printed line."""
        lines: list[Box] = []
        for char, box in zip(self.text, self.ink, strict=True):
            if box is None or char.isspace():
                continue
            if lines and _same_line(last := lines[-1], box):
                lines[-1] = Box(
                    box.page, min(last.x0, box.x0), min(last.y0, box.y0), max(last.x1, box.x1), max(last.y1, box.y1)
                )
            else:
                lines.append(box)
        return tuple(Box(line.page, *(round(edge, 1) for edge in line[1:])) for line in lines)


def _same_line(line: Box, box: Box) -> bool:
    level = abs(line.y0 - box.y0) < 0.5 and abs(line.y1 - box.y1) < 0.5 and box.x0 >= line.x0
    sideways = abs(line.x0 - box.x0) < 0.5 and abs(line.x1 - box.x1) < 0.5 and line.y1 - line.y0 > line.x1 - line.x0
    return line.page == box.page and (level or sideways)
