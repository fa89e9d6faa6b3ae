"""Follows a paper's headings, to say which section and which part of the study each block is in."""

import re
from dataclasses import dataclass, field
from typing import Literal, cast

from assistant.paper import Zone
from assistant.resources import cue, table

Part = Zone | Literal["references"]
_NUMBERING = re.compile(r"^(?:\d+(?:\.\d+)*\.?|[IVX]+\.)\s*\|?\s*")


def heading_name(text: str) -> str:
    name = _NUMBERING.sub("", text).strip(" :.|")
    if re.fullmatch(r"(?:\w ){4,}\w", name):  # letter-spaced, as in "A B S T R A C T"
        name = name.replace(" ", "")
    return name.capitalize() if name.isupper() and len(name) > 5 else name


def zone_named(text: str) -> Part | None:
    """The part of a paper that a heading with these words opens."""
    name = heading_name(text)
    parts = table("cues/documents")["zones"]
    return next((cast(Part, part) for part in parts if cue(f"documents.zones.{part}").fullmatch(name)), None)


@dataclass
class Outline:
    """Until a heading says otherwise, a paper's first words are its abstract."""

    part: Part = "abstract"
    top: str = "Abstract"
    below: str = ""
    _top_size: float = 0
    _abstract_parts: set[Part] = field(default_factory=set)
    _abstract_size: float = 0
    _abstract_words: int = 0
    _had_abstract: bool = False

    @property
    def section(self) -> str:
        return f"{self.top} › {self.below}" if self.below and self.below != self.top else self.top

    def heading(self, text: str, size: float, run_in: bool = False) -> None:
        name, part = heading_name(text), zone_named(text)
        numbered = bool(_NUMBERING.match(text))
        if (
            self.part == "abstract"
            and part != "abstract"
            and not numbered
            and self._within_abstract(part, size, run_in)
        ):
            self.below = name
            if part:
                self._abstract_parts.add(part)
                self._abstract_size = self._abstract_size or size
        elif part and not self._is_subheading(text, part, size, run_in):
            self.part, self.top, self.below = part, name, ""
            self._had_abstract |= part == "abstract"
            if not run_in and part not in ("back", "abstract"):
                self._top_size = size
        elif not run_in and (re.match(r"\d+\.? ", text) or self._top_size and size > self._top_size + 0.3):
            self.part, self.top, self.below = "body", name, ""
        elif self.part in ("references", "back") and not run_in:
            self.part, self.top, self.below = (
                "methods" if cue("documents.list_heading").search(name) else "back",
                name,
                "",
            )
        elif self.part == "abstract":
            self.part, self.top, self.below = "body", name, ""
        elif self.part != "references":
            self.below = name

    def paragraph(self, words: int, cites: bool) -> None:
        """Some journals give the introduction no heading; its reference marks give it away."""
        if self.part == "abstract":
            ended = not self.below or "conclusion" in self._abstract_parts
            if cites and self._abstract_words > 100 and ended or self._abstract_words > 900:
                self.part, self.top, self.below = "introduction", "Introduction", ""
            self._abstract_words += words

    def _within_abstract(self, part: Part | None, size: float, run_in: bool) -> bool:
        if run_in or part is None:
            return run_in or self._abstract_words < 600
        if part in self._abstract_parts or part in ("references", "back") or size > self._abstract_size + 0.4 > 0.4:
            return False
        if part == "introduction":
            return self._had_abstract and self._abstract_words < 30
        return bool(self._abstract_parts or cue("documents.label").fullmatch(self.below))

    def _is_subheading(self, text: str, part: Part, size: float, run_in: bool) -> bool:
        if part == "references" or (part == "back" and self.part != "methods"):
            return False
        if part == "abstract":
            return self.part != "abstract" and self._had_abstract
        if part == "back":
            return bool(self._top_size) and size < self._top_size - 0.4 and not run_in
        smaller = size < self._top_size - 0.4 and self.part not in ("back", "references")
        return run_in or bool(re.match(r"\d+\.\d", text)) or (smaller and part != "conclusion")
