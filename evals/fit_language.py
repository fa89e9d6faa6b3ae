"""Refits the jargon, difficulty and writing-strategy weights, and scores each on data that it was not fitted on."""

from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import csr_matrix
from scipy.stats import pearsonr
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import f1_score
from sklearn.neural_network import MLPClassifier

from assistant.guides.editor.strategies import strategy_features
from assistant.language.difficulty import analyze, own_lexicon, sentence_features
from assistant.language.jargon import TOKEN, hard_terms, word_features
from assistant.language.readability import grade
from assistant.language.words import word_set, zipf
from assistant.models.encoders import Encoders
from evals.caches import CachedEncoders
from evals.common import arguments, fold_of, print_table, read_lines, save_weights


def _words(text: str) -> set[str]:
    return {word for word in TOKEN.findall(text.lower()) if word not in word_set("function")}


def _gold(abstract: dict[str, Any]) -> set[str]:
    return _words(" ".join(term["term"] for term in abstract["terms"]))


def _f1(pairs: list[tuple[set[str], set[str]]]) -> float:
    return 2 * sum(len(found & gold) for found, gold in pairs) / sum(len(found) + len(gold) for found, gold in pairs)


def fit_jargon(data: Path) -> None:
    """Three fifths of the abstracts fit the model and its threshold; the rest score it."""
    abstracts = read_lines(data / "jebs/abstracts.jsonl")
    fitted, scored = (
        [a for a in abstracts if (fold_of(a["article"].split("_")[0]) < 3) == wanted] for wanted in (True, False)
    )
    rows, labels = [], []
    for abstract in fitted:
        seen: set[str] = set()
        for sentence in abstract["sentences"]:
            tokens, features = word_features(sentence, own_lexicon(""))
            for token, row in zip(tokens, features, strict=True):
                if (word := token[0].lower()) not in seen and word not in word_set("function"):
                    seen.add(word)
                    rows.append(row)
                    labels.append(word in _gold(abstract))
    model = MLPClassifier((24,), alpha=0.6, max_iter=200, random_state=0, tol=2e-3).fit(np.stack(rows), labels)
    arrays = {
        "hidden": model.coefs_[0],
        "hidden_bias": model.intercepts_[0],
        "weight": model.coefs_[1],
        "bias": model.intercepts_[1],
    }

    def found(abstract: dict[str, Any], explained: bool = False) -> set[str]:
        lexicon = own_lexicon(" ".join(abstract["sentences"]))
        return _words(
            " ".join(
                t.term for s in abstract["sentences"] for t in hard_terms(s, lexicon) if t.explanation or not explained
            )
        )

    def score(threshold: float, some: list[dict[str, Any]]) -> float:
        save_weights("jargon", arrays | {"threshold": np.array(threshold)}, np.float16)
        return _f1([(found(a), _gold(a)) for a in some])

    best = max((0.3, 0.36, 0.42, 0.48), key=lambda threshold: score(threshold, fitted))
    f1 = score(best, scored)
    explained = sum(len(found(a, explained=True) & _gold(a)) for a in scored) / sum(len(_gold(a)) for a in scored)
    by_frequency = _f1([({w for w in _words(" ".join(a["sentences"])) if zipf(w) < 4}, _gold(a)) for a in scored])
    print_table(
        [f"JEBS, {len(scored)} unseen abstracts", "Plainread", "Frequency cut-off"],
        [["F1", f1, by_frequency], ["Explained", explained, ""]],
    )


def fit_difficulty(data: Path, encoders: Encoders) -> None:
    records = read_lines(data / "medreadme/readability.jsonl")
    train, dev = ([r for r in records if r["split"] == split] for split in ("train", "dev"))
    texts = [r["sentence"] for r in train]
    features = [
        sentence_features(text, hard_terms(text, own_lexicon(text)), vector)
        for text, vector in zip(texts, encoders.embed(texts), strict=True)
    ]
    x, y, sources = (
        np.stack(features),
        np.array([r["readability"] for r in train]),
        np.array([r["source"] for r in train]),
    )
    # Fitted within each source, so that it learns what makes a sentence hard and not which journal it is from.
    within_x, within_y = (a - np.stack([a[sources == source].mean(axis=0) for source in sources]) for a in (x, y))
    weight = Ridge(alpha=8).fit(within_x, within_y).coef_
    scale, bias = np.polyfit(x @ weight, y, 1)
    save_weights("difficulty", {"weight": scale * weight[:, None], "bias": np.array([bias])})
    by_source = defaultdict(list)
    for record in dev:
        by_source[record["source"]].append(
            (record["readability"], analyze(record["sentence"], encoders).difficulty, grade(record["sentence"]))
        )
    means = [
        float(np.mean([pearsonr(*np.array(rows)[:, [0, column]].T)[0] for rows in by_source.values()]))
        for column in (1, 2)
    ]
    print_table(
        ["MedReadMe dev", "Plainread", "Grade formula"],
        [["Pearson, mean over sources", *(f"{mean:.3f}" for mean in means)]],
    )


def fit_strategies(data: Path, encoders: Encoders) -> None:
    spans = read_lines(data / "writing_strategies/spans.jsonl")
    features = csr_matrix(strategy_features([span["text"] for span in spans], encoders))
    labels, unseen = (
        np.array([span["label"] for span in spans]),
        np.array([fold_of(str(span["article"])) == 0 for span in spans]),
    )
    model = LogisticRegression(C=3, max_iter=300, class_weight="balanced").fit(features[~unseen], labels[~unseen])
    save_weights(
        "strategies", {"weight": model.coef_.T, "bias": model.intercept_, "labels": model.classes_}, np.float16
    )
    scores = f1_score(labels[unseen], model.predict(features[unseen]), average=None, labels=model.classes_)
    print_table(
        [f"Strategy, {unseen.sum()} spans of unseen articles", "F1"],
        zip(model.classes_, map(float, scores), strict=True),
    )


def main() -> None:
    options = arguments(__doc__).parse_args()
    encoders, data = CachedEncoders(options.cache), options.folder / "data"
    fit_jargon(data)
    fit_difficulty(data, encoders)
    fit_strategies(data, encoders)


if __name__ == "__main__":
    main()
