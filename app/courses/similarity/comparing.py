"""The job that compares an assignment's submissions, an exercise at a step. Staff start it by asking for the result."""

import hashlib
import time
from collections.abc import Iterable, Iterator
from datetime import timedelta
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import insert
from sqlalchemy import select as select_columns
from sqlmodel import Session, SQLModel, col, delete, func, or_, select, update

from app.courses.access import Membership
from app.courses.assignments import editing
from app.courses.people import members
from app.courses.similarity import pairing
from app.courses.similarity.fingerprints import Reader
from app.courses.tables.assignments import Assignment
from app.courses.tables.attempts import Attempt
from app.courses.tables.people import LogEntry, Member
from app.courses.tables.similarity import Comparison, CrowdMember, Likeness
from app.courses.tables.standings import Standing
from app.site import Site
from app.storage.columns import now
from app.submissions import jobs
from app.submissions.tables import Job, Submission
from graders.spec import Spec

COMPARE = "compare submissions"
# The closest pairs that are kept for an item, which bounds the time that storing them holds the write lock.
_MOST_PAIRS = 5000
# Near a deadline there is always newer work. After this many rounds, what was found stands for a while.
_MOST_ROUNDS, _STANDS_FOR = 3, timedelta(seconds=30)
_LOGGED_ONCE_IN = timedelta(hours=1)
_BREATH_SECONDS, _TURN_SECONDS = 0.0001, 0.25
_T = TypeVar("_T")


class _Work(NamedTuple):
    member_id: int
    submission_id: int
    code: str


def bring_up_to_date(site: Site, membership: Membership, assignment: Assignment) -> bool:
    """Whether what is stored is up to date. If it is not, the job or a verdict that it needs is on its way."""
    with site.database.read() as session:
        if not _outdated(site, session, assignment):
            return not _awaits_grading(session, assignment)
        if session.get(Job, (COMPARE, assignment.id)):
            return False
    with site.database.write() as session:
        jobs.add(session, COMPARE, assignment.id)
        text = f"Looked for similar work in “{assignment.title}”."
        lately = select(LogEntry.id).filter_by(course_id=assignment.course_id, actor=membership.member.label, text=text)
        is_logged = session.exec(lately.where(LogEntry.at > now() - _LOGGED_ONCE_IN)).first()
        if not (is_logged or membership.course.archived_at):
            membership.record(session, text)
    site.scheduler.wake()
    return False


def compare_step(site: Site, assignment_id: int) -> None:
    with site.database.read() as session:
        assignment, job = session.get(Assignment, assignment_id), session.get(Job, (COMPARE, assignment_id))
        outdated = _outdated(site, session, assignment) if assignment else {}
        most_steps = _MOST_ROUNDS * len(editing.items_of(session, assignment_id))
    if assignment and job and outdated and job.cursor < most_steps:
        _compare(site, assignment, *next(iter(outdated.items())))
        return
    with site.database.write() as session:
        jobs.finish(session, COMPARE, assignment_id)
        if job and outdated:
            its_own = update(Comparison).filter_by(assignment_id=assignment_id)
            session.exec(its_own.values(stands_until=now() + _STANDS_FOR))


def _outdated(site: Site, session: Session, assignment: Assignment) -> dict[str, str]:
    """The exercises that need comparing, each with its present basis. The one that has waited longest is first."""
    summary = (
        select_columns(col(Standing.exercise_id), col(Standing.best_id), col(Standing.last_at), col(Member.user_id))
        .join(Member)
        .where(*_compared_in(assignment))
        .order_by(col(Standing.member_id))
    )
    work: dict[str, list[Any]] = {item.exercise_id: [] for item in editing.items_of(session, assignment.id)}
    for exercise_id, *facts in session.connection().execute(summary):
        work.get(exercise_id, []).append(facts)
    stored = select(Comparison).filter_by(assignment_id=assignment.id).order_by(col(Comparison.compared_at))
    done = {each.exercise_id: each for each in session.exec(stored) if each.exercise_id in work}
    outdated = {}
    for exercise_id in [*(each for each in work if each not in done), *done]:
        entry, last = site.library.entries.get(exercise_id), done.get(exercise_id)
        basis = hashlib.sha256(repr((entry and entry.version, work[exercise_id])).encode()).hexdigest()
        is_current = (last.basis == basis or (last.stands_until or now()) > now()) if last else not work[exercise_id]
        if not is_current:
            outdated[exercise_id] = basis
    return outdated


def _awaits_grading(session: Session, assignment: Assignment) -> bool:
    """Whether work has just come in that has no verdict yet, as in an exam, where Submit does not wait for one."""
    exercise_ids = [item.exercise_id for item in editing.items_of(session, assignment.id)]
    waiting = select(Attempt.id).join(Member).where(Member.course_id == assignment.course_id)
    waiting = waiting.where(col(Attempt.status).is_(None), col(Attempt.exercise_id).in_(exercise_ids))
    return session.exec(waiting.where(Attempt.received_at > now() - _STANDS_FOR).limit(1)).first() is not None


def _compared_in(assignment: Assignment) -> list[Any]:
    """Conditions on Standing and its Member: the present learners, where they have work that counts."""
    learners = members.active(assignment.course_id, teaching=False)
    return [*learners, Standing.assignment_id == assignment.id, col(Standing.best_id).is_not(None)]


def _work(session: Session, assignment: Assignment, exercise_id: str) -> list[_Work]:
    """Each learner's submission that gives the score, and their last one that counts. Practice is left out."""
    is_theirs = (col(Attempt.member_id) == Standing.member_id) & (col(Attempt.exercise_id) == Standing.exercise_id)
    query = select(Attempt.member_id, func.min(Submission.id), Submission.code).select_from(Standing).join(Member)
    query = query.join(Attempt, is_theirs).join(Submission, col(Submission.id) == Attempt.submission_id)
    query = query.where(*_compared_in(assignment), Standing.exercise_id == exercise_id)
    query = query.where(or_(Attempt.id == Standing.best_id, Attempt.received_at == Standing.last_at))
    return sorted(_Work(*row) for row in session.exec(query.group_by(col(Attempt.member_id), Submission.code)))


def _compare(site: Site, assignment: Assignment, exercise_id: str, basis: str) -> None:
    with site.database.read() as session:
        work = _work(session, assignment, exercise_id)
    entry = site.library.entries.get(exercise_id)
    found = _findings(site, entry.exercise.spec, work) if entry else {}
    if site.scheduler.is_stopping:
        return
    item: dict[str, Any] = {"assignment_id": assignment.id, "exercise_id": exercise_id}
    # Should the assignment, a learner or a submission have gone meanwhile, this fails and the step is done again.
    with site.database.write() as session:
        for table in (Likeness, CrowdMember):
            session.exec(delete(table).filter_by(**item))
            if rows := found.get(table):
                session.connection().execute(insert(table).values(item), rows)
        session.merge(Comparison(**item, basis=basis, stands_until=None))
        session.exec(update(Job).filter_by(kind=COMPARE, subject=assignment.id).values(cursor=Job.cursor + 1))


def _findings(site: Site, spec: Spec, work: list[_Work]) -> dict[type[SQLModel], list[dict[str, Any]]]:
    """The rows to store, by table."""
    reader = Reader.of(spec)
    programs = [pairing.Program(each.member_id, reader.fingerprints(each.code)) for each in _giving_way(site, work)]
    solution = reader.fingerprints(spec.solution)
    in_crowds = [
        {"member_id": work[at].member_id, "submission_id": work[at].submission_id, "crowd": number}
        for number, crowd in enumerate(pairing.crowds(programs, solution))
        for at in crowd
    ]
    return {Likeness: _likenesses(work, _giving_way(site, pairing.matches(programs, solution))), CrowdMember: in_crowds}


def _likenesses(work: list[_Work], batches: Iterable[list[pairing.Match]]) -> list[dict[str, Any]]:
    """For any two learners, or a learner and the solution, their closest submissions."""
    closest: dict[tuple[int, int | None], dict[str, Any]] = {}
    for first, second, score in sorted((each for batch in batches for each in batch), key=lambda each: -each.score):
        one, other = work[first], None if second is None else work[second]
        other_id, other_submission_id = other[:2] if other else (None, None)
        row = {"member_id": one.member_id, "submission_id": one.submission_id, "score": score}
        others = {"other_member_id": other_id, "other_submission_id": other_submission_id}
        closest.setdefault((one.member_id, other_id), row | others)
    pairs = [row for (_, other_id), row in closest.items() if other_id]
    return [row for (_, other_id), row in closest.items() if not other_id] + pairs[:_MOST_PAIRS]


def _giving_way(site: Site, things: Iterable[_T]) -> Iterator[_T]:
    """Lets requests have the interpreter between things, and gradings the processor. Ends early if the server stops."""
    turn_ends = time.thread_time() + _TURN_SECONDS
    for thing in things:
        if site.scheduler.is_stopping:
            return
        yield thing
        time.sleep(_BREATH_SECONDS)
        if time.thread_time() > turn_ends:
            site.queue.let_others_go_first()
            turn_ends = time.thread_time() + _TURN_SECONDS
