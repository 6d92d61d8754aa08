"""One challenge in two assignments: the first to close must not tell how the second will be graded."""

import pytest

from app.courses.gradebook import released
from tests.app.classroom import Classroom, ok
from tests.app.courses.test_challenges import RULES, course, join, own_grade, rows, travel  # noqa: F401
from tests.challenge_files import scoring


@pytest.mark.both_databases
def test_the_private_rows_wait_for_each_assignment_that_overlaps(course, site, instructor, new_account, travel):  # noqa: F811
    week, one = course.assign("exam", **RULES), course.enrol()
    other = Classroom(site, instructor, new_account, "Another course")
    other.admit(one)
    other.assign("exam", **RULES | {"due": "2101-01-01"})
    other.assign("exam", title="Resit", opens="2103-01-01", due="2104-01-01")
    other.assign("exam", title="Practice", opens="2020-01-01")
    ok(join(course, one, "Perceptron"))
    ok(one.submit(scoring(95, 67), "exam"))
    board = f"{course.home}/assignments/{week}/leaderboard"

    travel(2100)
    assert own_grade(course, one).items() >= {"earned": 10, "provisional": True, "private_metrics": []}.items()
    assert rows(one, board, "private") == [(None,)] and not one.get(f"/api{board}").json()["is_final"]
    with site.database.read() as session:
        (grade,) = released.grades(session, week, [course.member().id]).values()
    assert (grade.points, grade.changes_at.year) == (10, 2101)
    travel(2102)
    assert own_grade(course, one)["private_metrics"] == [0.67] and rows(one, board, "private") == [(0.67,)]
