"""A parsed paper: frozen data that every other layer reads."""

import re
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

Zone = Literal["abstract", "introduction", "methods", "results", "discussion", "conclusion", "body", "back"]
Kind = Literal["prose", "item", "caption", "note", "row"]

MAX_SENTENCE_WORDS = 120
UNREADABLE = "[see page]"
"""Stands where a symbol could not be read, in place of the symbol and its number."""


class Box(NamedTuple):
    page: int
    x0: float
    y0: float
    x1: float
    y1: float


class PageSize(NamedTuple):
    """Width and height before rotation, which is the frame that boxes are in."""

    width: float
    height: float
    rotation: int = 0


@dataclass(frozen=True)
class Row:
    """The parts of a table row. `cells` pairs each column heading with its value."""

    caption: str
    label: str
    cells: tuple[tuple[str, str], ...]
    notes: str = ""

    @property
    def is_clear(self) -> bool:
        """Whether each value has a heading of its own, so that it can be put into words without a mix-up."""
        headings = [heading for heading, _ in self.cells]
        run_together = re.search(r"\d \(-?\d[^)]*\)$", self.label)
        if any(re.search(r"\d/\d+ \(\d", heading) for heading in headings):  # a row of figures was taken for headings
            return False
        return bool(self.label) and not run_together and all(headings) and len(set(headings)) == len(headings)


@dataclass(frozen=True)
class Sentence:
    id: int
    text: str
    page: int = 1
    section: str = ""
    boxes: tuple[Box, ...] = ()
    zone: Zone = "body"
    kind: Kind = "prose"
    paragraph: int = 0
    cites: bool = False
    """It carried a reference mark."""
    lead: str = ""
    """For a list item, the words that introduce the list."""
    row: Row | None = None

    @property
    def full_text(self) -> str:
        """The text with the lead that it needs to be understood alone."""
        return f"{self.lead}: {self.text}" if self.lead else self.text

    def to_dict(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "text": self.text,
            "page": self.page,
            "section": self.section,
            "boxes": [list(box) for box in self.boxes],
            "kind": self.kind,
            "lead": self.lead,
        }


@dataclass(frozen=True, eq=False)
class Paper:
    """Sentences are in reading order, and a sentence's id is its position."""

    title: str
    sentences: tuple[Sentence, ...]
    pages: tuple[PageSize, ...] = ()
    front_matter: str = ""
    """What the first pages say outside the text itself: authors, journal, DOI, stamps."""
    notices: tuple[str, ...] = ()
    pdf: bytes = field(default=b"", repr=False)

    @property
    def sections(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(s.section for s in self.sentences if s.kind in ("prose", "item")))

    def to_dict(self) -> dict[str, Any]:
        return {
            "title": self.title,
            "pages": len(self.pages),
            "sections": list(self.sections),
            "notices": list(self.notices),
            "sentences": [sentence.to_dict() for sentence in self.sentences],
        }
