"""Erases a person from every course: their rows with all that hangs on them, and mentions in what staff wrote."""

import re
from dataclasses import dataclass
from typing import Any

from sqlmodel import Session, col, delete, or_, select, update

from app.courses.tables.assignments import Override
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
        mentions += _blot(session, {address}, select(LogEntry).where(_holds(LogEntry.text, address)), "text")
        mentions += _blot(session, {address}, select(Override).where(_holds(Override.comment, address)), "comment")
    # A name means this person only within their own courses.
    for course_id, words in names:
        mentions += _blot(session, words, select(LogEntry).where(LogEntry.course_id == course_id), "text")
        mentions += _blot(session, words, select(Override).join(Member).where(Member.course_id == course_id), "comment")
    return Erased(len(theirs), mentions, held_by_others)


def _names(member: Member) -> set[str]:
    family, _, given = member.name.partition(", ")
    ids = {each for each in (member.student_id, member.login, member.canvas_id) if len(each) >= _SHORTEST_ID}
    return {member.name, f"{given} {family}".strip(), *ids} - {""}


def _holds(column: Any, text: str) -> Any:
    return col(column).icontains(text, autoescape=True)


def _blot(session: Session, words: set[str], query: Any, field: str) -> int:
    """Replaces whole words in a field of each row, and says how many there were."""
    if not words:
        return 0
    choices = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    pattern = re.compile(rf"(?<![\w.+-])(?:{choices})(?![\w@-]|\.\w)", re.IGNORECASE)
    total = 0
    for row in session.exec(query).all():
        text, count = pattern.subn(_NOBODY, getattr(row, field))
        setattr(row, field, text)
        total += count
    return total
