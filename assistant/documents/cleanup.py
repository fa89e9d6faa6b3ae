"""Mends printed text: ligatures, hyphens, signs, decimals, powers and reference marks."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable

from wordfreq import zipf_frequency

from assistant.documents.inked import CITED, LOST, RAISED, RAISED_END, Inked
from assistant.paper import UNREADABLE
from assistant.resources import cue

_LIST = r"\d{1,3}(?:\s*[,;–—−-]\s*\d{1,3})*"
_SQUARE = re.compile(rf"\s*\[{_LIST}\](?:\s*[,–-]?\s*\[{_LIST}\])*")
_ROUND = re.compile(rf"(?:(?<=[A-Za-z)%])|(?<=et al\.))\s\({_LIST}\)(?!\s*(?:[A-Z][a-z]|%))")
_NAME = r"(?:(?:van|von|de|der) )*[A-Z][^\W\d]+(?:-\w+)?"
_AUTHOR_YEAR = rf"{_NAME}(?: et al\.?,?|(?:,? (?:and |& )?{_NAME}){{1,3}},?|,) (?:19|20)\d\d[a-z]?(?:, (?:19|20)\d\d)*"
_NAMED = re.compile(rf"\s*[(\[](?:(?:e\.g\.|see),? )?{_AUTHOR_YEAR}(?:; {_AUTHOR_YEAR})*[)\]]")
_MONTH = re.compile(r"\((?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*\b")
_STAMP = r"\sCheck\s+for\s+updates(?=\s)"  # Crossmark's button, where it is printed over a paragraph
_UNIT = r"(?:(?<![A-Za-z])(?:[cmdkµμn]?m|ft)|(?<![\w-])[RrIχτηXω]|[Cc]hi|[Tt]au)"
_PER_UNIT = r"(?<![A-Za-z])(?:[kmµμn]?[gLlms]|min|h|d|day|year|mol|dL)"
_RAISED_FORMS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺"
_PLAIN_FORMS = {
    "−": "-", "‐": "-", "‑": "-", "‒": "–", "⩾": "≥", "⩽": "≤", "≧": "≥", "≦": "≤", "∼": "~", "＜": "<", "＞": ">",
    "＝": "=", "∙": "·", "⋅": "·", "’": "'", "‘": "'", "“": '"', "”": '"',
}  # fmt: skip


class Cleaner:
    """Cleans the text of one paper, whose own spelling and style of reference settle doubtful cases."""

    def __init__(self, texts: Iterable[str]) -> None:
        whole = unicodedata.normalize("NFKC", " ".join(texts)).replace("\xad", "")
        self._words = Counter(re.findall(r"\b(?=([a-z]+-[a-z]+))", whole.lower()) + re.findall("[a-z]+", whole.lower()))
        counts = {
            "square": len(_SQUARE.findall(whole)),
            "round": len(re.findall(rf"[a-z]\s\({_LIST}\)[.,]", whole)),
            "raised": len(re.findall(rf"[a-z][.,;]?{RAISED}{_LIST}{RAISED_END}", whole)),
        }
        style = max(counts, key=counts.__getitem__)
        self._style = style if counts[style] >= (5 if style == "round" else 1) else None

    def clean(self, text: Inked, cell: bool = False) -> Inked:
        """In a table `cell`, brackets hold numbers and never references, and note marks are kept raised."""
        text = text.sub("[\u200b-\u200d\u2060\ufeff]", "").sub("[ﬀ-ﬆ]", lambda m: unicodedata.normalize("NFKC", m[0]))
        text = text.sub("[A-Za-z][\u0300-\u036f]+", lambda m: unicodedata.normalize("NFC", m[0]))
        text = text.sub(f"[{''.join(_PLAIN_FORMS)}]", lambda m: _PLAIN_FORMS[m[0]])
        text = text.sub(f"[{_RAISED_FORMS}]+", lambda m: RAISED + _lowered(m[0]) + RAISED_END)
        text = text.sub(r"(?<=\s)(?:[►▶]\s*)+|(?<=-)[►▶]", "").sub(_STAMP, "")
        text = text.sub(r"(?<=-)\xad", "").sub(r"\xad\s*\n", "").sub(r"\xad", "")
        text = text.sub(r"(?<![A-Za-z])([A-Za-z]+)-\n(?=([A-Za-z]+))", self._rejoin).sub(r"(?<=\S[-–/])\n", "")
        text = text.sub(r"(?<=\d)[\u2009\u202f\xa0](?=\d{3}(?!\d))", ",")
        text = text.sub(r"\b([a-z]{4,}) (?=(ments?|tions?|ing|cant(?:ly)?)\b)", self._unsplit)
        text = text.sub(r"\s+", " ").sub(f"{RAISED_END} ?{RAISED}", "")
        text = text.sub(f" ?{RAISED}([^{RAISED}{RAISED_END}]*){RAISED_END}", lambda m: _raised(m, cell))
        text = text.sub(r"^[–-] (?=\d)", "-") if cell else self._without_references(text)
        return _numbers(text).sub(" {2,}", " ").sub(r" (?=[,;)]|\.(?!\d))|(?<=\() ", "").strip()

    def _unsplit(self, match: re.Match[str]) -> str:
        """Some typesetters leave a space where a word could have been hyphenated."""
        return match[1] if zipf_frequency(match[1] + match[2], "en") > 2 else match[0]

    def _rejoin(self, match: re.Match[str]) -> str:
        """A hyphen at a line's end stays only where the word is spelt with one."""
        first, second = match[1].lower(), match[2].lower()
        if second in ("and", "or", "to") and not self._words[first + second]:
            return f"{match[1]}-" + " " * (match.string[match.end(2) :][:1] != "-")
        solid, hyphenated = self._words[first + second], self._words[f"{first}-{second}"]
        if solid != hyphenated:
            keep = hyphenated > solid
        else:
            both_words = self._is_word(first) and self._is_word(second)
            keep = (
                match[1].isupper()
                or match[2][0].isupper()
                or (both_words and len(second) > 2 and zipf_frequency(first + second, "en") < 1.5)
            )
        return match[1] + "-" * keep

    def _is_word(self, part: str) -> bool:
        """An everyday word, or a long one, such as a drug's name, that this paper uses often."""
        return zipf_frequency(part, "en") > (2.4 if len(part) > 3 else 4.9) or len(part) > 7 and self._words[part] > 4

    def _without_references(self, text: Inked) -> Inked:
        def square(match: re.Match[str]) -> str:
            before, after = match.string[max(0, match.start() - 60) : match.start()], match.string[match.end() :][:2]
            # "median 12 [8-15]" is a range, and "in 2010 [8]." a reference.
            after_value = re.search(r"(?<![\w-])(?!(?:19|20)\d\d$)[\d.]+(?: (?:years|months|weeks|days))?$", before)
            spread = re.search(r"\b(?:IQR|SD|CI|range)\b[^.]*$", before) and re.search(r"\d[^.]{0,12}$", before)
            return match[0] if spread or (after_value and after.strip() != ".") else CITED

        if self._style == "square":
            text = text.sub(_SQUARE, square)
        if self._style == "round":
            text = text.sub(_ROUND, lambda m: m[0] if _is_enumeration(m) else CITED)
        text = text.sub(_NAMED, lambda m: m[0] if _MONTH.search(m[0]) else CITED)
        text = text.sub(rf"{CITED}(?:[\s,;–-]*{CITED})+", CITED)
        return text.sub(rf"\s*[(\[](?:refs?\.)?\s*{CITED}\s*[)\]]", CITED).sub(f" +{CITED}", CITED)


def _lowered(text: str) -> str:
    return unicodedata.normalize("NFKC", text).replace("−", "-")


def _is_enumeration(match: re.Match[str]) -> bool:
    """As in "were (1) adults and (2) able to walk"."""
    before, after = match.string[max(0, match.start() - 12) : match.start()], match.string[match.end() :][:1]
    return after == " " and bool(re.search(r"\b(?:and|or|were|if|to|included?)$", before))


def _raised(match: re.Match[str], cell: bool) -> str:
    """What a superscript is: a power, a reference mark, a note mark, or part of a name."""
    mark = match[1].strip().replace("–", "-")
    before, after = match.string[max(0, match.start() - 12) : match.start()], match.string[match.end() :][:12]
    space = " " * match[0].startswith(" ")
    if re.fullmatch(r"- ?\d{1,2}|\d{1,2}", mark):
        negative, mark = mark[0] == "-", mark.replace(" ", "")
        ten = re.search(r"(?<![\d.,A-Za-z-])10$|(?<=\dx)10$", before) and not re.search(r"\b[Nn] ?= ?10$", before)
        if (
            ten
            or re.search(_PER_UNIT + "$", before)
            and negative
            or re.search(_UNIT + "$", before)
            and mark in ("2", "3")
        ):
            return f"^{mark}"
        if negative or (before[-1:] in "( " or space) and re.match(r"[A-Z][a-z]?\b", after):
            return space + mark  # an isotope, as in 18F
    if re.fullmatch(r"[,.]? ?\d[\d ,;-]*\.?", mark):
        return CITED + "." * mark.endswith(".")
    if re.fullmatch(r"(?:[a-z*†‡§¶#‖|]{1}[ ,]*)+", mark) and mark not in ("st", "nd", "rd", "th") and len(mark) < 6:
        return f"{RAISED}{mark}{RAISED_END}" if cell else space
    return space + mark


def _numbers(text: Inked) -> Inked:
    text = text.sub(r"(?<=\d) ?· ?(?=\d)|(?<=[=<> ])·(?=\d)", ".")
    # A space parts thousands, unless the first number is a label, as in "at week 12 100 patients".
    text = text.sub(r"(?<![\w.,-])\d{1,3}(?: \d{3})+(?![\d%]|\.\d)", _thousands)
    # A dash before a number is a minus unless a number comes before it too.
    text = text.sub(r"(?:(?<=[(\[=:;,<>])|(?<=[(\[=:;,<>A-Za-z] )|^)[–-] ?(?=\.?\d)", _minus)
    text = text.sub(r"(?<=[×x] )10(\d{1,2})(?= ?(?:/|per |cells))|(?<=[×x])10(\d{1,2})(?= ?(?:/|per |cells))", _power)
    text = text.sub(r"(?<=g/m)([23])\b", r"^\1")
    return text.sub(rf"(?:\d[\d.,]* ?)?{LOST}+ ?\d[\d.,]*\d?(?<![.,])%?|\d[\d.,]*{LOST}+", UNREADABLE).sub(LOST, "")


def _minus(match: re.Match[str]) -> str:
    before, after = match.string[max(0, match.start() - 14) : match.start()], match.string[match.end() :]
    spaced = match[0].endswith(" ")
    a_dash = spaced and re.search(r"[A-Za-z] $|^$", before) and not re.match(r"\d+\.\d", after) and before[-3:] != "to "
    a_range = spaced and re.search(r"\d ?[A-Za-z]{1,6} $", before) and not before.endswith("to ")
    return match[0] if a_dash or a_range else "-"


def _thousands(match: re.Match[str]) -> str:
    labelled = cue("documents.numbered").search(match.string[max(0, match.start() - 12) : match.start()].rstrip() + "#")
    return match[0] if labelled else match[0].replace(" ", ",")


def _power(match: re.Match[str]) -> str:
    exponent = match[1] or match[2]
    return match[0] if exponent[0] == "0" else f"10^{exponent}"
