"""A real worker answers every request as this machine does, so that a server needs no sandbox."""

import time
from pathlib import Path

import httpx2
import pytest

from app.submissions.errors import Postponed
from app.submissions.remote import RemoteGrader
from graders import Prepare
from tests.graders.service.samples import EXERCISE, REQUESTS, given_by
from tests.servers import Server, Worker
from tests.services import Redis, eventually


@pytest.fixture
def broker():
    with Redis() as server:
        yield server


def children_of(process):
    return [pid for task in Path(f"/proc/{process.pid}/task").iterdir() for pid in _listed(task / "children")]


def _listed(path):
    try:
        return path.read_text().split()
    except FileNotFoundError:  # The thread has just ended.
        return []


def has_replied(remote, request):
    try:
        return remote.ask(request)
    except Postponed:
        return False


def test_a_worker_gives_the_same_replies_and_errors(grader, broker):
    remote = RemoteGrader(broker.url)
    with Worker(broker.url):
        eventually(lambda: has_replied(remote, Prepare(EXERCISE)))
        for request in REQUESTS:
            assert given_by(remote.ask, request) == given_by(grader.ask, request)
    assert remote.ask(Prepare(EXERCISE)) == ["[3.0]"]


def test_a_server_starts_no_process_and_opens_its_pages_without_workers(broker, built_in, tmp_path):
    exercise = built_in["svm-subgradient"]
    api, code = f"/api/exercises/{exercise.id}", {"code": exercise.spec.solution}
    with Server(tmp_path, broker_url=broker.url) as server, httpx2.Client(base_url=server.url, timeout=60) as client:
        assert client.get("/healthz").status_code == 200
        started = time.monotonic()
        assert client.get(f"/exercises/{exercise.id}").status_code == 200
        assert client.get(api).json()["examples"][0]["expected"] is None
        assert time.monotonic() - started < 4

        with Worker(broker.url) as worker:
            eventually(lambda: client.get(api).json()["examples"][0]["expected"])
            assert client.post(f"{api}/submissions", json=code).json()["status"] == "accepted"
            assert client.post(f"{api}/calls", json=code | {"call": "1 + 1"}).json()["result"] == "2"
            assert client.post(f"{api}/plots", json=code).json()[0]["yours"]
            assert (children_of(server.process), bool(children_of(worker.process))) == ([], True)
