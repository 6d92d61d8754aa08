"""Ties assignments to the columns of a platform's gradebook."""

import re
from typing import Any
from urllib.parse import urlsplit

from sqlmodel import Session, col, delete, select

from app.courses.assignments import editing
from app.courses.tables.assignments import Assignment, out_of
from app.lms import links
from app.lms.grades import outbox
from app.lms.protocol import claims
from app.lms.protocol.claims import Column
from app.lms.protocol.services import Services
from app.lms.tables import Context, Delivery, LineItem, ResourceLink
from app.storage.columns import now

_TAG = "subgrader-"


def description(session: Session, assignment: Assignment) -> dict[str, Any]:
    """The line item that the platform should make for an assignment."""
    points, tag = out_of(editing.items_of(session, assignment.id)), f"{_TAG}{assignment.id}"
    return {"label": assignment.title, "scoreMaximum": points, "resourceId": tag, "tag": tag}


def tie(session: Session, assignment: Assignment, url: str) -> None:
    """Sends an assignment's scores to a column from now on, in place of any other assignment's."""
    known = of_course(session, assignment.course_id)
    same = next((each for each in known if each.url and _key(each.url) == _key(url)), None)
    if same and same.assignment_id == assignment.id:
        same.url = url
        return
    session.exec(delete(LineItem).where(col(LineItem.assignment_id) == assignment.id, col(LineItem.url).is_(None)))
    line_item = same or LineItem(course_id=assignment.course_id)
    line_item.assignment_id, line_item.url = assignment.id, url
    session.add(line_item)
    session.flush()
    outbox.note(session, assignment_id=assignment.id)


def ask_for(session: Session, context: Context, assignment: Assignment) -> None:
    """Has a column found or made for an assignment that has none, where the platform allows it."""
    if may_add(context) and not session.exec(select(LineItem).filter_by(assignment_id=assignment.id)).first():
        session.add(LineItem(course_id=context.course_id, assignment_id=assignment.id))
        context.sync_due_at = now()


def may_add(context: Context) -> bool:
    return bool(context.line_items_url) and claims.LINE_ITEM_SCOPE in context.scopes.split()


def of_course(session: Session, course_id: int) -> list[LineItem]:
    return list(session.exec(select(LineItem).filter_by(course_id=course_id).order_by(col(LineItem.id))))


def sync(services: Services, context: Context) -> None:
    """Finds the columns that no launch has named yet, forgets deleted ones, and makes those that were asked for."""
    scopes = [each for each in (claims.LINE_ITEM_SCOPE, claims.READ_LINE_ITEM_SCOPE) if each in context.scopes.split()]
    if not (context.line_items_url and scopes):
        return
    listed = services.columns(context.line_items_url, scopes[0])
    with services.database.write() as session:
        if session.get(Context, context.course_id) is None:
            return
        _follow(session, context.course_id, listed)
        asked = select(Assignment).join(LineItem).where(LineItem.course_id == context.course_id)
        wanted = {each.id: description(session, each) for each in session.exec(asked.filter_by(url=None)).all()}
    for assignment_id, column in wanted.items():
        made = services.add_column(context.line_items_url, column)
        with services.database.write() as session:
            if session.get(Context, context.course_id) and (assignment := session.get(Assignment, assignment_id)):
                tie(session, assignment, made.id)


def _follow(session: Session, course_id: int, listed: list[Column]) -> None:
    known = {_key(each.url): each for each in of_course(session, course_id) if each.url}
    for column in listed:
        if known.pop(_key(column.id), None) is None and (assignment := _assignment_of(session, course_id, column)):
            tie(session, assignment, column.id)
    for unlisted in known.values():
        # Some platforms list only the columns that the tool itself made, so it must have refused a score too.
        if session.exec(select(Delivery).filter_by(line_item_id=unlisted.id, is_refused=True).limit(1)).first():
            session.delete(unlisted)


def _assignment_of(session: Session, course_id: int, column: Column) -> Assignment | None:
    if link := session.get(ResourceLink, (course_id, column.resource_link_id)):
        return session.get(Assignment, link.assignment_id)
    tagged = re.fullmatch(_TAG + r"([0-9]{1,9})", column.tag)
    return links.counterpart(session, course_id, int(tagged[1])) if tagged else None


def _key(url: str) -> tuple[str, str]:
    """What tells one column from another. A school's Canvas gives the same one under several host names."""
    parts = urlsplit(url)
    return parts.path, parts.query
