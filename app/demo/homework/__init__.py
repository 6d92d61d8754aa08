"""The demo's homework with data files, pandas, PyTorch, questions and a challenge. docs/homework.md goes through it."""

import tempfile
from datetime import timedelta
from functools import partial
from pathlib import Path

from sqlmodel import Session

from app.courses.access import Membership
from app.courses.assignments import editing
from app.courses.assignments.fields import AssignmentFields, ItemFields
from app.courses.leaderboard import nicknames
from app.courses.people import members
from app.courses.tables.people import Course, Member
from app.demo import studio
from app.demo.classroom import as_instructor, store_graded
from app.site import Site
from app.storage.columns import now
from graders import pieces_of
from graders.spec import Exercise, full_solution, load, missing_packages, with_answers

_PACKAGES = ("pandas", "sklearn", "matplotlib", "torch")
_SOLUTIONS_MODEL = "GradientBoostingRegressor(max_depth=4)"
# Each learner's name on the leaderboard, with their model and their written answer.
_ENTRANTS = {
    "Stumps": ("GradientBoostingRegressor(max_depth=1)", "The private rows are harder."),
    "Two deep": ("GradientBoostingRegressor(max_depth=2)", "The best of 200 was partly lucky on the public rows."),
    "Slow learner": ("GradientBoostingRegressor(learning_rate=0.02)", "Choosing by the public rows overfits them."),
    "Boosted": (_SOLUTIONS_MODEL, "Its public score holds noise that the private rows do not share."),
}


def add(site: Site, course: Course) -> list[str]:
    if missing_packages(_PACKAGES):
        return ["For a homework with data, PyTorch and a leaderboard, add the `torch` extra: pip install '.[torch]'"]
    exercise = _publish(site)
    _, instructor = as_instructor(site, course)
    opens, due = ((now() + timedelta(days=days)).date().isoformat() for days in (-2, 5))
    items = [ItemFields(id=exercise.id, points=sum(part.points for part in exercise.spec.parts))]
    fields = AssignmentFields(title="Data homework", exercises=[*items], opens=opens, due=due, leaderboard=True)
    assignment = editing.save(site, instructor, site.library.curriculum([exercise.id]), fields)
    with site.database.write() as session:
        # The first learner is the one whom the demo's link signs in.
        learners = members.everyone(session, course.id, teaching=False)[1 : 1 + len(_ENTRANTS)]
        _hand_in(site, session, assignment.id, exercise, learners)
    for learner, name in zip(learners, _ENTRANTS, strict=True):
        nicknames.choose(site, Membership(course, learner), name)
    return ["“Data homework” has data files, PyTorch, questions, and a challenge with a leaderboard."]


def _publish(site: Site) -> Exercise:
    from app.demo.homework.make_data import write_folder  # It can be run as a script too.

    with tempfile.TemporaryDirectory() as folder:
        written = load(write_folder(Path(folder)))
        files = {file.name: site.library.contents.put(partial(pieces_of, file.path)) for file in written.all_files}
    return studio.publish(site, written.id, written.text, files)


def _hand_in(site: Site, session: Session, assignment_id: int, exercise: Exercise, learners: list[Member]) -> None:
    solution = full_solution(exercise.spec)
    codes = [
        with_answers(solution.replace(_SOLUTIONS_MODEL, model), {"why_worse": why}) for model, why in _ENTRANTS.values()
    ]
    programs = [(code, site.grader.grade(exercise, code)) for code in codes]
    sent = [(learner, now() - timedelta(days=1), each) for learner, each in zip(learners, programs, strict=True)]
    store_graded(session, assignment_id, exercise.id, exercise.version, sent)
