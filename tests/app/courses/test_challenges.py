"""A challenge in a course: which submission counts, what its sender may know and when, and the leaderboard."""

import json
from datetime import timedelta

import pytest

from app.courses.assignments import closing
from app.courses.scoring import work
from app.demo import homework
from app.storage.columns import now
from tests.app.classroom import Classroom, ok, publish, words
from tests.app.web.forms import form_in
from tests.challenge_files import FILES, challenge_yaml, scoring

RULES = {"opens": "2020-01-01", "due": "2099-01-01", "solutions": True, "leaderboard": True}


@pytest.fixture
def settings(settings):
    return settings.model_copy(update={"rate_limit": False})


@pytest.fixture
def course(site, instructor, new_account):
    course = Classroom(site, instructor, new_account)
    publish(site, challenge_yaml(), files=FILES)
    return course


@pytest.fixture
def travel(monkeypatch):
    def to(year):
        for module in (work, closing):
            monkeypatch.setattr(module, "now", lambda: now().replace(year=year, month=6, day=1))

    return to


def own_grade(course, learner):
    return ok(learner.get(course.api)).json()["assignments"][0]["exercises"][0]


def rows(visitor, address, *fields):
    (board,) = ok(visitor.get(f"/api{address}")).json()["boards"]
    return [tuple(row[name] for name in fields) for row in board["rows"]]


def join(course, learner, name):
    return learner.put(f"{course.api}/leaderboard-name", json={"name": name})


@pytest.mark.both_databases
def test_the_public_rows_choose_the_submission_and_the_private_ones_grade_it(course, site, travel):
    week, one = course.assign("exam", **RULES), course.enrol()
    board = f"{course.home}/assignments/{week}/leaderboard"
    ok(join(course, one, "Perceptron"))
    sent = [ok(one.submit(scoring(*pair), "exam")).json() for pair in ((70, 100), (95, 67), (92, 99))]
    assert [each["score"] for each in sent] == [0.5, 1, 1]
    assert course.grades() == [42.5] and rows(course.teacher, board, "public", "private") == [(0.95, 0.67)]
    assert "100% on the public rows" in words(course.get(course.cell(week)))
    assert own_grade(course, one).items() >= {"earned": 10, "provisional": True, "private_metrics": []}.items()
    assert "Week 1" not in course.teacher.get(f"{course.api}/gradebook.csv?form=moodle").text
    pages = [course.home, board, f"/api{board}", "/progress", "/account/export", "/exercises/exam", "/api/progress"]
    pages += [f"{prefix}/submissions/{each['id']}" for each in sent for prefix in ("", "/api")]
    read = json.dumps(sent) + "".join(ok(one.get(page)).text for page in pages)
    assert [each for each in ("0.67", "0.425", "42.5%", "4.25", "0.575") if each in read] == []

    publish(site, challenge_yaml({"baseline": 0.4}), files=FILES)
    ok(course.post(f"{course.regrade()}/apply"))
    assert (course.grades(), own_grade(course, one)["earned"]) == ([54], 10)

    late = course.enrol("late")
    ok(course.extend(week, "late", due="2101-01-01T00:00"))
    ok(join(course, late, "Tardy"))
    ok(late.submit(scoring(80, 90), "exam"))
    travel(2100)
    assert own_grade(course, one).items() >= {"earned": 5.4, "provisional": False, "private_metrics": [0.67]}.items()
    assert own_grade(course, late)["provisional"]
    assert rows(late, board, "name", "private") == [("Perceptron", None), ("Tardy", None)]
    travel(2102)
    assert rows(late, board, "name", "private") == [("Tardy", 0.9), ("Perceptron", 0.67)]
    assert "Week 1" in course.teacher.get(f"{course.api}/gradebook.csv?form=moodle").text


@pytest.mark.parametrize(("penalty", "slip_days"), [(100, 0), (100, 2), (30, 0), (20, 3), (12.5, 1)])
def test_it_closes_when_the_last_slip_day_could_earn_nothing(course, site, penalty, slip_days):
    ok(course.post("/policy", slip_days=slip_days))
    week = course.assign("exam", **RULES, late_penalty=penalty)
    course.enrol()
    with site.database.read() as session:
        (rules,) = work.rules_for(session, [course.member().id], week).values()
    assert (
        rules.credit(rules.closes_at, slip_days) > 0 == rules.credit(rules.closes_at + timedelta(seconds=1), slip_days)
    )


def test_the_leaderboard_is_off_by_default_and_has_only_those_who_choose_a_name(course):
    week = course.assign("exam", opens="2020-01-01")
    board = f"{course.home}/assignments/{week}/leaderboard"
    one, two, shy = (course.enrol(name) for name in ("one", "two", "shy"))
    for learner, accuracy in ((one, 80), (two, 80), (shy, 99)):
        ok(learner.submit(scoring(accuracy, 70), "exam"))
    assert one.get(board).status_code == 404 and "Leaderboard" not in one.get(course.home).text
    course.edit(week, "exam", **RULES)
    assert rows(one, board) == [] and board in one.get(course.home).text

    form_in(one.get(board), "/name").send(one, name=" <b>Ada</b>  L ")
    page = two.get(board)
    assert "&lt;b&gt;Ada&lt;/b&gt; L" in page.text and "<b>Ada" not in page.text
    for name, status in (("<B>ａda</B>l", 409), ("", 422), ("x" * 31, 422), ("a\u202eb", 422), ("\u3164", 422)):
        assert join(course, two, name).status_code == status, name
    ok(join(course, two, "Bayes"))
    assert rows(two, board, "rank", "name", "is_you", "email") == [
        (1, "<b>Ada</b> L", False, None),
        (1, "Bayes", True, None),
    ]
    assert "@example.org" not in words(two.get(board)).replace("two@example.org", "")
    assert rows(course.teacher, board, "name", "email")[::2] == [
        (None, "shy@example.org"),
        ("Bayes", "two@example.org"),
    ]
    assert two.get("/account/export").json()["courses"][0]["leaderboard_name"] == "Bayes"

    clear = f"/assignments/{week}/leaderboard/{course.member('two').id}/clear"
    assert course.post(clear, seen="An earlier name").status_code == 409
    ok(course.post(clear, seen="Bayes"))
    assert "Staff have cleared your name" in words(two.get(board)) and join(course, two, "bayes").status_code == 409
    assert rows(shy, board, "name") == [("<b>Ada</b> L",)]

    course.edit(week, "exam", **RULES, results=False)
    assert rows(one, board) == [] and len(rows(course.teacher, board)) == 3
    ok(course.teacher.post(f"{course.api}/assignments/{week}/release"))
    assert len(rows(one, board)) == 1
    form_in(one.get(board), "/hide").send(one)
    assert rows(one, board) == []


def test_no_copy_or_open_solution_gives_a_learner_a_secret_file(course, site, new_account, guest):
    publish(site, challenge_yaml(), "open", public=True, files=FILES)
    rival = Classroom(site, new_account("rival", instructor=True), new_account)
    ok(rival.teacher.post("/studio", data={"id": "copied", "original": "open"}))
    assert "labels.npy" in rival.teacher.get("/studio/copied").text
    learner = rival.enrol()
    for visitor in (guest, learner):
        assert "def f" in ok(visitor.post("/api/exercises/open/give-up")).text
        read = [
            visitor.get(page) for page in ("/exercises/open", "/api/exercises/open", "/api/exercises/open/files.zip")
        ]
        assert not any(b"labels.npy" in ok(each).content for each in read)
        for id_ in ("open", "copied"):
            assert visitor.get(f"/api/exercises/{id_}/files/labels.npy").status_code == 404
            assert visitor.get(f"/studio/{id_}/download", follow_redirects=False).status_code in (401, 403)
    theft = "import numpy as np\ndef f(X, y, test):\n    return np.load('labels.npy')\n"
    assert "FileNotFoundError" in ok(learner.submit(theft, "open")).text


def test_the_demo_says_what_its_homework_needs(site, monkeypatch):
    monkeypatch.setattr(homework, "missing_packages", list)
    (told,) = homework.add(site, None)
    assert "pip install '.[torch]'" in told and "bike-hire" not in site.library.entries
