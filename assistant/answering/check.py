"""The one check that every claim passes before a reader sees it, whoever or whatever wrote it."""

import re

from assistant.answering.binding import number_faults, swapped_groups
from assistant.answering.content import added_words, dropped_words, is_everyday
from assistant.answering.meaning import Fault, meaning_faults
from assistant.answering.reshaping import each_alone, reshaping_faults
from assistant.answering.wording import resolved, safe_wording
from assistant.language.lexicon import Lexicon
from assistant.language.phrases import third_person
from assistant.language.statistics import has_counts
from assistant.language.words import content_words, sentences_of
from assistant.models.encoders import Encoders
from assistant.reply import Level, Verdict
from assistant.resources import cue, say

_ENTAILED = 0.5
_BEYOND_DOUBT = 0.95
_CONTRADICTED = 0.9
_MOST_WORDS = 300  # more would be cut off, unread, by the entailment model


def rule_faults(source: str, claim: str) -> list[Fault]:
    faults = [*number_faults(source, claim), *meaning_faults(source, claim)]
    return faults + [("groups", "")] * swapped_groups(source, claim)


def as_verdict(faults: list[Fault]) -> Verdict:
    return Verdict(tuple(dict.fromkeys(say(f"check.{kind}", words=words) for kind, words in faults)))


class Checker:
    def __init__(self, encoders: Encoders) -> None:
        self._encoders = encoders

    def sound_wording(self, source: str, level: Level, lexicon: Lexicon) -> str | None:
        """The plainest safe wording that passes. Its words come from shipped lists, but may be in the wrong sense."""
        settled = resolved(source, level, lexicon)
        numbered = [swap for m in lexicon.mentions(settled) for swap in m.entry.swaps if re.search(r"\d", swap)]
        known = " ".join([settled, *numbered])  # "T2DM" may become "type 2 diabetes"
        for wording in dict.fromkeys(safe_wording(source, level, lexicon, swaps) for swaps in (True, False)):
            # The lists bring words such as "high blood pressure" and "about", which add no comparison or certainty.
            faults = [kind for kind, _ in rule_faults(known, wording) if kind not in ("new_direction", "certainty")]
            if not faults and (wording == settled or not self._contradicts(settled, wording)):
                return wording
        return settled if level == "plain" else None

    def faults(self, source: str, claim: str, lexicon: Lexicon, earlier: bool = False) -> list[Fault]:
        """None if the claim follows from the source as printed, or from its checked plain wording."""
        if not content_words(claim) or not content_words(source):
            return [("empty", "")]
        if len(f"{source} {claim}".split()) > _MOST_WORDS:
            source = self._nearest_part(source, claim)
        faults = self._against(third_person(source), third_person(claim), source, lexicon)
        may_be_wording = faults and not any(kind in ("degree", "groups") for kind, _ in faults)
        wording = self.sound_wording(source, "plain", lexicon) if may_be_wording else None
        if wording:
            faults = min(faults, self._against(wording, claim, source, lexicon), key=len)
        if earlier and cue("roles.text.we").search(claim) and not cue("roles.text.earlier").search(claim):
            faults.append(("earlier", ""))
        if (
            has_counts(source)
            and cue("meaning.relative").search(claim)
            and not has_counts(claim.replace(" in 100", "%"))
        ):
            faults.append(("relative", ""))
        return faults

    def draft_faults(self, source: str, wording: str, draft: str, lexicon: Lexicon) -> list[Fault]:
        """A draft stands in for the whole of a sound wording, so it must also leave nothing out and move nothing."""
        if faults := reshaping_faults(wording, draft):
            return faults
        if dropped := dropped_words(wording, draft, lexicon, self._encoders):
            return [("dropped", ", ".join(dropped))]
        return (
            self._against(wording, draft, source, lexicon)
            or self._not_entailed(wording, each_alone(draft))
            or self._not_entailed(draft, [wording])
        )

    def _against(self, reference: str, claim: str, source: str, lexicon: Lexicon) -> list[Fault]:
        if claim.strip(". ") == reference.strip(". ") and not cue("meaning.orders").search(claim):
            return []
        faults = rule_faults(reference, claim)
        added = added_words(f"{source} {reference}", claim, lexicon, self._encoders)
        unaccounted = [("added", ", ".join(added))] if added else []
        # No word list has every paraphrase. One everyday word may pass, if the entailment model has no doubt.
        if faults or len(added) > 1 or not all(map(is_everyday, added)):
            return faults + unaccounted
        parts = sentences_of(claim) if len(claim.split()) > 60 else [claim]
        doubts = self._not_entailed(reference, parts, _BEYOND_DOUBT if added else _ENTAILED)
        return doubts and (unaccounted or doubts)

    def _not_entailed(self, premise: str, claims: list[str], least: float = _ENTAILED) -> list[Fault]:
        chances = self._encoders.entailment([(premise, claim) for claim in claims])
        return [("entailment", "")] if chances[:, 0].min() < least else []

    def _contradicts(self, premise: str, claim: str) -> bool:
        return bool(self._encoders.entailment([(premise, claim)])[0, 1] > _CONTRADICTED)

    def _nearest_part(self, source: str, claim: str) -> str:
        """The sentences of a long source that are closest to the claim, in their own order."""
        sentences = sentences_of(source)
        vectors = self._encoders.embed([claim, *sentences])
        nearest = (-(vectors[1:] @ vectors[0])).argsort()[: 2 + len(sentences_of(claim))]
        return " ".join(sentences[i] for i in sorted(nearest))
