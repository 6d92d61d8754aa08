"""The demo's homework with a written answer and a figure: a rubric, some marks, a comment and a second look."""

import hashlib
import random
import struct
import zlib
from datetime import timedelta
from pathlib import Path

import numpy as np
from sqlmodel import Session, select

from app.courses.access import Membership
from app.courses.assignments import editing
from app.courses.assignments.fields import AssignmentFields, ItemFields
from app.courses.marking import marks, parts, queue, rubrics, threads
from app.courses.marking.rubrics import RubricFields, RubricItem
from app.courses.people import members
from app.courses.people.scope import scope_of
from app.courses.tables.attempts import Attempt
from app.courses.tables.people import Course, Member
from app.demo import studio
from app.demo.classroom import as_instructor, store_graded
from app.practice.tables import Figure
from app.site import Site
from app.storage.columns import now
from app.submissions.tables import Submission
from app.web.forms import SentForm
from graders.spec import Exercise, with_answers

_ID, _WRITTEN = "far-point", "far_point"
_LOOPED = """def slope(x, y):
    top = bottom = 0
    for i in range(len(x)):
        top += x[i] * y[i]
        bottom += x[i] * x[i]
    return top / bottom
"""
_RUBRIC = [
    RubricItem(text="Says that each point is weighted by $x^2$", points=2),
    RubricItem(text="Concludes that a far point outweighs the rest", points=2),
    RubricItem(text="Blames a large $y$, and not a large $x$", points=-1),
]
# Each with the rubric's items that it earns.
_ANSWERS = {
    "Each point is weighted by $x^2$, so a far point outweighs the rest.": [1, 2],
    "Each point is weighted by $x^2$, so one far point outweighs all the rest.": [1, 2],
    "Each point is weighted by $x^2$, so a far point never outweighs the rest.": [1],
    "Every point is weighted by $x^2$ in the sum, and so a far point outweighs the others.": [1, 2],
    r"We have $w = \sum_i x_i y_i / \sum_i x_i^2$. If one $|x_k|$ is huge, then $w \approx y_k / x_k$.": [1, 2],
    "Its $y$ is large, so its error outweighs the errors of the other points.": [2, 3],
    "Its $y$ is very large, so its squared error outweighs those of the other points.": [2, 3],
    "It acts like a long lever on the line.": [2],
}


def add(site: Site, course: Course) -> list[str]:
    exercise = studio.publish(site, _ID, Path(__file__).with_name(f"{_ID}.yaml").read_text(), {})
    _, instructor = as_instructor(site, course)
    opens, due = ((now() - timedelta(days=days)).date().isoformat() for days in (8, 1))
    fields = AssignmentFields(title="Written homework", exercises=[ItemFields(id=_ID)], opens=opens, due=due)
    assignment = editing.save(site, instructor, site.library.curriculum([_ID]), fields)
    with site.database.write() as session:
        learners = members.everyone(session, course.id, teaching=False)[:24]
        _hand_in(site, session, assignment.id, exercise, learners)
    _mark_some(site, instructor, learners[:6])
    return ["Under Marking, staff have answers to mark and a second look to give. The learner has new feedback."]


def _hand_in(site: Site, session: Session, assignment_id: int, exercise: Exercise, learners: list[Member]) -> None:
    rng, sent, texts = random.Random(0), [], list(_ANSWERS)
    for number, learner in enumerate(learners):
        picture = _plot(rng)
        digest = hashlib.sha256(picture).hexdigest()
        assert learner.user_id
        session.add(
            Figure(user_id=learner.user_id, digest=digest, exercise_id=_ID, media_type="image/png", data=picture)
        )
        answers = {_WRITTEN: texts[(number + 5) % len(texts)], "line_plot": f"figure:{digest}"}
        code = with_answers(exercise.spec.solution if number % 3 else _LOOPED, answers)
        sent.append((learner, now() - timedelta(days=rng.uniform(2, 6)), (code, site.grader.grade(exercise, code))))
    store_graded(session, assignment_id, _ID, exercise.version, sent)


def _mark_some(site: Site, instructor: Membership, learners: list[Member]) -> None:
    with site.database.read() as session:
        part = parts.required(session, site.library, instructor.course.id, _ID, _WRITTEN)
        entries = queue.of_part(session, scope_of(session, instructor), part)
        texts = queue.texts(session, entries)
        rows = session.exec(select(Attempt, Submission).join(Submission).where(Attempt.exercise_id == _ID))
        sent = {attempt.member_id: threads.Sent(attempt, submission) for attempt, submission in rows}
    rubrics.replace(site, instructor, part, RubricFields(out_of=4, items=[each.model_copy() for each in _RUBRIC]))
    for answer in (each.answer for each in entries if each.answer.member_id in {member.id for member in learners}):
        marks.give(site, instructor, part, answer.id, marks.MarkFields(items=_ANSWERS[texts[answer.id]]), SentForm())
    remark = threads.LineComment(line=3, text="This is right. `np.dot(x, y)` does the same sum without the loop.")
    threads.comment_on_line(site, instructor, sent[learners[0].id], remark)
    request = threads.SecondLook(variable=_WRITTEN, text="By a lever I meant that its weight grows as $x^2$.")
    threads.ask_second_look(site, Membership(instructor.course, learners[2]), sent[learners[2].id], request)


def _plot(rng: random.Random) -> bytes:
    """A PNG of some points and their line. It is drawn by hand, since matplotlib may not be installed."""
    xs = np.array([*(rng.uniform(15, 120) for _ in range(7)), rng.uniform(280, 340)])
    ys = np.array([*(x * rng.uniform(0.8, 1.4) for x in xs[:-1]), rng.uniform(40, 160)])
    y, x = np.mgrid[209:-11:-1, -10:370]
    pixels = np.full((*x.shape, 3), 255, np.uint8)
    pixels[(x == 0) | (y == 0)] = 120
    pixels[abs(y - x * (xs @ ys) / (xs @ xs)) < 1.2] = (210, 96, 10)
    pixels[(np.hypot(x[..., None] - xs, y[..., None] - ys) < 4).any(-1)] = (70, 71, 210)
    chunks = [
        b"IHDR" + struct.pack(">IIBBBBB", x.shape[1], x.shape[0], 8, 2, 0, 0, 0),
        b"IDAT" + zlib.compress(b"".join(b"\0" + row.tobytes() for row in pixels)),
        b"IEND",
    ]
    framed = (struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each)) for each in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)
