"""Evidence recall on the two sets that people labelled: `evidence_inference` and `infolossqa`."""

from pathlib import Path

from assistant.paper import Sentence
from assistant.reader import Reader
from assistant.reply import cited
from evals.caches import Shelf, cached_reader
from evals.common import arguments, print_table, read_lines, share
from evals.fit import training_keys
from evals.keys import comparison_keys, paper_path, squeezed
from evals.questions import answer, is_hit

_OVERLAP = 30


def _holds(sentence: Sentence, quotations: list[str]) -> bool:
    """A quotation may start mid-word or span sentences, so a long enough run of shared letters counts."""
    letters = squeezed(sentence.text)
    return any(
        quote[at : at + _OVERLAP] in letters
        for quote in map(squeezed, quotations)
        if quote
        for at in range(max(1, len(quote) - _OVERLAP + 1))
    )


def abstract_hits(reader: Reader, data: Path) -> list[bool]:
    documents = {d["article"]: d for d in read_lines(data / "documents.jsonl")}
    papers = {
        name: reader.open_text(f"{d['title'].rstrip('.')}\n\nAbstract\n\n{d['abstract']}")
        for name, d in documents.items()
    }
    hits = []
    for q in read_lines(data / "questions.jsonl"):
        spans = [documents[q["article"]]["abstract"][start:end] for start, end in q["abstract_spans"]]
        hits.append(
            any(_holds(s, spans) for s in cited(reader.chat(papers[q["article"]], 5).ask(q["question"]).claims))
        )
    return hits


def main() -> None:
    options = arguments(__doc__).parse_args()
    reader, data = cached_reader(options.cache, generator=False), options.folder / "data"
    fitted = {key.paper for key in training_keys(options.folder)}
    shelf, unseen = Shelf(options.cache), [key for key in comparison_keys(options.folder) if key.paper not in fitted]
    papers = {name: shelf.paper(paper_path(options.folder, name)) for name in {key.paper for key in unseen}}
    hits = [is_hit(key, answer(reader, papers[key.paper], key, 5)) for key in unseen]
    rows = [[f"evidence_inference, the {len(papers)} papers not fitted on", share(hits)]]
    print_table(
        ["Set", "A labelled sentence is cited"],
        [*rows, ["infolossqa", share(abstract_hits(reader, data / "infolossqa"))]],
    )


if __name__ == "__main__":
    main()
