"""Which of a paper's sentences can be lifted out and told, for the story and the quiz."""

import re
from typing import Literal

from assistant.evidence.recipes import TRIALS
from assistant.evidence.study import Study
from assistant.evidence.study_map import ROLES
from assistant.language.clauses import masked, verb_at
from assistant.language.numbers import with_digits
from assistant.language.phrases import plain_phrases, without_pointers
from assistant.language.statistics import is_null
from assistant.language.words import content_stems
from assistant.paper import UNREADABLE, Sentence
from assistant.resources import cue

Move = Literal["background", "aim", "methods", "results", "harms", "conclusion"]
_HEADED: tuple[tuple[str, Move], ...] = (
    ("conclusion", "conclusion"), ("results", "results"), ("methods", "methods"), ("people", "methods"),
    ("treatment", "methods"), ("outcome", "methods"), ("background", "background"), ("aim", "background"),
)  # fmt: skip
_METHOD_ROLES = [ROLES.index(role) for role in ("design", "participants", "excluded", "treatment", "outcome")]
_FINDING_ROLES = [ROLES.index(role) for role in ("result", "subgroup", "harm")]
_REVIEWS = ("systematic_review", "narrative_review")
_WORDS = range(4, 66)
_SAME_WORDS = 0.7
_ROLE_LIKELY, _SURELY = 0.25, 0.9


def can_be_told(sentence: Sentence, study: Study) -> bool:
    """Whether it is a whole, readable statement on the study's matter, with no hype."""
    text = masked(without_pointers(sentence.text))
    return (
        sentence.kind == "prose"
        and sentence.zone != "back"
        and len(text.split()) in _WORDS
        and text.endswith(".")
        and not text[0].islower()
        and UNREADABLE not in sentence.text
        and not study.has("heading.funding", sentence)
        and not (sentence.zone == "methods" and study.has("heading.statistics", sentence))
        and not any(cue(name).search(text) for name in ("story.paperwork", "meaning.hype"))
        and not cue("meaning.orders").search(sentence.text)
    )


def is_technical(sentence: Sentence) -> bool:
    """An abstract's brackets hold its statistics, which the wording takes care of. Its main result is told anyhow."""
    if sentence.zone != "abstract":
        return bool(cue("story.technical").search(sentence.text))
    return not cue("story.measure").search(sentence.text) and bool(cue("story.technical").search(masked(sentence.text)))


def leans(sentence: Sentence) -> bool:
    """Whether it needs the sentence before it. "However," and the like are not told, so they do not count."""
    return bool(cue("story.leans").search(masked(plain_phrases(sentence.text, plain=False))))


def says_again(sentence: Sentence, other: Sentence, study: Study) -> bool:
    """Whether a reader who has had `other` would learn little from `sentence`."""
    if study.has("death", sentence) and not study.has("death", other):
        return False
    new, had = (content_stems(s.text) for s in (sentence, other))
    figures, known = (set(re.findall(r"\d+(?:\.\d+)?", s.text)) - {"95"} for s in (sentence, other))
    likeness = float(study.vectors[sentence.id] @ study.vectors[other.id])
    if sentence.paragraph == other.paragraph:
        return False
    if len(figures - known) > 1 and len(known) < 2:  # it puts figures to what was said in words
        return False
    if len(figures & known) > 1 and len(figures & known) >= 0.4 * min(len(figures), len(known)):
        return likeness > 0.45
    return (
        likeness > (0.82 if sentence.zone == other.zone else 0.74)
        or likeness > 0.6
        and len(new & had) >= _SAME_WORDS * min(len(new), len(had))
    )


def abstract_moves(study: Study) -> dict[Sentence, Move]:
    """What each sentence of the abstract does, by its label or else by its place (after Swales, 1990)."""
    abstract = [s for s in study.sentences if s.zone == "abstract" and can_be_told(s, study)]
    moves: dict[Sentence, Move] = {}
    begun = False
    for sentence in abstract:
        label = sentence.section.partition("›")[2]
        headed = next((move for name, move in _HEADED if cue(f"roles.heading.{name}").search(label)), None)
        if label and not headed:  # a journal's own box, such as "What is new?"
            continue
        if not label and any(move == "conclusion" and s.paragraph < sentence.paragraph for s, move in moves.items()):
            break  # an editor's summary follows
        roles = study.roles[sentence.id]
        begun = begun or any(study.has(name, sentence) for name in ("we", "design", "assigned", "counted", "tested"))
        last = sum(s.paragraph == sentence.paragraph and s.id > sentence.id for s in abstract) < 2
        mixed = re.search(r"(?i)methods?\W+(?:and |principal )?(?:results|findings)", label)
        if roles[ROLES.index("aim")] > max(0.35, roles[_METHOD_ROLES].max()) and headed in (
            None,
            "background",
            "methods",
        ):
            moves[sentence], begun = "aim", True
        elif headed and not mixed:
            moves[sentence] = headed
        elif not begun and not mixed and not study.has("found", sentence):
            moves[sentence] = "background"
        elif last and not mixed and not study.has("tested", sentence) and roles[_METHOD_ROLES].max() < _ROLE_LIKELY:
            moves[sentence] = "conclusion"
        else:
            finding = (
                roles[_FINDING_ROLES].max() + 0.2 * study.has("found", sentence) + study.has("tested", sentence) + 0.1
            )
            moves[sentence] = "results" if finding > roles[_METHOD_ROLES].max() else "methods"
    # Results come in the order benefit, then safety, and only the first sentence on safety need say so.
    results = [s for s, move in moves.items() if move == "results"]
    safety = [
        at
        for at, s in enumerate(results)
        if study.has("harm", s) and is_harm(s, "results", study) and _has_benefits(results[:at], study)
    ]
    for sentence in results[safety[0] :] if safety and study.profile.design in TRIALS else ():
        if study.roles[sentence.id, ROLES.index("result")] > _SURELY or cue("story.further").search(sentence.text):
            break
        moves[sentence] = "harms"
    return moves


def _has_benefits(results: list[Sentence], study: Study) -> bool:
    return any((states_a_finding(s, study) or "%" in s.text) and not is_harm(s, "results", study) for s in results)


def states_a_finding(sentence: Sentence, study: Study) -> bool:
    named = any(study.has(name, sentence) for name in ("compared", "changed", "found", "tested"))
    return named or is_null(sentence.text)


def _is_own_limit(sentence: Sentence, study: Study) -> bool:
    """A discussion also tells where other studies fall short, and where a treatment does."""
    text = sentence.text
    if study.profile.design not in _REVIEWS and cue("story.other_studies").search(text):
        return False
    if not cue("story.shortfall").search(text) or cue("story.reassures").search(text):
        return False
    if study.has("we", sentence):
        return True
    if sentence.cites:
        return False
    if study.has("heading.limit", sentence) or cue("story.plain_shortfall").search(text):
        return True
    return any(study.has("limit", s) for s in study.sentences[: sentence.id + 1] if s.paragraph == sentence.paragraph)


def _is_general(sentence: Sentence, study: Study) -> bool:
    """In an introduction, the past tense tells of some one study, which would read as this one unless it is named."""
    text = masked(sentence.text)
    verb = text.split()[verb_at(text) or 0]
    return (
        verb not in ("was", "were")
        or study.has("earlier", sentence)
        or bool(re.search(r"\b[12]\d{3}\b", sentence.text))
    )


def is_harm(sentence: Sentence, move: Move | None, study: Study) -> bool:
    """Whether it mainly tells of harms. In a trial of headache, a headache is the outcome."""
    harm, result = (study.roles[sentence.id, ROLES.index(role)] for role in ("harm", "result"))
    symptoms = content_stems(" ".join(cue("roles.text.symptom").findall(sentence.text)))
    if study.has("harm", sentence):
        return move != "conclusion" and not (result > 0.5 and result > 1.5 * harm)
    return bool(symptoms - content_stems(study.title)) and harm > max(result, _ROLE_LIKELY) and move != "conclusion"


def fills(role: str, sentence: Sentence, move: Move | None, study: Study) -> bool:
    """Whether the sentence is of the kind that the role needs. The role's score alone lets near misses through."""
    text, states = sentence.text, states_a_finding(sentence, study)

    def has(*names: str) -> bool:
        return any(cue(f"story.{name}").search(text) for name in names)

    if role in ("result", "verdict", "subgroup"):
        likely = study.roles[sentence.id, ROLES.index("result")] > _ROLE_LIKELY or study.profile.design not in TRIALS
        is_finding = states or move == "conclusion" or bool(likely and (move or "%" in text)) and not has("flow")
        advises = role == "verdict" and (re.search(r"\bshould\b", text) or study.has("future", sentence))
        return is_finding and not (move == "harms" or is_harm(sentence, move, study) or advises or has("at_the_start"))
    if role == "harm":
        told = move or states or re.search(r"\d|\b[Nn]o\b", with_digits(text))
        return (
            move == "harms" or bool(told) and is_harm(sentence, move, study) and not has("procedure", "flow", "of_bias")
        )
    if role == "limitation":
        return _is_own_limit(sentence, study)
    if role in ("background", "condition", "usual_care"):
        own = move == "aim" or study.has("we", sentence) or not (move or study.earlier[sentence.id])
        elsewhere = study.has("harm", sentence) and study.profile.design != "case_report"  # harms have their own part
        return not (own or elsewhere or has("doings", "flow")) and (bool(move) or _is_general(sentence, study))
    if role == "aim":
        return bool(move) or not (study.earlier[sentence.id] or study.has("found", sentence))
    if role == "participants":
        rival = study.profile.participants_source and study.has("counted", sentence) or has("flow") and not move
        return not (rival or study.has("tested", sentence) or study.has("compared", sentence) or "%" in masked(text))
    if role in ("treatment", "design", "method", "outcome", "excluded"):
        return move == "methods" or sentence.zone == "methods" and not has("for_some")
    sums_up = any(study.has(name, sentence) for name in ("concluded", "practice", "future"))
    sums_up = sums_up or study.has("found", sentence) and bool(cue("story.own_findings").search(text))
    return sentence.zone != "discussion" or sums_up and not has("shortfall")
