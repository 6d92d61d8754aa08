"""The grades that learners may see now, for whatever passes grades on to them."""

from collections.abc import Collection
from typing import NamedTuple

from sqlmodel import Session

from app.courses.assignments import editing
from app.courses.scoring import work


class ReleasedGrade(NamedTuple):
    # With extra credit, this can be more than `out_of`.
    points: float
    out_of: float
    is_excused: bool = False


def grades(session: Session, assignment_id: int, member_ids: Collection[int]) -> dict[int, ReleasedGrade]:
    """By member id, for up to `work.MOST_MEMBERS`. There is none where it is withheld, or where nothing counts."""
    points = {item.exercise_id: item.points for item in editing.items_of(session, assignment_id)}
    earned: dict[int, float] = {}
    for each in work.load(session, member_ids, assignment_id=assignment_id):
        if each.summary.best_id is not None or each.summary.is_overridden:
            earned[each.member_id] = earned.get(each.member_id, 0) + each.summary.score * points[each.exercise_id]
    return {member_id: ReleasedGrade(total, sum(points.values())) for member_id, total in earned.items()}
