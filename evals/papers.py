"""Checks each PDF in `papers/`: text and order against its JATS file, card against `SOURCES.tsv`, and boxes."""

import csv
import unicodedata
from itertools import pairwise
from statistics import fmean

import pymupdf

from assistant.language.words import words
from assistant.paper import Paper, Sentence
from assistant.reply import cited
from evals.caches import Shelf, cached_reader
from evals.common import arguments, print_table, share
from evals.keys import squeezed


def _body(paper: Paper) -> list[str]:
    return [
        squeezed(s.text)
        for s in paper.sentences
        if s.kind in ("prose", "item") and s.zone != "back" and len(s.text) > 30
    ]


def against_jats(pdf: Paper, jats: Paper) -> list[str]:
    """Compares letters and digits. Order is the share of neighbouring JATS sentences the PDF has in that order."""
    read, true = (("".join(squeezed(s.text) for s in paper.sentences)) for paper in (pdf, jats))
    places = [read.find(sentence) for sentence in _body(jats)]
    return [
        share([place >= 0 for place in places]),
        share([sentence in true for sentence in _body(pdf)]),
        share([a < b for a, b in pairwise(place for place in places if place >= 0)]),
    ]


def under_its_boxes(sentence: Sentence, document: pymupdf.Document) -> float:
    """The share of the sentence's words that are printed inside its boxes."""
    printed = squeezed(
        unicodedata.normalize(
            "NFKC", " ".join(document[b.page - 1].get_textbox(pymupdf.Rect(b[1:])) for b in sentence.boxes)
        )
    )
    return fmean(squeezed(word) in printed for word in words(sentence.text))


def main() -> None:
    options = arguments(__doc__).parse_args()
    reader, shelf, folder = (
        cached_reader(options.cache, generator=False),
        Shelf(options.cache),
        options.folder / "papers",
    )
    cards, texts = [], []
    for source in csv.DictReader((folder / "SOURCES.tsv").read_text(encoding="utf-8").splitlines(), delimiter="\t"):
        paper = shelf.paper(folder / source["file"])
        card, sentences = reader.card(paper), cited(reader.chat(paper, 1).ask("What did the paper do?").claims)
        covered = min((under_its_boxes(s, pymupdf.open(stream=paper.pdf)) for s in sentences if not s.row), default=0.0)
        agrees = (card.design, card.subjects) == (source["design"], source["subjects"]) if source["design"] else "–"
        cards.append([source["file"], card.design, card.subjects, agrees, card.participants, len(sentences), covered])
        if source["JATS file"]:
            texts.append([source["file"], *against_jats(paper, shelf.paper(folder / source["JATS file"]))])
    print_table(
        [
            "Paper",
            "Design",
            "Subjects",
            "Agrees",
            "Participants",
            'Cited for "What did the paper do?"',
            "Least share of words under boxes",
        ],
        cards,
    )
    print_table(["Paper", "JATS sentences found whole", "PDF sentences that are in the JATS", "In order"], texts)


if __name__ == "__main__":
    main()
