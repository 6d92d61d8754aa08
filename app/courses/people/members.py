"""Finds and lists the members of a course."""

import math
from dataclasses import dataclass
from typing import Any

from sqlalchemy import select as select_columns
from sqlmodel import Session, col, or_, select

from app.accounts.tables import User
from app.courses.tables.people import Member, who_can
from app.web import search as searching

PAGE = 100
_SEARCHED = (Member.name, Member.email, Member.account_email, Member.login, Member.student_id)


@dataclass(frozen=True)
class Page:
    members: list[Member]
    number: int
    total: int

    @property
    def last_number(self) -> int:
        return max(math.ceil(self.total / PAGE), 1)

    @property
    def has_next(self) -> bool:
        return self.number < self.last_number


def on_record(course_id: int) -> list[Any]:
    """Conditions on Member that select each person's row, whether or not they have been removed."""
    return [Member.course_id == course_id, Member.state != "retired", Member.role != "preview"]


def active(course_id: int, *, teaching: bool) -> list[Any]:
    """Conditions on Member that select a course's staff, or its learners."""
    return [
        Member.course_id == course_id,
        Member.is_active,
        who_can("see_work") if teaching else Member.role == "learner",
    ]


def for_account(session: Session, course_id: int, user: User) -> Member | None:
    """The row that the account holds; or else one that its address held; or else one that is addressed to it.

    Only the first is theirs without proof: compare its `user_id`.
    """
    is_theirs, was_theirs = col(Member.user_id) == user.id, col(Member.account_email) == user.email
    query = select(Member).where(*on_record(course_id), or_(is_theirs, was_theirs, Member.email == user.email))
    return max(
        session.exec(query), key=lambda each: (each.user_id == user.id, each.account_email == user.email), default=None
    )


def everyone(session: Session, course_id: int, *, teaching: bool) -> list[Member]:
    return listed(session, active(course_id, teaching=teaching))


def listed(session: Session, conditions: list[Any]) -> list[Member]:
    return list(session.exec(_in_order(select(Member).where(*conditions))))


def page(session: Session, conditions: list[Any], search: str, number: int) -> Page:
    """One page of the members that match a search, made in Python since SQLite folds the case of ASCII alone."""
    rows = session.exec(_in_order(select_columns(col(Member.id), *map(col, _SEARCHED)).where(*conditions)))
    ids = [row[0] for row in rows if not search or searching.matches(search, " ".join(row[1:]))]
    shown = select(Member).where(col(Member.id).in_(ids[(number - 1) * PAGE : number * PAGE]))
    return Page(list(session.exec(_in_order(shown))), number, len(ids))


def _in_order(query: Any) -> Any:
    return query.order_by(Member.email, Member.login, Member.id)
