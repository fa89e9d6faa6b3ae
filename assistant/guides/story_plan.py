"""Chooses a story's sentences: the abstract's where they serve, since its authors wrote them to be read alone."""

import re
from collections.abc import Iterator
from functools import cache

import numpy as np

from assistant.answering.reading import Reading
from assistant.answering.selection import all_deaths
from assistant.answering.wording import safe_wording
from assistant.evidence.recipes import naming_the_subject, reports, role_scores, verdict_scores
from assistant.guides.excerpts import (
    abstract_moves,
    can_be_told,
    fills,
    is_technical,
    leans,
    says_again,
    states_a_finding,
)
from assistant.language.clauses import is_clause, is_phrase, masked
from assistant.language.readability import grade, rarity
from assistant.language.statistics import is_null
from assistant.paper import Sentence
from assistant.reply import Level
from assistant.resources import cue

Parts = dict[str, list[Sentence]]
Offers = list[tuple[Sentence, float]]
# The role of each sentence of each part. Those after the bar are used only to reach the least length.
_WANTED = {
    "why": "aim background condition | background usual_care background background background background background",
    "found": "result | result result subgroup result result result result result",
    "how": "treatment participants | design outcome method excluded method method",
    "harms": "harm | harm harm",
    "limits": "limitation limitation | limitation limitation",
    "meaning": "conclusion | conclusion conclusion conclusion",
}
# For each part: the abstract's moves and the other zones that it draws on, and how sure a role must be in those.
_SOURCES = {
    "why": ("background aim", "introduction", 0.03),
    "found": ("results conclusion", "results discussion conclusion body", 0.15),
    "how": ("methods results", "methods results", 0.3),
    "harms": ("results harms", "results discussion", 0.04),
    "limits": ("conclusion", "discussion conclusion body", 0.04),
    "meaning": ("conclusion", "discussion conclusion", 0.08),
}
_MOVE_OF = {
    "background": "background",
    "aim": "aim",
    "result": "results",
    "method": "methods",
    "conclusion": "conclusion",
    "verdict": "conclusion",
}
_STANDS_FOR = {"background": ("condition", "usual_care"), "method": ("design", "treatment", "outcome")}
_ABSTRACT_FIRST, _ABSTRACT_SURE = 4, 0.15
_BY_PLACE = 0.4  # what being first in its move, or in the introduction, adds to a sentence's score
# What one grade of hardness costs against fitness. The main facts are told however hard they are.
_EASE, _EASE_OF_MAIN_FACTS = 0.22, 0.05
_MAIN_FACTS = ("aim", "result", "treatment", "harm")
_FEWEST = {"why": 2, "found": 2}  # sentences, even if all are hard; any other part has one
_EASY_GRADE, _HARDEST_EXTRA, _PAST_READING = 7, 12.5, 16
_CANDIDATES, _CASE_STEPS, _OWED_HARMS = 30, 8, 4
_UNWORDED = re.compile(r"(?:hazard|odds|risk) ratios|\bminus\b")  # figures that the wording cannot make plain
_ASIDE = re.compile(r" \((?!or |and |but |not |except|if |unless)(?:[^()]|\([^()]*\))*\)")


def without_asides(text: str) -> str:
    """Less doses, dates and lists, in brackets or at the end. What qualifies the rest, or is a short form, stays."""
    if re.search(r"(?i)\b(?:group|arm|intervention) [A-C1-3] \(", text):  # the brackets say what each group got
        return text
    text = _ASIDE.sub(lambda m: m[0] if re.fullmatch(r" \([A-Za-z][\w-]*\)", m[0]) else "", text)
    listing = re.fullmatch(r"(.+?)(?:, including|, such as|(?<=randomi[sz]ed):|(?<=assigned):) (.+)", text)
    return f"{listing[1]}." if listing and is_clause(listing[1]) and is_phrase(listing[2]) else text


def _best_kind(offers: Offers, part: str, extra: bool) -> Offers:
    """The sure ones. One result or method picked from the body's many can give a wrong picture of them all."""
    sure = [(s, score) for s, score in offers if s.zone == "abstract" or score > _SOURCES[part][2]]
    summary = [(s, score) for s, score in sure if s.zone in ("abstract", "conclusion")]
    return summary if part in ("found", "how") and (summary or extra) else sure


class StoryPlanner:
    def __init__(self, reading: Reading, level: Level) -> None:
        self._reading, self._level, self._study = reading, level, reading.study
        self._moves = abstract_moves(self._study)
        self._suited = cache(self._all_suited)
        self._offers = cache(self._offered)
        self.wording = cache(self._wording)

    def source(self, part: str, sentence: Sentence) -> str:
        """What is told of the sentence. Findings and harms keep their brackets, which hold the figures."""
        return without_asides(sentence.text) if self._level == "plain" and part in ("why", "how") else sentence.text

    def drafts(self) -> Iterator[tuple[Parts, bool]]:
        """What the story must tell, then the same with one more thing each time, and whether that is padding."""
        parts = self._owed()
        for extra, padding in ((False, False), (True, False), (True, True)):
            turns = [
                (turn, part, role)
                for part, roles in _WANTED.items()
                for turn, role in enumerate(roles.split("|")[extra].split())
            ]
            for _, part, role in sorted(turns, key=lambda turn: turn[0]):
                ease = _EASE if extra or role not in _MAIN_FACTS else _EASE_OF_MAIN_FACTS
                offers = self._offers(part, role)
                if not padding:
                    offers = _best_kind(offers, part, extra)
                    needed = not extra and (role in ("aim", "treatment") or len(parts[part]) < _FEWEST.get(part, 1))
                    offers = [offer for offer in offers if needed or self._is_readable(part, offer[0])]
                run = self._best(part, offers, parts, ease)
                parts[part] += run
                if run and extra:
                    yield self._in_order(parts), padding
            if not extra:
                yield self._in_order(parts), False

    def _owed(self) -> Parts:
        """What is told however hard: deaths, how many joined, and the abstract's harms and leading results."""
        study, profile = self._study, self._study.profile
        parts: Parts = {name: [] for name in _WANTED}
        parts["harms"] += all_deaths(study)
        results, harms, conclusions = (
            [s for s, found in self._moves.items() if found == move] for move in ("results", "harms", "conclusion")
        )
        if profile.design == "case_report":
            steps = [s for s, move in self._moves.items() if move in ("methods", "results") and not study.has("we", s)]
            return parts | {"found": steps[:_CASE_STEPS]}
        if profile.participants_source and can_be_told(profile.participants_source, study):
            parts["how"].append(profile.participants_source)
        parts["harms"] += [s for s in harms[:_OWED_HARMS] if s not in parts["harms"]]
        verdicts = _best_kind(self._offers("found", "verdict"), "found", extra=False)
        # An abstract's conclusion opens with the verdict. What follows is often the brighter side of it.
        labelled = [s for s in conclusions if study.has("heading.conclusion", s) or study.has("concluded", s)]
        opening = [offer for offer in verdicts if offer[0] in labelled[:1]]
        parts["found"] += self._best("found", opening, parts, _EASE_OF_MAIN_FACTS) or self._best(
            "found", verdicts, parts, _EASE_OF_MAIN_FACTS
        )
        for sentence in self._leading(results):
            run = self._with_what_it_needs(sentence, "found", parts["found"])
            parts["found"] += [s for s in run if s not in parts["found"]]
        parts["meaning"] += [s for s in conclusions if study.has("future", s)][:1]
        return parts

    def _leading(self, results: list[Sentence]) -> list[Sentence]:
        """The first of each kind: any result, the main measure's, a change, a null, and a null that patients feel."""
        offered = {s for s, _ in self._offers("found", "result")}
        findings = [s for s in results if s in offered and states_a_finding(s, self._study)]
        main = [s for s in results if s in offered and cue("story.measure").search(s.text)]
        nulls = [s for s in findings if is_null(s.text)]
        felt = [s for s in nulls if cue("study.felt").search(s.text)]
        changes = [s for s in findings if s not in nulls]
        return list(dict.fromkeys(s for some in (findings, main, changes, nulls, felt) for s in some[:1]))

    def _wording(self, part: str, sentence: Sentence) -> str:
        return safe_wording(self.source(part, sentence), self._level, self._reading.lexicon)

    def _best(self, part: str, offers: Offers, parts: Parts, ease: float) -> list[Sentence]:
        """The fittest sentence not yet told, after any that it needs in order to be understood."""
        told = [s for some in parts.values() for s in some]
        alike = parts[part] + parts["found"] * (part == "meaning")
        runs = []
        for sentence, score in offers:
            run = self._with_what_it_needs(sentence, part, parts[part])
            if run and not any(new in told or any(says_again(new, old, self._study) for old in alike) for new in run):
                runs.append((np.log(score) - ease * sum(self._hardness(part, s) for s in run), run))
        return max(runs, key=lambda scored: scored[0])[1] if runs else []

    def _with_what_it_needs(self, sentence: Sentence, part: str, told: list[Sentence]) -> list[Sentence]:
        before = self._study.sentences[max(sentence.id - 1, 0)]
        if leans(sentence) and before not in told:
            whole = before.paragraph == sentence.paragraph and not leans(before) and before in self._suited(part)
            return [before, sentence] if whole else []
        if part == "found" and cue("story.unnamed_measure").search(sentence.text):
            naming = [s for s, move in self._moves.items() if move == "methods" and cue("story.measure").search(s.text)]
            return [*(s for s in naming[:1] if s not in told), sentence]
        return [sentence]

    def _is_readable(self, part: str, sentence: Sentence) -> bool:
        return self._level != "plain" or grade(self.wording(part, sentence)) <= _HARDEST_EXTRA

    def _hardness(self, part: str, sentence: Sentence) -> float:
        text = self.wording(part, sentence)
        short_forms = len(re.findall(r"\b[a-z]*[A-Z][\w-]*[A-Z0-9]", text))
        hard = grade(text) + 4 * rarity(text) + 1.5 * short_forms + 0.7 * max(0, len(re.findall(r"\d+\.\d", text)) - 2)
        return min(max(0, hard - _EASY_GRADE) * (0.5 + len(text.split()) / 50), _PAST_READING)

    def _all_suited(self, part: str) -> list[Sentence]:
        return [s for s in self._study.sentences if self._suits(part, s) and can_be_told(s, self._study)]

    def _suits(self, part: str, sentence: Sentence) -> bool:
        study, (moves, zones, _) = self._study, _SOURCES[part]
        unworded = part == "found" and self._level == "plain" and _UNWORDED.search(masked(sentence.text))
        if unworded or part != "limits" and is_technical(sentence):
            return False
        if sentence.zone == "abstract":
            return self._moves.get(sentence, "none") in moves.split()
        if study.profile.design == "narrative_review" and sentence.zone not in ("introduction", "conclusion"):
            # Out of its paragraph, a sentence on one of the studies would read as the review's own finding.
            return part == "limits" and study.has("we", sentence)
        if study.profile.design == "case_report" and part == "why":  # its discussion is where the background is
            zones += " discussion"
        if part == "harms" and sentence.zone == "discussion" and not study.has("we", sentence):
            return False
        others = study.earlier[sentence.id] or sentence.cites and part in ("found", "harms", "meaning")
        return sentence.zone in zones.split() and (part == "why" or not others)

    def _offered(self, part: str, role: str) -> Offers:
        """The sentences that could fill a role in a part, and how well each would."""
        study, roles = self._study, _STANDS_FOR.get(role, (role,))
        if part in ("found", "harms") and not reports(study, "result"):
            return []
        if part == "harms" and study.profile.design == "case_report":  # it is told as part of what happened
            return []
        scores = verdict_scores(study) if role == "verdict" else np.max([role_scores(study, r) for r in roles], axis=0)
        scores = scores * (naming_the_subject(study) if role == "treatment" else 1)
        suited = [s for s in self._suited(part) if fills(role, s, self._moves.get(s), study)]
        in_move = [s for s in suited if self._moves.get(s, "none") == _MOVE_OF.get(role)]
        opening = [s for s in suited if s.zone == "introduction" and role == "background"]
        offers = []
        for s in suited:
            score = float(scores[s.id] if s.zone != "abstract" or role != "harm" else max(scores[s.id], 0.2))
            by_place = _BY_PLACE if role != "result" or states_a_finding(s, study) else _BY_PLACE / 4
            score += sum(by_place / (1 + some.index(s)) for some in (in_move, opening) if s in some)
            if s.zone == "abstract" and (s in in_move or score > _ABSTRACT_SURE):
                offers.append((s, score * (1 if role == "background" else _ABSTRACT_FIRST)))
            elif s.zone != "abstract" and score > _SOURCES[part][2] / 3:
                offers.append((s, score))
        return sorted(offers, key=lambda offer: -offer[1])[:_CANDIDATES]

    def _in_order(self, parts: Parts) -> Parts:
        return {part: sorted(some, key=lambda s: (self._rank(s, part, some), s.id)) for part, some in parts.items()}

    def _rank(self, sentence: Sentence, part: str, told: list[Sentence]) -> int:
        """The paper's own order holds, but the general comes before the aim, and the summing-up before the figures."""
        before = self._study.sentences[sentence.id - 1] if sentence.id else None
        if before in told and before and leans(sentence):
            return self._rank(before, part, told)
        move = self._moves.get(sentence, sentence.zone)
        if part == "why":
            own = move == "aim" or move in ("introduction", "discussion") and not self._study.earlier[sentence.id]
            return 3 if own else 2 if self._study.has("earlier", sentence) else int(move == "background")
        leads = part == "found" and move == "conclusion" and self._study.profile.design != "case_report"
        return int(not leads or sentence.text.startswith("These"))
