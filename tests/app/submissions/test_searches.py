"""A search gives way to everything else, and is not lost when its server stops."""

import threading

import httpx2
import pytest
from sqlmodel import select

from app.submissions import searches
from app.submissions.tables import Job, Search
from graders import Cancelled, Locate
from tests.app.classroom import ok
from tests.app.courses.waiting import resume_jobs
from tests.app.samples import RIGHT
from tests.app.searching import SLIP, TRIPLED, searched
from tests.servers import Server, Worker
from tests.services import Redis, eventually


@pytest.fixture
def held(site, monkeypatch):
    """Searches mark time, and heed cancelling as real ones do, until `held.go` is set."""

    class Held:
        started, cancelled, go = threading.Event(), threading.Event(), threading.Event()

    ask = site.grader.ask

    def slowly(request, *is_cancelled):
        if isinstance(request, Locate):
            Held.started.set()
            while not Held.go.wait(0.01):
                if is_cancelled[0]():
                    Held.cancelled.set()
                    raise Cancelled
        return ask(request, *is_cancelled)

    monkeypatch.setattr(site.grader, "ask", slowly)
    yield Held
    Held.go.set()


def stored(site, table):
    with site.database.read() as session:
        return session.exec(select(table)).all()


def test_only_the_learners_next_submission_to_that_exercise_stops_it(site, held, guest, learner):
    verdict = ok(guest.submit(TRIPLED)).json()
    assert verdict["search"]["state"] == "under_way"
    assert held.started.wait(60)
    ok(learner.submit(RIGHT))
    ok(guest.submit(RIGHT, "doubling-a-matrix"))
    assert not held.cancelled.wait(0.3)
    ok(guest.submit(RIGHT))
    eventually(lambda: held.cancelled.is_set() and not stored(site, Job))
    assert stored(site, Search) == []
    held.go.set()
    assert searched(guest, verdict["id"])["marks"][0]["line"] == 4


def test_a_rush_sheds_it_and_only_opening_the_submission_brings_it_back(site, held, guest, long_queue):
    number = ok(guest.submit(TRIPLED)).json()["id"]
    assert held.started.wait(60)
    with long_queue():
        eventually(lambda: 'data-state="skipped"' in guest.get(f"/submissions/{number}/search").text)
    assert stored(site, Job) == []
    held.go.set()
    ok(guest.get(f"/submissions/{number}"))
    eventually(lambda: stored(site, Search))


def test_a_search_that_cannot_finish_is_not_tried_again_at_once(site, guest, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("graders.locate.budget._MOST_SECONDS", -1)
        number = ok(guest.submit(TRIPLED)).json()["id"]
        assert searched(guest, number)["search"]["state"] == "given_up"
    assert searched(guest, number)["search"]["state"] == "given_up"
    monkeypatch.setattr(searches, "_RETRY_AFTER", searches._RETRY_AFTER * 0)
    assert searched(guest, number)["marks"][0]["line"] == 4


@pytest.mark.both_databases
def test_a_search_outlives_its_server(site, held, guest):
    ok(guest.submit(TRIPLED))
    assert held.started.wait(60)
    site.scheduler.close()
    eventually(lambda: not site.searches_in_hand)
    assert [job.kind for job in stored(site, Job)] == [searches.FOR_LEARNER]
    held.go.set()
    resume_jobs(site)
    assert [each.fault is not None for each in stored(site, Search)] == [True]


def test_a_worker_does_the_search(tmp_path, sample_folder):
    with (
        Redis() as broker,
        Worker(broker.url),
        Server(tmp_path, broker_url=broker.url, exercises=sample_folder) as server,
        httpx2.Client(base_url=server.url, timeout=60) as client,
    ):
        number = eventually(
            lambda: client.post("/api/exercises/doubling/submissions", json={"code": TRIPLED}).json().get("id")
        )
        eventually(lambda: client.get(f"/api/submissions/{number}").json()["status"] != "queued")
        assert searched(client, number)["marks"][0]["line"] == 4
        assert SLIP in client.post(f"/api/submissions/{number}/slip").json()["slip"]
