"""The paper as the page shows it: its outline, its reflowed text, and each page's picture with what lies over it."""

import base64
from collections import defaultdict

from assistant.documents.library import Documents
from assistant.language.lexicon import Lexicon
from assistant.language.words import words
from assistant.paper import Box, Paper
from assistant.web.views import View, marked, term_view


def data_url(data: bytes, kind: str) -> str:
    """Nothing of a visitor's is ever written to a file or given an address that another could open."""
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def placed(box: Box, paper: Paper) -> list[float]:
    """The page, then left, top, width and height in percent of the page as it is shown, turned if it is turned."""
    size = paper.pages[box.page - 1]
    x0, y0, x1, y1 = box.x0 / size.width, box.y0 / size.height, box.x1 / size.width, box.y1 / size.height
    for _ in range(size.rotation // 90 % 4):
        x0, y0, x1, y1 = 1 - y1, x0, 1 - y0, x1
    return [box.page, *(round(100 * share, 2) for share in (x0, y0, x1 - x0, y1 - y0))]


def outline(paper: Paper) -> View:
    return {
        "title": paper.title,
        "notices": paper.notices,
        "pages": [
            (size.height / size.width if size.rotation % 180 else size.width / size.height) for size in paper.pages
        ],
        "sentences": [
            {
                "text": s.text,
                "lead": s.lead,
                "section": s.section,
                "page": s.page,
                "kind": s.kind,
                "paragraph": s.paragraph,
                "boxes": [placed(box, paper) for box in s.boxes],
            }
            for s in paper.sentences
        ],
    }


def marked_sentences(paper: Paper, ids: list[int], lexicon: Lexicon) -> View:
    seen: set[str] = set()
    return {str(i): marked(paper.sentences[i].text, lexicon, seen) for i in ids}


def page_view(paper: Paper, number: int, width: int, lexicon: Lexicon, documents: Documents) -> View:
    lines = [(box, s) for s in paper.sentences for box in s.boxes if box.page == number]
    printed: dict[int, list[tuple[Box, str]]] = defaultdict(list)
    for box, text in documents.printed_words(paper.pdf, number):
        x, y = (box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2
        if sentence := next((s for line, s in lines if line.x0 <= x <= line.x1 and line.y0 <= y <= line.y1), None):
            printed[sentence.id].append((box, text))
    terms: dict[str, View] = {}
    for at, some in printed.items():
        tokens = [(token, box) for box, text in some for token in words(text)]
        for spot in lexicon.spots(paper.sentences[at].text):
            wanted = words(paper.sentences[at].text[spot.start : spot.end])
            runs = (tokens[i : i + len(wanted)] for i in range(len(tokens)))
            if run := next((run for run in runs if [token for token, _ in run] == wanted), None):
                line = [box for _, box in run if abs(box.y0 - run[0][1].y0) < 3]
                terms.setdefault(
                    spot.term.explanation,
                    term_view(spot.term) | {"box": placed(line[0]._replace(x1=line[-1].x1), paper)},
                )
    return {
        "image": data_url(documents.render(paper.pdf, number, width), "image/jpeg"),
        "words": [[at, text, placed(box, paper)] for at in sorted(printed) for box, text in printed[at]],
        "terms": list(terms.values()),
    }
