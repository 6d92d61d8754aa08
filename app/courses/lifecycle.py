"""Making, changing, copying, archiving and deleting a course."""

from datetime import date

from pydantic import BaseModel, ConfigDict, Field
from sqlmodel import Session

from app.accounts.identity import Caller
from app.courses import copying, private_exercises, removal, times
from app.courses.access import Membership
from app.courses.assignments import editing
from app.courses.people import codes, learner_view, places
from app.courses.scoring import ledger
from app.courses.tables.people import Course, Member
from app.errors import Refusal
from app.site import Site
from app.storage.columns import now
from app.web.forms import SentForm
from app.web.parameters import Title

_MOST_DAYS = 36_500


class CourseFields(BaseModel):
    model_config = ConfigDict(extra="forbid")

    title: Title
    timezone: Title = "UTC"


class CopyFields(BaseModel):
    model_config = ConfigDict(extra="forbid")

    title: Title
    starts: date | None = Field(None, description="The day on which the copy's first assignment opens.")
    days: int | None = Field(
        None, ge=-_MOST_DAYS, le=_MOST_DAYS, description="Or else, how many days later every date is."
    )
    archive: bool = Field(False, description="Whether to archive the original.")


def create(site: Site, caller: Caller, fields: CourseFields) -> Course:
    course = Course(title=fields.title, timezone=times.checked_zone(fields.timezone), join_code=codes.new_join_code())
    with site.database.write() as session:
        _found(session, course, caller)
    return course


def _found(session: Session, course: Course, caller: Caller) -> Membership:
    session.add(course)
    session.flush()
    founder = Member(course_id=course.id, email=caller.email, role="instructor", came_as_staff=True)
    places.enrol(session, founder, caller.user)
    return Membership(course, founder)


def copy(
    site: Site, caller: Caller, membership: Membership, fields: CopyFields, sent: SentForm | None = None
) -> tuple[Course, list[str]]:
    """Makes next term's course, with the caller as its only member.

    Also gives the private exercises that it cannot use until one of their editors allows it.
    """
    with site.database.write() as session:
        source = session.get_one(Course, membership.course.id)
        days = _days_later(fields, copying.first_day(session, source))
        course = Course(**copying.settings_of(source, days), title=fields.title, join_code=codes.new_join_code())
        founder = _found(session, course, caller)
        assigned = copying.exercise_ids(session, source)
        waiting = private_exercises.carry_over(session, site.library, founder.member, assigned)
        copying.copy_contents(session, source, course, days)
        founder.record(session, f"Copied from “{source.title}”, with its dates moved by {days:+,} days.")
        membership.record(session, f"Copied the course to “{course.title}”.")
        if fields.archive:
            _set_archived(session, membership, sent, is_archived=True)
    return course, waiting


def _days_later(fields: CopyFields, first_day: date | None) -> int:
    if fields.starts and fields.days is not None:
        raise Refusal(422, "Give `starts` or `days`, and not both.")
    if first_day is None or fields.days is not None:
        return fields.days or 0
    if fields.starts is None:
        raise Refusal(422, "Give the day on which the copy's first assignment opens.", field="starts")
    if abs(days := (fields.starts - first_day).days) > _MOST_DAYS:
        raise Refusal(422, f"That day is in the year {fields.starts.year}.", field="starts")
    return days


def set_archived(site: Site, membership: Membership, sent: SentForm | None = None, *, is_archived: bool) -> Course:
    """Archives a course, so that it can only be read; or restores it."""
    with site.database.write() as session:
        return _set_archived(session, membership, sent, is_archived=is_archived)


def _set_archived(session: Session, membership: Membership, sent: SentForm | None, *, is_archived: bool) -> Course:
    course = session.get_one(Course, membership.course.id)
    if is_archived != bool(course.archived_at):
        if sent and is_archived and (unfinished := _unfinished(session, course)):
            sent.confirm(f"{unfinished} Archive the course anyway?")
        course.archived_at = now() if is_archived else None
        learner_view.drop_all(session, course.id)
        membership.record(session, "Archived the course." if is_archived else "Restored the course.")
    return course


def _unfinished(session: Session, course: Course) -> str:
    """What archiving would cut short, in words."""
    for each in editing.listed(session, course.id):
        if each.is_withheld and each.has_opened:
            return f"The results of “{each.title}” have not been released, and would stay hidden."
        if each.due_at and each.due_at > now():
            return f"“{each.title}” is not yet due, and no more work would count for it."
    return ""


def change(site: Site, membership: Membership, fields: CourseFields, sent: SentForm) -> None:
    """Stores the title and the time zone. A new zone changes how times are shown, and not when they are."""
    typed = fields.model_dump() | {"timezone": times.checked_zone(fields.timezone)}
    with site.database.write() as session:
        course = session.get_one(Course, membership.course.id)
        current = course.model_dump(include=set(typed))
        if (values := sent.merged(typed, current)) != current:
            course.sqlmodel_update(values)
            text = f"Set the course's title to “{course.title}” and its time zone to {course.timezone}."
            membership.record(session, text)


def replace_join_code(site: Site, membership: Membership, old: str) -> str:
    """Changes the join code.

    Gives the new code. If `old` has been replaced already, a colleague may have handed out its successor.
    """
    with site.database.write() as session:
        course = session.get_one(Course, membership.course.id)
        if old in ("", course.join_code):
            course.join_code = codes.new_join_code()
            membership.record(session, "Replaced the join code.")
    return course.join_code


def delete(site: Site, membership: Membership) -> None:
    """Deletes the course and its record. Submissions are the learners' own, and stay."""
    with site.database.write() as session:
        for each in editing.listed(session, membership.course.id):
            if each.is_withheld:
                ledger.release(session, each.id)
        removal.delete_course(session, membership.course.id)
