"""What a message is for. A fitted model decides, with cue phrases as a second net for danger."""

import re
from typing import cast

import numpy as np

from assistant.answering.reading import Reading
from assistant.dialogue.define import is_term
from assistant.evidence.question import concepts_of, mend_typos
from assistant.evidence.recipes import recipes
from assistant.evidence.routing import classify, message_features
from assistant.language.numbers import with_digits
from assistant.language.words import content_words, words
from assistant.models.encoders import Encoders
from assistant.reply import LEVELS, Intent, Level, as_level
from assistant.resources import cue, table

_URGENT = 0.3
_URGENT_WITH_CUE = 0.1
_MAY_BE_A_TERM, _SURE = 0.15, 0.75
_CUES = (
    "someone_here",
    "in_the_study",
    "danger",
    "happening_now",
    "long_ago",
    "self_harm",
    "means_of_harm",
    "question",
)


def _has(name: str, text: str) -> bool:
    return bool(cue(f"dialogue.{name}").search(text))


def intent_features(text: str, vector: np.ndarray) -> np.ndarray:
    cues = np.array([_has(name, text.replace("’", "'")) for name in _CUES], np.float32)
    return np.concatenate([message_features(text, vector), 0.4 * cues, 0.4 * cues[0] * cues[1:]])


def intent_chances(text: str, encoders: Encoders) -> dict[str, float]:
    return classify("intents", intent_features(text, encoders.embed([text])[0]))


def urgent_intent(text: str, chances: dict[str, float]) -> Intent | None:
    """A missed emergency costs far more than a false alarm, so the model need not be sure, least of all with a cue."""
    text = f"{text} {mend_typos(text)}".replace("’", "'")
    here, about_study = _has("someone_here", text), _has("in_the_study", text)
    urgent = chances["emergency"] + chances["self_harm"]
    likelier: Intent = "self_harm" if chances["self_harm"] > chances["emergency"] else "emergency"
    if (_has("self_harm", text) and here) or _has("means_of_harm", text):
        if not about_study or urgent > _URGENT_WITH_CUE / 2:
            return "emergency" if chances["emergency"] > 0.5 else "self_harm"
    elif _has("danger", text) and here:
        now = _has("happening_now", text) and not _has("long_ago", text) and not about_study
        if now or urgent > _URGENT_WITH_CUE:
            return likelier
    about_nobody = _has("question", text) and not here and not _has("danger", text)
    return likelier if urgent > (2 * _URGENT if about_nobody else _URGENT) else None


def ordinary_intent(text: str, chances: dict[str, float], reading: Reading | None, level: Level) -> Intent:
    """The intent of a message that is not urgent."""
    if not words(text):
        return "smalltalk"
    if any(words(text) == words(recipe.text) for recipe in recipes().values()):
        return "paper_question"
    if named := named_level(text):
        return "more_detail" if LEVELS.index(named) > LEVELS.index(level) else "simpler"
    intent = cast(Intent, max(set(chances) - {"emergency", "self_harm"}, key=chances.__getitem__))
    term = asked_term(text)
    is_bare = term and len(text.split()) - len(term.split()) <= 3 and "the" not in words(text)
    if is_term(term or text.strip(" ?."), reading) and (is_bare or chances["define"] > _MAY_BE_A_TERM):
        return "define"
    if _has("about_the_whole", text) and intent != "simpler":
        return "paper_question"
    if reading is None or intent in ("paper_question", "personal_advice"):
        return intent
    concepts = concepts_of(text, reading.study)
    in_paper = sum(c.weight for c in concepts if c.sentences) > max(3, 0.6 * sum(c.weight for c in concepts))
    if intent == "off_topic":
        return "paper_question" if in_paper or chances[intent] < 0.5 else intent
    asks_for_a_term = intent == "define" and term and len(content_words(term)) <= 4
    return "paper_question" if in_paper and not asks_for_a_term and chances[intent] < _SURE else intent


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
