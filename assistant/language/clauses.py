"""Enough grammar to tell a clause from a phrase, without a trained parser."""

import re
from functools import lru_cache

from lemminflect import getAllLemmas

from assistant.language.words import word_set

SUBJECT = (
    r"(?:the|this|these|there|it|they|no|an?|all|most|both|only|each|their|its|more|some"
    r"|patients|people|participants|those|none|one|two|three|another|many|few|about|\d+)\b"
)
SUBORDINATE = re.compile(
    r"(?i)\b(?:who|which|that|whose|if|whether|when|where|because|unless|although|while|whereas)\b"
)
_AUXILIARY = re.compile(r"was|were|is|are|had|has|have|did|does|do|can|could|may|might|will|would|should|must|cannot")
# After a past form, these make it a description ("patients treated with …") and not the verb.
_DESCRIBES = re.compile(
    r"by|with|to|in|as|for|from|at|on|into|during|between|after|before|above|below|and|or|using|per|"
)
_FEWEST_WORDS = 3


def masked(text: str) -> str:
    """With what is in brackets blanked, and all else where it was."""
    depth, out = 0, []
    for character in text:
        depth += character in "(["
        out.append("_" if depth else character)
        depth = max(0, depth - (character in ")]"))
    return "".join(out)


@lru_cache(maxsize=20_000)
def is_past(word: str) -> bool:
    lemmas = getAllLemmas(word)
    return "VERB" in lemmas and word not in lemmas["VERB"] and not word.endswith(("ing", "s", "en"))


def verb_at(text: str, present: bool = False) -> int | None:
    """The position of the first word that looks like a main verb. A title's verb is in the `present`."""
    tokens = text.split()
    for at, (before, word, after) in enumerate(zip(["", *tokens], tokens, [*tokens[1:], ""], strict=False)):
        word = word.rstrip(".,;:")
        if (
            _AUXILIARY.fullmatch(word)
            or word in word_set("finite")
            or (present and at and word in word_set("title_verbs"))
        ):
            return at
        pronoun = before.lower() in ("they", "it", "also", "this", "researchers")
        noun = before and before.lower() not in word_set("function") and not before.endswith((",", "ly"))
        takes_object = (
            re.fullmatch(rf"{SUBJECT}.*|that|\w+ly", after)
            or before.endswith("s")
            and not _DESCRIBES.fullmatch(after.strip(".,_"))
        )
        if is_past(word) and (pronoun or noun and takes_object):
            return at
    return None


def is_phrase(text: str) -> bool:
    """Whether it has no verb of its own, apart from any after "who" or "that"."""
    return verb_at("x " + SUBORDINATE.split(masked(text))[0]) is None


def is_clause(text: str) -> bool:
    """Whether it has a subject and a verb of its own. In doubt, no."""
    tokens = masked(text).split()
    verb = verb_at(" ".join(tokens))
    if not verb or len(tokens) < _FEWEST_WORDS or tokens[verb - 1] == "to":
        return False
    subject = " ".join(tokens[:verb])
    if (
        re.match(r"[a-z]+ing (?:from|with|in|to)\b", subject)
        or is_past(tokens[0])
        and tokens[1] in word_set("function")
    ):
        return False
    if re.fullmatch(r"(?:of|with|without|to|by)(?: (?!there\b|it\b|they\b)[a-z-]+)+", subject):
        return False
    if re.fullmatch(r"and|or|only|also|then|still|\w+ly", subject):
        return False
    if inner := SUBORDINATE.search(subject):  # that verb belongs to "who …": a main one must follow
        return inner.start() > 0 and verb_at("x " + " ".join(tokens[verb + 2 :])) is not None
    return True


def list_items(text: str) -> list[tuple[int, int]]:
    """The spans of the items of a list that is parted by semicolons, or else by commas."""
    blanked = masked(text)
    marks = list(re.finditer(r"; (?:and |or )?" if blanked.count(";") > 1 else r", (?:and |or )?", blanked))
    starts = [0, *(mark.end() for mark in marks)]
    return list(zip(starts, [*(mark.start() for mark in marks), len(text.rstrip("."))], strict=True))
