"""Fills a site with a course of synthetic learners. Their code is really graded; their habits are drawn at random."""

import random
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from sqlalchemy import insert
from sqlmodel import Session, col, func, select

from app.accounts import users
from app.accounts.identity import Caller
from app.accounts.tables import User
from app.courses.access import Membership, memberships
from app.courses.scoring import ledger, standings
from app.courses.tables.assignments import Assignment, Item
from app.courses.tables.attempts import Attempt
from app.courses.tables.people import Course, Member
from app.practice.tables import Unlock
from app.site import Site
from app.storage.columns import now
from app.submissions import jobs
from app.submissions.tables import Result, Submission
from graders import Report, mutants
from graders.spec import Exercise

INSTRUCTOR = "instructor@demo.example"
_WEEK = timedelta(days=7)
_PER_ASSIGNMENT = 4
_Program = tuple[str, Report]


@dataclass(frozen=True)
class Size:
    learners: int = 60
    exercises: int = 12
    # Wrong submissions before a right one, on average.
    tries: float = 1.8


def learner_email(number: int) -> str:
    return f"learner-{number:04}@demo.example"


def as_instructor(site: Site, course: Course) -> tuple[Caller, Membership]:
    """The demo's instructor, as the functions behind the pages take them."""
    with site.database.read() as session:
        user = users.instructor_by_email(session, INSTRUCTOR)
        return Caller(user, ""), next(each for each in memberships(session, user.id) if each.course.id == course.id)


def sign_in_line(site: Site, address: str, course: Course, role: str, email: str) -> str:
    with site.database.write() as session:
        user = users.by_email(session, email)
        assert user is not None
        return f"Sign in as {role}: {users.one_time_link(session, user, address)}?next=/courses/{course.id}"


def settle(site: Site) -> None:
    """Brings the standings up to date, as a running server's jobs would."""
    while waiting := jobs.claim(site, standings.REBUILD):
        standings.rebuild_step(site, waiting[0])


def populate(site: Site, size: Size) -> Course:
    """Makes the learners, assignments and submissions.

    The last assignment opened two days ago, and the others a week apart before it.
    """
    rng = random.Random(0)
    exercises = [entry.exercise for entry in list(site.library.public.exercises.values())[: size.exercises]]
    weeks = [exercises[start : start + _PER_ASSIGNMENT] for start in range(0, len(exercises), _PER_ASSIGNMENT)]
    start = now().replace(minute=0, second=0, microsecond=0) - timedelta(days=2) - _WEEK * (len(weeks) - 1)
    with site.database.write() as session:
        course, learners = _enrol(session, size, start)
        for index, week in enumerate(weeks):
            assignment = _assign(session, course, f"Week {index + 1}", start + index * _WEEK, week)
            for exercise in week:
                _work(session, rng, size, exercise, _programs(site, exercise), learners, assignment)
    settle(site)
    return course


def _enrol(session: Session, size: Size, start: datetime) -> tuple[Course, list[Member]]:
    course = Course(title="Demo course (synthetic learners)", timezone="Europe/London", join_code="DEMOCOURSE")
    accounts = [User(email=learner_email(number)) for number in range(1, size.learners + 1)]
    session.add_all([course, *accounts])
    instructor = users.create(session, INSTRUCTOR, is_instructor=True)
    session.add(
        Member(course_id=course.id, user_id=instructor.id, email=INSTRUCTOR, role="instructor", came_as_staff=True)
    )
    learners = [
        Member(
            course_id=course.id,
            user_id=user.id,
            email=learner_email(number),
            account_email=learner_email(number),
            name=f"Synthetic learner {number:04}",
            student_id=f"{number:05}",
            joined_at=start,
        )
        for number, user in enumerate(accounts, 1)
    ]
    session.add_all(learners)
    return course, learners


def _assign(session: Session, course: Course, title: str, opens: datetime, exercises: list[Exercise]) -> Assignment:
    locks: dict[str, Any] = {"hints": True, "counterexamples": True, "plots": True, "solutions": False}
    due = opens + timedelta(days=5)
    assignment = Assignment(
        course_id=course.id, title=title, opens_at=opens, due_at=due, late_penalty=20, attempt_limit=None, **locks
    )
    session.add(assignment)
    session.flush()
    session.add_all(
        Item(assignment_id=assignment.id, exercise_id=each.id, position=at, points=10)
        for at, each in enumerate(exercises)
    )
    return assignment


def _programs(site: Site, exercise: Exercise) -> list[_Program]:
    """The solution, then wrong programs: listed mistakes, and mutants for those that nobody listed."""
    spec = exercise.spec
    listed, unlisted = [each.code for each in spec.mistakes], [each.source for each in mutants(spec.solution)]
    grade = partial(site.grader.grade, exercise, show_lines=spec.shows_lines(is_public=True))
    graded = [(code, grade(code)) for code in (*listed[:2], *unlisted[-3:], *listed[2:4])]
    wrong = [(code, report) for code, report in graded if report.status != "accepted"]
    return [(spec.solution, grade(spec.solution)), *wrong]


def _work(
    session: Session,
    rng: random.Random,
    size: Size,
    exercise: Exercise,
    programs: list[_Program],
    learners: list[Member],
    assignment: Assignment,
) -> None:
    right, *wrong = programs
    opens = assignment.opens_at
    sent: list[tuple[Member, datetime, _Program]] = []
    hints = []
    for learner in rng.sample(learners, int(len(learners) * rng.uniform(0.8, 0.98))):
        tries = rng.choices(
            wrong, [1 / rank for rank in range(1, len(wrong) + 1)], k=int(rng.expovariate(1 / (size.tries + 0.5)))
        )
        last = opens + min(now() - opens, timedelta(days=5.6)) * rng.uniform(0.2, 1)
        own = [*tries, *[right] * (rng.random() < 0.85)]
        sent += [(learner, last - timedelta(minutes=len(own) - at), program) for at, program in enumerate(own)]
        taken = min(len(tries) // 2, len(exercise.spec.hints))
        hints.append({"user_id": learner.user_id, "exercise_id": exercise.id, "hints": taken})
    session.connection().execute(insert(Unlock), hints)
    store_graded(session, assignment.id, exercise.id, exercise.version, sent)


def store_graded(
    session: Session, assignment_id: int, exercise_id: str, version: str, sent: list[tuple[Member, datetime, _Program]]
) -> None:
    """Stores graded submissions in bulk, with their attempts. The assignment's standings must be rebuilt after it."""
    session.flush()
    connection = session.connection()
    last_id = session.exec(select(func.max(Submission.id))).one() or 0
    rows = [{"user_id": learner.user_id, "created_at": at, "code": code} for learner, at, (code, _) in sent]
    connection.execute(insert(Submission).values(exercise_id=exercise_id), rows)
    ids = session.exec(select(Submission.id).where(Submission.id > last_id).order_by(col(Submission.id))).all()
    reports = dict(each[2] for each in sent)
    results = {code: Result.values(0, version, report) for code, report in reports.items()}
    connection.execute(
        insert(Result),
        [results[code] | {"submission_id": id_} for id_, (_, _, (code, _)) in zip(ids, sent, strict=True)],
    )
    attempts = [
        {
            "member_id": learner.id,
            "submission_id": id_,
            "received_at": at,
            "status": report.status,
            "score": report.score,
        }
        for id_, (learner, at, (_, report)) in zip(ids, sent, strict=True)
    ]
    connection.execute(insert(Attempt).values(exercise_id=exercise_id, charged_to=[assignment_id]), attempts)
    # Answers for marking and challenges' results need more of the ledger than a row each.
    verdicts = {code: ledger.verdict_of(report) for code, report in reports.items()}
    by_id = ((id_, verdicts[code]) for id_, (_, _, (code, _)) in zip(ids, sent, strict=True))
    ledger.record_verdicts(session, exercise_id, {id_: each for id_, each in by_id if each.by_hand or each.held_out})
