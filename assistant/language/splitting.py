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
    (r",? but (?!not\b|also\b)|(?<! and)(?<! even),? (?:although|though) |, yet ", "But "),
    (r", (?:while|whereas|whilst) | whereas ", ""),
    (r", (?:so|and so|thus|therefore|and therefore|hence) (?!that)", "So "),
    (r", of whom ", "Of these, "),
    (r", because (?!of )", "This is because "),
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
    (r", (?:due to|because of) ", "This was due to "),
    (r", (?:compared (?:with|to)) (?=(?:about )?\d)", "That compares with "),
    (r", (?:thus |thereby )?leading to ", "This leads to "),
    (r", (?:especially|particularly) (?=(?:in|among|for|when) )", "This was most true "),
)
# What may follow "This was a … trial", and how it opens alone.
_AFTER_TRIAL = {"comparing": "It compared", "involving": "It involved", "evaluating": "It tested", "assessing": "It tested", "to": "The aim was to", "done": "It was done", "conducted": "It was done", "that": "It"}
_PEOPLE = r"(?:patients|people|adults|children|women|men|participants|those)"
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
    if re.match(r"[a-z]+ing (?:from|with|in|to)\b", subject):
        return False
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
    if opening := re.match(r"(?i)(?:since|because|as) (?=the|this|it|they|there|\w+ \w+ (?:was|were|is|are) )", masked):
        commas = [m for m in re.finditer(", ", masked) if is_clause(text[opening.end() : m.start()]) and is_clause(text[m.end() :])]
        return [(text[opening.end() : m.start()], "So " + text[m.end() :]) for m in commas if len(commas) == 1]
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
            runs_on = opener.startswith(("This includes", "There was", "Next", "That", "This was")) and verb_at("they " + _masked(rest)) is not None
            if is_clause(first) and not runs_on and len(rest.split()) >= _SHORTEST:
                cuts.append((first, opener + rest))
    trial = re.match(rf"[^,;]*? (?:was|is|did|designed) an? [^;]*?(?:trial|study),? (?:powered |designed )?({'|'.join(_AFTER_TRIAL)}) (?!that )", masked)
    if trial and not _SUBORDINATE.search(masked[: trial.start(1)]) and (trial[1] != "that" or _is_past(text[trial.end() :].split()[0])):
        cuts.append((re.sub(r" (?:powered|designed)$", "", text[: trial.start(1)].strip()), f"{_AFTER_TRIAL[trial[1]]} {text[trial.end() :]}"))
    if masked.startswith(("The researchers ", "They ")) and not cue("meaning.negation").search(masked):
        for match in re.finditer(r",? and (?=(?:then |also )?([a-z]+) (?:the|a|an|them|that|\d)\b)", masked):
            if _is_past(match[1]) and len(masked[: match.start()].split()) > 5 and not _SUBORDINATE.search(masked[: match.start()]):
                cuts.append((text[: match.start()], "They " + text[match.end() :]))
    cuts += _scope_cuts(text, masked)
    if fronted := re.match(r"In (this|an?) ([^,]*(?:, [^,]*){0,4}? (?:trial|study|review|analysis)(?: [^,]{0,60})?), ", masked):
        if is_clause(text[fronted.end() :]) and len(fronted[2].split()) > 3 and verb_at(fronted[2]) is None and fronted[1] == "this":
            cuts.insert(0, (f"This was a {text[fronted.start(2) : fronted.end(2)]}", text[fronted.end() :]))
    return cuts


def _scope_cuts(text: str, masked: str) -> list[tuple[str, str]]:
    """A long "in patients with …" or "after …" moves to a sentence of its own, so that the point comes first."""
    cuts = []
    if re.match(rf"(?:(?:In|Among|For) (?:[\w-]+ ){{0,3}}{_PEOPLE}|After|At a median|During a) ", masked):
        for comma in re.finditer(rf", (?={_SUBJECT}|[a-z-]+ (?:was|were|led|did|had)\b)", masked):
            scope, main = text[: comma.start()], text[comma.end() :]
            if len(scope.split()) > 6 and is_clause(main) and not re.search(r"\b(?:they|their|them|these|whom)\b", main) and not is_clause(scope):
                return [(main.rstrip("."), f"This was {scope[0].lower()}{scope[1:]}.")]
    for match in re.finditer(rf" (?=(?:in|among) (?:[\w-]+ ){{0,2}}{_PEOPLE} (?:with|who|having|aged) )", masked):
        main, scope = text[: match.start()], masked[match.end() :]
        sets_against = re.search(r"\b(?:than|compared|versus|but|while|and in|in that order|which)\b|[;:]", scope)
        needs_it = re.search(r"\b(?:than|and|or|only|not|especially|happened|found|seen|common|\w+er)$", main)
        has_verb = verb_at("they " + scope) is not None and " who " not in scope
        if len(scope.split()) > 5 and len(main.split()) > 8 and is_clause(main) and not (sets_against or needs_it or has_verb):
            now = re.search(r"\b(?:is|are|may|can|should)\b", main)
            cuts.append((main, f"This {'is' if now else 'was'} {text[match.end() :]}"))
    return cuts


def list_items(text: str) -> list[tuple[int, int]]:
    """The spans of the items of a list that is parted by semicolons, or else by commas."""
    masked = _masked(text)
    marks = list(re.finditer(r"; (?:and |or )?" if masked.count(";") > 1 else r", (?:and |or )?", masked))
    starts = [0, *(mark.end() for mark in marks)]
    return list(zip(starts, [*(mark.start() for mark in marks), len(text.rstrip("."))], strict=True))
