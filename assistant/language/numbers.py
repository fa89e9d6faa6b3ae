"""Numbers as they are written, and as values."""

import re

_SMALL = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
]
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_VALUES = {word: i for i, word in enumerate(_SMALL)} | {word: 20 + 10 * i for i, word in enumerate(_TENS)}
_UNDER_100 = rf"(?:(?:{'|'.join(_TENS)})(?:[ -](?:{'|'.join(_SMALL[1:10])}))?|{'|'.join(reversed(_SMALL))})"
SPELT = rf"\b{_UNDER_100}(?:[ -]hundred(?:[ -](?:and )?{_UNDER_100})?)?\b"

UNSIGNED = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|\.\d+"
SIGNED = rf"[-+]?(?:{UNSIGNED})"
NUMBER = re.compile(rf"(?:(?<![\w%)])-)?(?<![A-Za-z\d.])(?:{UNSIGNED})")
"""A number that stands alone, so not the 1 of "HbA1c"."""


def value(number: str) -> float:
    return float(number.replace(",", "").replace(" ", ""))


def with_digits(text: str) -> str:
    """Spelt-out numbers up to the hundreds as digits."""

    def digits(match: re.Match[str]) -> str:
        total = 0
        for word in re.split(r"[ -]", match[0].casefold()):
            total = total * 100 if word == "hundred" else total + _VALUES.get(word, 0)
        return str(total)

    return re.sub(SPELT, digits, text, flags=re.IGNORECASE | re.ASCII)
