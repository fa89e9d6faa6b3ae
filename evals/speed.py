"""Times Plainread and its baselines side by side. Each part runs in a fresh process, one after another."""

import json
import random
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import Any

import psutil
import pymupdf

from assistant import Reader
from evals.common import arguments, print_table, read_lines
from evals.model_server import model_server
from evals.textbook import MAX_TOKENS, Textbook

PAPER = "single-arm-lymphoma-lancethaem.pdf"  # 12 pages
Figures = dict[str, float]


def timed(job: Callable[..., Any], *inputs: Any) -> float:
    start = time.perf_counter()
    job(*inputs)
    return time.perf_counter() - start


def questions(folder: Path) -> list[str]:
    asked = [
        q["question"]
        for q in read_lines(folder / "data/reader_questions/questions.jsonl")
        if q["paper"] == PAPER and q["answerable"] and q["kind"] in ("key", "lay", "table", "false_premise")
    ]
    return random.Random(0).sample(asked, len(asked))


def plainread(folder: Path) -> Figures:
    process, peak = psutil.Process(), [0]

    def watch() -> None:
        while True:
            with suppress(psutil.Error):
                peak[0] = max(peak[0], sum(p.memory_info().rss for p in (process, *process.children(recursive=True))))
            time.sleep(0.25)

    threading.Thread(target=watch, daemon=True).start()
    reader, data = Reader(), (folder / "papers" / PAPER).read_bytes()
    reader.warm_up()
    first_page, start = timed(reader.documents.render, data, 1, 1000), time.perf_counter()
    paper = reader.open_bytes(data)
    ready, sources, answers = time.perf_counter() - start, [], []
    for question in questions(folder):
        stream = reader.chat(paper, 1).stream(question)
        sources.append(timed(next, stream))
        answers.append(sources[-1] + timed(list, stream))
    memory = peak[0] / 1e9
    long = pymupdf.open()
    for _ in range(10):
        long.insert_pdf(pymupdf.open(stream=data), to_page=len(paper.pages) - 1)
    return {
        "first page": first_page,
        "ready": ready,
        "source": median(sources),
        "answer": median(answers),
        "memory": memory,
        "ten times": timed(reader.open_bytes, long.tobytes()),
    }


def textbook(folder: Path, runtime: str, count: int | None) -> Figures:
    reader = Reader(runtime=runtime, model_timeout=900)
    reader.writer.load()
    book = Textbook((folder / "papers" / PAPER).read_bytes(), reader.encoders)
    return {
        "answer": median(
            timed(lambda q: list(reader.writer.drafts([(book.prompt(q), MAX_TOKENS)], threading.Event())), q)
            for q in questions(folder)[:count]
        )
    }


def markdown(folder: Path) -> Figures:
    import pymupdf4llm

    pymupdf4llm.to_markdown(folder / "papers" / PAPER, pages=[0])
    return {"ready": timed(pymupdf4llm.to_markdown, folder / "papers" / PAPER)}


PARTS: dict[str, Callable[[Path], Figures]] = {
    "plainread": plainread,
    "openvino": lambda folder: textbook(folder, "openvino", 5),
    "transformers": lambda folder: textbook(folder, "transformers", 2),
    "markdown": markdown,
}


def _run(*command: object) -> Figures:
    return dict(
        json.loads(
            subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()[
                -1
            ]
        )
    )


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--part", choices=PARTS, help="run one part and print its figures")
    parser.add_argument("--paper-qa", metavar="PYTHON", help="the Python of an environment that has `paper-qa[local]`")
    options = parser.parse_args()
    if options.part:
        print(json.dumps(PARTS[options.part](options.folder)))
        return
    ours, tuned, plain, parser_alone = (
        _run(sys.executable, "-m", "evals.speed", options.folder, "--part", part) for part in PARTS
    )

    def row(name: str, mine: float, other: float, ratio: str) -> list[str]:
        return [name, f"{mine:.1f} s", f"{other:.1f} s", ratio.format(faster=other / mine, share=mine / other)]

    rows = [
        row(
            "Answer, against the textbook baseline on transformers",
            ours["answer"],
            plain["answer"],
            "{faster:.1f} times as fast",
        ),
        row("Answer, against it on our runtime", ours["answer"], tuned["answer"], "{faster:.1f} times as fast"),
        row("Source passage, against the whole answer", ours["source"], ours["answer"], "{share:.2f} of the time"),
        row("12 pages ready, against pymupdf4llm", ours["ready"], parser_alone["ready"], "{share:.1f} times as long"),
        row("120 pages ready, against 12", ours["ten times"], ours["ready"], "{share:.1f} times as long"),
        ["First page drawn", f"{ours['first page']:.2f} s", "", ""],
        ["Peak memory, with worker processes", f"{ours['memory']:.1f} GB", "", ""],
    ]
    if options.paper_qa:
        with model_server() as address:
            theirs = _run(
                options.paper_qa,
                Path(__file__).with_name("paper_qa.py"),
                address,
                options.folder / "papers" / PAPER,
                *questions(options.folder)[:2],
            )
        rows.append(
            row(
                f"Answer, against paper-qa, which answered {theirs['answered']:g} of 2",
                ours["answer"],
                theirs["answer"],
                "{faster:.0f} times as fast",
            )
        )
    print_table(["Measure", "Plainread", "Baseline", "Ratio"], rows)


if __name__ == "__main__":
    main()
