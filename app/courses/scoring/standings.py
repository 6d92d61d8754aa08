"""Keeps the stored standings equal to what the ledger and the rules give.

They are stored so that a gradebook need not read every attempt, and only `refresh` writes them. The ledger calls it
for each verdict. For everything else that a standing depends on, `dependencies` sees the change and it is
followed on commit, so code that edits an assignment, an extension or an override has nothing to remember.

A whole assignment is rebuilt by a job, a few members at a time. Until that is done its stored rows are out of date,
and `unsettled` tells readers to work them out for themselves.
"""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from sqlalchemy import Delete, bindparam, delete, event, insert
from sqlmodel import Session, col, select

from app.courses.scoring import changes, dependencies, work
from app.courses.scoring.earning import StandingFacts, Work
from app.courses.tables.assignments import Assignment, Item
from app.courses.tables.people import Member
from app.courses.tables.regrades import Regrade
from app.courses.tables.standings import GroupMember, Standing
from app.site import Site
from app.submissions import jobs
from app.submissions.tables import Job

REBUILD = "rebuild standings"
# What one transaction may spend, counted in attempts read: about 20 ms of the write lock.
STEP_BUDGET = 1000
_MEMBER_COST = 40
_MOST_AT_ONCE = 30
_INSERTS = {table: insert(table) for table in (Standing, GroupMember)}
_OWN = select(Assignment.id).where(Assignment.course_id == bindparam("course"))
_REBUILDING = _OWN.join(Job, col(Job.subject) == Assignment.id).where(Job.kind == REBUILD)
_APPLYING = select(Regrade.id, Regrade.exercise_id).where(Regrade.state == "applying")


def refresh(session: Session, member_id: int, *, with_signatures: bool = True, **scope: int | str) -> list[Work]:
    """Stores a member's standings again: all of them, or only for an `assignment_id` or an `exercise_id`."""
    works = work.load(session, [member_id], **scope)
    scope["member_id"] = member_id
    standings = [each.summary._asdict() for each in works if each.rulings or each.override is not None]
    _replace(session, Standing, scope, standings)
    if with_signatures:
        signatures = [
            {"member_id": member_id, "assignment_id": each.rules.assignment_id, "exercise_id": each.exercise_id}
            | {"signature": signature, "submission_id": latest}
            for each in works
            for signature, latest in each.signatures().items()
        ]
        _replace(session, GroupMember, scope, signatures)
    # Even the moment at which a withheld submission was graded could tell something of it.
    for assignment_id in {each.rules.assignment_id for each in works if not each.rules.is_withheld}:
        changes.announce(session, assignment_id, member_id)
    return works


def _replace(session: Session, table: Any, scope: dict[str, int | str], rows: list[dict[str, Any]]) -> None:
    session.connection().execute(_deleting(table, frozenset(scope)), scope)
    if rows:
        session.connection().execute(_INSERTS[table], rows)


def walk_members(session: Session, job: Job, course_id: int, budget: int, visit: Callable[[int], list[Work]]) -> int:
    """Visits a course's members from where a job has got to. Gives the budget left, which is 0 unless it is done."""
    after = select(Member.id).where(Member.course_id == course_id, Member.id > job.cursor).order_by(col(Member.id))
    for member_id in session.exec(after.limit(budget // _MEMBER_COST + 1)).all():
        budget -= _MEMBER_COST + sum(len(each.attempts) for each in visit(member_id))
        job.cursor = member_id
        if budget <= 0:
            return 0
    return budget


def rebuild_step(site: Site, assignment_id: int) -> None:
    with site.database.write() as session:
        if job := session.get(Job, (REBUILD, assignment_id)):
            _rebuild_some(session, job, STEP_BUDGET)


def _rebuild_some(session: Session, job: Job, budget: int) -> int:
    if assignment := session.get(Assignment, job.subject):
        budget = walk_members(
            session, job, assignment.course_id, budget, lambda each: refresh(session, each, assignment_id=job.subject)
        )
    if budget:
        session.delete(job)
    return budget


@dataclass(frozen=True)
class Unsettled:
    """A course's assignments whose stored standings a job has yet to bring up to date."""

    assignment_ids: set[int]
    # Those that are being applied, as ids and exercise ids.
    regrades: list[tuple[int, str]]

    def verdicts(self, session: Session, member_ids: Collection[int]) -> work.Verdicts:
        """Those that regrades have yet to store.

        Read them before the attempts, so that one which is stored meanwhile is found in one or the other.
        """
        verdicts: work.Verdicts = {}
        for regrade in self.regrades:
            verdicts |= work.rerun_verdicts(session, member_ids, *regrade)
        return verdicts

    def summaries(self, session: Session, member_ids: Collection[int]) -> Iterator[StandingFacts]:
        """The standings that these members will have once the jobs are done."""
        reading = work.Reading(self.verdicts(session, member_ids))
        for assignment_id in self.assignment_ids:
            yield from (each.summary for each in work.load(session, member_ids, reading, assignment_id=assignment_id))


def unsettled(session: Session, course_id: int) -> Unsettled:
    connection = session.connection()
    rebuilding = set(connection.scalars(_REBUILDING, {"course": course_id}))
    # Another course's regrade changes this one's grades too, where both count the same submission.
    regrades = list(session.exec(_APPLYING))
    if regrades:
        holding = _OWN.join(Item).where(col(Item.exercise_id).in_([exercise_id for _, exercise_id in regrades]))
        rebuilding.update(connection.scalars(holding, {"course": course_id}))
        if rebuilding:
            rebuilding.update(dependencies.sharing_slip_days(session, course_id))
    return Unsettled(rebuilding, regrades)


@cache
def _deleting(table: Any, names: frozenset[str]) -> Delete:
    return delete(table).where(*(getattr(table, name) == bindparam(name) for name in names))


@event.listens_for(Session, "before_commit")
def _follow_changes(session: Session) -> None:
    session.flush()
    stale, revalued = dependencies.take(session)
    for assignment_id, member_id in stale | revalued:
        changes.announce(session, assignment_id, member_id)
    # Too many for one transaction, as after an extension for a whole section.
    if len(stale) > _MOST_AT_ONCE:
        stale = {(assignment_id, None) for assignment_id, _ in stale}
    budget = STEP_BUDGET
    for assignment_id, member_id in stale:
        if member_id:
            refresh(session, member_id, assignment_id=assignment_id)
            continue
        job = jobs.add(session, REBUILD, assignment_id)
        # A small class is done here and now.
        budget = budget and _rebuild_some(session, job, budget)
