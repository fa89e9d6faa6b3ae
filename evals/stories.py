"""Scores `reader.story` against PLOS lay summaries, beside same-length lead and TextRank (Mihalcea and Tarau, 2004)."""

from collections import defaultdict
from pathlib import Path
from statistics import fmean, median

import networkx
from lxml import etree
from rouge_score.rouge_scorer import RougeScorer
from sklearn.feature_extraction.text import TfidfVectorizer

from assistant.language.readability import grade
from assistant.language.words import sentences_of
from assistant.paper import Paper
from assistant.reader import Reader
from evals.caches import Shelf, cached_reader
from evals.common import arguments, print_table, read_lines, share
from evals.keys import squeezed

_GRADE = 10
KINDS = ("rouge1", "rouge2", "rougeLsum")


def without_summary(path: Path) -> bytes:
    tree = etree.parse(path, etree.XMLParser(resolve_entities=False))
    for abstract in tree.xpath("//abstract[@abstract-type]"):
        abstract.getparent().remove(abstract)
    return bytes(etree.tostring(tree))


def _until(sentences: list[str], order: list[int], length: int) -> str:
    chosen: list[int] = []
    for at in order:
        if sum(len(sentences[i].split()) for i in chosen) < length:
            chosen.append(at)
    return " ".join(sentences[i] for i in sorted(chosen))


def baselines(paper: Paper, length: int) -> dict[str, str]:
    sentences = [s.text for s in paper.sentences if s.kind == "prose" and s.zone != "back"]
    vectors = TfidfVectorizer(stop_words="english").fit_transform(sentences)
    rank = networkx.pagerank(networkx.from_scipy_sparse_array(vectors @ vectors.T))
    return {
        "Lead": _until(sentences, list(range(len(sentences))), length),
        "TextRank": _until(sentences, sorted(rank, key=rank.get, reverse=True), length),
    }


def medical_papers(reader: Reader, folder: Path, cache: Path) -> None:
    """Length and grade, for the papers that readers' questions were written for."""
    names = sorted({key["paper"] for key in read_lines(folder / "data/reader_questions/questions.jsonl")})
    papers = [Shelf(cache).paper(folder / "papers" / name) for name in names]
    texts = [" ".join(claim.text for claim in reader.story(paper).claims) for paper in papers]
    grades = [grade(text) for text in texts]
    print(f"Medical papers, {'with' if reader.writer.enabled else 'without'} the model", end=": ")
    print(f"mean grade {fmean(grades):.1f}, hardest {max(grades):.1f}", end="; ")
    print(f"10 or easier in {share([figure <= _GRADE for figure in grades])}", end="; ")
    print(f"400 to 700 words in {share([400 <= len(text.split()) <= 700 for text in texts])}.")


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument(
        "--generator", action="store_true", help="also measure the medical papers with the model's drafts"
    )
    options = parser.parse_args()
    reader, data = cached_reader(options.cache, generator=False), options.folder / "data/plos"
    scorer, scores, checked, lengths = RougeScorer(KINDS, use_stemmer=True), defaultdict(list), [], []
    for article in read_lines(data / "articles.jsonl"):
        paper = reader.open_bytes(without_summary(data / "xml" / Path(article["xml"]).name))
        if squeezed(article["summary"])[200:400] in squeezed(" ".join(s.text for s in paper.sentences)):
            raise SystemExit(f"The summary is still in {article['xml']}.")
        claims = reader.story(paper).claims
        text = " ".join(claim.text for claim in claims)
        lengths.append(len(text.split()))
        checked += [claim.origin != "quoted" for claim in claims]
        for name, written in ({"Plainread": text} | baselines(paper, lengths[-1])).items():
            rouge = scorer.score(*("\n".join(sentences_of(t)) for t in (article["summary"], written)))
            scores[name].append([*(100 * rouge[kind].fmeasure for kind in KINDS), grade(written)])
    rows = [[name, *(f"{fmean(column):.1f}" for column in zip(*some, strict=True))] for name, some in scores.items()]
    print_table(["Text", "ROUGE-1", "ROUGE-2", "ROUGE-L", "Grade"], rows)
    print(f"Words: median {median(lengths):g}; 400 to 700 in {share([400 <= n <= 700 for n in lengths])}.")
    print(f"Grade 10 or easier: {share([figures[-1] <= _GRADE for figures in scores['Plainread']])}.")
    print(f"Claims reworded and checked, the rest being the paper's own sentences: {share(checked)}.")
    medical_papers(reader, options.folder, options.cache)
    if options.generator:
        medical_papers(cached_reader(options.cache, generator=True), options.folder, options.cache)


if __name__ == "__main__":
    main()
