"""What staff see of their course's link to an LMS and can do about it, for its page and for the API."""

from typing import Annotated

from fastapi import Depends
from sqlmodel import Session

from app.courses.access import CanSeeWork, Membership
from app.courses.assignments import editing
from app.courses.tables.assignments import Assignment
from app.errors import Refusal
from app.lms.grades import columns, outbox
from app.lms.tables import Context
from app.site import CurrentSite, Site
from app.storage.columns import now


def _linked(site: CurrentSite, membership: CanSeeWork) -> Context:
    with site.database.read() as session:
        return _context(session, membership)


Linked = Annotated[Context, Depends(_linked)]


def sync_now(site: Site, membership: Membership) -> None:
    """Reads the roster and the columns again, and sends every score that the platform lacks."""
    with site.database.write_step() as session:
        _context(session, membership).sync_due_at = now()
        assignment_ids = {each.assignment_id for each in columns.of_course(session, membership.course.id)}
    for assignment_id in assignment_ids:
        with site.database.write_step() as session:
            outbox.note(session, assignment_id=assignment_id)


def add_column(site: Site, membership: Membership, assignment: Assignment) -> None:
    with site.database.write() as session:
        context = _context(session, membership)
        if not columns.may_add(context):
            raise Refusal(409, "The LMS does not let this site add columns. Add the assignment in the LMS instead.")
        columns.ask_for(session, context, editing.current(session, assignment))


def unlink(site: Site, membership: Membership) -> None:
    with site.database.write() as session:
        if context := session.get(Context, membership.course.id):
            session.delete(context)
            membership.record(session, f"Unlinked from “{context.title}” in the LMS.")


def _context(session: Session, membership: Membership) -> Context:
    if context := session.get(Context, membership.course.id):
        return context
    raise Refusal(404, "This course is not linked to an LMS.")
