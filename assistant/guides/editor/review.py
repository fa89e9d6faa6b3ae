"""All that the editor says about a text, and about what an edit did to it."""

from collections import Counter
from dataclasses import asdict, dataclass
from functools import cache
from statistics import fmean
from typing import Any

from rapidfuzz import fuzz
from scipy.spatial.distance import jensenshannon
from wordfreq import top_n_list, word_frequency

from assistant.answering.binding import figures
from assistant.answering.check import as_verdict, rule_faults
from assistant.guides.editor.chains import Chains, chains_in
from assistant.guides.editor.choices import Flag, flags_in
from assistant.guides.editor.sentences import Advice, advice_for, tagged
from assistant.guides.editor.strategies import strategies_in
from assistant.language.difficulty import analyze, own_lexicon
from assistant.language.numbers import with_digits
from assistant.language.words import content_stems, content_words, sentences_of, words, zipf
from assistant.models.encoders import Encoders
from assistant.resources import say

_WARNED = (
    "binding",
    "groups",
    "direction",
    "negation",
    "lost_negation",
    "null",
    "no_worse",
    "hedge",
    "cause",
    "deaths",
)


@dataclass(frozen=True)
class Review:
    flags: list[Flag]
    advice: list[Advice]
    chains: dict[str, Chains]
    before: dict[str, float]
    after: dict[str, float]
    strategies: dict[str, str | None]
    warnings: list[str]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def _band(word: str) -> int:
    return min(int(zipf(word) * 1.3), 9)


@cache
def _everyday_bands() -> list[float]:
    bands = [0.0] * 10
    for word in top_n_list("en", 30_000):
        bands[_band(word)] += word_frequency(word, "en")
    return bands


def _distance_from_everyday(text: str) -> float:
    """Jensen-Shannon distance, 0 to 1, from everyday English in the use of ten bands of word frequency."""
    used = Counter(_band(word) for word in words(text) if word.isalpha())
    return float(jensenshannon([used[n] for n in range(10)], _everyday_bands(), base=2)) if used else 0.0


def statistics(text: str, encoders: Encoders) -> dict[str, float]:
    analysis, parts, count = (
        analyze(text, encoders),
        Counter(part[:2] for _, part in tagged(text)),
        len(sentences_of(text)),
    )
    found = {
        "sentences": count,
        "length": len(text.split()) / count,
        "frequency": fmean([zipf(word) for word in content_words(text) if word.isalpha()] or [0]),
        "nouns": parts["NN"],
        "verbs": parts["VB"],
        "jargon": len(analysis.terms),
        "difficulty": analysis.difficulty,
        "grade": analysis.grade,
        "distance": _distance_from_everyday(text),
    }
    return {say(f"statistic.{name}"): round(figure, 2) for name, figure in found.items()}


def edit_warnings(original: str, edited: str) -> list[str]:
    had, has = figures(with_digits(original)), figures(with_digits(edited))
    new = [f"{f.value:g}" for f in has if not any(f.reads_as(other) for other in had)]
    lost = [f"{f.value:g}" for f in had if not any(other.reads_as(f) for other in has)]
    warnings = [
        say(f"editor.{name}", numbers=", ".join(dict.fromkeys(some)))
        for name, some in (("new_numbers", new), ("lost_numbers", lost))
        if some
    ]
    sources = sentences_of(original)
    for sentence in sentences_of(edited):
        source = max(sources, key=lambda s: (len(content_stems(s) & content_stems(sentence)), fuzz.ratio(s, sentence)))
        if sentence not in source:
            faults = [fault for fault in rule_faults(source, sentence) if fault[0] in _WARNED]
            warnings += [
                say("editor.changed", sentence=sentence, reason=reason) for reason in as_verdict(faults).reasons
            ]
    return warnings


def review(text: str, original: str, encoders: Encoders, share: float, most_choices: int) -> Review:
    return Review(
        flags_in(text, own_lexicon(f"{original} {text}"), share, most_choices),
        advice_for(text),
        chains_in(text),
        statistics(original, encoders),
        statistics(text, encoders),
        strategies_in(text, encoders),
        edit_warnings(original, text) if text != original else [],
    )
