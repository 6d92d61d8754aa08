"""Puts an assignment's hold on submissions' results, and lifts it.

The hold is on the submission, and not on the learner's place in the course. So it also hides the result in free
practice and in other courses, and leaving the course does not lift it.
"""

from collections.abc import Collection, Iterable

from sqlalchemy import bindparam, delete, insert
from sqlmodel import Session, col, select

from app.courses.scoring import changes, work
from app.courses.tables.assignments import Assignment, Item
from app.courses.tables.attempts import Attempt
from app.courses.tables.people import Member
from app.submissions.tables import Submission, Withholding

_ADD = insert(Withholding)
_HOLDERS = select(Withholding.assignment_id).join(Submission)
_HOLDERS = _HOLDERS.where(Submission.user_id == bindparam("user"), Submission.exercise_id == bindparam("exercise"))


def hold_new(session: Session, submission: Submission, assignment_ids: set[int]) -> bool:
    """Withholds a new submission for these assignments, and says whether any does.

    So does whichever holds its sender's earlier ones, or they could leave the course and send the same code again.
    """
    sender = {"user": submission.user_id, "exercise": submission.exercise_id}
    holders = assignment_ids | set(session.connection().scalars(_HOLDERS, sender))
    _hold(session, [submission.id], holders)
    return bool(holders)


def _hold(session: Session, submission_ids: Iterable[int], assignment_ids: Collection[int]) -> None:
    if rows := [{"submission_id": each, "assignment_id": id_} for each in submission_ids for id_ in assignment_ids]:
        session.connection().execute(_ADD, rows)


def hold_earlier_work(session: Session, assignment: Assignment) -> None:
    """Withholds what has been sent since the assignment opened, where it did not withhold that at the time."""
    exercise_ids = select(Item.exercise_id).where(Item.assignment_id == assignment.id)
    senders = select(Attempt.member_id).join(Member).where(Member.course_id == assignment.course_id)
    member_ids = session.exec(senders.where(col(Attempt.exercise_id).in_(exercise_ids)).distinct()).all()
    sent = {
        attempt.submission_id
        for some in work.batches(member_ids)
        for each in work.load(session, some, assignment_id=assignment.id)
        for attempt, _ in each.rulings
        if attempt.submission_id
    }
    held = session.exec(select(Withholding.submission_id).where(Withholding.assignment_id == assignment.id))
    _hold(session, sent - set(held), [assignment.id])
    _announce(session, assignment.id)


def holds_any(session: Session, assignment_id: int) -> bool:
    return session.exec(select(Withholding).filter_by(assignment_id=assignment_id).limit(1)).first() is not None


def lift(session: Session, assignment_id: int) -> None:
    session.exec(delete(Withholding).where(col(Withholding.assignment_id) == assignment_id))
    _announce(session, assignment_id)


def _announce(session: Session, assignment_id: int) -> None:
    """What learners may see has changed in every assignment, of any course, that shares an exercise with this one."""
    exercise_ids = select(Item.exercise_id).where(Item.assignment_id == assignment_id).correlate(None)
    for each in session.exec(
        select(Item.assignment_id).where(col(Item.exercise_id).in_(exercise_ids)).distinct()
    ).all():
        changes.announce(session, each)
