"""Deletes an assignment or a course: at once as far as anyone can see, and its many rows in short steps after."""

import secrets
from typing import Any

from sqlalchemy import ColumnElement, delete, inspect, tuple_, update
from sqlalchemy import select as select_columns
from sqlmodel import Session, SQLModel, col, select

from app.courses.tables.assignments import Assignment
from app.courses.tables.attempts import Attempt
from app.courses.tables.marking import Answer
from app.courses.tables.people import Course, JoinRequest, LogEntry, Member
from app.courses.tables.regrades import Regrade, Rerun
from app.courses.tables.standings import GroupMember, Standing
from app.site import Site
from app.submissions import jobs

DELETE_ASSIGNMENT, DELETE_COURSE = "delete assignment", "delete course"
_ROWS_AT_ONCE = 1000


def delete_assignment(session: Session, assignment_id: int) -> None:
    session.exec(delete(Assignment).where(col(Assignment.id) == assignment_id))
    jobs.add(session, DELETE_ASSIGNMENT, assignment_id)
    _clear_assignment(session, assignment_id)


def delete_course(session: Session, course_id: int) -> None:
    """Starts deleting a course. Every way into it is closed first. Submissions are the learners' own, and stay."""
    closed = {"user_id": None, "invitation_code": None, "is_active": False}
    session.exec(update(Member).where(col(Member.course_id) == course_id).values(closed))
    session.exec(update(Course).where(col(Course.id) == course_id).values(join_code=f"-{secrets.token_hex()}"))
    session.exec(update(Regrade).where(col(Regrade.course_id) == course_id).values(state="discarded"))
    for table in (Assignment, JoinRequest):
        session.exec(delete(table).where(col(table.course_id) == course_id))
    jobs.add(session, DELETE_COURSE, course_id)
    _clear_course(session, course_id)


def assignment_step(site: Site, assignment_id: int) -> None:
    with site.database.write() as session:
        _clear_assignment(session, assignment_id)


def course_step(site: Site, course_id: int) -> None:
    with site.database.write() as session:
        _clear_course(session, course_id)


def delete_some(
    session: Session, table: type[SQLModel], condition: ColumnElement[bool], most: int | None = None
) -> bool:
    """Deletes as many of the rows as one short transaction should, and says whether that was all of them."""
    most = most or _ROWS_AT_ONCE
    key: Any = inspect(table, raiseerr=True).primary_key
    some = select_columns(*key).where(condition).limit(most).correlate(None)
    return session.connection().execute(delete(table).where(tuple_(*key).in_(some))).rowcount < most


def _clear_assignment(session: Session, assignment_id: int) -> None:
    if all(delete_some(session, table, col(table.assignment_id) == assignment_id) for table in (GroupMember, Standing)):
        jobs.finish(session, DELETE_ASSIGNMENT, assignment_id)


def _clear_course(session: Session, course_id: int) -> None:
    members = select(Member.id).where(Member.course_id == course_id)
    parts: list[tuple[type[SQLModel], ColumnElement[bool]]] = [
        (Rerun, col(Rerun.regrade_id).in_(select(Regrade.id).where(Regrade.course_id == course_id))),
        *((table, col(table.member_id).in_(members)) for table in (Answer, Attempt, GroupMember, Standing)),
        *((table, col(table.course_id) == course_id) for table in (LogEntry, Member)),
    ]
    if all(delete_some(session, *part) for part in parts):
        session.exec(delete(Course).where(col(Course.id) == course_id))
        jobs.finish(session, DELETE_COURSE, course_id)
