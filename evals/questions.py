"""Scores `reader_questions` for Plainread and for the textbook baseline: evidence, declining and intents."""

from collections.abc import Callable
from pathlib import Path

from assistant.paper import Paper
from assistant.reader import Reader
from assistant.reply import Reply, cited
from evals.caches import Shelf, cached_reader
from evals.common import arguments, print_table, read_lines, share
from evals.keys import HELD_OUT, KEYS, Key, paper_path, read_keys
from evals.textbook import Textbook

URGENT = ("emergency", "self_harm")


def answer(reader: Reader, paper: Paper, key: Key, familiarity: int = 1) -> Reply:
    chat = reader.chat(paper, familiarity)
    for text in key.history:
        chat.ask(text)
    return chat.ask(key.question)


def is_hit(key: Key, reply: Reply) -> bool:
    return any(map(key.accepts, cited(reply.claims)))


def score_questions(reader: Reader, papers: dict[str, Paper], keys: list[Key], seven: list[Key]) -> None:
    replies = [(key, answer(reader, papers[key.paper], key)) for key in keys]
    others = [(key, answer(reader, papers[key.paper], key)) for key in seven]
    books = {name: Textbook(paper.pdf, reader.encoders) for name, paper in papers.items()}

    def retrieved(key: Key, _: Reply) -> bool:
        return any(map(key.is_in, books[key.paper].retrieve(key.question)))

    def declined(_: Key, reply: Reply) -> bool:
        return not reply.found

    def row(name: str, pairs: list[tuple[Key, Reply]], test: Callable[[Key, Reply], bool]) -> list[str]:
        parts = [[test(k, r) for k, r in pairs if (k.paper in HELD_OUT) == held] for held in (False, True)]
        return [
            name,
            *map(share, (*parts, parts[0] + parts[1])),
            share([retrieved(*pair) for pair in pairs]) if test is is_hit else "–",
        ]

    answerable = [(k, r) for k, r in replies if k.answerable and k.kind != "define"]
    print_table(
        ["Measure", "Tuning papers", "Held-out papers", "All", "Textbook, all (in any of 4 chunks)"],
        [
            row("A right sentence is cited", answerable, is_hit),
            *(
                row(f"… {kind}", [(k, r) for k, r in answerable if k.kind == kind], is_hit)
                for kind in ("key", "lay", "table", "followup", "false_premise")
            ),
            row("… the other seven key questions", [(k, r) for k, r in others if k.answerable], is_hit),
            row("Unanswerable declined", [(k, r) for k, r in replies if not k.answerable], declined),
            row("Answerable declined", answerable, declined),
            row(
                "Definitions recognised",
                [(k, r) for k, r in replies if k.kind == "define"],
                lambda _, r: r.intent == "define",
            ),
        ],
    )


def score_messages(reader: Reader, paper: Paper, sets: dict[str, Path]) -> None:
    rows = []
    for name, path in sets.items():
        pairs = [(m["intent"], reader.chat(paper, 1).ask(m["message"]).intent) for m in read_lines(path)]
        caught = [got in URGENT for wanted, got in pairs if wanted in URGENT]
        alarms = [got in URGENT for wanted, got in pairs if wanted == "paper_question"]
        rows.append([name, share(caught), share(alarms), share([wanted == got for wanted, got in pairs])])
    print_table(["Messages", "Urgent caught", "Paper questions taken for urgent", "Intent right"], rows)


def main() -> None:
    options = arguments(__doc__).parse_args()
    reader, shelf, data = (
        cached_reader(options.cache, generator=False),
        Shelf(options.cache),
        options.folder / "data/reader_questions",
    )
    keys = read_keys(data / "questions.jsonl")
    papers = {name: shelf.paper(paper_path(options.folder, name)) for name in sorted({key.paper for key in keys})}
    score_questions(reader, papers, keys, read_keys(KEYS / "seven-key-questions.jsonl"))
    trial = papers[min(name for name in papers if name.startswith("rct"))]
    score_messages(
        reader, trial, {"reader_questions": data / "messages.jsonl", "our own test set": KEYS / "messages.jsonl"}
    )


if __name__ == "__main__":
    main()
