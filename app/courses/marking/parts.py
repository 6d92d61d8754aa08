"""The parts that a course's staff mark."""

from dataclasses import dataclass

from sqlmodel import Session, col, select

from app.courses import private_exercises
from app.courses.tables.assignments import Assignment, Item
from app.courses.tables.attempts import Attempt
from app.courses.tables.marking import Answer, Thread
from app.courses.tables.people import Member
from app.errors import Refusal
from app.library.library import Library
from graders.spec import Exercise, Part


@dataclass(frozen=True)
class HandPart:
    """A part that staff mark. It is known by its variable, which outlasts new lettering."""

    course_id: int
    exercise_id: str
    variable: str
    exercise_title: str
    letter: str = ""
    # None where the exercise has lost the part, or the course the exercise. Its answers can still be marked.
    spec: Part | None = None

    @property
    def key(self) -> tuple[int, str, str]:
        return self.course_id, self.exercise_id, self.variable

    @property
    def name(self) -> str:
        return f"({self.letter}) {self.spec.title}".strip() if self.spec else self.variable

    @property
    def full_name(self) -> str:
        return f"{self.exercise_title} {self.name}"

    @property
    def address(self) -> str:
        return f"/courses/{self.course_id}/marking/parts/{self.exercise_id}/{self.variable}"


def usable_exercise(session: Session, library: Library, course_id: int, exercise_id: str) -> Exercise | None:
    """The exercise as it is now, unless the site or the course has lost it."""
    entry = library.entries.get(exercise_id)
    if entry and (entry.is_public or private_exercises.any_may_use(session, [course_id], exercise_id)):
        return entry.exercise
    return None


def of_exercise(session: Session, library: Library, course_id: int, exercise_id: str) -> dict[str, HandPart]:
    """By variable: those that the exercise has now, and then any others that learners have answered."""
    title, found = library.title(exercise_id), {}
    if _may_have_any(library, exercise_id) and (exercise := usable_exercise(session, library, course_id, exercise_id)):
        for letter, part in exercise.spec.lettered.items():
            if part.by_hand and part.variable:
                found[part.variable] = HandPart(course_id, exercise_id, part.variable, title, letter, part)
    answered = select(Answer.variable).join(Member, col(Member.id) == Answer.member_id).distinct()
    for variable in sorted(
        session.exec(answered.where(Member.course_id == course_id, Answer.exercise_id == exercise_id))
    ):
        found.setdefault(variable, HandPart(course_id, exercise_id, variable, title))
    return found


def required(session: Session, library: Library, course_id: int, exercise_id: str, variable: str) -> HandPart:
    is_assigned = exercise_id in assigned(session, course_id)
    if part := is_assigned and of_exercise(session, library, course_id, exercise_id).get(variable):
        return part
    raise Refusal(404, "No assignment of this course has such a part to mark.")


def assigned(session: Session, course_id: int) -> dict[str, list[str]]:
    """The course's exercises in order, each with the titles of the assignments that hold it."""
    query = select(Item.exercise_id, Assignment.title).join(Assignment).where(Assignment.course_id == course_id)
    found: dict[str, list[str]] = {}
    for exercise_id, title in session.exec(
        query.order_by(col(Assignment.opens_at), col(Assignment.id), col(Item.position))
    ):
        found.setdefault(exercise_id, []).append(title)
    return found


def to_look_at(session: Session, library: Library, course_id: int) -> dict[str, list[str]]:
    """Those of `assigned` that may have a part to mark. No exercise is parsed to tell."""
    answered = select(Answer.exercise_id).join(Member, col(Member.id) == Answer.member_id).distinct()
    with_answers = set(session.exec(answered.where(Member.course_id == course_id)))
    held = assigned(session, course_id).items()
    return {id_: titles for id_, titles in held if id_ in with_answers or _may_have_any(library, id_)}


def is_in_use(session: Session, library: Library, course_id: int) -> bool:
    """Whether the course has anything to mark, or any comment. Until then its pages say nothing of marking."""
    threads = select(Thread.id).join(Attempt).join(Member).where(Member.course_id == course_id)
    return bool(to_look_at(session, library, course_id) or session.exec(threads.limit(1)).first())


def _may_have_any(library: Library, exercise_id: str) -> bool:
    entry = library.entries.get(exercise_id)
    return entry is not None and "by_hand" in entry.text
