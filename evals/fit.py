"""Refits the weights in `indexes/weights/`, and reports cross-validated figures on the training data.

Training data: our model-written messages, our model-labelled keys for trials from `evidence_inference` and for the
ten tuning papers, and `reader_questions` on those ten papers. The five held-out papers are never used.
"""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import cross_val_predict

from assistant.dialogue.intents import intent_features
from assistant.evidence.question import Question, read_question
from assistant.evidence.ranking import SHORTLIST, doubt_features, match_features, rerank_features
from assistant.evidence.routing import message_features
from assistant.evidence.search import recipe_for
from assistant.evidence.study import Study
from assistant.evidence.study_map import ROLES
from assistant.models.encoders import Encoders
from assistant.models.weights import chance
from assistant.resources import INDEXES, rows
from evals.caches import CachedEncoders, Shelf
from evals.common import FOLDS, arguments, fold_of, print_table, save_weights, share
from evals.keys import HELD_OUT, KEYS, Key, comparison_keys, paper_path, read_keys

ANSWERABLE_DECLINED = 0.12
Weights = dict[str, np.ndarray]


def fit_messages(encoders: Encoders, keys: list[Key]) -> None:
    messages = [row for path in sorted((INDEXES / "training").glob("messages*.psv")) for row in rows(path)]
    asked = sorted({key.question for key in keys if key.kind not in ("role", "define")})
    sets = {
        "topics": [(text, topic) for _, topic, text in messages if topic],
        "intents": [(text, intent) for intent, _, text in messages] + [(text, "paper_question") for text in asked],
    }
    for (name, labelled), featured in zip(sets.items(), (message_features, intent_features), strict=True):
        texts, labels = [text for text, _ in labelled], np.array([label for _, label in labelled])
        features = csr_matrix(np.stack(list(map(featured, texts, encoders.embed(texts)))))
        model = LogisticRegression(C=12, max_iter=300, class_weight="balanced" if name == "intents" else None)
        print(name, share((cross_val_predict(model, features, labels, cv=FOLDS) == labels).tolist()))
        model.fit(features, labels)
        save_weights(name, {"weight": model.coef_.T, "bias": model.intercept_, "labels": model.classes_}, np.float16)


def fit_roles(studies: dict[str, Study], keys: list[Key]) -> None:
    """Leaves each study with roles from a model that did not see it, as the ranker will meet them in use."""
    names = sorted({key.paper for key in keys if key.kind == "role"})
    owner = np.concatenate([[name] * len(studies[name].sentences) for name in names])
    features = np.vstack([studies[name].role_features for name in names])
    labels = np.zeros((len(owner), len(ROLES)), np.float32)
    for key in keys:
        if key.kind == "role":
            labels[owner == key.paper, ROLES.index(key.question)] = [
                key.accepts(s) for s in studies[key.paper].sentences
            ]

    def fit(chosen: np.ndarray) -> Weights:
        x, y = torch.tensor(features[chosen]), torch.tensor(labels[chosen])
        layer = torch.nn.Linear(x.shape[1], y.shape[1])
        torch.nn.init.zeros_(layer.weight)
        torch.nn.init.constant_(layer.bias, -5)
        search = torch.optim.LBFGS(layer.parameters(), max_iter=150, history_size=15, line_search_fn="strong_wolfe")

        def loss() -> torch.Tensor:
            search.zero_grad()
            total = (
                torch.nn.functional.binary_cross_entropy_with_logits(layer(x), y, reduction="sum")
                + 0.7 * layer.weight.square().sum()
            )
            total.backward()
            return total

        search.step(loss)
        return {"weight": layer.weight.detach().numpy().T, "bias": layer.bias.detach().numpy()}

    folds = np.array([fold_of(name) for name in owner])
    for fold in range(FOLDS):
        model = fit(folds != fold)
        for name in names:
            if fold_of(name) == fold:
                studies[name].roles = chance(studies[name].role_features @ model["weight"] + model["bias"])
    report = []
    for column, role in enumerate(ROLES):
        ranked = [labels[owner == name, column][np.argsort(-studies[name].roles[:, column])] for name in names]
        report.append([role, *(share([bool(r[:top].any()) for r in ranked if r.any()]) for top in (1, 4))])
    print_table(["Role", "First is right", "One of four is right"], report)
    save_weights("roles", fit(np.ones(len(owner), bool)))


def fit_ranker(groups: Sequence[tuple[np.ndarray, np.ndarray]], networks: int = 12, width: int = 12) -> Weights:
    """The mean of a few small networks, each fitted so that a question's right sentences take most of a softmax."""
    groups = [(x, y) for x, y in groups if y.any()]
    pad = torch.nn.utils.rnn.pad_sequence
    x = pad([torch.tensor(x) for x, _ in groups], batch_first=True)
    y = pad([torch.tensor(y / y.sum(), dtype=torch.float32) for _, y in groups], batch_first=True)
    padding = pad([torch.zeros(len(y)) for _, y in groups], batch_first=True, padding_value=-1e4)
    torch.manual_seed(0)
    hidden = torch.nn.Linear(x.shape[2], networks * width)
    out = torch.nn.Parameter(0.1 * torch.randn(networks, width))
    search = torch.optim.Adam([*hidden.parameters(), out], lr=0.03, weight_decay=0.004)
    for _ in range(120):
        search.zero_grad()
        scores = (hidden(x).relu().unflatten(2, (networks, width)) * out).sum(3) + padding[..., None]
        (-(scores.log_softmax(1) * y[..., None]).sum((1, 2)).mean()).backward()
        search.step()
    return {
        "hidden": hidden.weight.detach().numpy().T,
        "hidden_bias": hidden.bias.detach().numpy(),
        "weight": out.detach().numpy().reshape(-1, 1) / networks,
        "bias": np.zeros(1, np.float32),
    }


def unseen_scores(
    name: str, keys: list[Key], groups: list[tuple[np.ndarray, np.ndarray]], cut: Callable[..., np.ndarray]
) -> list[np.ndarray]:
    """Fits and saves a ranker. Returns each question's scores from a ranker that did not see its paper."""
    folds = [fold_of(key.paper) for key in keys]
    training = [(x[cut(x, y)], y[cut(x, y)]) for x, y in groups]
    models = [fit_ranker([g for g, f in zip(training, folds, strict=True) if f != fold]) for fold in range(FOLDS)]
    save_weights(name, fit_ranker(training))
    scores = [
        (np.maximum(x @ models[f]["hidden"] + models[f]["hidden_bias"], 0) @ models[f]["weight"])[:, 0]
        for (x, _), f in zip(groups, folds, strict=True)
    ]
    hits = [y[np.argsort(-s)] for (_, y), s, key in zip(groups, scores, keys, strict=True) if key.answerable]
    print(name, {top: share([bool(h[:top].any()) for h in hits]) for top in (1, 3, 5, SHORTLIST)})
    return scores


def in_context(key: Key, study: Study, encoders: Encoders) -> Question:
    before = None
    for text in key.history:
        before = read_question(text, study, encoders, before)
    return read_question(key.question, study, encoders, before)


def fit_search(studies: dict[str, Study], keys: list[Key], encoders: Encoders) -> None:
    asked = [
        (key, in_context(key, studies[key.paper], encoders))
        for key in keys
        if key.kind not in ("role", "key", "define")
    ]
    asked = [(key, question) for key, question in asked if not recipe_for(question, studies[key.paper])]
    keys = [key for key, _ in asked]
    groups = [
        (match_features(q, studies[k.paper]), np.array([k.accepts(s) for s in studies[k.paper].sentences]))
        for k, q in asked
    ]

    def likely(x: np.ndarray, y: np.ndarray) -> np.ndarray:
        """The right sentences, their closest rivals and a few others: enough to learn from, and quick."""
        order = np.argsort(-(x[:, :6].sum(axis=1) + 100 * y))
        return np.concatenate([order[:50], order[50 :: max(1, len(order) // 25)]])

    shortlists = [np.argsort(-scores)[:SHORTLIST] for scores in unseen_scores("shortlist", keys, groups, likely)]
    groups = [
        (rerank_features(question, studies[key.paper], encoders, x, ids), y[ids])
        for (key, question), (x, y), ids in zip(asked, groups, shortlists, strict=True)
    ]
    reranked = unseen_scores("rerank", keys, groups, lambda x, _: np.arange(len(x)))
    doubts = np.stack([
        doubt_features(question, studies[key.paper], ids[order], x[order], scores[order])
        for (key, question), (x, _), ids, scores in zip(asked, groups, shortlists, reranked, strict=True)
        for order in [np.argsort(-scores)]
    ])  # fmt: skip
    fit_answerable(doubts, keys)


def fit_answerable(doubts: np.ndarray, keys: list[Key]) -> None:
    answerable = np.array([key.answerable for key in keys])
    folds = np.array([fold_of(key.paper) for key in keys])
    splits = [(np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)) for fold in range(FOLDS)]
    model = LogisticRegression(C=1, max_iter=1000)
    unseen = cross_val_predict(model, doubts, answerable, cv=splits, method="predict_proba")[:, 1]
    threshold = np.quantile(unseen[answerable], ANSWERABLE_DECLINED)
    print(
        f"answerable: AUC {roc_auc_score(answerable, unseen):.3f}; unanswerable declined",
        share((unseen[~answerable] < threshold).tolist()),
    )
    model.fit(doubts, answerable)
    save_weights("answerable", {"weight": model.coef_.T, "bias": model.intercept_, "threshold": np.array(threshold)})


def training_keys(folder: Path) -> list[Key]:
    own = [*sorted(KEYS.glob("trials-*.jsonl")), KEYS / "tuning-papers.jsonl"]
    keys = [
        key for key in read_keys(*own, folder / "data/reader_questions/questions.jsonl") if key.paper not in HELD_OUT
    ]
    papers = {key.paper for key in keys}
    return keys + [key for key in comparison_keys(folder) if key.paper in papers]


def main() -> None:
    options = arguments(__doc__).parse_args()
    encoders, shelf = CachedEncoders(options.cache), Shelf(options.cache)
    keys = training_keys(options.folder)
    fit_messages(encoders, keys)
    studies = {
        name: Study(shelf.paper(paper_path(options.folder, name)), encoders) for name in {key.paper for key in keys}
    }
    fit_roles(studies, keys)
    fit_search(studies, keys, encoders)


if __name__ == "__main__":
    main()
