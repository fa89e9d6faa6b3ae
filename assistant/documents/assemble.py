"""Builds a paper's sentences from its blocks, whatever format they came from."""

import re
from copy import copy
from dataclasses import replace
from functools import cached_property
from typing import Any

from assistant.documents.blocks import Block
from assistant.documents.cleanup import Cleaner
from assistant.documents.furniture import is_front_matter
from assistant.documents.inked import CITED, RUN_IN, Inked
from assistant.documents.outline import Outline, zone_named
from assistant.documents.sentences import split_sentences, within_limit
from assistant.documents.tables import table_rows
from assistant.paper import Paper, Sentence
from assistant.resources import cue

_BULLET = r"^(?:[•▪►●◦■▶*–-]+\s*|\(?(?:\d{1,2}|[a-z]|[ivx]+)[.)]\s+)+(?![\d.])"
_LABEL = re.compile(
    r"(?:\(\d\) )?([A-Z][A-Za-z/,&' -]{2,45})(?:: ?(?=[\w(])|\.$)"
    r"|([A-Z][a-z]{5,}|[A-Z]{6,}) (?=(?:A|We|The|This|In|Of) )"
)
_TABLE = re.compile(r"(?:Extended Data |Supplementa\w+ )?(Table ?[\dIVX]+)", re.IGNORECASE)


def assemble(title: str, blocks: list[Block]) -> Paper:
    builder = _Builder(blocks)
    return Paper(builder.cleaner.clean(Inked.of(title)).bare.rstrip("*† "), tuple(builder.build()))


class _Builder:
    def __init__(self, blocks: list[Block]) -> None:
        self.blocks = blocks
        self.cleaner = Cleaner(b.text.text for b in blocks)
        self.outline = Outline()
        self.sentences: list[Sentence] = []
        self.lead = ""
        self.places: dict[tuple[str, int], tuple[str, str]] = {}
        self.captions: dict[str, str] = {}
        self.notes = {i: self._notes_of(i) for i, block in enumerate(blocks) if block.kind == "table"}
        self.is_note = {at for notes in self.notes.values() for at in notes}

    def build(self) -> list[Sentence]:
        for at, block in enumerate(self.blocks):
            if block.kind == "table":
                self._table(at)
            elif block.kind == "heading":
                name = self.cleaner.clean(block.text).bare
                if cue("documents.form").fullmatch(name) and block.size > 14 and block.box.page > 2:
                    break
                self.outline.heading(name, block.size)
                self.lead = self.outline.below if cue("documents.list_heading").search(name) else ""
            else:
                self._resume(block, self.blocks[at - 1])
                before = copy(self.outline)
                self._text(at, replace(block, kind="note") if at in self.is_note else block)
                if self.outline.part == "back" and before.part not in ("back", "references"):
                    self.outline = before  # "Funding: …" in a side bar or an abstract ends with its paragraph
                if block.kind == "prose":
                    self.places[block.font, round(block.size * 2)] = (self.outline.top, self.outline.below)
        return self.sentences

    def _resume(self, block: Block, above: Block) -> None:
        """After a panel in another face, the running text goes on under its own heading."""
        top, below = self.places.get((block.font, round(block.size * 2)), (None, ""))
        headed = above.kind == "heading"
        if block.kind == "prose" and top == self.outline.top and not headed and self.outline.part == "introduction":
            self.outline.below = below

    def _add(self, text: str, **fields: Any) -> None:
        part = self.outline.part
        fields = {"section": self.outline.section, "zone": "back" if part == "references" else part} | fields
        page = fields["boxes"][0].page if fields["boxes"] else 1
        self.sentences.append(Sentence(len(self.sentences), text, page, **fields))

    def _text(self, at: int, block: Block) -> None:
        text = self.cleaner.clean(block.text)
        text = text.sub(RUN_IN, "") if block.kind in ("caption", "note") else self._after_run_in(text, block)
        if self.outline.part == "references" and block.kind != "caption" or _is_reference(text.bare):
            return
        kind = block.kind
        if kind == "prose" and (re.match(_BULLET, text.text) or self.lead and len(text.text) < 200):
            kind = "item"
        if kind == "prose":
            self.outline.paragraph(len(text.text.split()), CITED in text.text)
        if kind == "item":
            text = text.sub(_BULLET, "")
        if kind == "caption":
            text = text.sub(r"^((?:\w+ ){0,2}\w+\.? ?[\dIVX]+) ?[.:|]? ", r"\1: ")
        place = {"section": text.bare.split(":")[0][:30]} if kind == "caption" else {}
        for sentence in split_sentences(text):
            if kind == "prose" and self.outline.part in ("abstract", "back"):
                sentence = self._after_label(sentence, block.size)
            if (
                self.outline.part == "abstract"
                and sentence.boxes()
                and is_front_matter(sentence.bare, self.outline.below)
            ):
                continue
            lead = self.lead if kind == "item" else ""
            for piece in within_limit(sentence):
                if len(re.findall(r"[^\W\d]{2,}", piece.text)) >= (1 if lead or self.outline.part == "back" else 2):
                    self._add(
                        piece.bare,
                        boxes=piece.boxes(),
                        kind=kind,
                        paragraph=at,
                        cites=CITED in piece.text,
                        lead=lead,
                        **place,
                    )
                lead = lead or " ".join(piece.bare.split(":")[0].split()[:14])
        if kind == "prose" or text.bare.endswith(":") and not self.lead:
            ends_in_colon = text.bare.endswith(":") and self.sentences
            self.lead = " ".join(self.sentences[-1].text.rstrip(":").split()[-30:]) if ends_in_colon else ""

    def _after_run_in(self, text: Inked, block: Block) -> Inked:
        """Takes off a heading that is set at the start of its paragraph."""
        label, found, rest = text.text.partition(RUN_IN)
        name = Inked.of(label).bare
        starts_sentence = bool(re.match(r"\s*[A-Z0-9]", rest))
        known = zone_named(name) or cue("documents.label").fullmatch(name.strip(" :."))
        if found and (
            known
            and starts_sentence
            or name.endswith((":", "."))
            and starts_sentence
            and 3 < len(name) < 60
            and not re.match(_BULLET, name + " ")
        ):
            for part in name.split(": "):
                self.outline.heading(part, block.size, run_in=True)
            text = text[len(label) :].strip(f"{RUN_IN} ")
        return self._after_label(text.sub(RUN_IN, ""), block.size)

    def _after_label(self, text: Inked, size: float) -> Inked:
        """Takes off labels such as "Results:"."""
        while label := _LABEL.match(text.text):
            name = label[1] or label[2]
            if not (zone_named(name) or label[1] and cue("documents.label").fullmatch(name)):
                break
            self.outline.heading(name, size, run_in=True)
            text = text[label.end() :]
        return text

    def _notes_of(self, at: int) -> list[int]:
        """The small print straight under a table."""
        table, notes = self.blocks[at], []
        for i, block in enumerate(self.blocks[at + 1 : at + 9], at + 1):
            close = block.box.page == table.box.page and 0 <= block.box.y0 - self.blocks[i - 1].box.y1 < 18
            if not (block.kind == "note" or close and block.kind in ("prose", "item") and 0 < block.size < 8.6):
                break
            notes.append(i)
        return notes

    def _caption_near(self, at: int, above: bool) -> tuple[float, int] | None:
        """How far away the nearest table caption on that side is, and which block it is."""
        table, first = self.blocks[at].box, max(0, at - 14)
        gaps = [
            (table.y0 - b.box.y1 if above else b.box.y0 - table.y1, abs(i - at), i)
            for i, b in enumerate(self.blocks[first : at + 15], first)
            if b.kind == "caption" and b.box.page == table.page and _TABLE.match(b.text.bare)
            and b.box.x0 <= table.x1 and table.x0 <= b.box.x1 and (table.y1 or (i < at) == above)
        ]  # fmt: skip
        nearest = min((found for found in gaps if found[0] > -5), default=None)
        return nearest and (nearest[0], nearest[2])

    @cached_property
    def _captions_are_above(self) -> bool:
        """A journal puts all its captions on one side. Between two tables, nearness alone could pick the wrong one."""

        def count(above: bool) -> int:
            outermost = {self.blocks[at].box.page: at for at in sorted(self.notes, reverse=above)}
            return sum(
                bool((near := self._caption_near(at, above)) and near[0] < (60 if above else 200))
                for at in outermost.values()
            )

        return count(above=True) >= count(above=False)

    def _caption_of(self, at: int) -> str:
        near = self._caption_near(at, self._captions_are_above)
        if near is None:
            return ""
        text = self.cleaner.clean(self.blocks[near[1]].text)
        name = _TABLE.match(text.bare)
        if name is None:
            return ""
        words = next(split_sentences(Inked.of(text.bare[name.end() :].lstrip(" .:|"))), Inked()).text
        return self.captions.setdefault(
            name[0].lower(), f"{name[0].title()}: {words}"
        )  # "Table 2 (continued)" keeps the first

    def _table(self, at: int) -> None:
        caption = self._caption_of(at)
        if self.outline.part == "references" and not caption:
            return
        notes = [self.blocks[i].text for i in self.notes[at]]
        zone = {"zone": "body"} if self.outline.part in ("references", "back", "abstract") else {}
        for text, row, boxes in table_rows(self.blocks[at], caption, notes, self.cleaner):
            self._add(
                text, boxes=boxes, kind="row", paragraph=at, row=row, section=caption.split(":")[0] or "Table", **zone
            )


def _is_reference(text: str) -> bool:
    """An entry of a reference list that has no heading above it."""
    surname = r"(?:(?:[A-Z][\w'-]+|v[ao]n|de[lnr]?|d[aiu]|l[ae]) ){0,2}"
    authors = re.match(rf"\[?\d{{1,3}}[.\]]? ?{surname}(?:[A-Z][\w'-]+,? [A-Z]{{1,3}}[.,]|[A-Z]\. )", text)
    return bool(authors and re.search(r"\b(?:19|20)\d\d\b", text))
