"""Links a platform's course to one here."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from sqlmodel import Session, col, delete, select

from app.accounts.tables import User
from app.courses import removal, times
from app.courses.access import open_memberships
from app.courses.people import codes
from app.courses.tables.assignments import Assignment
from app.courses.tables.people import Course, LogEntry, can
from app.errors import Refusal
from app.lms.protocol.claims import Launch
from app.lms.tables import Context, Platform
from app.storage.columns import now
from app.submissions.tables import Job

SYNC_INTERVAL = timedelta(hours=1)
_TIME_TO_SAVE = timedelta(minutes=2)


def find(session: Session, platform: Platform, launch: Launch) -> Context | None:
    context = session.exec(select(Context).filter_by(**_key(platform, launch))).first()
    return None if context is None or _is_being_deleted(session, context.course_id) else context


def is_live(session: Session, context: Context) -> bool:
    """Whether its course is still linked to it, and can still change."""
    stored, course = session.get(Context, context.course_id), session.get(Course, context.course_id)
    is_linked = stored and (stored.platform_id, stored.context_id) == (context.platform_id, context.context_id)
    return bool(is_linked and course and not course.archived_at and not _is_being_deleted(session, course.id))


def title_of(launch: Launch) -> str:
    return launch.course.title or launch.course.label or "Untitled course"


def new_course(session: Session, launch: Launch) -> Course:
    course = Course(title=title_of(launch), timezone="UTC", join_code=codes.new_join_code())
    with suppress(Refusal):
        course.timezone = times.checked_zone(launch.parameter("timezone"))
    session.add(course)
    session.flush()
    return course


def linkable(session: Session, platform: Platform, launch: Launch, user: User) -> list[Course]:
    """The user's courses that are linked to nothing; or to this very course, before the tool was installed anew."""

    def is_free(course: Course) -> bool:
        context = session.get(Context, course.id)
        return context is None or _is_among(session, context, platform, [launch.course.id])

    return [course for course in _managed(session, user) if not course.archived_at and is_free(course)]


def originals(session: Session, platform: Platform, launch: Launch, user: User) -> list[Course]:
    """The user's courses that are linked to one which the platform's course was copied from."""
    history = launch.parameter("copied_from").split(",")
    named = session.get(Assignment, launch.assignment_id) if launch.assignment_id else None

    def is_original(course: Course) -> bool:
        context = session.get(Context, course.id)
        is_named = named is not None and named.course_id == course.id
        return is_named or (context is not None and _is_among(session, context, platform, history))

    return list(filter(is_original, _managed(session, user)))


def link(session: Session, platform: Platform, launch: Launch, course: Course, actor: str) -> Context:
    key = _key(platform, launch)
    # A course that is being deleted may still hold it.
    session.exec(delete(Context).filter_by(**key).where(col(Context.course_id) != course.id))
    context = (session.get(Context, course.id) or Context(course_id=course.id, **key)).sqlmodel_update(key)
    session.add(context)
    # The platform says who is in the course, so the join code can only ask.
    course.has_roster = True
    session.add(LogEntry(course_id=course.id, actor=actor, text=f"Linked to “{title_of(launch)}” at {platform.name}."))
    session.flush()
    return context


def note_launch(context: Context, launch: Launch, *, is_staff: bool) -> None:
    """Keeps what a launch says of the platform's services. Staff expect to find the roster up to date."""
    known = (context.memberships_url, context.line_items_url, context.sections_link_id != "")
    context.title, context.launched_at = title_of(launch), now()
    context.memberships_url = launch.roster.context_memberships_url or context.memberships_url
    context.line_items_url = launch.grades.lineitems or context.line_items_url
    context.scopes = " ".join(launch.grades.scope) or context.scopes
    if launch.resource_link and launch.sections is not None:
        context.sections_link_id = launch.resource_link.id
    has_news = known != (context.memberships_url, context.line_items_url, context.sections_link_id != "")
    is_far_off = context.sync_due_at is None or context.sync_due_at > now() + SYNC_INTERVAL
    if is_staff or has_news or is_far_off:
        context.sync_due_at = now()


def expect_column(context: Context) -> None:
    """Looks again soon, by when the instructor will have saved the new link and its column in the LMS."""
    soon = now() + _TIME_TO_SAVE
    context.sync_due_at = min(context.sync_due_at or soon, soon)


def _key(platform: Platform, launch: Launch) -> dict[str, Any]:
    return {"platform_id": platform.id, "deployment_id": launch.deployment_id, "context_id": launch.course.id}


def _managed(session: Session, user: User) -> list[Course]:
    return [each.course for each in open_memberships(session, user) if can(each.member, "manage")]


def _is_among(session: Session, context: Context, platform: Platform, context_ids: list[str]) -> bool:
    is_same_lms = session.get_one(Platform, context.platform_id).provider == platform.provider
    return is_same_lms and context.context_id in context_ids


def _is_being_deleted(session: Session, course_id: int) -> bool:
    return session.get(Job, (removal.DELETE_COURSE, course_id)) is not None
