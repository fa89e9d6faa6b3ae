"""From a question to its evidence, or to the knowledge that there is none."""

from dataclasses import dataclass

import numpy as np

from assistant.evidence.question import Question
from assistant.evidence.ranking import rank
from assistant.evidence.recipes import Recipe, follow, recipes
from assistant.evidence.study import Study
from assistant.language.words import content_stems, content_words, stem, stem_set, words
from assistant.models.encoders import Encoders
from assistant.models.weights import weights
from assistant.paper import Sentence
from assistant.reply import MAX_CITED
from assistant.resources import cue

_EFFORT_WEIGHT = 0.25
_SURE_TOPIC = 0.5
_AS_GOOD, _BEHIND_BEST = 1.1, 2.2


@dataclass(frozen=True)
class Evidence:
    found: bool
    sentences: tuple[Sentence, ...]
    """Best first. Where nothing was found, the nearest thing that the paper does say, if anything is near."""
    recipe: Recipe | None = None
    more: tuple[Sentence, ...] = ()
    """What to show a reader who asks for more."""


def _asks_for_the_main_result(question: Question, study: Study) -> bool:
    """As in "Why did A work better than B?", where A and B are in the title and no outcome is named."""
    title = content_stems(study.title)
    others = [c for c in question.concepts if not cue("questions.a_difference").match(c.text)]
    in_title = all(any(content_stems(form) <= title for form in (c.text, *c.found_as)) for c in others)
    return bool(
        in_title and question.topic in ("result", "specific") and cue("questions.did_it_work").search(question.text)
    )


def recipe_for(question: Question, study: Study) -> Recipe | None:
    """The recipe, where the question is one of the broad ones in any words."""
    for recipe in recipes().values():
        if words(recipe.text) == words(question.text):
            return recipe
    if question.earlier and question.earlier.concepts:
        return None
    if _asks_for_the_main_result(question, study):
        return recipes()["result"]
    if question.topic not in recipes():
        return None
    recipe, sure = recipes()[question.topic], question.topics[question.topic]
    if recipe.topic == "funding":
        return recipe if sure > _SURE_TOPIC and not any(map(question.asks, ("advice", "amount", "ties"))) else None
    generic = recipe.generic | stem_set("framing")
    if recipe.topic in ("result", "harm", "summary"):  # naming the paper's own subject does not narrow these
        generic |= {stem(word) for word in content_words(study.title)}
    asked = {stem(word) for word in content_words(question.text)}
    return recipe if asked <= generic and sure > _SURE_TOPIC / 2 else None


def unmentioned(question: Question) -> list[str]:
    """The illnesses, drugs and tests that the question names and the paper never does."""
    return [concept.text for concept in question.concepts if concept.named and not concept.sentences]


def find(question: Question, study: Study, encoders: Encoders) -> Evidence:
    if recipe := recipe_for(question, study):
        return by_recipe(recipe, study)
    ranking = rank(question, study, encoders)
    ranked = [study.sentences[i] for i in ranking.ids]
    asks_if_it_happened = question.topic in ("specific", "harm", "death") and (
        question.asks("count") or question.asks("yes_no")
    )
    if ranking.answerable < weights("answerable")["threshold"] or (asks_if_it_happened and unmentioned(question)):
        near = [s for s in ranked[:2] if any(s.id in c.sentences and c.weight > 2 for c in question.concepts)]
        return Evidence(False, tuple(near[:1]))
    worth = ranking.scores - _EFFORT_WEIGHT * study.effort[ranking.ids]
    ranked, worth = [ranked[i] for i in np.argsort(-worth)], -np.sort(-worth)
    count = min(MAX_CITED, int((worth > worth[0] - _BEHIND_BEST).sum()))
    # A sentence well behind the best is worth telling only if it is about the same thing.
    subject = max((c for c in question.concepts if ranked[0].id in c.sentences), key=lambda c: c.weight, default=None)
    told = [
        s
        for s, w in zip(ranked[:count], worth, strict=False)
        if w > worth[0] - _AS_GOOD or not subject or s.id in subject.sentences
    ]
    return Evidence(True, tuple(told), more=tuple(s for s in ranked[: count + 3] if s not in told))


def by_recipe(recipe: Recipe, study: Study) -> Evidence:
    sentences = follow(recipe, study)
    return Evidence(bool(sentences), tuple(sentences), recipe)
