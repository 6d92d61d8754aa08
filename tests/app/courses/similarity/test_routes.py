"""Similar submissions, as staff ask for them."""

import pytest

from app.courses.similarity import comparing
from app.demo.similarity import COPY, ORIGINAL
from app.submissions import jobs
from tests.app.classroom import ok, words
from tests.app.courses.waiting import all_graded, jobs_done, resume_jobs

EXERCISE = "dbscan-clusters"


@pytest.fixture
def week(course):
    return course.assign(EXERCISE)


def similar(course, week, tail="", by=None):
    address = f"{course.api}/assignments/{week}/similar{tail}"
    (by or course.teacher).get(address)
    jobs_done(course.site)
    return ok((by or course.teacher).get(address)).json()


def names(found):
    return [[each.partition("@")[0] for each in pair["learners"]] for pair in found]


@pytest.mark.both_databases
def test_pairs_follow_the_work_and_the_people(site, course, week, new_account):
    spec = site.library.required(EXERCISE).exercise.spec
    one, two, three = map(course.enrol, ("one", "two", "three"))
    address = f"/assignments/{week}/similar"
    assert ok(course.teacher.get(course.api + address)).json() == []
    for learner, code in ((one, ORIGINAL), (two, spec.alternatives[0]), (three, spec.solution)):
        assert ok(learner.submit(code, EXERCISE)).json()["status"] == "accepted"
    assert course.teacher.get(course.api + address).status_code == 202
    assert similar(course, week) == []
    assert names(similar(course, week, "/solutions")) == [["three"]]

    grades = course.export()
    ok(two.submit(COPY + '# <script>\n# answer: why = "Because."', EXERCISE))
    assert "Newer work is being compared" in words(course.get(address))
    [pair] = similar(course, week)
    assert (pair["exercise"], names([pair]), pair["score"]) == (EXERCISE, [["one", "two"]], 1)
    assert course.export() == grades
    assert words(course.get("/log")).count("Looked for similar work") == 1
    tail = "/{}?other={}".format(*pair["submissions"])
    assert [[5, 6], [29, 30]] in similar(course, week, tail)["passages"]
    page = ok(course.teacher.get(course.home + address + tail)).text
    assert "# &lt;script&gt;" in page
    assert "Because." not in page
    assert "No pairs" in words(course.get(address, q="three"))

    lab = ok(course.teacher.post(f"{course.api}/sections", json={"name": "Lab"})).json()["id"]
    assistant, post = new_account("assistant"), {"email": "assistant@example.org", "role": "ta", "sections": [lab]}
    ok(course.teacher.post(f"{course.api}/staff", json=post))
    ok(course.post(f"/sections/{lab}/learners", learners="one@example.org"))
    assert similar(course, week, f"?section={lab}") == [pair]
    assert similar(course, week, by=assistant) == similar(course, week, "/solutions", assistant) == []
    assert assistant.get(course.api + address + tail).status_code == 404
    ok(course.post(f"/sections/{lab}/learners", learners="two@example.org"))
    assert similar(course, week, by=assistant) == [pair]

    ok(course.remove("three"))
    assert similar(course, week, "/solutions") == []
    ok(two.post("/account/delete"))
    assert course.teacher.get(course.api + address + tail).status_code == 404
    assert similar(course, week) == []


def test_practice_after_closing_is_not_compared(course, submit_at):
    week = course.assign(EXERCISE, opens="2020-01-01", due="2020-01-10", late_penalty=100)
    one, two = course.enrol("one"), course.enrol("two")
    submit_at("2020-01-05T12:00Z", one, ORIGINAL, EXERCISE)
    submit_at("2020-01-05T12:00Z", two, "def dbscan(X, eps, min_samples): ...", EXERCISE)
    submit_at("2020-02-05T12:00Z", two, COPY, EXERCISE)
    assert similar(course, week) == []


def test_it_resumes_after_a_restart_and_ends_though_work_keeps_coming(site, course, week):
    one, two = course.enrol("one"), course.enrol("two")
    ok(one.submit(ORIGINAL, EXERCISE))
    ok(two.submit(COPY, EXERCISE))
    address = f"{course.api}/assignments/{week}/similar"
    site.scheduler.close()
    assert course.teacher.get(address).status_code == 202
    resume_jobs(site)
    assert names(ok(course.teacher.get(address)).json()) == [["one", "two"]]

    site.scheduler.is_stopping = False
    ok(one.submit(ORIGINAL, EXERCISE))
    assert course.teacher.get(address).status_code == 202
    while jobs.claim(site, comparing.COMPARE):
        comparing.compare_step(site, week)
        ok(one.submit(ORIGINAL, EXERCISE))
    assert names(ok(course.teacher.get(address)).json()) == [["one", "two"]]


@pytest.mark.both_databases
def test_a_program_that_many_have_is_told_once(course, week, monkeypatch):
    monkeypatch.setattr("app.courses.similarity.pairing._FEWEST_MANY", 3)
    for name, code in (("two", COPY), ("one", ORIGINAL), ("three", ORIGINAL)):
        ok(course.enrol(name).submit(code, EXERCISE))
    assert similar(course, week) == []
    assert names(similar(course, week, "/crowds")) == [["two", "one", "three"]]
    assert "1 long program that many have" in words(course.get(f"/assignments/{week}/similar"))
    lab = ok(course.teacher.post(f"{course.api}/sections", json={"name": "Lab"})).json()["id"]
    ok(course.post(f"/sections/{lab}/learners", learners="one@example.org"))
    assert names(similar(course, week, f"/crowds?section={lab}")) == [["one"]]


def test_the_list_waits_for_work_that_has_yet_to_be_graded(site, course, one, long_queue):
    exam = course.assign(EXERCISE, results=False)
    with long_queue():
        ok(one.submit(ORIGINAL, EXERCISE))
        assert course.teacher.get(f"{course.api}/assignments/{exam}/similar").status_code == 202
    all_graded(site)
    assert similar(course, exam) == []
