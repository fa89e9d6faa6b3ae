"""Reads papers that have no pages: Word files, text files and pasted text."""

import io
import re
import zipfile
from collections.abc import Iterator

import docx
from docx.table import Table
from docx.text.hyperlink import Hyperlink
from docx.text.paragraph import Paragraph
from lxml import etree

from assistant.documents.assemble import assemble
from assistant.documents.blocks import Block, BlockKind
from assistant.documents.cleanup import Cleaner
from assistant.documents.inked import MARKS, RAISED, RAISED_END, Inked
from assistant.documents.outline import zone_named
from assistant.documents.sentences import split_sentences, within_limit
from assistant.errors import ReaderError
from assistant.paper import Paper, Sentence
from assistant.resources import say

_MAX_UNPACKED = 300_000_000


def read_text(text: str) -> Paper:
    return _paper([Block(_kind(p), Inked.of(p.lstrip("# "))) for p in _paragraphs(text)])


def read_passage(text: str) -> list[Sentence]:
    """Every sentence of a text, with nothing taken for a title, a heading or a reference and left out."""
    paragraphs = _paragraphs(text)
    cleaner = Cleaner(paragraphs)
    pieces = [
        (at, piece.bare)
        for at, paragraph in enumerate(paragraphs)
        for sentence in split_sentences(cleaner.clean(Inked.of(paragraph)))
        for piece in within_limit(sentence)
    ]
    return [
        Sentence(number, piece, paragraph=at) for number, (at, piece) in enumerate(pair for pair in pieces if pair[1])
    ]


def _paragraphs(text: str) -> list[str]:
    lines = [re.sub(r"[\x00-\x1f]", " ", line).strip() for line in MARKS.sub("", text).splitlines()]
    lengths = sorted(len(line) for line in lines if line)
    width = lengths[len(lengths) * 9 // 10] if lengths else 0
    paragraphs: list[str] = []
    above = ""
    for line in lines:
        # Text copied from a page is broken at a fixed width; a full line, or a lower-case start, runs on.
        full = 50 < width < 140 and len(above) > 0.75 * width
        runs_on = above and line and (full or line[0].islower()) and not zone_named(line) and not zone_named(above)
        if runs_on and not re.match(r"[•*-] |\d{1,2}[.)] ", line):
            paragraphs[-1] += f"\n{line}"
        elif line:
            paragraphs.append(line)
        above = line
    return paragraphs


def read_word(data: bytes) -> Paper:
    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > _MAX_UNPACKED:
            raise ReaderError(say("file.too_much_text"))
        document = docx.Document(io.BytesIO(data))
    except (zipfile.BadZipFile, etree.XMLSyntaxError) as error:
        raise ReaderError(say("file.damaged")) from error
    except (KeyError, ValueError) as error:  # some other zip, such as a spreadsheet
        raise ReaderError(say("file.unknown")) from error
    return _paper([block for part in document.iter_inner_content() for block in _word_blocks(part)])


def _word_blocks(part: Paragraph | Table) -> Iterator[Block]:
    if isinstance(part, Table):
        grid = [[Inked.of(" ".join(map(_word_text, cell.paragraphs))) for cell in row.cells] for row in part.rows]
        width = max(map(len, grid), default=0)
        if width:
            grid = [row + [Inked()] * (width - len(row)) for row in grid]
            yield Block("table", grid=grid, head_rows=1, indented=[False] * len(grid))
    elif text := _word_text(part).strip():
        style = (part.style and part.style.name) or ""
        if level := re.fullmatch(r"Heading (\d)|Title", style):
            yield Block("heading", Inked.of(text), size=20 - int(level[1] or 0))
        else:
            yield Block("item" if style.startswith("List") else _kind(text), Inked.of(text))


def _word_text(paragraph: Paragraph) -> str:
    runs = [
        run for part in paragraph.iter_inner_content() for run in (part.runs if isinstance(part, Hyperlink) else [part])
    ]
    return "".join(f"{RAISED}{run.text}{RAISED_END}" if run.font.superscript else run.text for run in runs)


def _kind(text: str) -> BlockKind:
    if re.match(r"(?:Table|Figure) \d+[.:]", text):
        return "caption"
    short = len(text.split()) <= 8 and re.fullmatch(r"[#\d. ]*[A-Z][^.:;=%\d]*", text)
    return "heading" if zone_named(text.lstrip("# ")) or short else "prose"


def _paper(blocks: list[Block]) -> Paper:
    """An opening line that is not a sentence is the title."""
    first = blocks[0].text.bare if blocks else ""
    if len(blocks) > 1 and len(first.split()) <= 50 and not zone_named(first) and not first.endswith("."):
        return assemble(blocks[0].text.text, blocks[1:])
    return assemble("", blocks)
