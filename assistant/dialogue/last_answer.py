"""Less, or more, of the answer that was just given."""

from dataclasses import replace

from assistant.answering.plan import Plan, point_for
from assistant.evidence.study import Study
from assistant.resources import cue, say

_FURTHER_POINTS = 3


def shorter(plan: Plan) -> Plan:
    """At the plainest level, simpler means less: the first point, with any scope or deaths that must go with it."""
    first = next((point for point in plan.points if not point.fixed), None)
    points = tuple(p for p in plan.points if p is first or p.fixed or cue("meaning.death").search(p.source))
    return replace(plan, points=points, opening=plan.opening or say("talk.main_point"), question="")


def further(plan: Plan, study: Study) -> Plan:
    """The next best sentences, else those that follow the ones already told."""
    told = [s for point in plan.points for s in point.citations]
    following = [
        after for s in told for after in study.sentences[s.id + 1 : s.id + 2] if after.paragraph == s.paragraph
    ]
    fresh = [s for s in dict.fromkeys((*plan.spare, *following)) if s not in told and s.kind in ("prose", "item")]
    if not fresh or not plan.found:
        return Plan(False, (), opening=say("talk.no_more"))
    points = (*(point_for(s, study) for s in fresh[:_FURTHER_POINTS]), *(point for point in plan.points if point.fixed))
    return Plan(True, points, opening=say("talk.more"), spare=tuple(fresh[_FURTHER_POINTS:]))
