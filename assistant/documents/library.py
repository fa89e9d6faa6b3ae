"""The door to this layer: any supported input in, a checked `Paper` out."""

import html
import re
from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from assistant.documents import europe_pmc, pdf_tasks
from assistant.documents.assemble import assemble
from assistant.documents.blocks import Block
from assistant.documents.furniture import tidy
from assistant.documents.jats import read_jats
from assistant.documents.typed import read_text, read_word
from assistant.documents.worker import Worker
from assistant.errors import ReaderError
from assistant.paper import UNREADABLE, Box, Paper
from assistant.resources import cue, say
from assistant.settings import Settings

T = TypeVar("T")
Progress = Callable[[str], None]
_PAGES_A_JOB = 4
_CHARACTERS_A_PAGE = 6000


class Documents:
    def __init__(self, settings: Settings, service: str = europe_pmc.SERVICE) -> None:
        self._settings = settings
        self._service = service
        self.max_bytes = settings.max_megabytes * 1_000_000
        # Two workers, so that a page can be shown while the layout model reads the rest.
        self._parser, self._painter = Worker(), Worker()

    def refuse_if_large(self, size: int) -> None:
        if size > self.max_bytes:
            raise ReaderError(say("file.too_big", limit=self._settings.max_megabytes))

    def read(self, data: bytes, progress: Progress = lambda _: None) -> Paper:
        """A file's contents decide how it is read, never its name."""
        self.refuse_if_large(len(data))
        if not data.strip():
            raise ReaderError(say("file.empty"))
        if is_pdf(data):
            return _checked(self._read_pdf(data, progress))
        if data.startswith(b"PK\x03\x04"):
            return self._read_unpaged(read_word, data)
        if data.startswith((b"\xd0\xcf\x11\xe0", b"{\\rtf")):
            raise ReaderError(say("file.old_word"))
        opening = data[:2000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n").lower()
        if opening.startswith(b"<"):
            if re.search(rb"<(?:!doctype html|html|head|body|script|meta )", opening) and b"<front" not in opening:
                raise ReaderError(say("file.web_page"))
            return self._read_unpaged(read_jats, data)
        return self.read_text(_decoded(data))

    def read_text(self, text: str) -> Paper:
        self._refuse_if_long(len(text))
        return self._read_unpaged(read_text, text)

    def fetch(self, reference: str) -> Paper:
        query = europe_pmc.query_for(reference)
        if query is None:
            raise ReaderError(say("fetch.not_reference"))
        found = europe_pmc.fetch(query, self.max_bytes, self._service)
        if found.jats:
            paper = self._read_unpaged(read_jats, found.jats)
        else:
            text = f"{_without_tags(found.title).rstrip('.')}\n\nAbstract\n\n{_without_tags(found.abstract)}"
            paper = replace(self.read_text(text), notices=(say("notice.abstract"),))
        return replace(paper, front_matter=f"{paper.front_matter} {found.front_matter}")

    def render(self, pdf: bytes, page: int, width: int) -> bytes:
        return self.paint(pdf_tasks.render, pdf, page, width)

    def printed_words(self, pdf: bytes, page: int) -> list[tuple[Box, str]]:
        return self.paint(pdf_tasks.printed_words, pdf, page)

    def paint(self, job: Callable[..., T], *arguments: object) -> T:
        """Runs a quick PyMuPDF job, without waiting for a paper that is being parsed."""
        return self._painter.run(self._settings.page_timeout, job, *arguments)

    def warm_up(self) -> None:
        for worker, layout in ((self._painter, False), (self._parser, True)):
            worker.run(120, pdf_tasks.warm_up, layout)

    def close(self) -> None:
        self._parser.close()
        self._painter.close()

    def _refuse_if_long(self, characters: int) -> None:
        if characters > self._settings.max_pages * _CHARACTERS_A_PAGE:
            raise ReaderError(say("file.too_much_text"))

    def _read_unpaged(self, reader: Callable[..., Paper], content: bytes | str) -> Paper:
        paper = self._parser.run(self._settings.page_timeout * 2, reader, content)
        self._refuse_if_long(sum(len(sentence.text) for sentence in paper.sentences if sentence.kind != "row"))
        return _checked(paper)

    def _read_pdf(self, data: bytes, progress: Progress) -> Paper:
        limit = self._settings.page_timeout
        survey = self._painter.run(limit, pdf_tasks.survey, data, self._settings.max_pages)
        count = len(survey.pages)
        step, limit = (1, limit * 3) if survey.scanned else (_PAGES_A_JOB, limit)
        blocks: list[Block] = []
        for first in range(0, count, step):
            progress(say("progress.scan" if survey.scanned else "progress.page", page=first + 1, pages=count))
            numbers = list(range(first, min(first + step, count)))
            blocks += self._parser.run(limit, pdf_tasks.read_pages, data, numbers, survey.scanned)
        title, front_matter, blocks = tidy(blocks)
        notices = (say("notice.scan"),) if survey.scanned else ()
        return replace(
            assemble(title, blocks), pages=survey.pages, front_matter=front_matter, notices=notices, pdf=data
        )


def is_pdf(data: bytes) -> bool:
    return b"%PDF-" in data[:1024]


def _decoded(data: bytes) -> str:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise ReaderError(say("file.unknown")) from error
    if "\0" in text:
        raise ReaderError(say("file.unknown"))
    return text


def _without_tags(markup: str) -> str:
    """An abstract has a few tags among bare "<" signs, so it is not HTML that a parser could take."""
    markup = re.sub(r"<h4>(.*?)</h4>", r"\n\n\1: ", re.sub(r"<sup>(-?\d+)</sup>", r"^\1", markup))
    return html.unescape(re.sub(r"</?(?:i|b|u|p|br|em|strong|sub|sup)\s*/?>", "", markup))


def _checked(paper: Paper) -> Paper:
    text = " ".join(s.text for s in paper.sentences if s.kind != "row")
    if sum(map(str.isalpha, text)) < 80:
        raise ReaderError(say("file.blank"))
    # About a quarter of the words of English prose are its dozen commonest.
    if len(cue("documents.english").findall(text)) < 0.08 * max(len(text.split()), len(text) / 12):
        raise ReaderError(say("file.language"))
    if any(UNREADABLE in sentence.text for sentence in paper.sentences):
        paper = replace(paper, notices=(*paper.notices, say("notice.symbols")))
    return replace(paper, title=paper.title or say("notice.untitled"))
