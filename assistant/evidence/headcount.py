"""How many people took part. A count is taken only where its own verb says that they joined."""

import re
from collections.abc import Iterator

from assistant.language.clauses import masked
from assistant.language.numbers import with_digits
from assistant.paper import Sentence
from assistant.resources import cue

Count = tuple[int, Sentence]
_PEOPLE = cue("study.counted").pattern
_COUNT = (
    r"(?<![\w.,/=–<>≥≤-])(\d{1,3}(?:,\d{3})+|\d+)"
    r"(?![\d.,]*\d|%|-|:\d| ?(?:mg|g|y|years?|months?|weeks?|days?|hours?|cent"
    r"|sites?|hospitals?|countries|to|and|or)\b)"
)
_NO_MODIFIER = r"(?:of|in|with|and|\d+|trials|studies)"
# "120 older adults", or a bare "120" as a verb's subject.
_HEADS = re.compile(rf"{_COUNT} (?:(?:(?!{_NO_MODIFIER} )[\w'/-]+,? ){{0,5}}?({_PEOPLE})|(?=were |underwent ))", re.I)
_IN_BRACKETS = re.compile(rf"({_PEOPLE}(?: [a-z]+){{0,3}}) [(\[]n ?= ?(\d[\d,]*\d)\b[^)\]]*[)\]]", re.IGNORECASE)
# For each way of joining: its verb after the count, and before it.
_RANDOMISED = (
    r"\b(?:were|underwent|and|then|been) (?:\w+ ){0,2}?(?:randomi[sz](?:ed|ation)|randomly (?:\w+ ){0,2}?\w+ed)\b",
    r"\b(?:randomi[sz]ed|randomly (?:assigned|allocated)) (?:a total of )?$",
)
_ENROLLED = (
    r"\bwere (?:\w+ )?(?:enrolled|included|recruited|registered|studied)\b|\bparticipated|\btook part",
    r"\b(?:enrolled|included|recruited|involving|involved|comprising|studied|(?:trial|study) (?:of|in|with|among)"
    r"|(?:trial|study) was (?:conducted|performed|carried out|done) (?:in|on|among|with)"
    r"|^(?:participants|subjects) were) (?:a total of )?$",
)
_POOLED = (_ENROLLED[0], r"\b(?:including|involving|comprising|totall?ing|with|of|from|included) (?:a total of )?$")
_PLANNED = (
    rf"{_COUNT} (?:[\w-]+ ){{0,2}}{_PEOPLE}(?: \w+){{0,3}} (?:required|needed|will be)",
    rf"(?:recruit|enrol+|sample size (?:of|is)) {_COUNT}",
)
# "60 were randomized to A and 58 to B" and "900 patients and 700 controls" give no total.
_IN_PARTS = re.compile(
    r"[^.;(]{0,70}\band \d[\d,]* (?:were (?:\w+ ){0,2}|\w+ )?(?:to\b|controls|healthy)"
    r"|\W* in (?:the |each )?[\w-]+ (?:group|arm)\b"
)
_A_PART = re.compile(r"(?i)\b(?:group|arm|phase|analysis|subgroup) (?:that )?\w+ $")
_ONE_OF_SEVERAL = re.compile(rf"\d {_PEOPLE},? (?:and|or) $")
_UNITS = re.compile(r"\d (?:\w+ )?(?:clusters|schools|practices|sites|villages|communities|hospitals)\b")
_FEWEST = 5


def _number(text: str) -> int:
    return int(text.replace(",", ""))


def _joined(sentence: Sentence, verbs: tuple[str, str]) -> Iterator[int]:
    text = with_digits(sentence.text)
    text = _IN_BRACKETS.sub(r"\2 \1", text) if len(re.findall(r"\b[nN] ?=", text)) == 1 else text
    text = re.sub(r" ?_+", "", masked(text))
    heads = list(_HEADS.finditer(text))
    for head, end in zip(heads, [*(other.start() for other in heads[1:]), len(text)], strict=False):
        before, after = text[: head.start()], re.split(r";|of whom \d", text[head.end() : end])[0]
        if _ONE_OF_SEVERAL.search(before) or not head[2] and (_UNITS.search(before) or not re.search(_PEOPLE, before)):
            continue
        if verbs is _RANDOMISED and re.search(r"\d randomi[sz]ed [a-z]+$", head[0]):
            yield _number(head[1])
        verb = re.search(verbs[0], f" {after}")
        turned_away = verb and verbs is not _RANDOMISED and cue("study.not_joining").search(after[: verb.start()])
        joined = verb and not turned_away or re.search(verbs[1], before, re.IGNORECASE)
        if joined and not _IN_PARTS.match(text, head.end()) and not _A_PART.search(before):
            yield _number(head[1])


def _arms_added(sentence: Sentence) -> Iterator[int]:
    """ "were randomized to A (n = 60) or B (n = 58)"."""
    assigned = re.search(r"\bwere (?:randomi[sz]ed|randomly \w+ed) (?:\S+ )?(?:in)?to\b(.*)", sentence.text)
    arms = re.findall(r"\([nN] ?= ?(\d[\d,]*\d)\)", assigned[1]) if assigned else []
    if assigned and len(arms) > 1 and len(arms) == len(re.findall(r"\b[nN] ?=", sentence.text)):
        yield sum(map(_number, arms))


def _cases_and_controls(sentence: Sentence) -> Iterator[int]:
    both = rf"(?:studies|trials)\b.*? {_COUNT} (?:[\w']+ ){{0,3}}(?:patients|cases) and {_COUNT} (?:\w+ )?controls"
    if match := re.search(both, sentence.text):
        yield sum(map(_number, match.groups()))


def _pooled(sentence: Sentence) -> Iterator[int]:
    if re.search(r"\b(?:studies|trials|RCTs|articles|meta-analysis)\b", sentence.text):
        yield from _joined(sentence, _POOLED)
        yield from map(
            _number, re.findall(rf"(?:studies|trials|RCTs) \((?:n ?= ?)?{_COUNT} {_PEOPLE}\)", sentence.text)
        )


def _one_case(own: list[Sentence]) -> Count | None:
    one = next((s for s in own if re.search(r"(?i)\ban? \d+[ -]years?[ -]old", s.text)), None)
    several = any(re.search(r"(?i)\b(?:case 2|two cases|three cases|case series)\b", s.text) for s in own)
    return (1, one) if one and not several else None


def headcount(design: str | None, own: list[Sentence]) -> Count | None:
    """Those randomized, or else enrolled; planned in a protocol; pooled in a review. `own` tell of this study."""
    if design == "narrative_review":
        return None
    if design == "case_report":
        return _one_case(own)
    told = [s for zone in ("abstract", "results", "methods") for s in own if s.zone == zone]
    if design == "protocol":
        planned = (
            (_number(match[1]), s)
            for s in told
            for way in _PLANNED
            for match in re.finditer(way, with_digits(s.text), re.I)
        )
        return max((pair for pair in planned if pair[0] >= _FEWEST), key=lambda pair: pair[0], default=None)
    told = [s for s in told if not cue("study.not_a_total").search(s.text)]
    abstract = [s for s in told if s.zone == "abstract"]
    rounds = {
        "systematic_review": ((_cases_and_controls, told), (_pooled, abstract)),
        "randomized_trial": ((_randomised, told), (_arms_added, abstract), (_enrolled, told)),
    }.get(design or "", ((_enrolled, told),))
    if design == "randomized_trial" and any(cue("study.second_look").search(s.text) for s in abstract):
        rounds = ((_enrolled, abstract),)  # those randomized are the earlier trial's
    for counts_in, sentences in rounds:
        for sentence in sentences:
            if (count := max(counts_in(sentence), default=0)) >= _FEWEST:
                return count, sentence
    return None


def _randomised(sentence: Sentence) -> Iterator[int]:
    return _joined(sentence, _RANDOMISED)


def _enrolled(sentence: Sentence) -> Iterator[int]:
    return _joined(sentence, _ENROLLED)
