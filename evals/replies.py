"""Answers a seeded sample of `reader_questions` with the generator.

Gives wording figures, and sheets to read against the paper.
"""

import random
from pathlib import Path
from statistics import fmean, median

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer
from wordfreq import top_n_list

from assistant.language.readability import grade
from assistant.language.words import word_set, words
from assistant.models.hub import model_folder
from assistant.reply import Claim
from evals.caches import Shelf, cached_reader
from evals.common import arguments, print_table, share, write_lines
from evals.keys import paper_path, read_keys
from evals.questions import answer

FAMILIARITY = {"plain": 1, "standard": 3, "original": 5}


def perplexities(texts: list[str]) -> list[float]:
    folder = model_folder("openai-community/gpt2")
    tokenizer, model = AutoTokenizer.from_pretrained(folder), AutoModelForCausalLM.from_pretrained(folder)
    with torch.no_grad():
        encoded = (tokenizer(tokenizer.bos_token + text, return_tensors="pt").input_ids for text in texts)
        return [float(model(ids, labels=ids).loss.exp()) for ids in encoded]


def figures(level: str, claims: list[Claim]) -> list[object]:
    commonest = set(top_n_list("en", 1000))
    used = [word for claim in claims for word in words(claim.text) if word.isalpha()]
    return [
        level,
        f"{median(grade(claim.text) for claim in claims):.1f}",
        share([claim.origin == "generated" for claim in claims]),
        fmean(word not in commonest for word in used),
        fmean(word in word_set("function") for word in used),
        round(median(perplexities([claim.text for claim in claims[:80]]))),
    ]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--sample", type=int, default=100, help="questions, each asked at every level")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--sheet", type=Path, help="a JSON Lines file for the plain replies, with their keys and sources"
    )
    options = parser.parse_args()
    reader, shelf = cached_reader(options.cache, generator=True), Shelf(options.cache)
    keys = random.Random(options.seed).sample(
        read_keys(options.folder / "data/reader_questions/questions.jsonl"), options.sample
    )
    papers = {name: shelf.paper(paper_path(options.folder, name)) for name in {key.paper for key in keys}}
    rows = []
    for level, familiarity in FAMILIARITY.items():
        replies = [(key, answer(reader, papers[key.paper], key, familiarity)) for key in keys]
        if level == "plain" and options.sheet:
            write_lines(options.sheet, (key.record | {"reply": reply.to_dict()} for key, reply in replies))
        rows.append(figures(level, [claim for _, reply in replies for claim in reply.claims]))
    print_table(
        [
            "Level",
            "Median grade",
            "Written by the model",
            "Outside the commonest 1,000",
            "Function words",
            "Median GPT-2 perplexity",
        ],
        rows,
    )


if __name__ == "__main__":
    main()
