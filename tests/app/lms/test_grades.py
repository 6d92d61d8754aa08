import threading
import time
from contextlib import ExitStack
from datetime import datetime
from random import Random

import pytest
from sqlmodel import select

from app.courses.tables.assignments import Assignment
from app.lms.grades import outbox, sending
from app.lms.protocol import calls
from app.server.startup import open_site
from app.storage.columns import now
from tests.app.classroom import LAX, SIGNED, STRICT, ok, publish, words
from tests.app.lms.campus import ADA, BEN, TEACHER
from tests.app.samples import RIGHT, WRONG

NEW_WORK = "https://canvas.instructure.com/lti/submission"


@pytest.fixture
def link(campus):
    campus.open_course()
    return campus.assign()


def settled(campus):
    campus.until(lambda: not campus.scores(state="waiting"))


def test_submissions_overrides_extensions_and_regrades_arrive_in_order(campus, lms, site):
    campus.open_course()
    publish(site, LAX, by=TEACHER.email)
    link = campus.assign(exercises=["exam"], opens="2020-01-01", due="2020-02-01")
    ada, expected = campus.launch(ADA, link), []

    def expect(points):
        expected.append(points)
        campus.until(lambda: len(lms.points(link, ADA)) >= len(expected))
        assert lms.points(link, ADA) == expected

    ok(ada.submit(SIGNED, "exam"))
    campus.adjust(ADA, "extension", due="2099-01-01T00:00")
    expect(10)
    ok(ada.submit(SIGNED, "exam"))
    campus.override(ADA, 35)
    expect(3.5)
    campus.override(ADA, "")
    expect(10)
    publish(site, STRICT, by=TEACHER.email)
    regrade = ok(campus.teacher.post(f"{campus.home}/regrades", data={"exercise": "exam"})).url.path
    campus.until(lambda: "/apply" in campus.teacher.get(regrade).text)
    ok(campus.teacher.post(f"{regrade}/apply"))
    campus.until(lambda: len(lms.points(link, ADA)) == 4)
    [arrived] = campus.until(lambda: campus.scores(state="arrived"))
    assert 0 < arrived["points"] == lms.points(link, ADA)[-1] < 10

    sent = lms.scores[link.column, ADA.id]
    assert [each[NEW_WORK]["new_submission"] for each in sent] == [True, False, False, False]
    assert len({each["submission"]["submittedAt"] for each in sent}) == 1
    assert all(datetime.fromisoformat(each["timestamp"]) <= now() for each in sent)
    assert "1 arrived, 0 waiting, 0 failed" in words(campus.teacher.get(f"{campus.home}/gradebook"))
    assert lms.points(link, BEN) == []


def test_a_withheld_score_stays_here_and_one_that_is_withdrawn_is_cleared(campus, lms, link):
    ada = campus.launch(ADA, link)
    exam = campus.assign("Exam", ["doubling"], results=False)
    campus.launch(ADA, exam, ada)
    ok(ada.submit(RIGHT))
    campus.override(ADA, 50)
    campus.sync()
    settled(campus)
    assert lms.points(exam, ADA) == []
    ok(campus.teacher.post(f"{campus.api}/assignments/{campus.assignment}/release"))
    assert campus.until(lambda: lms.points(exam, ADA)) == [5]

    # It is withheld again while a newer score waits.
    lms.faults["scores"] = lambda: (429, {}, {})
    campus.override(ADA, 70)
    campus.until(lambda: any("429" in each["problem"] for each in campus.scores()))
    with campus.site.database.write() as session:
        session.exec(select(Assignment).filter_by(title="Exam")).one().released_at = None
    del lms.faults["scores"]
    campus.until(lambda: lms.points(exam, ADA) == [5, None])


def test_scores_wait_out_a_platform_that_is_down_slow_or_busy(campus, lms, link, monkeypatch):
    ada = campus.launch(ADA, link)

    def hang_up():
        raise ConnectionError

    lms.faults["token"] = hang_up
    ok(ada.submit(WRONG))
    campus.until(lambda: "cannot be reached" in campus.status()["problem"])
    lms.faults["token"] = lambda: (503, "<h1>Maintenance</h1>", {})
    campus.until(lambda: "503" in campus.status()["problem"])
    assert "503" in words(campus.teacher.get(f"{campus.home}/gradebook"))

    # The request is given up on, and gets through only after a newer one.
    is_released = threading.Event()
    monkeypatch.setattr(calls, "TIMEOUT_SECONDS", 1)

    def hang():
        is_released.wait(30)

    lms.faults = {"scores": hang}
    campus.until(lambda: "did not answer" in campus.scores()[0]["problem"])
    lms.faults = {}
    monkeypatch.setattr(calls, "TIMEOUT_SECONDS", 10)
    ok(ada.submit(RIGHT))
    campus.until(lambda: lms.points(link, ADA)[-1:] == [10])
    is_released.set()

    times = []

    def refuse_once():
        times.append(time.monotonic())
        return (429, {}, {"Retry-After": "2"}) if len(times) == 1 else None

    lms.faults["scores"] = refuse_once
    campus.override(ADA, 20)
    campus.until(lambda: lms.points(link, ADA)[-2:] == [10, 2])
    assert times[1] - times[0] >= 2


def test_a_refused_score_says_why_holds_up_no_other_and_can_be_sent_again(campus, lms, link):
    campus.sync()
    replies = [(422, {"errors": {"message": "This assignment is <b>still</b> unpublished"}}, {}), (401, {}, {})]
    lms.faults["scores"] = lambda: replies.pop(0) if replies else None
    campus.override(ADA, 40)
    [failed] = campus.until(lambda: campus.scores(state="failed"))
    assert (failed["learner"], failed["points"]) == (ADA.email, None)
    assert "is <b>still</b> unpublished" in words(campus.teacher.get(f"{campus.home}/lms"))
    assert "not in the LMS" in words(campus.teacher.get(f"{campus.home}/gradebook"))

    # Ben has never launched. His first try meets an access token that the platform has forgotten.
    tokens = lms.calls.count("token")
    campus.override(BEN, 60)
    assert campus.until(lambda: lms.points(link, BEN)) == [6] and lms.calls.count("token") == tokens + 1
    campus.sync()
    assert campus.until(lambda: lms.points(link, ADA)) == [4]

    del lms.columns[link.column]
    campus.override(ADA, 50)
    campus.until(lambda: campus.scores(state="failed"))
    campus.sync()
    assert not campus.status()["assignments"][0]["has_column"]
    ok(campus.teacher.post(f"{campus.home}/lms/columns/{campus.assignment}"))
    campus.until(lambda: lms.points(link, ADA) == [4, 5])


def test_a_column_that_always_fails_does_not_keep_the_others_waiting(campus, lms, link):
    campus.sync()
    campus.site.scheduler.close()
    for person in (ADA, BEN):
        campus.override(person, 10)
    healthy = campus.assign("Week 2")
    campus.launch(ADA, healthy)
    campus.override(ADA, 20)
    lms.faults[f"courses/c1/lineitems/{link.column}/scores"] = lambda: (401, {}, {})
    outbox.compare_some(campus.site.database)
    campus.until(lambda: sending.send_next(campus.site.database, 1) and lms.points(healthy, ADA))
    assert lms.calls.count("scores") == 2


@pytest.mark.both_databases
def test_servers_that_come_and_go_send_each_change_once_and_end_on_the_last(campus, lms, link, site, grader):
    campus.sync()
    site.scheduler.close()
    random, last = Random(0), {}
    lms.faults["scores"] = lambda: time.sleep(0.2)
    campus.override(ADA, 1)
    with open_site(site.settings, grader) as one, ExitStack() as others:
        if site.database.is_shared:
            others.enter_context(open_site(site.settings, grader))
        campus.site = one
        for percent in range(10, 100, 10):
            person = random.choice([ADA, BEN])
            campus.override(person, percent)
            last[person.name] = percent / 10
            time.sleep(0.2)
        settled(campus)
    for person in (ADA, BEN):
        points = lms.points(link, person)
        assert points == sorted(set(points)) and points[-1] == last[person.name]
    assert lms.calls.count("scores") == len(lms.points(link, ADA)) + len(lms.points(link, BEN))
