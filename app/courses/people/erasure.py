"""Erases a person from every course: their rows with all that hangs on them, and mentions in what staff wrote."""

import re
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, delete, or_, select, update

from app.courses.tables.assignments import Override
from app.courses.tables.attempts import Attempt
from app.courses.tables.marking import Answer, Comment, Thread
from app.courses.tables.people import LogEntry, Member

_NOBODY = "an erased person"
# A shorter id or login cannot be told from a score or a word.
_SHORTEST_ID = 5


@dataclass(frozen=True)
class Erased:
    records: int
    mentions: int
    # Accounts that hold a place under the address. Whoever registered it may have been someone else.
    held_by_others: list[str]


def erase(session: Session, email: str) -> Erased:
    """Erases the records of an address. Call it once the account, if any, has been deleted."""
    found = session.exec(select(Member).where(or_(Member.email == email, Member.account_email == email))).all()
    theirs = [each for each in found if each.user_id is None]
    held_by_others = sorted({each.account_email for each in found if each.user_id})
    addresses = {email, *(address for each in theirs for address in (each.email, each.account_email) if address)}
    names = [(each.course_id, _names(each)) for each in theirs]
    session.exec(delete(Member).where(col(Member.id).in_([each.id for each in theirs])))
    mentions = session.exec(update(LogEntry).where(col(LogEntry.actor).in_(addresses)).values(actor=_NOBODY)).rowcount
    for address in addresses:
        for text in (LogEntry.text, Override.comment, Answer.comment, Comment.text):
            mentions += _blot(session, {address}, text, col(text).icontains(address, autoescape=True))
    # A name means this person only within their own courses.
    for course_id, words in names:
        its_members = select(Member.id).where(Member.course_id == course_id)
        mentions += _blot(session, words, LogEntry.text, col(LogEntry.course_id) == course_id)
        mentions += _blot(session, words, Override.comment, col(Override.member_id).in_(its_members))
        mentions += _blot(session, words, Answer.comment, col(Answer.member_id).in_(its_members))
        its_threads = select(Thread.id).join(Attempt).where(col(Attempt.member_id).in_(its_members))
        mentions += _blot(session, words, Comment.text, col(Comment.thread_id).in_(its_threads))
    return Erased(len(theirs), mentions, held_by_others)


def _names(member: Member) -> set[str]:
    family, _, given = member.name.partition(", ")
    ids = {each for each in (member.student_id, member.login, member.canvas_id) if len(each) >= _SHORTEST_ID}
    return {member.name, f"{given} {family}".strip(), *ids} - {""}


def _blot(session: Session, words: set[str], column: Any, among: ColumnElement[bool]) -> int:
    """Replaces whole words in a column of these rows, and says how many there were."""
    if not words:
        return 0
    choices = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    pattern = re.compile(rf"(?<![\w.+-])(?:{choices})(?![\w@-]|\.\w)", re.IGNORECASE)
    total = 0
    # Texts alone are read, since a whole Log of objects would keep other people's saves waiting.
    for old in session.exec(select(column).where(among).distinct()).all():
        new, count = pattern.subn(_NOBODY, old)
        if count:
            total += (
                count * session.exec(update(column.class_).where(among, column == old).values({column: new})).rowcount
            )
    return total
