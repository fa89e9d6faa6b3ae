"""The terms of one paper: its own abbreviations first, then the glossary, then hints from word parts."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from lemminflect import getInflection

from assistant.language.glossary import Mention, glossary
from assistant.language.readability import syllables
from assistant.language.word_parts import hint
from assistant.language.words import word_set, words, zipf
from assistant.reply import Term
from assistant.resources import say

_SHORT_FORM = re.compile(r"(?<![\w])[A-Za-z][A-Za-z0-9]*(?:-[A-Za-z0-9]+)*")
_EVERYDAY = 4.0
_SPELT_OUT_SYLLABLES = 8
ALWAYS = 99
_NEEDS_NO_GLOSS = 3.7
_UNKNOWN = 2.3


@dataclass(frozen=True)
class Spot:
    """A term where it stands in a text."""

    start: int
    end: int
    term: Term
    category: str


def swap_for(mention: Mention) -> str | None:
    """The mention's swap, inflected as the mention is."""
    swaps = mention.entry.swaps
    if not swaps or not mention.ending:
        return swaps[0] if swaps else None
    if mention.entry.kind != "v":
        return swaps[1] if len(swaps) > 1 else None
    verb, _, rest = swaps[0].partition(" ")
    forms = {
        getInflection(verb, tag)[0] for tag in {"s": ("VBZ",), "ing": ("VBG",), "ed": ("VBD", "VBN")}[mention.ending]
    }
    return f"{forms.pop()} {rest}".strip() if len(forms) == 1 else None  # "gave" or "given": the ending does not say


@dataclass(frozen=True)
class Lexicon:
    abbreviations: Mapping[str, str] = field(default_factory=dict)
    context: str = ""
    """Words that settle a term's sense when its sentence does not, such as the paper's title."""

    def short_forms(self, text: str) -> Iterator[tuple[int, int, str, str]]:
        """Each of the paper's abbreviations in the text: start, end, short form and plural ending."""
        for match in _SHORT_FORM.finditer(text):
            whole = match[0]
            head = whole.split("-")[0] if re.fullmatch(r"[^-]+(?:-[a-z]{3,})+", whole) else whole  # "AF-related"
            for form, ending in ((whole, ""), (head, ""), (head.removesuffix("s"), "s")):
                if form in self.abbreviations:
                    yield match.start(), match.start() + len(form + ending), form, ending
                    break

    def spelt_out(self, text: str, longest: int = _SPELT_OUT_SYLLABLES) -> str:
        """With the paper's abbreviations in full.

        One of over `longest` syllables stays short, and is explained beside the answer.
        """
        for start, end, short, ending in reversed(list(self.short_forms(text))):
            long = self.abbreviations[short]
            before, after = text[:start], text[end:]
            defined_here = before.endswith(("(", "[")) and words(long)[-1][:4] in " ".join(words(before)[-2:])
            if not self._reads_well(long, longest):
                continue
            if defined_here and after.startswith((")", "]")):
                text = before[:-1].rstrip() + after[1:]
            elif defined_here and after.startswith((",", ";")):
                text = before + after[1:].lstrip()
            elif not re.match(rf" ?[(\[,=] ?{re.escape(long[:8])}", after, re.IGNORECASE):
                repeated = re.match(
                    rf" {re.escape(long.split()[-1])}\b", after
                )  # "CG group" is not "control group group"
                text = (
                    before
                    + long
                    + (ending if not long.endswith("s") else "")
                    + after[repeated.end() if repeated else 0 :]
                )
        return text

    def _reads_well(self, long: str, longest: int) -> bool:
        return syllables(self.with_swaps(long)) <= longest

    def mentions(self, text: str) -> list[Mention]:
        """Glossary terms, less any abbreviation that the paper defines for itself and any word of a name."""
        own = [(start, end) for start, end, _, _ in self.short_forms(text)]
        return [
            mention
            for mention in glossary().find(text, self.context)
            if not any(start < mention.end and mention.start < end for start, end in own)
            and not _in_name(mention, text)
        ]

    def with_swaps(self, text: str, keep_medical: bool = False) -> str:
        """With everyday words in place of hard ones. A medical term that is kept has them in brackets, on first use."""
        mentions = self.mentions(text)
        first = {mention.entry: mention for mention in reversed(mentions)}
        for mention in reversed(mentions):
            swap, before, after = swap_for(mention), text[: mention.start], text[mention.end :]
            quoted = (before.count('"') + before.count("“") + before.count("”")) % 2
            if not swap or quoted or before.endswith(("-", "/")) or after.startswith(("-", "/", " free")):
                continue
            if re.search(rf"{re.escape(swap)} (?:and|or) $", before) or re.match(
                rf" (?:and|or) {re.escape(swap)}\b", after
            ):
                continue  # the pair would read "thorough and thorough"
            if not keep_medical or mention.entry.category == "general":
                repeats = before.endswith("(") and after.startswith(")") and swap.lower() in before.lower()
                text = before[:-1] + after[1:] if repeats else before + swap + after  # "type 2 diabetes (T2DM)"
            elif (
                mention.entry.kind in "nm" and mention is first[mention.entry] and zipf(mention.text) < _NEEDS_NO_GLOSS
            ):
                bracketed = after.startswith((" (", ")")) or before.count("(") > before.count(")")
                text = text if bracketed or swap in text.lower() else f"{before}{mention.text} ({swap}){after}"
        return text

    def spots(self, text: str, everyday: bool = False) -> list[Spot]:
        """The terms that need explaining and can be explained, left to right; with `everyday`, easy ones too."""
        spots = [
            Spot(start, end, Term(short, self._long_form(short), "paper"), "abbr")
            for start, end, short, _ in self.short_forms(text)
        ]
        spots += [
            Spot(
                m.start,
                m.end,
                Term(m.text if m.entry.category == "abbr" else _as_headword(m), m.entry.explanation, "glossary"),
                m.entry.category,
            )
            for m in self.mentions(text)
            if everyday or not _is_everyday(m)
        ]
        for match in re.finditer(r"\b[A-Za-z][a-z]{6,}\b", text):
            word = match[0].lower()
            if any(spot.start <= match.start() < spot.end for spot in spots):
                continue
            if entry := glossary().relative_of(word):
                meaning = say("terms.relative", word=entry.forms[0], meaning=entry.explanation)
                spots.append(Spot(*match.span(), Term(word, meaning, "glossary"), entry.category))
            elif zipf(word) < _UNKNOWN and (guess := hint(word)):
                spots.append(Spot(*match.span(), Term(word, guess, "word_parts"), "rare"))
        return sorted(spots, key=lambda spot: spot.start)

    def _long_form(self, short: str) -> str:
        long = self.abbreviations[short]
        whole = next((m for m in glossary().find(long, self.context) if m.text == long), None)
        if whole:
            return say("terms.short_and_meaning", long=long, meaning=whole.entry.explanation)
        return say("terms.short", long=long)


def _as_headword(mention: Mention) -> str:
    return mention.text if mention.text in mention.entry.forms else mention.text[0].lower() + mention.text[1:]


def _is_everyday(mention: Mention) -> bool:
    word = mention.text.lower()
    frequent = word.isalpha() and max(zipf(word), zipf(word.removesuffix("s"))) > _EVERYDAY
    return word in word_set("known") or (frequent and mention.entry.category in ("common", "general"))


def _in_name(mention: Mention, text: str) -> bool:
    """A capital in mid-sentence, beside another, marks the name of a body or a scale, whose words are not swapped."""
    titled = (
        mention.start > 0
        and re.fullmatch(r"[A-Z][a-z]+(?: [A-Z][a-z]+)*", mention.text)
        and mention.text not in mention.entry.forms
    )
    beside = re.search(r"[A-Z]\w+ (?:of |for |and )?$", text[: mention.start]) or re.match(
        r" (?:of |for |and )?[A-Z][a-z]", text[mention.end :]
    )
    return bool(titled and beside)
