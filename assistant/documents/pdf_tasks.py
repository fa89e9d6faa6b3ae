"""The jobs that a worker process does with PyMuPDF. Arguments and results are plain data."""

from typing import NamedTuple

import pymupdf

from assistant.documents.blocks import Block
from assistant.errors import ReaderError
from assistant.paper import Box, PageSize
from assistant.resources import say

_MAX_PIXELS = 3200

pymupdf.TOOLS.mupdf_display_errors(False)


class Survey(NamedTuple):
    pages: tuple[PageSize, ...]
    scanned: frozenset[int]


def survey(data: bytes, max_pages: int) -> Survey:
    """A quick look at a PDF, which refuses what cannot be read."""
    try:
        document = pymupdf.open(stream=data, filetype="pdf")
    except pymupdf.FileDataError as error:
        raise ReaderError(say("file.damaged")) from error
    if document.needs_pass:
        raise ReaderError(say("file.password"))
    # MuPDF mends a file that was cut short without a word, and the paper would silently lack its end.
    if not document.page_count or (document.is_repaired and b"%%EOF" not in data[-4096:]):
        raise ReaderError(say("file.damaged"))
    if document.page_count > max_pages:
        raise ReaderError(say("file.too_long", pages=document.page_count, limit=max_pages))
    sizes = tuple(PageSize(page.cropbox.width, page.cropbox.height, page.rotation) for page in document)
    bare = [page for page in document if len(page.get_text().strip()) < 200 and _is_picture(page)]
    # A few pages that are all picture are figures or forms, in a paper that has its text.
    scanned = frozenset(page.number for page in bare) if len(bare) > 0.5 * len(sizes) else frozenset()
    return Survey(sizes, scanned)


def _is_picture(page: pymupdf.Page) -> bool:
    covered = sum(abs(pymupdf.Rect(image["bbox"])) for image in page.get_image_info())
    return bool(covered > 0.3 * abs(page.rect))


def read_pages(data: bytes, numbers: list[int], scanned: frozenset[int]) -> list[Block]:
    from assistant.documents.layout import read_page  # loads the layout model, which rendering does not need

    document = pymupdf.open(stream=data, filetype="pdf")
    return [block for number in numbers for block in read_page(document, number, number in scanned)]


def render(data: bytes, number: int, width: int) -> bytes:
    """A page, counted from 1, as a JPEG about `width` pixels wide."""
    page = pymupdf.open(stream=data, filetype="pdf")[number - 1]
    zoom = min(width / page.rect.width, _MAX_PIXELS / max(page.rect.width, page.rect.height))
    return bytes(page.get_pixmap(matrix=pymupdf.Matrix(zoom, zoom)).tobytes("jpeg", jpg_quality=82))


def warm_up(layout: bool) -> None:
    """Gets a new process's imports done before a reader is waiting."""
    if layout:
        document = pymupdf.open()
        document.new_page().insert_text((72, 72), "Ready")
        read_pages(document.tobytes(), [0], frozenset())


def printed_words(data: bytes, number: int) -> list[tuple[Box, str]]:
    """Each word of a page with its place, for the layer that makes a page's picture selectable."""
    page = pymupdf.open(stream=data, filetype="pdf")[number - 1]
    return [(Box(number, *word[:4]), word[4]) for word in page.get_text("words")]
