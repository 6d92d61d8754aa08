"""Notes which cells of a platform's gradebook may be out of date, and works out which of those are.

A note is made in the transaction that changes the grade, so none is lost. It holds no score.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from sqlalchemy import TextClause, bindparam, text
from sqlmodel import Session, col, select, update

from app.courses.gradebook import released
from app.courses.gradebook.released import ReleasedGrade
from app.courses.people import members
from app.courses.scoring import changes
from app.courses.tables.people import Member
from app.lms.tables import Delivery, LineItem
from app.storage.columns import UtcTime, now
from app.storage.database import Database

_CELLS_AT_ONCE = 50
_NOTE = """
INSERT INTO lti_deliveries (line_item_id, member_id, due_at, is_compared, is_in_doubt, is_refused, failures, problem)
SELECT id, member_id, :now, false, false, false, 0, ''
FROM lti_line_items JOIN lti_participants USING (course_id)
WHERE url IS NOT NULL AND {conditions}
ON CONFLICT (line_item_id, member_id) DO UPDATE SET due_at = excluded.due_at, is_compared = false
"""


@changes.listen
def note_change(session: Session, assignment_id: int, member_id: int | None) -> None:
    note(session, assignment_id=assignment_id, **{"member_id": member_id} if member_id else {})


def note(session: Session, **scope: int) -> None:
    """Notes the cells of a `course_id`, an `assignment_id`, a `member_id`, or several of those at once."""
    session.connection().execute(_noting(tuple(scope)), {"now": now(), **scope})


@cache
def _noting(names: tuple[str, ...]) -> TextClause:
    conditions = " AND ".join(f"{name} = :{name}" for name in names)
    return text(_NOTE.format(conditions=conditions)).bindparams(bindparam("now", type_=UtcTime))


def retry(session: Session, course_id: int) -> None:
    """Makes a course's failed sendings due at once."""
    columns = select(LineItem.id).where(LineItem.course_id == course_id)
    has_failed = (col(Delivery.line_item_id).in_(columns), col(Delivery.failures) > 0)
    session.exec(update(Delivery).where(*has_failed).values(due_at=now()))


def compare_some(database: Database) -> bool:
    """Compares some noted cells with what arrived, which needs no platform. Says whether there were any."""
    is_noted = col(Delivery.due_at).is_not(None) & ~col(Delivery.is_compared)
    noted = select(Delivery).where(is_noted | (col(Delivery.changes_at) < now())).limit(_CELLS_AT_ONCE)
    with database.read() as session:
        if session.exec(noted.limit(1)).first() is None:
            return False
    with database.write_step() as session:
        by_column = defaultdict(list)
        for delivery in session.exec(noted):
            by_column[delivery.line_item_id].append(delivery)
        for line_item_id, deliveries in by_column.items():
            compare(session, session.get_one(LineItem, line_item_id), deliveries)
    return True


def compare(session: Session, line_item: LineItem, deliveries: Sequence[Delivery]) -> dict[int, ReleasedGrade]:
    """Leaves due only those that differ from what the learner may see now. Gives those grades, by member id."""
    ids = [each.member_id for each in deliveries]
    learners = select(Member.id).where(col(Member.id).in_(ids), *members.active(line_item.course_id, teaching=False))
    learner_ids = set(session.exec(learners))
    grades = released.grades(session, line_item.assignment_id, learner_ids)
    for each in deliveries:
        grade = grades.get(each.member_id)
        agrees = not each.is_in_doubt and (each.points, each.out_of) == score_of(grade)
        each.is_compared, each.changes_at = True, grade.changes_at if grade else None
        # A platform takes no score for someone who is not its learner.
        if agrees or each.member_id not in learner_ids:
            each.due_at, each.failures, each.problem, each.is_refused = None, 0, "", False
        else:
            each.due_at = each.due_at or now()
    return grades


def score_of(grade: ReleasedGrade | None) -> tuple[float | None, float | None]:
    """The points that the platform should show and what they are out of, or two Nones for an empty cell."""
    return (None, None) if grade is None or grade.is_excused else (round(grade.points, 6), grade.out_of)
