"""Splits a long sentence, only where each part can stand alone and keep its meaning."""

import re
from functools import lru_cache

from lemminflect import getAllLemmas

from assistant.language.words import capitalised, word_set
from assistant.resources import cue

_AUXILIARY = re.compile(r"\b(?:was|were|is|are|had|has|have|did|does|do|can|could|may|might|will|would|should|must|cannot)\b")
_SUBJECT = r"(?:the|this|these|there|it|they|no|an?|all|most|both|only|each|their|its|more|some|patients|people|participants|those|none|one|two|three|about|\d+)\b"
_SUBORDINATE = re.compile(r"(?i)\b(?:who|which|that|whose|if|whether|when|where|because|unless|although|while|whereas)\b")
# What joins two clauses, and what opens the second when it stands alone.
_JOINTS = (
    (r"; (?:however|but),? |, however,? ", "But "),
    (r"; (?:and |therefore, |thus, |moreover, )?", ""),
    (r",? but (?!not\b|also\b)|,? (?:although|though|yet) (?<!even though )(?<!not yet )", "But "),
    (r", (?:while|whereas|whilst) | whereas ", ""),
    (r", so (?!that)", "So "),
    (r": (?=[a-z])", ""),
    (rf", and (?={_SUBJECT})", ""),
    (r" and (?=(?:there|they|it|the researchers|no|none) )", ""),
)
_TAILS = (
    (r", (?:thus |thereby )?suggesting (?=that )", "This suggests "),
    (r", which (?=(?:may|might|could|suggests|means|makes|limits|limited|led) )", "This "),
    (r", resulting in ", "This led to "),
    (r", (?:including|such as) (?=[^.]{35,}$)", "This includes "),
    (r", with (?=(?:no|a|an) (?:\w+ ){0,2}(?:difference|rate|risk|increase|drop|change|median|average)\b)", "There was "),
    (r", followed by ", "Next came "),
    (r", (?:especially|particularly) (?=(?:in|among|for|when) )", "This was most true "),
)
_SHORTEST = 4


def _masked(text: str) -> str:
    """With what is in brackets blanked, and all else where it was."""
    depth, out = 0, []
    for character in text:
        depth += character in "(["
        out.append("_" if depth else character)
        depth = max(0, depth - (character in ")]"))
    return "".join(out)


@lru_cache(maxsize=20_000)
def _is_past(word: str) -> bool:
    lemmas = getAllLemmas(word)
    return "VERB" in lemmas and word not in lemmas["VERB"] and not word.endswith(("ing", "s", "en"))


def verb_at(text: str, present: bool = False) -> int | None:
    """The position of the first word that looks like a main verb. A title's verb is in the `present`."""
    tokens = text.split()
    for at, word in enumerate(tokens):
        following = tokens[at + 1] if at + 1 < len(tokens) else ""
        after_noun = at > 0 and tokens[at - 1].lower() not in word_set("function") | {"and", "or"} or tokens[at - 1].lower() in ("they", "it", "also", "this")
        acts = _is_past(word.strip(".,")) and after_noun and not tokens[at - 1].endswith(",")
        if present and at and word in word_set("title_verbs"):
            return at
        if _AUXILIARY.fullmatch(word) or word in word_set("finite") or (acts and re.fullmatch(_SUBJECT + r"|\d.*|that|significantly", following)):
            return at
    return None


def is_clause(text: str) -> bool:
    """Whether it has a subject and a verb of its own. In doubt, no."""
    text = _masked(text)
    verb = verb_at(text)
    if not verb or len(text.split()) < _SHORTEST or text.split()[verb - 1] == "to":
        return False
    subject = " ".join(text.split()[:verb])
    if inner := _SUBORDINATE.search(subject):  # that verb belongs to "who …": a main one must follow
        return inner.start() > 0 and verb_at("they " + " ".join(text.split()[verb + 2 :])) is not None
    return True


def split_sentence(text: str, longest: int) -> list[str]:
    """Parts of about `longest` words or fewer, where the grammar allows."""
    text = text.strip()
    masked = _masked(text)
    if len(text.split()) > longest:
        for first, second in _cuts(text, masked):
            return [*split_sentence(first.rstrip(",;: ") + ".", longest), *split_sentence(second, longest)]
    return [capitalised(text)]


def _cuts(text: str, masked: str) -> list[tuple[str, str]]:
    cuts = []
    if opening := re.match(r"(?i)(?:although|though|even though|while|whilst) ", masked):
        commas = [m for m in re.finditer(", ", masked) if is_clause(text[opening.end() : m.start()]) and is_clause(text[m.end() :])]
        return [(text[opening.end() : m.start()], "But " + text[m.end() :]) for m in commas[-1:] if len(commas) == 1]
    for joint, opener in _JOINTS:
        for match in re.finditer(joint, masked):
            first, second = text[: match.start()], text[match.end() :]
            # What follows "if" or "may suggest that" is within its reach, and would become a bare fact if cut off.
            governed = re.search(r"(?i)\b(?:if|whether|unless|criteria|reasons for|rules for|following|hypothes\w+)\b", _masked(first))
            hedged = " that " in first and cue("meaning.hedge").search(first.split(" that ")[0])
            if is_clause(first) and is_clause(second) and not governed and not hedged and "in that order" not in second:
                cuts.append((first, opener + second))
    for tail, opener in _TAILS:
        for match in re.finditer(tail, masked):
            first, rest = text[: match.start()], text[match.end() :]
            runs_on = opener.startswith(("This includes", "There was", "Next")) and verb_at("they " + _masked(rest)) is not None
            if is_clause(first) and not runs_on and len(rest.split()) >= _SHORTEST:
                cuts.append((first, opener + rest))
    if fronted := re.match(r"In (this|an?) ([^,]*(?:, [^,]*){0,4}? (?:trial|study|review|analysis)(?: [^,]{0,60})?), ", masked):
        if is_clause(text[fronted.end() :]) and len(fronted[2].split()) > 3 and verb_at(fronted[2]) is None and fronted[1] == "this":
            cuts.append((f"This was a {text[fronted.start(2) : fronted.end(2)]}", text[fronted.end() :]))
    return cuts


def list_items(text: str) -> list[tuple[int, int]]:
    """The spans of the items of a list that is parted by semicolons, or else by commas."""
    masked = _masked(text)
    marks = list(re.finditer(r"; (?:and |or )?" if masked.count(";") > 1 else r", (?:and |or )?", masked))
    starts = [0, *(mark.end() for mark in marks)]
    return list(zip(starts, [*(mark.start() for mark in marks), len(text.rstrip("."))], strict=True))
