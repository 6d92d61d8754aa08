"""Lets a learner who changes section keep the times under which they have worked.

A roster or the LMS can move anyone at any time, and last month's work must not become late or early by that.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime

from sqlalchemy import bindparam, exists
from sqlmodel import Session, col, select

from app import dates
from app.courses.scoring import work
from app.courses.scoring.rules import ScoringRules
from app.courses.tables.assignments import Assignment, Extension, SectionTimes, Sitting
from app.courses.tables.attempts import Attempt
from app.courses.tables.people import LogEntry

# A roster asks this for each learner that it moves, so it is built once.
_IS_AT_RISK = select(
    exists().where(col(SectionTimes.section_id).in_(bindparam("sections")))
    & (
        exists().where(col(Attempt.member_id) == bindparam("member"))
        | exists().where(col(Sitting.member_id) == bindparam("member"))
    )
)


@contextmanager
def keeping_times(session: Session, member_id: int, section_ids: Collection[int]) -> Iterator[None]:
    """The block puts the member in or out of these sections. An extension then covers what their new times do not."""
    if not (
        section_ids and session.connection().scalar(_IS_AT_RISK, {"member": member_id, "sections": list(section_ids)})
    ):
        yield
        return
    session.flush()
    before, works = work.rules_for(session, [member_id]), work.load(session, [member_id])
    yield
    session.flush()
    for key, after in work.rules_for(session, [member_id]).items():
        rulings = (ruled for each in works if each.key[:2] == key for ruled in each.rulings)
        moments = [attempt.received_at for attempt, ruling in rulings if ruling == "counts"]
        moments += filter(None, (before[key].terms.started_at, before[key].timer_ends))
        if moments:
            _keep(session, member_id, before[key], after, min(moments), max(moments))


def _keep(
    session: Session, member_id: int, before: ScoringRules, after: ScoringRules, first: datetime, last: datetime
) -> None:
    """Keeps the earlier opening or the later due time, if their work from `first` to `last` needs it."""
    kept = {}
    if after.opens > max(before.opens, first):
        kept["opens_at"] = min(before.opens, first)
    if after.due and after.due < min(before.due or last, last):
        kept["due_at"] = before.due or last
    if not kept:
        return
    held = session.get(Extension, (after.assignment_id, member_id))
    session.add((held or Extension(assignment_id=after.assignment_id, member_id=member_id)).sqlmodel_update(kept))
    assignment = session.get_one(Assignment, after.assignment_id)
    times = " and ".join(f"{name.removesuffix('_at')} {dates.shown(at, after.terms.zone)}" for name, at in kept.items())
    text = f"“{assignment.title}”: keeps the times that they worked under, {times}."
    session.add(LogEntry(course_id=assignment.course_id, member_id=member_id, actor="A change of section", text=text))
