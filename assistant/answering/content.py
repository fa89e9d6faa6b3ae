"""Finds the words that one text has and another does not account for."""

from functools import cache

from assistant.language.glossary import glossary
from assistant.language.lexicon import ALWAYS, Lexicon
from assistant.language.numbers import with_digits
from assistant.language.words import content_stems, content_words, stem, stem_set, stems, word_set, zipf
from assistant.models.encoders import Encoders
from assistant.resources import INDEXES, cue, rows, table

_ALIKE = 0.62
_PLAIN_WORD = 3.6


@cache
def _synonyms() -> dict[str, set[str]]:
    found: dict[str, set[str]] = {}
    for kind, group in rows(INDEXES / "editor" / "synonyms.psv"):
        for term in stems(group) if kind == "same" else ():
            found.setdefault(term, set()).update(stems(group))
    return found


def _accounted(text: str, lexicon: Lexicon) -> set[str]:
    known = content_stems(f"{text} {lexicon.spelt_out(text, ALWAYS)}")
    for mention in lexicon.mentions(lexicon.spelt_out(text, ALWAYS)):
        entry = mention.entry
        known |= content_stems(" ".join((*entry.forms, *entry.swaps, *entry.asked_as[:1], entry.explanation)))
    return known.union(*(_synonyms().get(term, ()) for term in known))


def _judged_elsewhere(word: str, other: str) -> bool:
    """A word of direction, doubt or denial is accounted for by any word of its kind."""
    kinds = [f"direction.{name}" for name in table("cues/meaning")["direction"]] + [
        "hedge",
        "negation",
        "link",
        "cause",
        "question",
        "harm",
    ]
    return any(cue(f"meaning.{kind}").fullmatch(word) and cue(f"meaning.{kind}").search(other) for kind in kinds)


def is_everyday(word: str) -> bool:
    medical = any(entry.category in ("common", "rare", "abbr") for entry in glossary().senses(word))
    return (
        zipf(word) > _PLAIN_WORD
        and not medical
        and not any(cue(f"study.{kind}").fullmatch(word) for kind in ("people", "animals", "felt"))
    )


def _unmatched(text: str, other: str, known: set[str], encoders: Encoders, loose: bool) -> list[str]:
    free = stem_set("free")
    left = [
        word
        for word in dict.fromkeys(content_words(with_digits(text)))
        if not word[0].isdigit() and (len(word) > 1 or f"{word}." not in text.lower())
        and stem(word) not in known | free and not _judged_elsewhere(word, other)
        and not any(
            len(term) > 4 and (term.startswith(stem(word)) and len(word) > 4 or word.startswith(term)) for term in known
        )
    ]  # fmt: skip
    # Two drugs or two organs are alike to an encoder, so likeness counts only for a word that is not medical.
    plain = [word for word in left if loose or is_everyday(word)]
    others = [word for word in dict.fromkeys(content_words(other)) if stem(word) not in content_stems(text)]
    if not plain or not others:
        return left
    vectors = encoders.embed(plain + others)
    likeness = dict(zip(plain, (vectors[: len(plain)] @ vectors[len(plain) :].T).max(axis=1), strict=True))
    return [word for word in left if likeness.get(word, 0) < _ALIKE]


def added_words(source: str, claim: str, lexicon: Lexicon, encoders: Encoders) -> list[str]:
    """Words of the claim that neither the source nor the glossary accounts for."""
    return _unmatched(claim, source, _accounted(source, lexicon), encoders, loose=False)


def dropped_words(source: str, claim: str, lexicon: Lexicon, encoders: Encoders) -> list[str]:
    """Words of the source that have nothing in the claim to stand for them."""
    said = _accounted(claim, lexicon)
    for mention in lexicon.mentions(source):
        meaning = content_stems(" ".join((*mention.entry.swaps, mention.entry.explanation))) - content_stems(source)
        if len(meaning & content_stems(claim)) >= min(2, len(meaning) or 1):
            said |= content_stems(mention.text)
    return [
        word for word in _unmatched(source, claim, said, encoders, loose=True) if word not in word_set("dispensable")
    ]
