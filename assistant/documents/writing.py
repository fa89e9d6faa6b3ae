"""Writes blocks of text as a PDF. A job for a worker process."""

import html
import io

import pymupdf

_TAGS = {"title": "h1", "heading": "h2", "question": "h3", "text": "p", "item": "li"}
_STYLE = (
    "* {font-family: sans-serif; font-size: 11pt; line-height: 1.35} "
    "h1 {font-size: 16pt} h2 {font-size: 13pt} p, ul {margin: 4pt 0}"
)
_MARGIN = 54


def write_pdf(blocks: list[tuple[str, str]]) -> bytes:
    """Each block is a kind in `_TAGS` and its text, which stays text whatever it holds."""
    tagged = (f"<{_TAGS[kind]}>{html.escape(text)}</{_TAGS[kind]}>" for kind, text in blocks)
    return typeset("".join(f"<ul>{block}</ul>" if block.startswith("<li>") else block for block in tagged), _STYLE)


def typeset(markup: str, style: str = "") -> bytes:
    story = pymupdf.Story(markup, style)
    file, page = io.BytesIO(), pymupdf.paper_rect("a4")
    writer = pymupdf.DocumentWriter(file)
    story.write(writer, lambda *_: (page, page + (_MARGIN, _MARGIN, -_MARGIN, -_MARGIN), None))
    writer.close()
    document = pymupdf.open(stream=file.getvalue(), filetype="pdf")
    document.subset_fonts()
    return bytes(document.tobytes(garbage=3, deflate=True))
