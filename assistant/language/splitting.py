"""Splits a long sentence, only where each part can stand alone and keep its meaning."""

import re
from collections.abc import Iterator
from itertools import chain

from lemminflect import getAllLemmas, getInflection

from assistant.language.clauses import SUBJECT, SUBORDINATE, is_clause, is_past, is_phrase, masked, verb_at
from assistant.language.words import capitalised, uncapitalised, word_set
from assistant.resources import cue

Cuts = Iterator[tuple[str, str]]
_PEOPLE = r"(?:patients|people|adults|children|women|men|participants|those)"
_TIME = (
    r"(?:about |an? |the )?(?:median |average |first |last )*(?:follow-up |of )*"
    r"(?:\d[\d.]*|one|two|three|four|six|twelve)(?: to \d+)?[ -](?:hour|day|week|month|year)"
)
# What joins two clauses, and what opens the second when it stands alone.
_JOINTS = (
    (r"; (?:however|but),? |, however,? ", "But "),
    (r"; (?:and |therefore, |thus, |moreover, )?", ""),
    (r",? but (?!not\b|also\b)|(?<! and)(?<! even),? (?:although|though) |, yet ", "But "),
    (r", (?:while|whereas|whilst) | whereas ", ""),
    (r", (?:so|and so|thus|therefore|and therefore|hence) (?!that)", "So "),
    (r", of whom ", "Of these, "),
    (r",? because (?!of )", "This is because "),
    (r", since | as (?=there )", "This is because "),
    (r": (?=[a-z])|—(?=the |this |it )", ""),
    (rf", and (?={SUBJECT})", ""),
    (r" and (?=(?:there|they|it|the researchers|no|none) )", ""),
)
# What opens a tail that is not a clause, and how it opens alone.
_TAILS = (
    (r", (?:thus |thereby )?suggesting ", "This suggests "),
    (r", which (?=were |are |have )", "These "),
    (r", which (?=(?:may|might|could|can|was|is|has|had|[a-z]+(?:ed|s)) )", "This "),
    (r", resulting in ", "This led to "),
    (r", (?:thus |thereby )?leading to ", "This leads to "),
    (r", (?:thus |thereby )?making it ", "This makes it "),
    (r", allowing ", "This allows "),
)
_VERBLESS_TAILS = (
    (r", (?:including|such as) ", "This includes "),
    (
        (
            r", with (?=(?:no|an?|some) (?!\S+ (?:\S+ )?\w+ing\b)(?:[\w-]+ ){0,2}"
            r"(?:differences|increases|deaths|responses|cases|changes|effects)\b)"
        ),
        "There were ",
    ),
    (r", with (?=(?:no|an?|some) (?!\S+ (?:\S+ )?\w+ing\b))", "There was "),
    (r", followed by ", "Next came "),
    (r", (?:due to|because of) ", "This was due to "),
    (r",? compared (?:with|to) (?=(?:about )?\d)", "That compares with "),
)
# What may follow "This was a … trial", and how it opens alone.
_AFTER_TRIAL = {
    "comparing": "It compared", "involving": "It involved", "evaluating": "It tested", "assessing": "It tested",
    "to": "The aim was to", "done": "It was done", "conducted": "It was done", "that": "It",
}  # fmt: skip
# A setting that can be told afterwards, as "This was in …".
_SETTING = re.compile(
    rf",? (?=(?:in|among) (?!100 )(?:[\w-]+ ){{0,2}}{_PEOPLE} (?:with|who|having|aged) "
    rf"|(?:at|after|over|during|within) {_TIME}"
    r"|(?:based on|done using|independent of|despite|after allowing for|between \d{4}) )"
)
_FRONTED = re.compile(rf"(?:(?:In|Among|For) (?:[\w-]+ ){{0,3}}{_PEOPLE}|After|At|During|Despite|Based on) ")
# What follows these is within their reach, and would become a bare fact if it were cut off.
_GOVERNS = re.compile(
    r"(?i)\b(?:if|whether|unless|criteria|reasons for|rules for|the following|hypothes\w+|maybe|not only)\b"
)
# After a "which" clause, the main sentence may go on: with its subject's next verb, or with its list's next item.
_RESUMES = re.compile(r",? (?:but|and) (?:has|have|is|are|was|were|may) |, (?:and|or) [^,]+, which ")
_SHORTEST = 4
_TOLD_AFTERWARDS = "This was "


def split_sentence(text: str, longest: int, settings: int = 0) -> list[str]:
    """Parts of about `longest` words or fewer, where the grammar allows. Up to `settings` may be told afterwards."""
    text = text.strip()
    if len(text.split()) > longest:
        for first, second in chain(*(cuts(text) for cuts in _WAYS)):
            if _ends_well(first):
                pointed_at = second.startswith(("This ", "These ", "That ", "It "))  # nothing may come between them
                return [
                    *split_sentence(_closed(first), longest, 0 if pointed_at else settings),
                    *split_sentence(second, longest, settings),
                ]
        for first, second in _at_settings(text) if settings else ():
            return [*split_sentence(_closed(first), longest + _SHORTEST, settings - 1), _closed(second)]
    return [capitalised(text)]


def _ends_well(text: str) -> bool:
    if re.search(r"\b(?:both|between|either) (?:\S+ ){0,2}\S+$", text) and not re.search(
        r"\bboth (?:\w+ )?groups\b", text
    ):
        return False
    return text.rstrip(",;: ").split()[-1] not in word_set("function") - {
        "it",
        "them",
        "this",
        "not",
        "all",
        "both",
        "out",
        "up",
        "more",
        "other",
    }


def _is_in_the_past(clause: str) -> bool:
    verb = clause.split()[verb_at(masked(clause)) or 0]
    return verb in ("was", "were") or is_past(verb) and verb not in ("could", "might", "would", "should")


def _closed(text: str) -> str:
    return text.rstrip(",;:.— ") + "."


def _at_openings(text: str) -> Cuts:
    blanked = masked(text)
    for pattern, opener in (
        (r"although|though|even though|while|whilst", "But "),
        (r"since|because|as(?= \w+ \w+ (?:was|were|is|are) )", "So "),
    ):
        if opening := re.match(rf"(?i)(?:{pattern}) ", blanked):
            cuts = [(text[opening.end() : m.start()], text[m.end() :]) for m in re.finditer(", ", blanked)]
            cuts = [
                cut
                for cut in cuts
                if all(map(is_clause, cut))
                and not re.fullmatch(r"(?:\w+ ){1,3}differences? (?:was|were) \w+", cut[0])  # in what, is yet to come
                and re.match(SUBJECT + r"|\S+ (?:\S+ )?(?:was|were|is|are|should)\b", cut[1])
            ]
            yield from ((first, opener + second) for first, second in cuts if len(cuts) == 1)
    fronted = re.match(r"In (?:this|an?) ((?:[\w-]+,? ){3,8}(?:trial|study)(?: [^,]{0,60})?), ", blanked)
    if (
        fronted
        and is_clause(text[fronted.end() :])
        and is_phrase(fronted[1])
        and not cue("roles.text.earlier").search(fronted[1])
    ):
        yield f"This was a {text[fronted.start(1) : fronted.end(1)]}", text[fronted.end() :]


def _at_means(text: str) -> Cuts:
    """ "Using X, the researchers found Y" and "To test X, the researchers did Y" are each two steps."""
    opening = re.match(r"(?i)(using|to (?=[a-z]+ ))([^,;]{15,}), the researchers ", masked(text))
    if opening and not re.match(r"(?i)to (?:the|our|date|their|this)\b", text):
        first, rest = text[opening.start(2) : opening.end(2)].strip(), text[opening.end() :]
        if opening[1].lower() == "using":
            yield f"The researchers used {first}".replace("the researchers'", "their"), f"They {rest}"
        else:
            yield f"The researchers wanted to {first}", f"So they {rest}"


def _at_asides(text: str) -> Cuts:
    """What a subject is, told between commas, becomes a sentence before the rest."""
    aside = re.match(
        r"((?:[\w'-]+ ){0,4}[\w'-]+(?: _+)?), (?:which is )?((?:an?|defined as|marked by|known as|called) "
        r"[^,;]{12,}), (?=(?:is|has|can|may|affects|remains|causes) )",
        masked(text),
    )
    opens_otherwise = re.match(r"(?i)(?:in|on|at|for|among|after|as|to|if|when|here|but|so|\w+ly|of|by|with)\b", text)
    if aside and not opens_otherwise and is_phrase(aside[1]) and is_phrase(aside[2]):
        subject = text[: aside.end(1)]
        yield f"{subject} is {text[aside.start(2) : aside.end(2)]}", f"It {text[aside.end() :]}"


def _at_joints(text: str) -> Cuts:
    blanked = masked(text)
    if re.match(r"(?i)(?:although|though|while|since|because|as|if|when|after (?:the researchers|they)) ", text):
        return
    for joint, opener in _JOINTS:
        for match in re.finditer(joint, blanked):
            first, second = text[: match.start()], text[match.end() :]
            hedged = " that " in first and bool(cue("meaning.hedge").search(first.split(" that ")[0]))
            hedged = (
                hedged or "because" in opener and bool(cue("meaning.hedge").search(first))
            )  # it may be why they doubt
            hedged = hedged or "though" in match[0] and " that " in first and not is_clause(first.split(" that ")[-1])
            denied = "because" in opener and cue("meaning.negation").search(first) and match[0] == " because "
            if (
                is_clause(first)
                and is_clause(second)
                and not (_GOVERNS.search(masked(first)) or hedged or denied or "in that order" in masked(second))
            ):
                yield first, opener + second


def _at_tails(text: str) -> Cuts:
    blanked = masked(text)
    for tail, opener in (*_TAILS, *_VERBLESS_TAILS):
        for match in re.finditer(tail, blanked):
            first, rest = text[: match.start()], text[match.end() :]
            if "which" in tail and _RESUMES.search(blanked[blanked.index(", which ") :]):
                continue
            runs_on = (tail, opener) in _VERBLESS_TAILS and (not is_phrase(rest) or "in that order" in masked(rest))
            runs_on = runs_on or opener.startswith("There") and bool(re.match(r"[^,]*, and ", masked(rest)))
            if (
                is_clause(first)
                and not runs_on
                and len(rest.split()) >= _SHORTEST
                and not _GOVERNS.search(masked(first))
            ):
                yield first, opener + rest
    trial = re.match(
        (
            rf"[^,;]*? (?:was|is|did|designed) an? [^;]*?(?:trial|study),? (?:powered |designed |sized )?"
            rf"({'|'.join(_AFTER_TRIAL)}) (?!that )"
        ),
        blanked,
    )
    if (
        trial
        and not SUBORDINATE.search(blanked[: trial.start(1)])
        and (trial[1] != "that" or is_past(text[trial.end() :].split()[0]))
    ):
        yield (
            re.sub(r" (?:powered|designed|sized)$", "", text[: trial.start(1)].strip()),
            f"{_AFTER_TRIAL[trial[1]]} {text[trial.end() :]}",
        )
    listing = re.fullmatch(r"([^:;]*\b(?:was|were) [^:;]*\w): ([^:;]*, and [^:;]*)", blanked)
    if listing and is_phrase(listing[2]) and not _GOVERNS.search(listing[1]) and re.search(r" in \d", listing[2]):
        yield text[: listing.end(1)], f"There was {text[listing.start(2) :]}"


def _at_effects(text: str) -> Cuts:
    """ "…, limiting X" becomes "This limits X", in the tense of the clause before it."""
    blanked = masked(text)
    for match in re.finditer(r", (?:thus |thereby )?([a-z]+ing) (?!to |from |in |with |on )", blanked):
        first, rest = text[: match.start()], text[match.end() :]
        verb = getAllLemmas(match[1]).get("VERB", ("",))[0]
        doubted = any(cue(f"meaning.{name}").search(first) for name in ("hedge", "negation", "question"))
        listed = re.search(r"\b[a-z]+ing\b[^,]*$", first) or re.search(r",? and (?:\w+ )?[a-z]+ing\b", rest)
        if verb in word_set("effects") and is_clause(first) and is_phrase(rest) and not (doubted or listed):
            yield first, f"This {getInflection(verb, 'VBD' if _is_in_the_past(first) else 'VBZ')[0]} {rest}"


def _at_that(text: str) -> Cuts:
    """ "They found that A and that B" says "found" again. "A is a B that does C" goes on with "It"."""
    blanked = masked(text)
    both = re.match(
        r"((?:[\w'-]+ ){1,8}?(?:suggests?|shows?|showed|found|hypothes[ie]s) that )([^;]{25,}?),? and that (?=.{25})",
        blanked,
    )
    if both and not cue("meaning.negation").search(both[1]) and verb_at(both[1], present=True) is not None:
        again = re.sub(r"^The researchers", "They", text[: both.end(1)]).replace("hypotheses", "hypothesis")
        yield text[: both.end(2)], again + text[both.end() :]
    defined = re.match(r"((?:[\w'-]+ ){1,5}(?:_+ )?is an? (?:[\w'-]+ ){2,6}?)(?:that|which) (?=(\w+) )", blanked)
    if (
        defined
        and not SUBORDINATE.search(defined[1])
        and not re.search(r"\b(?:of|in|for|with|to|given|so|such|There|This|It)\b", defined[1])
    ):
        verb = defined[2]
        if verb in ("is", "has", "can", "may") or verb.endswith("s") and "VERB" in getAllLemmas(verb):
            yield text[: defined.end(1)], f"It {text[defined.end() :]}"


def _at_shared_subjects(text: str) -> Cuts:
    """The second half of "A did this and did that" takes its subject again."""
    blanked = masked(text)
    if counted := re.search(
        (
            r" (happened|was found|were found|was reported|were reported) "
            r"(in [^;]+? group),? and (?:in )?(?=[^;]+? group\W*$)"
        ),
        blanked,
    ):
        again = "They" if counted[1].startswith("were") or blanked[: counted.start()].endswith("s") else "It"
        if "in that order" not in text:
            yield text[: counted.end(2)], f"{again} {counted[1]} in {text[counted.end() :]}"
    verb = verb_at(blanked)
    subject = " ".join(text.split()[: verb or 0])
    if (
        not verb
        or verb > _SHORTEST + 1
        or "," in subject
        or cue("meaning.negation").search(subject)
        or re.search(r"(?i)\d|\b(?:some|few|several|many)\b", subject)
    ):
        return
    for match in re.finditer(r"(?:,? (but)|,? and) (?=(?:then |also )?([a-z]+) (\w+))", blanked):
        first, word = blanked[: match.start()], match[2]
        finite = (
            word in ("was", "were", "is", "are", "did", "may", "can", "has")
            or is_past(word)
            and re.fullmatch(SUBJECT, match[3])
        )
        simple = (
            not SUBORDINATE.search(first)
            and " to " not in first
            and not cue("meaning.hedge").search(first)
            and not cue("meaning.negation").search(first)
        )
        passive = re.search(r" (?:was|were|been|be) ", first) and is_past(word) and word not in ("was", "were")
        if finite and simple and not passive and len(first.split()) > verb + 2:
            again = "they" if subject.endswith("researchers") else uncapitalised(re.sub(r"^An? ", "The ", subject))
            yield text[: match.start()], f"{'But ' if match[1] else ''}{again} {text[match.end() :]}"


def _at_settings(text: str) -> Cuts:
    """A long "in patients with …" or "after …" moves to a sentence of its own, so that the point comes first."""
    blanked = masked(text)
    for comma in (
        re.finditer(rf", (?={SUBJECT}|[a-z-]+ (?:was|were|had|[a-z]+ed)\b)", blanked) if _FRONTED.match(blanked) else ()
    ):
        setting, main = text[: comma.start()], text[comma.end() :]
        if (
            len(setting.split()) > 3
            and is_clause(main)
            and not is_clause(setting)
            and not re.search(r"\b(?:they|their|them|these|whom|its|this(?! study| trial))\b", main)
        ):
            yield main, _TOLD_AFTERWARDS + uncapitalised(setting)
    # "Nobody died" is not what "Nobody died within 30 days" says, even for the moment before the next sentence.
    if cue("meaning.negation").search(blanked) or re.search(
        r"(?i)\b(?:all|only|whether|most|must|should|in that order)\b", blanked
    ):
        return
    for match in _SETTING.finditer(blanked):
        main, setting = text[: match.start()], blanked[match.end() :]
        sets_against = re.search(
            r" (?:than|versus|but|while|which|compared|and (?:in|at|after|by|about|\d\S*)) |[;:]", setting
        )
        needs_it = re.search(
            r"\b(?:than|and|or|especially|happened|found|seen|common|was|were|is|are|be|option|ones?|those|that|the|of|\w+er)$",
            main,
        )
        needs_it = needs_it or re.search(r"\b(?:was|were|be) \w+ed$|\band (?:about )?\d[^a-z]*(?:in [\d,]+)?$", main)
        # After two things joined, it might belong to one or to both. A general truth needs its scope beside it.
        verb = verb_at(masked(main)) or 0
        joined = re.search(r"\b(?:and|or|plus)\b", " ".join(masked(main).split()[verb:]))
        if (
            len(setting.split()) > 3
            and not joined
            and _is_in_the_past(main)
            and len(main.split()) > 6
            and is_clause(main)
            and is_phrase(setting)
            and not (sets_against or needs_it)
        ):
            yield main, _TOLD_AFTERWARDS + text[match.end() :]


_WAYS = (_at_openings, _at_means, _at_asides, _at_joints, _at_tails, _at_effects, _at_that, _at_shared_subjects)
