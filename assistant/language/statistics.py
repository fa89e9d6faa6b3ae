"""Reads the tests that a sentence reports (ratios, intervals, p-values) and puts them into words, each in its place."""

import re
from dataclasses import dataclass

from assistant.language.numbers import NUMBER, SIGNED, UNSIGNED, value, with_digits
from assistant.resources import cue, say

_N = rf"(?:(?:- )?{SIGNED})"
_RANGE = rf"(?P<low>{_N}) ?%? ?(?:to|[-–—,;~]|and) ?(?P<high>{_N}) ?%?"
_CI_NAME = r"(?:9[05](?:\.\d+)? ?% ?)?(?:(?-i:CIs?|CrI)\b|(?:confidence|credible) intervals?)(?: ?[(\[]CI[)\]])?"
_RATIO = (
    r"(?:(?:un|non-)?adjusted |pooled |crude |multivariable )?"
    r"(?P<name>(?:hazard|odds|risk|rate) ratio|relative risk|(?-i:\ba?(?:HR|OR|RR|IRR)))"
    r"(?: ?[(\[](?-i:a?[A-Z]{2,3})[)\]])?(?: ?[(\[]95% CI[)\]])?(?P<link>[ ,:=]*| of | was )(?P<ratio>\d{1,2}\.\d+)"
)
_P = (
    r"\b(?<![&+])(?:log-rank |adjusted |one-sided |two-sided )?p(?:[ -]?values?)?"
    r"(?P<of>[ -]?(?:for )?(?:interaction|trend|heterogeneity|non-?inferiority|superiority))?"
    r" ?(?P<sign>[=<>≤≥:]| of| was)=? ?(?P<p>0?\.\d+|1(?:\.0+)?(?!\.?\d))(?! ?[×x] ?10)"
    r"(?P<of_after> and [<=]? ?0?\.\d+(?:,? respectively)?| for (?:interaction|trend|heterogeneity|non-?inferiority))?"
)
_INTERVAL = (
    rf"(?P<open>[(\[])?(?(ratio)(?:{_CI_NAME})?|{_CI_NAME})[ ,:=]*(?:of |from )?"
    rf"(?P<inner>[(\[])?{_RANGE}(?(inner)[)\]])"
)
_GAP = r"[ ,;]*"
_TEST = re.compile(
    rf"(?=[\w(\[])(?:{_RATIO})?(?:(?(ratio){_GAP}){_INTERVAL})?(?:(?(ratio){_GAP}|(?(low){_GAP}))(?P<p_open>[(\[])?{_P})?",
    re.IGNORECASE,
)
_SPREAD = re.compile(
    rf"(?<=%)(?: ?±|\+/-) ?(?:{UNSIGNED})%?|(?: ?±|\+/-) ?(?:{UNSIGNED}|SD|SEM?|standard \w+)"
    rf"|(?<=[(\[ ])(?:SD|SEM?|standard (?:deviation|error))[ ,:=]*(?:{UNSIGNED})%?"
    rf"|(?<=[(\[ ])(?:IQR|interquartile range(?:,? [(\[]?IQR[)\]]?)?)[ ,:=]*{_N}%? ?(?:to|[-–,]) ?{_N}%?"
    rf"|(?:(?<=[(\[])|(?<=[,;] )|(?<=and ))"
    rf"(?:(?:I\^?2|I²|[χXηR]\^?2|[rtzFZβ] ?(?:\([\d, ]+\))?|df) ?[=<>]|[WS]MD[ ,:=]*)"
    rf" ?{_N}%?(?= ?[,;)\]]| and\b|  )| ?[(\[](?:SD|IQR|SEM?|95% CI)[)\]]"
)
_AVERAGE_AGE = re.compile(rf"(± ?(?:{UNSIGNED}) years(?: old| of age)?)")
_ONLY_SYMBOLS = re.compile(r" ?\((?:model )?(?:[bBdβ]|ICC|SE) ?= ?(?:[^()]|\([^()]*\))*\)")
_BARE_INTERVAL = re.compile(rf"({_N})(%?(?: [A-Za-z/]+){{0,2}}) ?[(\[]{_RANGE}[)\]]")
_ABSOLUTE = re.compile(
    r"\d ?%(?! ?(?:CI|confidence|lower|higher|reduc|increas|decreas|relative))|\d+ of (?:the )?\d+|\d/\d"
)
_SEVERAL_POINTS = re.compile(r"(?i)\b(?:but|although|though|while|whereas|except|however|significantly)\b|;|, and ")
_COMPARES = re.compile(
    r"(?i)\b(?:\w+er|more|less|than|versus|vs|compared|comparison|ratio|differ\w*|increas\w+|decreas\w+|reduc\w+|improv\w+"
    r"|worse\w*|chang\w+|rose|fell|trend\w*|tend\w+|favou?r\w*|associat\w+|correlat\w+|effects? (?:of|on)|risk)\b"
)
_BOUND = 0.05


@dataclass(frozen=True)
class Test:
    start: int
    end: int
    kind: str | None
    """Of the ratio: hazard, odds, rate or risk."""
    ratio: float | None
    interval: tuple[float, float] | None
    chance: bool | None
    """Whether the result is within chance. None where the test does not say, or tests something else."""
    in_prose: bool
    """The ratio is part of the sentence's grammar, not an aside."""


def find_tests(text: str) -> list[Test]:
    tests = []
    other_matter = bool(cue("meaning.non_inferior").search(text))
    for match in _TEST.finditer(text):
        if not match[0]:
            continue
        ratio = value(match["ratio"]) if match["ratio"] else None
        interval = (value(match["low"]), value(match["high"])) if match["low"] else None
        about_spread = re.search(r"(?:I\^?2|I²|heterogeneity)[^()]{0,25}$", text[: match.start()])
        chance = None
        if match["p"] and not (match["of"] or match["of_after"] or about_spread):
            chance = _within_chance(match["sign"], value(match["p"]))
        if interval and chance is None:
            named = re.search(r"(?:hazard|odds|risk) ratio [^;()]* (?:was|of) [\d.]+ ?$", text[: match.start()])
            none = 1 if ratio or named else 0
            chance = True if interval[0] < none < interval[1] else False if ratio and none not in interval else None
        name = (match["name"] or "").lower()
        kind = "hazard" if "h" in name else "odds" if name.lstrip("a").startswith("o") else "risk" if name else None
        kind = "rate" if name in ("rate ratio", "irr", "airr") else kind
        aside = re.search(r"[(\[;,:] ?$", text[: match.start()]) and match["link"] not in (" of ", " was ")
        tests.append(
            Test(*match.span(), kind, ratio, interval, None if other_matter else chance, bool(ratio and not aside))
        )
    return tests


def _within_chance(sign: str, p: float) -> bool | None:
    if sign in (">", "≥"):
        return True if p >= _BOUND else None
    if sign in ("<", "≤"):
        return False if p <= _BOUND else None
    return None if p == _BOUND else p > _BOUND


def ratio_in_words(kind: str, ratio: float, text: str = "") -> str:
    """Odds stay odds: they are not a risk, and overstate one when the event is common."""
    good = cue("meaning.wanted_event").search(text)
    wording = kind if kind in ("odds", "rate") else "likely" if kind == "risk" or good else "risk"
    percent = round(100 * abs(1 - ratio))
    if percent < 1:
        return say(f"ratio.{wording}_same")
    if ratio >= 2:
        return say(f"ratio.{wording}_times", times=f"{round(ratio, 1):g}")
    return say(f"ratio.{wording}_{'lower' if ratio < 1 else 'higher'}", percent=percent)


def has_counts(text: str) -> bool:
    """Whether it says how common something was, for two groups."""
    return len(_ABSOLUTE.findall(_TEST.sub("", text))) >= 2


def is_null(text: str) -> bool:
    """Whether all that the sentence reports is within chance."""
    judged = [test.chance for test in find_tests(text) if test.chance is not None]
    mixed = re.search(r"(?i)\b(?:but|although|whereas|except)\b", text) and not judged
    return (
        all(judged)
        and not mixed
        and bool(judged or cue("meaning.null").search(text))
        and not cue("meaning.non_inferior").search(text)
    )


def word_statistics(text: str, plain: bool) -> str:
    """`plain` has no p-values, intervals or spreads. Otherwise ratios and intervals stay, beside their meaning."""
    source, tests = text, find_tests(text)
    judged = [test.chance for test in tests if test.chance is not None]
    bare = _TEST.sub("", text)
    compares = bool(
        any(test.ratio for test in tests) or _COMPARES.search(bare) or len(NUMBER.findall(with_digits(bare))) > 1
    )
    # A closing remark would cover the whole sentence, so it is made only where the sentence makes one point.
    all_chance = (
        bool(judged)
        and all(judged)
        and len(judged) == len(tests)
        and compares
        and not _SEVERAL_POINTS.search(re.sub(r"\([^()]*\)", "", text))
    )
    counted = has_counts(text)
    pieces, at, unsaid = [], 0, False
    for test in tests:
        before, written = text[at : test.start], text[test.start : test.end]
        if not test.ratio and re.search(r"\b(?:by|of|was|were|at) (?:an? )?$", before):  # the sentence is about it
            continue
        parts = []
        if test.kind and test.ratio:
            meaning = "" if test.chance or (plain and counted) else ratio_in_words(test.kind, test.ratio, text)
            figure = written[: written.index(".") + 1] + re.split(r"\D", written.split(".", 1)[1])[0]
            if test.in_prose:
                parts.append(f"{figure} ({meaning})" if meaning else figure)
            else:
                parts += [meaning] if plain else [figure, meaning]
        if test.interval and not plain:
            parts.append(say("ratio.interval", low=f"{test.interval[0]:g}", high=f"{test.interval[1]:g}"))
        said = cue("meaning.null").search(text if all_chance else _last_clause(text[: test.start]))
        if test.chance and compares and not said:
            unsaid |= all_chance
            parts += [] if all_chance else [say("ratio.chance_aside")]
        pieces += [before, _in_place(written, ", ".join(part for part in parts if part), test, before)]
        at = test.end
    text = "".join(pieces) + text[at:]
    if plain:
        if not re.search(r"(?i)\b(?:mean|average|median)", text):
            text = _AVERAGE_AGE.sub(r"\1 on average", text)
        text = _BARE_INTERVAL.sub(_without_interval, _ONLY_SYMBOLS.sub("", _SPREAD.sub("", text)))
    text = tidied(re.sub(r"[(\[](?:[^()]*: *| *and +for [^()]*)[)\]]", "", text))
    if text.count("(") != text.count(")"):  # the statistics were set out in some way that was not foreseen
        return source
    return f"{text.rstrip('.')}. {say('ratio.chance')}" if unsaid else text


def _last_clause(text: str) -> str:
    return re.split(r"\b(?:but|although|while|whereas)\b", text)[-1]


def _in_place(written: str, words: str, test: Test, before: str) -> str:
    """Keeps any bracket that the test opened and did not close, so that the rest of the sentence still balances."""
    opened = "(" * (len(re.findall(r"[(\[]", written)) - len(re.findall(r"[)\]]", written)))
    inside = len(re.findall(r"[(\[]", before)) > len(re.findall(r"[)\]]", before))
    if test.ratio:
        return f"{words} {opened}" if opened else words
    return f"{opened}{words}" if opened or inside or not words else f"({words})"


def _without_interval(match: re.Match[str]) -> str:
    holds = value(match["low"]) <= value(match[1]) <= value(match["high"])
    return match[1] + match[2] if holds else match[0]


def tidied(text: str) -> str:
    """Mends the punctuation that taking things out leaves behind."""
    text = text.replace("[see page]", "\0").replace("[", "(").replace("]", ")").replace("\0", "[see page]")
    before = None
    while text != before:
        before = text
        text = re.sub(
            r"\((?:[ ,;:]|\b(?:all|both|each|and|with|for all|for both|respectively|vs\.?)(?![\w-]))*\)", "", text
        )
        text = re.sub(r"\((?:[\w' -]+ [Tt]est|log-rank|ANOVA)?[ ,]*(?:and)?\)|(?<=\()[\w' -]+ [Tt]est, ", "", text)
        text = re.sub(r"\([ ,;:]+", "(", re.sub(r"(?:[ ,;:]|(?<=[,;] )(?:all|both|and)(?= *\)))+\)", ")", text))
        text = re.sub(r"[,;] *(?=[,;]|\.(?!\d)|$)", "", re.sub(r" +(?=[,;:]|\.(?!\d))", "", text))
        text = re.sub(r"\b([\w -]{3,40}) \(\1\)", r"\1", text).replace(":,", ":")
        text = re.sub(r"; \((which[^()]*)\)", r", \1", text)
        text = re.sub(r"\(\(([^()]*)\)\)", r"(\1)", re.sub(r"\) \(", "; ", re.sub(r"  +", " ", text)))
    return text.strip(" ,;")
