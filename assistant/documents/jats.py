"""Reads a publisher's JATS XML."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeAlias

from lxml import etree

from assistant.documents.assemble import assemble
from assistant.documents.blocks import Block, BlockKind
from assistant.documents.inked import CITED, MARKS, RAISED, RAISED_END, Inked
from assistant.errors import ReaderError
from assistant.paper import Paper
from assistant.resources import say

Element: TypeAlias = etree._Element
_SKIPPED = {"ref-list", "supplementary-material", "disp-formula", "tex-math", "object-id", "graphic", "glossary"}
_FLOATS = {"table-wrap", "fig", "list", "boxed-text"}
_TOP_SIZE = 20
_MAX_SPAN = 50


def read_jats(data: bytes) -> Paper:
    parser = etree.XMLParser(resolve_entities="internal", no_network=True, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(data.lstrip(b" \t\r\n"), parser)
    except etree.XMLSyntaxError as error:
        raise ReaderError(say("file.bad_xml", line=error.lineno)) from error
    for element in root.iter(etree.Element):
        element.tag = etree.QName(element).localname
    article = next(root.iter("article"), None)
    meta = None if article is None else article.find("front/article-meta")
    if article is None or meta is None:
        raise ReaderError(say("file.not_jats"))
    blocks: list[Block] = []
    for abstract in meta.findall("abstract"):
        if abstract.get("abstract-type") not in ("graphical", "toc", "teaser"):
            blocks += [_heading("Abstract", 0), *_blocks(abstract, 2, titled=False)]
    body = article.find("body")
    if body is not None:
        blocks += [_heading("Introduction", 0)] if body.find("p") is not None else []
        blocks += _blocks(body, 0)
    for floats in article.findall("floats-group"):
        blocks += _blocks(floats, 1)
    for name, path in (
        ("Funding", ".//funding-statement"),
        ("Competing interests", "author-notes/fn[@fn-type='conflict']"),
    ):
        for element in meta.findall(path):
            blocks += [_heading(name, 0), _text("prose", element)]
    for back in article.findall("back"):
        blocks += [_heading("Additional information", 0), *_blocks(back, 0)]
    paper = assemble(_inline(meta.find("title-group/article-title")), blocks)
    return replace(
        paper, front_matter=_front_matter(article), notices=() if body is not None else (say("notice.abstract"),)
    )


def _front_matter(article: Element) -> str:
    paths = ("front//journal-title", "front//subject", "front//article-id[@pub-id-type='doi']")
    return " ".join([article.get("article-type", ""), *(_inline(e) for path in paths for e in article.findall(path))])


def _heading(text: str, depth: int) -> Block:
    return Block("heading", Inked.of(text), size=_TOP_SIZE - depth)


def _text(kind: BlockKind, *elements: Element | None) -> Block:
    return Block(kind, Inked.of(" ".join(" ".join(map(_inline, elements)).split())))


def _inline(element: Element | None) -> str:
    if element is None:
        return ""
    parts = [MARKS.sub("", element.text or "")]
    for child in element:
        if child.tag == "xref" and child.get("ref-type") in ("bibr", "ref"):
            words = _inline(child)
            parts.append(words if any(map(str.isalpha, words)) else CITED)  # a name may be the sentence's subject
        elif child.tag == "sup" and CITED in _inline(child):
            parts.append(CITED)
        elif child.tag == "sup":
            parts.append(RAISED + MARKS.sub("", _inline(child)) + RAISED_END)
        elif child.tag in ("p", "break", "title"):
            parts.append(f" {_inline(child)} ")
        elif child.tag not in _SKIPPED | _FLOATS:
            parts.append(_inline(child))
        parts.append(MARKS.sub("", child.tail or ""))
    return "".join(parts).replace("\n", " ")


def _blocks(parent: Element, depth: int, titled: bool = True) -> Iterator[Block]:
    for child in parent:
        if child.tag == "title" and titled:
            yield _heading(_inline(child), max(0, depth - 1))
        elif child.tag == "p":
            yield _text("item" if parent.tag == "list-item" else "prose", child)
            for nested in child:
                if nested.tag in _FLOATS:
                    yield from _float(nested, depth)
        elif child.tag in _FLOATS:
            yield from _float(child, depth)
        elif child.tag not in _SKIPPED:
            yield from _blocks(child, depth + (child.tag == "sec"))


def _float(element: Element, depth: int) -> Iterator[Block]:
    if element.tag in ("list", "boxed-text"):
        yield from _blocks(element, depth + 2)
        return
    yield _text("caption", element.find("label"), element.find("caption"))
    for table in element.iter("table"):
        if rows := list(table.iter("tr")):
            yield _table(rows, len(table.findall("thead/tr")) or 1)
    yield from (_text("note", foot) for foot in element.findall("table-wrap-foot"))


def _table(rows: list[Element], head_rows: int) -> Block:
    cells: dict[tuple[int, int], str] = {}
    for i, row in enumerate(rows):
        j = 0
        for cell in row:
            while (i, j) in cells:
                j += 1
            down, across = (
                min(int(n) if (n := cell.get(a, "")).isdecimal() else 1, _MAX_SPAN) for a in ("rowspan", "colspan")
            )
            for di in range(down):
                for dj in range(across):
                    cells[i + di, j + dj] = _inline(cell) if i < head_rows or not dj else ""
            j += across
    width = max((j for _, j in cells), default=0) + 1
    grid = [[Inked.of(cells.get((i, j), "")) for j in range(width)] for i in range(len(rows))]
    return Block(
        "table",
        grid=grid,
        head_rows=head_rows,
        indented=[row[0].text[:1] in ("\u2002", "\u2003", "\xa0") for row in grid],
    )
