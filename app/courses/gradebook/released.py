"""The grades that learners may see now, for whatever passes grades on to them."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from sqlmodel import Session, col, select

from app.courses.assignments import editing
from app.courses.scoring import standings, work
from app.courses.tables.assignments import Assignment, Extension, out_of


class ReleasedGrade(NamedTuple):
    # With extra credit, this can be more than `out_of`.
    points: float
    out_of: float
    is_excused: bool = False
    # When the latest of the submissions that give the score was received.
    submitted_at: datetime | None = None
    # When a challenge's private rows will take the place of the public ones.
    changes_at: datetime | None = None


def grades(session: Session, assignment_id: int, member_ids: Collection[int]) -> dict[int, ReleasedGrade]:
    """By member id, for up to `work.MOST_MEMBERS`. There is none where it is withheld, or where nothing counts."""
    assignment, items = session.get(Assignment, assignment_id), editing.items_of(session, assignment_id)
    if assignment is None or assignment.is_withheld:
        return {}
    verdicts = standings.unsettled(session, assignment.course_id).verdicts(session, member_ids)
    scored = defaultdict(list)
    for each in work.load(session, member_ids, work.Reading(verdicts, for_learner=True), assignment_id=assignment_id):
        if each.summary.has_score:
            scored[each.member_id].append(each)
    points, total = {item.exercise_id: item.points for item in items}, out_of(items)
    found = {
        member_id: ReleasedGrade(
            sum(each.summary.score * points.get(each.exercise_id, 0) for each in works),
            total,
            submitted_at=max((each.scoring.received_at for each in works if each.scoring), default=None),
            changes_at=min(
                (each.reveals_at for each in works if each.is_provisional and each.reveals_at), default=None
            ),
        )
        for member_id, works in scored.items()
    }
    excused = select(Extension.member_id).filter_by(assignment_id=assignment_id, is_excused=True)
    excused_ids = session.exec(excused.where(col(Extension.member_id).in_(member_ids)))
    return found | dict.fromkeys(excused_ids, ReleasedGrade(0, total, is_excused=True))
