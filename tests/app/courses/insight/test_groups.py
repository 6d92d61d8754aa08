import re

import pytest

from tests.app.classroom import LAX, MEAN, SQUARED, STRICT, SUMMED, SUMMED_MESSAGE, exam, ok, program, publish, words
from tests.app.web.forms import form_in, refused_form_in

MESSAGE = "You squared where you should not."


def hinge(value):
    return f"import numpy as np\n\ndef hinge_loss(y, s):\n    return round(float({value}), 4)\n"


CUBED = hinge("(np.maximum(0, 1 - np.multiply(y, s)) ** 3).mean()")


def groups(page):
    """How many learners are in each, and what it says."""
    found = re.findall(r"<h3>(\d+) learners?</h3>.*?<p>(.*?)</p>", page.text, re.DOTALL)
    return [(int(count), text) for count, text in found]


def unlisted(page):
    return re.findall(r'name="signature" value="(.*?)"', page.text)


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


def told(visitor, code, exercise="hinge-loss"):
    return ok(visitor.submit(code, exercise)).json()["feedback"][0] == MESSAGE


def name_the_group(course, learner, code, exercise):
    """Gives the path of the groups' page."""
    path = f"/insight/{course.assign(exercise)}/{exercise}"
    assert not told(learner, code, exercise)
    assert course.post(path, signature="unknown", message=MESSAGE).status_code == 404
    (signature,) = unlisted(course.get(path))
    for _ in range(2):
        assert groups(ok(course.post(path, signature=signature, message=MESSAGE))) == [(1, MESSAGE)]
    return path


@pytest.mark.both_databases
def test_a_message_is_told_in_its_course_alone_and_can_be_edited_and_removed(course, other_course, one, guest):
    path = name_the_group(course, one, CUBED, "hinge-loss")
    other_course.assign("hinge-loss")
    assert [told(each, CUBED) for each in (course.enrol("two"), other_course.enrol("three"), guest)] == [1, 0, 0]
    assert (groups(course.get(path)), unlisted(course.get(path))) == ([(2, MESSAGE)], [])
    mine, stale = (form_in(course.get(path), "/messages/1") for _ in range(2))
    assert mine.send(course.teacher, message="Cubed.").status_code == 303
    assert "Someone else changed" in refused_form_in(stale.send(course.teacher, message="Other.")).problem
    assert one.get("/api/submissions/1").json()["feedback"][0] == "Cubed."
    for _ in range(2):
        page = ok(course.post(f"{path}/messages/1/remove"))
    assert (len(unlisted(page)), "Cubed." in page.text + one.submit(CUBED, "hinge-loss").text) == (1, False)


def test_exactly_the_members_of_a_group_are_told_its_message(course, one):
    margin = "np.maximum(0, 2 - np.multiply(y, s)).mean()"
    kinds = [
        [hinge(margin), hinge(margin).replace(", 4)", ", 2)"), hinge(margin).replace(", 4)", ", 9)")],
        [CUBED],
        [hinge("nothing"), hinge("1 + nothing")],
        [hinge("something")],
        [hinge("object()"), hinge("(object())")],
    ]
    path = f"/insight/{course.assign('hinge-loss')}/hinge-loss"
    sent = []
    for number, programs in enumerate(kinds):
        ids = [ok(one.submit(code, "hinge-loss")).json()["id"] for code in programs]
        (signature,) = unlisted(course.get(path))
        ok(course.post(path, signature=signature, message=f"Kind {number}."))
        sent += [(f"Kind {number}.", *each) for each in zip(ids, programs, strict=True)]
    for message, earlier, code in sent:
        for report in (one.get(f"/api/submissions/{earlier}"), one.submit(code, "hinge-loss")):
            assert [each for each in report.json()["feedback"] if each.startswith("Kind")] == [message]


@pytest.mark.both_databases
def test_a_message_follows_its_group_to_a_new_version_or_is_said_to_have_lapsed(site, course, one):
    publish(site, LAX)
    path = name_the_group(course, one, SQUARED, "exam")
    # On the lax tests this is one group with SQUARED.
    two, lookalike = course.enrol("two"), program("-(d * abs(d)).mean()")
    assert told(two, lookalike, "exam")
    publish(site, STRICT)
    assert sorted((count, text == MESSAGE) for count, text in groups(course.get(path))) == [(1, False), (1, True)]
    assert (told(two, SQUARED, "exam"), told(two, lookalike, "exam")) == (True, False)
    publish(site, exam(["f([0, 0, 0], [1, 2, 4])"], SQUARED))
    page = words(course.get(path))
    assert ("Nobody is told this" in page, "This group is told" in page) == (True, False)
    assert not told(one, MEAN, "exam")


def test_a_listed_mistake_that_a_version_drops_is_no_longer_shown_as_told(site, course, one):
    publish(site, STRICT)
    path = f"/insight/{course.assign('exam')}/exam"
    one.submit(SUMMED, "exam")
    assert groups(course.get(path)) == [(1, SUMMED_MESSAGE)]
    publish(site, exam(["f([0, 0, 0], [1, 2, 4])"], mistakes=[]))
    page = course.get(path)
    assert (SUMMED_MESSAGE in page.text, len(unlisted(page))) == (False, 1)


def test_a_long_regrouping_goes_on_by_itself(site, course, one, monkeypatch):
    publish(site, LAX)
    path = f"/insight/{course.assign('exam')}/exam"
    for code in (SUMMED, SQUARED):
        one.submit(code, "exam")
    publish(site, STRICT)
    monkeypatch.setattr("app.courses.insight.groups._REGROUPING_SECONDS", 0)
    pages = [course.get(path) for _ in range(2)]
    assert [("Refresh" in each.headers, len(groups(each))) for each in pages] == [(True, 0), (False, 2)]


def test_code_that_does_not_load_is_grouped_but_cannot_be_named(course, one, broken_grader):
    path = f"/insight/{course.assign()}/doubling"
    with broken_grader():
        ok(one.submit("def f(x): ..."))
    for code in ("def f(:", "def g(): ..."):
        ok(one.submit(code))
    assert (len(groups(course.get(path))), unlisted(course.get(path))) == (2, [])
