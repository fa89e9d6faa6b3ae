"""Each sentence's role in the study, and whether it reports this study or earlier work."""

import re
from collections import Counter, defaultdict
from typing import get_args

import numpy as np

from assistant.paper import Kind, Paper, Sentence, Zone
from assistant.resources import cue, table

ROLES = (
    "condition", "usual_care", "aim", "design", "participants", "excluded", "treatment",
    "outcome", "result", "subgroup", "harm", "limitation", "conclusion", "funding",
)  # fmt: skip
_CARRIED = ("limit", "excluded", "harm", "subgroup", "funded", "conflict", "concluded", "outcome")
_OF_A_STUDY = re.compile(r"\b(?:study|trial|et al|colleagues)\b")
_NAMED_STUDY = re.compile(r"\b(?:the )?([A-Z][A-Z0-9-]{3,}(?: ?\d+)?) (?:trial|study|investigators)")


def cue_table(sentences: tuple[Sentence, ...]) -> dict[str, np.ndarray]:
    """For each group of cues, which sentences have one. Headings' cues are under `heading.<name>`."""
    cues = table("cues/roles")
    found = {name: [bool(cue(f"roles.text.{name}").search(s.full_text)) for s in sentences] for name in cues["text"]}
    for name in cues["heading"]:
        headed = {
            s: bool(cue(f"roles.heading.{name}").search(s.split("›")[-1])) for s in {s.section for s in sentences}
        }
        found[f"heading.{name}"] = [headed[s.section] for s in sentences]
    return {name: np.array(flags) for name, flags in found.items()}


def _points_back(sentence: Sentence, before: Sentence, was_earlier: bool) -> bool:
    """Straight after a sentence that tells of one other study, "this study" is that study."""
    about_one = before.paragraph == sentence.paragraph and (sentence.cites or _OF_A_STUDY.search(before.text))
    opens = re.match(r"(?:\w+, )?(?:[Ii]n )?[Tt]his (?:\w+ )?(?:study|trial)\b", sentence.text)
    return bool(was_earlier and about_one and opens and not re.search(r"(?i)\b(?:we|our|aim\w*)\b", sentence.text))


def earlier_work(paper: Paper, cues: dict[str, np.ndarray]) -> list[bool]:
    """A sentence that points to other work is about it, and so are those after it until the authors speak again."""
    own_names = " ".join([paper.title, *(s.text for s in paper.sentences if s.zone == "abstract")])
    flags: list[bool] = []
    carried, paragraph = False, -1
    last_of_introduction = max(
        (s.paragraph for s in paper.sentences if s.zone == "introduction" and s.kind == "prose"), default=-1
    )
    for s in paper.sentences:
        if s.paragraph != paragraph:
            carried, paragraph = False, s.paragraph
        named = _NAMED_STUDY.search(s.text)
        ours = cues["we"][s.id] or bool(named and named[1] in own_names)
        if s.zone in ("introduction", "discussion") and s.id and _points_back(s, paper.sentences[s.id - 1], flags[-1]):
            ours, carried = False, True
        others = cues["earlier"][s.id] or bool(named and not ours)
        if s.kind in ("row", "caption", "note") or s.zone in ("methods", "results", "back"):
            flag = False
        elif s.zone in ("abstract", "conclusion"):
            flag = (
                bool(cues["earlier"][s.id])
                and not ours
                and not cues["future"][s.id]
                and bool(cues["heading.background"][s.id])
            )
        elif s.zone == "introduction":
            flag = (
                not ours
                and not re.search(r"(?i)added value|implications|limitations", s.section)
                and not (cues["aim"][s.id] and not s.cites)
            )
            flag &= s.cites or not (
                s.paragraph == last_of_introduction and cues["design"][s.id] and not cues["earlier"][s.id]
            )
            flag |= bool(re.search(r"(?i)\b(?:we|our)\b.{0,20}\b(?:previous|recent|earlier)", s.text))
        else:
            frank = cues["limit"][s.id] or cues["future"][s.id] or cues["ordinal"][s.id] or cues["heading.limit"][s.id]
            flag = (
                not ours
                and not frank
                and (
                    others
                    or s.cites
                    or carried
                    and bool(re.search(r"\d|^(?:They|Their|Th(?:at|e|is) (?:study|trial|authors))", s.text))
                )
            )
            carried = flag and (others or carried)
        flags.append(bool(flag))
    return flags


def layout_features(paper: Paper, cues: dict[str, np.ndarray], earlier: list[bool], likeness: np.ndarray) -> np.ndarray:
    """What is known of each sentence apart from its meaning. `likeness` is to the title."""
    sentences = paper.sentences
    totals = Counter(s.zone for s in sentences if s.kind == "prose")
    seen: Counter[str] = Counter()
    opened: dict[int, set[str]] = defaultdict(set)
    places = []
    for s in sentences:
        first = not s.id or sentences[s.id - 1].paragraph != s.paragraph
        last = s.id + 1 == len(sentences) or sentences[s.id + 1].paragraph != s.paragraph
        at, left = seen[s.zone], totals[s.zone] - seen[s.zone]
        seen[s.zone] += s.kind == "prose"
        share, length = at / max(totals[s.zone], 1), len(s.text.split())
        within = [1, share, share * (1 - share) * 4, at == 0, at < 3, left <= 1, left <= 3]
        places.append(
            [(s.zone == zone) * float(x) for zone in get_args(Zone) for x in within]
            + [s.kind == kind for kind in get_args(Kind)]
            + [name in opened[s.paragraph] for name in _CARRIED]
            + [first, last, s.cites, earlier[s.id], length < 9, min(length, 60) / 30, any(map(str.isdigit, s.text))]
        )
        opened[s.paragraph] |= {name for name in _CARRIED if cues[name][s.id]}
    return np.column_stack([np.array(places, np.float32), *cues.values(), 2 * likeness]).astype(np.float32)
