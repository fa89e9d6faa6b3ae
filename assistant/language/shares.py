"""Puts a share of people as "about 25 in 100". A percentage that is a change or a measurement is left alone."""

import re

from assistant.language.numbers import SPELT, value, with_digits
from assistant.resources import cue, say

_PERCENT = r"(?<![\w.,–<>≤≥±+-])(?<![–<>≤≥] )(?P<percent>\d{1,3}(?:\.\d+)?) ?%"
_COUNT = rf"(?<![\w.])(?P<count>\d[\d,]*|{SPELT})"
_TOTAL = r"(?P<total>\d{1,3}(?:,\d{3})+|\d+)(?![\d.]*\d)"
_COUNTED = (
    re.compile(rf"{_COUNT} \({_PERCENT}\) (?:out )?of (?:the )?{_TOTAL}", re.IGNORECASE),
    re.compile(
        rf"{_COUNT}(?:/| (?:out )?of (?:the )?){_TOTAL}(?P<noun>(?: [a-z]+){{0,2}}) \({_PERCENT}\)", re.IGNORECASE
    ),
    re.compile(rf"{_PERCENT} \((?:n ?= ?)?{_COUNT}(?:/| of ){_TOTAL}\)", re.IGNORECASE),
)
_PEOPLE = (
    r"(?:people|patients|participants|subjects|women|men|children|adults|infants|smokers|respondents|individuals|cases)"
)
_ALONE = re.compile(
    (
        rf"(?P<about>(?:about|approximately|around|roughly) )?{_PERCENT}(?! ?(?:to|[-–]) ?\d)"
        rf"(?:(?P<of> of(?: the| all)?)(?= {_PEOPLE}))?"
    ),
    re.IGNORECASE,
)


def in_100(percent: float) -> str:
    """Rounding never turns some into none, or most into all."""
    if percent in (0, 100):
        return say("share.exact", count=f"{percent:g}", total=100)
    if percent < 0.05 or percent >= 99.95:
        return f"{percent:g}%"
    if percent < 0.95 or percent >= 99.5:
        return say("share.about", count=int(10 * percent + 0.5), total="1,000")
    return say("share.about", count=int(percent + 0.5), total=100)


def agrees(count: float, total: float, percent: str) -> bool:
    """Whether a printed percentage is this count over this total."""
    step = 10 ** -len(percent.partition(".")[2])
    return 0 < total >= count and abs(100 * count / total - float(percent)) <= step


def word_shares(text: str) -> str:
    for pattern in _COUNTED:
        text = pattern.sub(_count_of_total, text)
    figures = {float(match["percent"]) for match in _ALONE.finditer(text)}
    if len({in_100(figure) for figure in figures}) < len(figures):  # rounding would hide a gap that the sentence shows
        return text
    if cue("meaning.measured_in_percent").search(text):
        return text
    shares = [_is_share(match) for match in _ALONE.finditer(text)]
    return _ALONE.sub(lambda match: in_100(float(match["percent"])), text) if all(shares) else text


def _count_of_total(match: re.Match[str]) -> str:
    count, total = with_digits(match["count"]), value(match["total"])
    if not agrees(value(count), total, match["percent"]):
        return match[0]
    counted = f"{count} of {match['total']}{match.groupdict().get('noun') or ''}"
    # In a small group the count says it all, and "in 100" would suggest that more were studied.
    return counted if total <= 100 or not value(count) else f"{counted} ({in_100(float(match['percent']))})"


def _is_share(match: re.Match[str]) -> bool:
    before, after = match.string[: match.start()], match.string[match.end() :]
    changed = re.search(rf"(?i){cue('meaning.change_before').pattern}[ ,:(]*(?:\w+ )?$", before)
    if float(match["percent"]) > 100 or changed or cue("meaning.change_after").match(after.lstrip()):
        return False
    counted = re.search(rf"(?i)(?:\d|{SPELT})(?: {_PEOPLE})? \($", before)  # "12 (5%)" already has its count
    return not counted and bool(match["of"] or cue("meaning.share").search(match.string))
