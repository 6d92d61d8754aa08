import re

import pytest

from tests.app.classroom import MEAN, SQUARED, STRICT, SUMMED, SUMMED_MESSAGE, ok, program, publish, words

MESSAGE = "You squared where you should not."


def hinge(value):
    return f"import numpy as np\n\ndef hinge_loss(y, s):\n    return round(float({value}), 4)\n"


CUBED = hinge("(np.maximum(0, 1 - np.multiply(y, s)) ** 3).mean()")


def groups(page):
    """How many learners are in each, and what it says."""
    found = re.findall(r"<h3>(\d+) learners?</h3>.*?<p>(.*?)</p>", page.text, re.DOTALL)
    return [(int(count), text) for count, text in found]


def unlisted(page):
    return re.findall(r'name="behaviour" value="(.*?)"', page.text)


@pytest.mark.both_databases
def test_the_charts_the_groups_and_who_is_stuck(site, course):
    publish(site, STRICT)
    week = course.assign("exam")
    sent = {
        "one": [SUMMED, MEAN],
        "two": [program("sum(map(abs, d))"), SQUARED, SUMMED],
        "three": [],
        "gone": [SUMMED] * 3,
    }
    for name, programs in sent.items():
        learner = course.enrol(name)
        for code in programs:
            ok(learner.submit(code, "exam"))
        if name in ("two", "gone"):
            ok(learner.post("/api/exercises/exam/hints"))
    ok(course.remove("gone"))
    page = course.get("/insight")
    assert "33% 1 solved, of 2 who tried and 3 in all" in words(page)
    assert "1: 0 learners. 2: 1 learner. 3: 1 learner. 4: 0 learners." in page.text
    assert "hints taken. 0: 2 learners. 1: 1 learner." in page.text
    assert re.findall(r"(\w+)@example.org", words(page).partition("Stuck now")[2]) == ["two"]
    page = course.get(f"/insight/{week}/exam")
    assert [count for count, _ in groups(page)] == [2, 1]
    assert f"2 learners 1 still unsolved Wrong answer {SUMMED_MESSAGE}" in words(page)
    assert len(unlisted(page)) == 1


def name_the_group(course, learner, code, exercise):
    """Checks that the next learner is told, and joins the same group."""
    path = f"/insight/{course.assign(exercise)}/{exercise}"
    assert MESSAGE not in learner.submit(code, exercise).json()["feedback"]
    assert course.post(path, behaviour="unknown", message=MESSAGE).status_code == 404
    (behaviour,) = unlisted(course.get(path))
    assert groups(ok(course.post(path, behaviour=behaviour, message=MESSAGE))) == [(1, MESSAGE)]
    for each in (learner, course.enrol("two")):
        assert each.submit(f"{code}# reworded\n", exercise).json()["feedback"][0] == MESSAGE
    assert (groups(course.get(path)), unlisted(course.get(path))) == ([(2, MESSAGE)], [])


def test_naming_a_group_publishes_a_mistake_in_ones_own_exercise(site, course, one):
    publish(site, STRICT)
    name_the_group(course, one, SQUARED, "exam")
    assert MESSAGE in course.teacher.get("/studio/exam/download?version=2").text


@pytest.mark.both_databases
def test_naming_a_group_in_a_built_in_exercise_holds_for_that_course_alone(course, one, guest):
    name_the_group(course, one, CUBED, "hinge-loss")
    assert MESSAGE not in guest.submit(CUBED, "hinge-loss").json()["feedback"]


def test_code_that_does_not_load_is_grouped_but_cannot_be_named(course, one, broken_grader):
    path = f"/insight/{course.assign()}/doubling"
    with broken_grader():
        ok(one.submit("def f(x): ..."))
    for code in ("def f(:", "def g(): ...", "raise ValueError"):
        ok(one.submit(code))
    assert (len(groups(course.get(path))), unlisted(course.get(path))) == (3, [])
