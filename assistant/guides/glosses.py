"""Explains a story's hardest words in the running text, since a story is read straight through and passed on."""

import re
from collections import Counter
from dataclasses import dataclass, field

from assistant.language.glossary import Mention
from assistant.language.lexicon import Lexicon
from assistant.language.words import capitalised, words, zipf
from assistant.resources import cue, say

_MOST, _MOST_AT_ONCE, _LONGEST = 15, 2, 18
_FAMILIAR = 3.8


@dataclass(frozen=True)
class Gloss:
    """Two spellings of one term are one gloss."""

    meaning: str
    term: str = field(compare=False)
    text: str = field(compare=False)

    @property
    def commonness(self) -> float:
        return min(map(zipf, words(self.term)), default=0)


def _from_glossary(mention: Mention) -> Gloss:
    entry, meaning = mention.entry, mention.entry.explanation.rstrip(".")
    singular = mention.text.removesuffix("'s").lower()
    term = max(entry.forms, key=lambda form: (singular.startswith(form.lower()[:-1]), form.lower() == singular))
    if meaning.startswith(("to do with", "describ")):
        wording, meaning = ("has" if meaning[0] == "t" else "describes"), re.sub(r"^describ\w+ ", "", meaning)
    elif entry.category == "abbr":
        wording = "short" if ":" in meaning and not meaning.startswith(("a ", "an ")) else "means"
    else:
        wording = (
            "is"
            if meaning.startswith(("a ", "an "))
            and entry.kind == "m"
            and not term.endswith("es")
            or meaning[:5] == "when "
            else "means"
        )
    shown = term if entry.category == "abbr" else capitalised(term)
    return Gloss(meaning, term, say(f"gloss.{wording}", term=shown, meaning=meaning))


def glosses_for(text: str, lexicon: Lexicon) -> list[Gloss]:
    """The paper's own short forms and the glossary's medical terms. A guess from word parts is not sure enough."""
    hard = {spot.start for spot in lexicon.spots(text)}
    found = [
        (start, Gloss(short, short, say("gloss.short", term=short, meaning=lexicon.abbreviations[short])))
        for start, _, short, _ in lexicon.short_forms(text)
        if f"{lexicon.abbreviations[short]} ({short}".lower() not in text.lower()
    ]
    found += [
        (mention.start, _from_glossary(mention))
        for mention in lexicon.mentions(text)
        if mention.start in hard
        and mention.entry.category != "general"
        and mention.entry.kind != "v"
        and not re.search(r"\b(?:co|non|anti|pre|post|sub)-$", text[: mention.start])
        and len(mention.entry.explanation.split()) <= _LONGEST
        and not re.search(
            r"; (?:of|also)|, or (?:needing|in a|an?)\b|\w+ly, \w+ly", mention.entry.explanation
        )  # it has two senses, and only one is meant
        and not re.match(r" is (?:defined|an? \w+ (?:\w+ ){0,2}(?:disease|disorder|condition))", text[mention.end :])
        and not cue("story.needs_no_gloss").search(mention.text)
    ]
    return [gloss for _, gloss in sorted(found, key=lambda pair: pair[0])]


class Glosses:
    """Of all a story's terms, those that a reader most needs: its subject's, the rarest, and those that recur."""

    def __init__(self, uses: list[Gloss], title: str) -> None:
        counts = Counter(uses)

        def need(gloss: Gloss) -> float:
            return min(counts[gloss], 3) + 2 * (gloss.term.lower() in title.lower()) - gloss.commonness

        hard = [gloss for gloss in counts if gloss.commonness < _FAMILIAR or " " in gloss.term or gloss.term.isupper()]
        self._owed = set(sorted(hard, key=need, reverse=True)[:_MOST])

    def after(self, used: list[Gloss]) -> str:
        """What to add after a text with these terms. Each is explained once."""
        due = [gloss for gloss in dict.fromkeys(used) if gloss in self._owed][:_MOST_AT_ONCE]
        self._owed -= set(due)
        return "".join(f" {gloss.text}" for gloss in due)
