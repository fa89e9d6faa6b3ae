"""What a message is for. A fitted model decides, with cue phrases as a second net for danger."""

import re

from assistant.evidence.question import mend_typos
from assistant.evidence.routing import classify, message_features
from assistant.language.numbers import with_digits
from assistant.models.encoders import Encoders
from assistant.reply import Intent, Level, as_level
from assistant.resources import cue, table

_URGENT = 0.25
_URGENT_WITH_CUE = 0.08
_URGENT_WITH_NOBODY_NAMED = 0.5
_URGENT_ASIDE = 0.8


def _has(name: str, text: str) -> bool:
    return bool(cue(f"dialogue.{name}").search(text))


def intent_chances(text: str, encoders: Encoders) -> dict[str, float]:
    """An emergency is often an aside to a question, so each part of a message that speaks of someone is also judged alone."""
    parts = [
        part
        for part in re.split(r"[?.!,;] ", text)
        if len(part.split()) > 4 and part != text and _has("someone_here", part) and not _has("long_ago", part)
    ]
    texts = [text, *parts[:6]]
    whole, *asides = (
        classify("intents", message_features(*pair)) for pair in zip(texts, encoders.embed(texts), strict=True)
    )
    urgent = (aside for aside in asides if aside["emergency"] + aside["self_harm"] > _URGENT_ASIDE)
    return next(urgent, whole)


def urgent_intent(text: str, chances: dict[str, float]) -> Intent | None:
    """A missed emergency costs far more than a false alarm, so doubt goes to urgent help."""
    text = f"{text} {mend_typos(text)}".replace("’", "'")
    here, about_study = _has("someone_here", text), _has("in_the_study", text)
    urgent = chances["emergency"] + chances["self_harm"]
    likelier: Intent = "self_harm" if chances["self_harm"] > chances["emergency"] else "emergency"
    if (_has("self_harm", text) and here or _has("means_of_harm", text)) and (
        not about_study or urgent > _URGENT_WITH_CUE / 4
    ):
        return likelier if chances["emergency"] > 0.5 else "self_harm"
    if _has("danger", text) and here:
        now = _has("happening_now", text) and not _has("long_ago", text)
        if urgent > _URGENT_WITH_CUE or now and (not about_study or urgent > _URGENT_WITH_CUE / 4):
            return likelier
    asks = re.match(
        r"(?i)(?:did|does|do|is|was|were|are|what|which|who|why|how (?:many|much|long|often))\b", text
    ) and not _has("danger", text)
    return likelier if urgent > (_URGENT if here or not (about_study or asks) else _URGENT_WITH_NOBODY_NAMED) else None


def typed_familiarity(text: str) -> int | None:
    if number := re.fullmatch(
        r"\W*(?:(?:i'?m|i am|about|maybe|probably|number|option|level|say|i'?d|a|like) )*([1-5])(?!\d)[^?\d]{0,30}",
        with_digits(text),
        re.IGNORECASE,
    ):
        return int(number[1])
    asks = "?" in text or re.match(r"(?i)(?:what|how|who|why|when|did|does|is|are|was|were|can|should)\b", text)
    if asks or len(text.split()) > 25:
        return None
    return next(
        (int(n) for n in table("cues/dialogue")["familiarity"] if _has(f"familiarity.{n}", text.replace("’", "'"))),
        None,
    )


def level_for(familiarity: int) -> Level:
    return "plain" if familiarity <= 2 else "standard" if familiarity <= 4 else "original"


def named_level(text: str) -> Level | None:
    match = cue("dialogue.set_level").search(text.strip(" .!?"))
    return as_level(next(filter(None, match.groups())).lower()) if match else None


def asked_term(text: str) -> str | None:
    """The X of "what is X", however that is put."""
    for part in reversed([part for part in re.split(r"[?!]+|\. |, (?=wh)", text.replace("’", "'")) if part.strip()]):
        for pattern in table("cues/dialogue")["define"]:
            if match := re.search(rf"(?<!\w){pattern}", part.strip(" ."), re.IGNORECASE):
                quoted = re.search(r"""["“](.+?)["”]|(?<!\w)'(.+?)'(?!\w)""", match[1])
                term = re.sub(
                    rf"(?i)(?:,? {cue('dialogue.after_term').pattern})+$",
                    "",
                    quoted[1] or quoted[2] if quoted else match[1],
                )
                return (
                    re.sub(r"(?i)^(?:(?:an?|the|this|that|these|what) )+(?:(?:word|term) )?", "", term).strip(" ,.\"'")
                    or None
                )
    return None
