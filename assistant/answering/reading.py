"""One paper, ready to be asked about: what the dialogue and every guide work from."""

from collections.abc import Iterable
from dataclasses import replace

from assistant.answering.claims import Claims, Job
from assistant.answering.plan import Plan, make_plan, point_for
from assistant.evidence.recipes import recipes
from assistant.evidence.search import by_recipe
from assistant.evidence.study import Study
from assistant.language.lexicon import Lexicon, Spot
from assistant.language.words import words, zipf
from assistant.models.encoders import Encoders
from assistant.paper import Paper, Sentence
from assistant.reply import Claim, Level, Reply, Term

_FEW_TERMS = 2  # past these, a hard word that is not a medical one is left to its underline


class Reading:
    def __init__(self, paper: Paper, encoders: Encoders, claims: Claims) -> None:
        self.study = Study(paper, encoders)
        self.lexicon = Lexicon(self.study.abbreviations, paper.title)
        self.encoders = encoders
        self.claims = claims

    def job(self, level: Level) -> Job:
        return Job(level, self.lexicon)

    def key_plan(self, topic: str) -> Plan:
        return make_plan(by_recipe(recipes()[topic], self.study), self.study)

    def at_once(self, plan: Plan, level: Level) -> Reply:
        """A whole answer in checked safe wording, with no wait for the model."""
        claims = tuple(self.claims.safe(point, self.job(level), plan.asked) for point in plan.points)
        terms = terms_in(claims, self.lexicon)
        return Reply(
            "paper_question", level, plan.found, plan.stance, plan.opening, claims, " ".join(plan.cautions), terms
        )

    def worded(self, sentence: Sentence, level: Level) -> Claim:
        """One sentence in checked safe wording, at once."""
        return self.claims.safe(point_for(sentence, self.study), self.job(level))


def terms_in(claims: Iterable[Claim], lexicon: Lexicon, explained: Iterable[str] = ()) -> tuple[Term, ...]:
    """The terms that the claims use, hardest first, less those that the reader has had explained already."""
    known = {term.lower() for term in explained}
    found: dict[str, Spot] = {}
    for claim in claims:
        for spot in lexicon_for(claim, lexicon).spots(claim.text):
            if spot.term.term.lower() not in known:
                found.setdefault(spot.term.explanation, spot)

    def order(spot: Spot) -> tuple[bool, bool, float]:
        return spot.term.source != "paper", spot.category == "general", min(map(zipf, words(spot.term.term)), default=0)

    ranked = sorted(found.values(), key=order)
    return tuple(spot.term for at, spot in enumerate(ranked) if at < _FEW_TERMS or spot.category != "general")


def lexicon_for(claim: Claim, lexicon: Lexicon) -> Lexicon:
    """The source sentence has the words that settle a sense, which the plain wording may have lost."""
    return replace(lexicon, context=" ".join([lexicon.context, *(s.text for s in claim.citations[:1])]))
