"""Words that could be simpler, with choices that fit the sentence."""

import re
from dataclasses import dataclass, replace
from functools import cache

from assistant.language.lexicon import ALWAYS, Lexicon, swap_for
from assistant.language.phrases import plain_phrases, with_articles
from assistant.language.word_parts import parts_of
from assistant.language.words import capitalised, sentences_of, words, zipf
from assistant.resources import INDEXES, rows, say


@dataclass(frozen=True)
class Flag:
    start: int
    end: int
    text: str
    kind: str
    """word, noun or negative."""
    choices: tuple[str, ...]
    """Each can stand in place of the flagged text."""
    note: str


@cache
def _listed(name: str) -> dict[str, str]:
    return dict(rows(INDEXES / "editor" / f"{name}.psv"))


def _word_flags(sentence: str, lexicon: Lexicon) -> list[Flag]:
    mentions = {mention.start: mention for mention in lexicon.mentions(sentence)}
    flags = []
    for spot in lexicon.spots(sentence):
        text, mention = sentence[spot.start : spot.end], mentions.get(spot.start)
        swap = swap_for(mention) if mention else lexicon.spelt_out(text, ALWAYS)
        choices = [
            choice for choice in (swap, plain_phrases(text, plain=True)) if choice and choice.lower() != text.lower()
        ]
        if spot.term.source == "glossary" and sentence[spot.end : spot.end + 2] != " (":
            choices += [f"{text} ({choices[0]})"] if choices else []
            choices.append(f"{text} ({spot.term.explanation})")
        parts = ", ".join(f"{part} = {meaning}" for part, meaning in parts_of(text))
        note = spot.term.line + (
            f" {say('editor.parts', parts=parts)}" if parts and spot.term.source != "word_parts" else ""
        )
        flags.append(Flag(spot.start, spot.end, text, "word", tuple(dict.fromkeys(choices)), note))
    return flags


def _style_flags(sentence: str) -> list[Flag]:
    flags = []
    for phrase, positive in _listed("double-negatives").items():
        for match in re.finditer(rf"(?i)\b{re.escape(phrase)}\b", sentence):
            flags.append(Flag(*match.span(), match[0], "negative", (positive,), say("editor.negative")))
    for match in re.finditer(r"[A-Za-z]+", sentence):
        if verb := _listed("verb-nouns").get(match[0].lower().removesuffix("s")):
            flags.append(Flag(*match.span(), match[0], "noun", (), say("editor.noun", verb=verb)))
    return flags


def _fitted(flag: Flag, sentence: str) -> Flag:
    """Takes in an "a" or "an" before the flag, so each choice brings the right one, and keeps an opening capital."""
    if flag.choices and (article := re.search(r"(?<!\w)[Aa]n? $", sentence[: flag.start])):
        choices = tuple(with_articles(f"a {choice}") for choice in flag.choices)
        flag = replace(flag, start=article.start(), text=sentence[article.start() : flag.end], choices=choices)
    return replace(flag, choices=tuple(map(capitalised, flag.choices))) if not words(sentence[: flag.start]) else flag


def flags_in(text: str, lexicon: Lexicon, share: float, most_choices: int) -> list[Flag]:
    """`share` is how many of the hard words to flag, hardest first, from 0 to 1."""
    flags: list[Flag] = []
    at = 0
    for sentence in sentences_of(text):
        at, taken = text.index(sentence, at), set[int]()
        style = _style_flags(sentence)
        for flag in [f for f in style if f.kind == "negative"] + _word_flags(sentence, lexicon) + style:
            flag = _fitted(flag, sentence)
            if taken.isdisjoint(range(flag.start, flag.end)):
                taken.update(range(flag.start, flag.end))
                verb = next((f.note for f in style if f.kind == "noun" != flag.kind and f.end == flag.end), "")
                flags.append(
                    replace(
                        flag,
                        start=flag.start + at,
                        end=flag.end + at,
                        choices=flag.choices[:most_choices],
                        note=f"{flag.note} {verb}".strip(),
                    )
                )
        at += len(sentence)
    hard = sorted(
        (f for f in flags if f.kind != "negative"), key=lambda flag: min(map(zipf, words(flag.text)), default=0)
    )
    spared = set(hard[round(share * len(hard)) :])
    return [flag for flag in sorted(flags, key=lambda flag: flag.start) if flag not in spared]
