"""Writes each course's record of attempts, from which all its grades follow.

An attempt is recorded in the transaction that stores a signed-in learner's submission, and at no other time. So
nothing that happens to an account later, such as taking in a guest's work or being deleted, can change a grade.
"""

from typing import Any

from sqlalchemy import bindparam, delete, insert, update
from sqlmodel import Session, col, func, select

from app.courses.scoring import hand_marks, prospects, standings, withholding
from app.courses.scoring.assigned import IS_USERS_LEARNER, assigned_to
from app.courses.scoring.work import Verdict, Verdicts
from app.courses.tables.assignments import Assignment, Item
from app.courses.tables.attempts import WITHDRAWN, Attempt
from app.courses.tables.challenges import HeldOut
from app.courses.tables.people import Course, Member
from app.errors import Refusal
from app.submissions.tables import Submission, Withholding, is_withheld
from graders import Report

# Statements that run with every submission are built once: building one costs more than running it.
_LEARNING = select(Member.id, Course.archived_at).join(Course).where(*IS_USERS_LEARNER)
_ADD = insert(Attempt)
_IS_ITS = col(Attempt.submission_id) == bindparam("submission")
_RECORDERS = select(Attempt.member_id).where(_IS_ITS)
_SET_VERDICT = update(Attempt).where(_IS_ITS)


def record_attempt(session: Session, submission: Submission, *, is_draft: bool = False) -> bool:
    """Enters a submission in each of its sender's courses, or refuses it if they have no attempt left for it.

    It is entered even where nothing assigns the exercise, since an instructor may yet do so from an earlier date.
    A draft that a timer hands in uses no attempt. Says whether its result is withheld.
    """
    places = session.connection().execute(_LEARNING, {"user": submission.user_id}).all()
    if not places:
        return withholding.hold_new(session, submission, set())
    exercise_id, received_at = submission.exercise_id, submission.created_at
    assigned = assigned_to(session, submission.user_id, exercise_id, received_at)
    chargeable = [] if is_draft else prospects.of(session, assigned, exercise_id, received_at)
    still_open = [each for each in chargeable if each.lateness.credit]
    charged = [each.assigned for each in still_open if each.attempts_left != 0]
    if still_open and not charged:
        raise Refusal(409, "You have used all your attempts at this exercise. You can still run the examples.")
    rows = [
        {"member_id": member_id, "exercise_id": exercise_id, "submission_id": submission.id, "received_at": received_at}
        | {"charged_to": [each.rules.assignment_id for each in charged if each.member_id == member_id]}
        | {"is_draft": is_draft}
        for member_id, archived_at in places
        if archived_at is None
    ]
    if rows:
        session.connection().execute(_ADD, rows)
    holders = {each.rules.assignment_id for each in assigned if each.rules.is_withheld}
    return withholding.hold_new(session, submission, holders)


def verdict_of(report: Report) -> Verdict:
    return Verdict(report.status, report.score, hand_marks.handed_in(report), HeldOut.of(report))


def record_verdict(session: Session, submission: Submission, report: Report) -> None:
    """Enters a submission's first verdict."""
    verdicts: Verdicts = {submission.id: verdict_of(report)}
    record_verdicts(session, submission.exercise_id, verdicts, with_signatures=bool(report.signature))


def record_verdicts(session: Session, exercise_id: str, verdicts: Verdicts, *, with_signatures: bool = True) -> None:
    """Gives submissions to one exercise their status and score, by id, in every course that has recorded them.

    A first verdict that is right changes no signature, and is quicker without `with_signatures`.
    """
    connection = session.connection()
    member_ids: set[int] = set()
    for submission_id, verdict in verdicts.items():
        if recorders := connection.scalars(_RECORDERS, {"submission": submission_id}).all():
            # A grader error is not the learner's doing, so it stays free even if a regrade later mends it.
            # But an attempt given back would tell of a result that is withheld, so that waits for `release`.
            is_free = verdict.status == "grader_error" and not session.exec(select(is_withheld(submission_id))).one()
            refund: dict[str, Any] = {"charged_to": []} if is_free else {}
            connection.execute(_SET_VERDICT, {"submission": submission_id} | verdict._asdict() | refund)
            for member_id in recorders if verdict.by_hand else ():
                hand_marks.enter(session, member_id, exercise_id, verdict.by_hand or ())
            member_ids.update(recorders)
    for member_id in member_ids:
        works = standings.refresh(session, member_id, with_signatures=with_signatures, exercise_id=exercise_id)
        if any(each.may_use_slip_days for each in works):
            standings.refresh(session, member_id, with_signatures=False)


def release(session: Session, assignment_id: int) -> None:
    """Lifts an assignment's hold on results, and gives back the attempts that grader errors had used under it."""
    held = select(Withholding.submission_id).where(Withholding.assignment_id == assignment_id)
    failed = select(Attempt).where(Attempt.status == "grader_error", col(Attempt.submission_id).in_(held))
    attempts = session.exec(failed).all()
    withholding.lift(session, assignment_id)
    for attempt in attempts:
        if not session.exec(select(is_withheld(attempt.submission_id))).one():
            attempt.charged_to = []
            session.flush()
            standings.refresh(session, attempt.member_id)


def last_attempt_id(session: Session) -> int:
    """How far the ledger has got, which tells earlier from later without a clock."""
    return session.exec(select(func.max(Attempt.id))).one() or 0


def detach_account(session: Session, user_id: str) -> None:
    """Before an account is deleted: its courses keep the attempts at what they have assigned, and lose the rest."""
    # By submission and not by member, since they may have left a place or lost it.
    is_sent = col(Attempt.submission_id).in_(select(Submission.id).where(Submission.user_id == user_id))
    member_ids = set(session.exec(select(Attempt.member_id).where(is_sent).distinct()))
    for member_id in member_ids:
        course_id = session.get_one(Member, member_id).course_id
        assigned = select(Item.exercise_id).join(Assignment).where(Assignment.course_id == course_id)
        # One that was charged stays, in case its exercise is put back in the assignment.
        is_unassigned = col(Attempt.exercise_id).not_in(assigned) & (col(Attempt.charged_to) == [])
        session.exec(delete(Attempt).where(col(Attempt.member_id) == member_id, is_sent, is_unassigned))
    session.exec(update(Attempt).where(is_sent, col(Attempt.status).is_(None)).values(status=WITHDRAWN))
    session.exec(update(Attempt).where(is_sent).values(submission_id=None))
    for member_id in member_ids:
        standings.refresh(session, member_id)


def move(session: Session, from_member_id: int, to_member_id: int) -> None:
    """Hands one member's attempts to another of the same course, as when two rows prove to be one person."""
    session.exec(update(Attempt).where(col(Attempt.member_id) == from_member_id).values(member_id=to_member_id))
    hand_marks.move(session, from_member_id, to_member_id)
    for member_id in (from_member_id, to_member_id):
        standings.refresh(session, member_id)
