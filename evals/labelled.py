"""Evidence recall on the two sets that people labelled: `evidence_inference` and `infolossqa`."""

from pathlib import Path

from assistant.paper import Sentence
from assistant.reader import Reader
from assistant.reply import cited
from evals.caches import Shelf, cached_reader
from evals.common import arguments, print_table, read_lines, share
from evals.fit import training_keys
from evals.keys import squeezed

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


def trial_hits(reader: Reader, shelf: Shelf, data: Path) -> list[tuple[str, bool]]:
    files = {a["article"]: Path(a["xml"]).name for a in read_lines(data / "articles.jsonl")}
    papers = {article: shelf.paper(data / "xml" / name) for article, name in files.items()}
    hits = []
    for p in read_lines(data / "prompts.jsonl"):
        reply = reader.chat(papers[p["article"]], 5).ask(
            f"How did {p['intervention']} compare with {p['comparator']} for {p['outcome']}?"
        )
        hits.append((files[p["article"]], any(_holds(s, p["evidence"]) for s in cited(reply.claims))))
    return hits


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
    trials = trial_hits(reader, Shelf(options.cache), data / "evidence_inference")
    print_table(
        ["Set", "A labelled sentence is cited"],
        [
            ["evidence_inference", share([hit for _, hit in trials])],
            ["… papers that no weights were fitted on", share([hit for name, hit in trials if name not in fitted])],
            ["infolossqa", share(abstract_hits(reader, data / "infolossqa"))],
        ],
    )


if __name__ == "__main__":
    main()
