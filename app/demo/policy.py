"""The demo's slip days, accommodation, extensions and sections' times, and a timed exam whose results are withheld."""

import random
from datetime import timedelta

from sqlmodel import Session

from app.courses.access import Membership
from app.courses.allowances import accommodations, extensions, section_times
from app.courses.assignments import editing
from app.courses.assignments.fields import AssignmentFields, ItemFields
from app.courses.people import members, sections
from app.courses.scoring import dependencies, ledger, withholding
from app.courses.tables.assignments import Assignment, Sitting
from app.courses.tables.people import Course
from app.demo.classroom import Size, as_instructor, learner_email, store_graded
from app.site import Site
from app.storage.columns import now
from graders.spec import Exercise

_EXAM_MINUTES = 45


def add(site: Site, course: Course) -> list[str]:
    _, instructor = as_instructor(site, course)
    with site.database.read() as session:
        weeks = [each for each in editing.listed(session, course.id) if each.title.startswith("Week")]
        last_lab = sections.listed(session, course.id)[-1]
    accommodations.set_slip_days(site, instructor, accommodations.SlipBank(slip_days=3))
    longer = accommodations.ManyAccommodations(learners=[learner_email(1)], time_factor=1.5, extra_days=2)
    accommodations.accommodate(site, instructor, longer)
    excuse = extensions.ManyExtensions(learners=[learner_email(2)], excused=True)
    extensions.extend_many(site, instructor, weeks[0], excuse)
    next_week = (now() + timedelta(days=7)).date().isoformat()
    later = extensions.ManyExtensions(learners=[learner_email(4), learner_email(5)], due=next_week)
    extensions.extend_many(site, instructor, weeks[-1], later)
    section_times.change(site, instructor, weeks[-1], {f"due {last_lab.id}": next_week})
    _add_exam(site, instructor)
    return ["The learner can start the timer of “Midterm”, and the instructor can release its results."]


def _add_exam(site: Site, instructor: Membership) -> None:
    entries = list(site.library.public.exercises.values())
    exercises = [each.exercise for each in entries[Size().exercises :][:2] or entries[:1]]
    fields = AssignmentFields(
        title="Midterm",
        exercises=[ItemFields(id=each.id, extra_credit=bool(at)) for at, each in enumerate(exercises)],
        opens=(now() - timedelta(days=1)).date().isoformat(),
        due=(now() + timedelta(days=2)).date().isoformat(),
        time_limit=_EXAM_MINUTES,
        results=False,
        hints=False,
    )
    exam = editing.save(site, instructor, site.library.public, fields)
    with site.database.write() as session:
        _sit(site, session, exam, exercises[0])


def _sit(site: Site, session: Session, exam: Assignment, exercise: Exercise) -> None:
    """Half of the class has sat it already, but not the learner that the demo's link signs in."""
    rng, started_after = random.Random(0), ledger.last_attempt_id(session)
    codes = [exercise.spec.solution, exercise.spec.solution, *(each.code for each in exercise.spec.mistakes[:1])]
    programs = [(code, site.grader.grade(exercise, code)) for code in codes]
    sent = []
    for learner in members.everyone(session, exam.course_id, teaching=False)[1::2]:
        started = now() - timedelta(hours=rng.uniform(1, 20))
        session.add(
            Sitting(assignment_id=exam.id, member_id=learner.id, started_at=started, started_after=started_after)
        )
        sent.append((learner, started + timedelta(minutes=rng.uniform(10, _EXAM_MINUTES)), rng.choice(programs)))
    store_graded(session, exam.id, exercise.id, exercise.version, sent)
    withholding.hold_earlier_work(session, exam)
    dependencies.note(session, [(exam.id, None)])
