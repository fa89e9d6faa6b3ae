"""SARI (Xu and colleagues, 2016) of `reader.simplify` on PLABA's validation abstracts, beside copying the input."""

import random
import re
from collections import Counter

from evals.caches import cached_reader
from evals.common import arguments, print_table, read_lines

Grams = Counter[tuple[str, ...]]


def _grams(text: str, n: int) -> Grams:
    tokens = re.findall(r"\w+|[^\w\s]", text.lower())
    return Counter(tuple(tokens[at : at + n]) for at in range(len(tokens) - n + 1))


def _times(grams: Grams, factor: int) -> Grams:
    return Counter({gram: count * factor for gram, count in grams.items()})


def sari(sources: list[str], outputs: list[str], references: list[list[str]]) -> float:
    """Over the whole corpus, with F1 for all three of adding, keeping and deleting."""
    scores = []
    for n in range(1, 5):
        totals = {edit: [0, 0, 0] for edit in ("add", "keep", "delete")}
        for source, output, wanted in zip(sources, outputs, references, strict=True):
            had, has = (_times(_grams(text, n), len(wanted)) for text in (source, output))
            should = sum((_grams(text, n) for text in wanted), Counter())
            edits = {
                "add": (Counter(set(has) - set(had)), Counter(set(should) - set(had))),
                "keep": (had & has, had & should),
                "delete": (had - has, had - should),
            }
            for edit, (made, due) in edits.items():
                totals[edit] = [a + b.total() for a, b in zip(totals[edit], (made & due, made, due), strict=True)]
        scores += [2 * right / (made + due or 1) for right, made, due in totals.values()]
    return 100 * sum(scores) / len(scores)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--sample", type=int, default=8, help="abstracts to run with the generator")
    options = parser.parse_args()
    abstracts = [a for a in read_lines(options.folder / "data/plaba/abstracts.jsonl") if a["split"] == "val"]
    rows = []
    for generator, some in ((False, abstracts), (True, random.Random(0).sample(abstracts, options.sample))):
        reader = cached_reader(options.cache, generator)
        sources = [" ".join(a["sentences"]) for a in some]
        references = [[" ".join(adaptation) for adaptation in a["adaptations"]] for a in some]
        outputs = [reader.simplify(source).text for source in sources]
        name = f"{len(some)} abstracts, {'default model' if generator else 'no generator'}"
        rows.append([name, *(f"{sari(sources, texts, references):.1f}" for texts in (outputs, sources))])
    print_table(["PLABA validation", "Plainread", "Copying the input"], rows)


if __name__ == "__main__":
    main()
