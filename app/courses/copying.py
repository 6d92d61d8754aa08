"""Copies what instructors have set up in a course, with its dates moved, and nothing of its people or their work.

Rows are copied column by column, so a new setting is carried over without being named here. Only a new table, or a
column that records what happened in one term, needs a word below.
"""

from datetime import date, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import Column, inspect
from sqlmodel import Session, SQLModel, func, select

from app.courses import times
from app.courses.tables.assignments import Assignment, Item, SectionTimes
from app.courses.tables.insight import GroupMessage
from app.courses.tables.marking import Rubric
from app.courses.tables.people import Course, Section

# Each comes after those that it refers to.
COPIED: tuple[type[SQLModel], ...] = (Section, Assignment, Item, SectionTimes, GroupMessage, Rubric)
# Columns that a copy starts afresh.
_OF_ONE_TERM: dict[type[SQLModel], set[str]] = {
    Course: {"title", "join_code", "has_roster", "created_at", "archived_at"},
    Assignment: {"opened_after", "opens_by_clock", "released_at"},
    GroupMessage: {"sample_id"},
}


def first_day(session: Session, course: Course) -> date | None:
    """The day, by the course's clocks, on which its first assignment opens."""
    first = session.exec(select(func.min(Assignment.opens_at)).where(Assignment.course_id == course.id)).one()
    return first.astimezone(ZoneInfo(course.timezone)).date() if first else None


def exercise_ids(session: Session, course: Course) -> set[str]:
    return set(session.exec(select(Item.exercise_id).join(Assignment).where(Assignment.course_id == course.id)))


def settings_of(course: Course, days: int) -> dict[str, Any]:
    """The course's own settings, for its copy."""
    return _values(course, days, course.timezone)


def copy_contents(session: Session, source: Course, target: Course, days: int) -> dict[int, int]:
    """Copies sections, assignments and what hangs on them. Gives the new assignments' ids by the old ones'.

    Call `private_exercises.carry_over` first, or the target holds the source's private exercises outright.
    """
    new_ids: dict[str, dict[int, int]] = {"courses": {source.id: target.id}}
    for table in COPIED:
        stored: Any = inspect(table, raiseerr=True)
        parents: dict[Column[Any], dict[int, int]] = {
            key.parent: new_ids[key.column.table.name]
            for key in stored.local_table.foreign_keys
            if key.column.table.name in new_ids and key.column.name == "id"
        }
        query = select(table).where(*(column.in_(ids) for column, ids in parents.items())).order_by(*stored.primary_key)
        originals: list[Any] = list(session.exec(query))
        copies: list[Any] = [
            table(
                **_values(row, days, source.timezone)
                | {column.key: ids[getattr(row, column.key)] for column, ids in parents.items()}
            )
            for row in originals
        ]
        session.add_all(copies)
        session.flush()
        if "id" in table.model_fields:
            new_ids[stored.local_table.name] = {old.id: new.id for old, new in zip(originals, copies, strict=True)}
    return new_ids["assignments"]


def _values(row: SQLModel, days: int, zone: str) -> dict[str, Any]:
    values = row.model_dump(exclude={"id", *_OF_ONE_TERM.get(type(row), ())})
    return {name: _moved(each, days, zone) if isinstance(each, datetime) else each for name, each in values.items()}


def _moved(moment: datetime, days: int, zone: str) -> datetime:
    """The same time on the course's clocks, so many days later. One that the clocks skip is an hour after."""
    moved = moment.astimezone(ZoneInfo(zone)) + timedelta(days=days)
    # It must pass as a time that was typed would.
    return times.parse(moved.isoformat(), zone, "moved time", field="starts")
