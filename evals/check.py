"""Scores `reader.check`: the share of faulty rewrites that it stops, and of sound ones that it keeps."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from assistant.answering.binding import number_faults
from assistant.reader import Reader
from evals.caches import cached_reader
from evals.common import arguments, print_table, read_lines, share
from evals.keys import KEYS


class Pair(NamedTuple):
    set: str
    source: str
    rewrite: str
    faulty: bool


def _by_majority(ratings: list[int | None]) -> bool:
    given = [rating for rating in ratings if rating is not None]
    return sum(rating > 0 for rating in given) > len(given) / 2


def pairs(data: Path) -> Iterator[Pair]:
    """The check was tuned on the first two sets, and never on ours."""
    for r in read_lines(data / "multicochrane/pairs.jsonl"):
        faulty = _by_majority(r["factual_error"]) or _by_majority(r["hallucination"])
        yield Pair("multicochrane", r["source"], r["output"], faulty)
    for name, path in (
        ("small_model_rewrites", data / "small_model_rewrites/pairs.jsonl"),
        ("our fresh set", KEYS / "rewrites.jsonl"),
    ):
        yield from (Pair(name, r["source"], r["output"], r["meaning_changed"]) for r in read_lines(path))


def entailment_and_numbers(reader: Reader, pair: Pair) -> bool:
    entailed = reader.encoders.entailment([(pair.source, pair.rewrite)])[0, 0] > 0.5
    return bool(entailed) and not any(kind == "number" for kind, _ in number_faults(pair.source, pair.rewrite))


def main() -> None:
    options = arguments(__doc__).parse_args()
    reader = cached_reader(options.cache, generator=False)
    judged = [
        (p, reader.check(p.source, p.rewrite).supported, entailment_and_numbers(reader, p))
        for p in pairs(options.folder / "data")
    ]
    rows = []
    for name in dict.fromkeys(p.set for p, _, _ in judged):
        some = [row for row in judged if row[0].set == name]
        rows.append(
            [
                name,
                *(
                    share([row[at] != faulty for row in some if row[0].faulty == faulty])
                    for at in (1, 2)
                    for faulty in (True, False)
                ),
            ]
        )
    print_table(["Set", "Faulty stopped", "Sound kept", "Entailment and numbers: stopped", "kept"], rows)


if __name__ == "__main__":
    main()
