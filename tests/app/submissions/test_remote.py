"""Two web servers on PostgreSQL, and a worker on Redis that has neither the database nor the exercises."""

import httpx2
import pytest

from tests.app.samples import PASSWORD, RIGHT, WRONG
from tests.servers import Server, Worker, run_command
from tests.services import Redis, eventually

SUBMIT = "/api/exercises/doubling/submissions"


@pytest.fixture(scope="module")
def broker():
    with Redis() as server:
        yield server


@pytest.fixture(scope="module")
def servers(postgres, broker, sample_folder, tmp_path_factory):
    data = tmp_path_factory.mktemp("unused")
    shared = {"database_url": postgres.new_database(), "broker_url": broker.url, "exercises": sample_folder}
    with Server(data, **shared) as one, Server(data, **shared) as two:
        yield one.url, two.url
    assert [file.name for file in data.iterdir()] == ["address"]


def test_work_waits_for_a_worker_and_is_seen_from_any_server(servers, broker):
    one, two = servers
    slow = f"import time\nwhile time.process_time() < 0.3:\n    pass\n{RIGHT}"
    with httpx2.Client(timeout=60) as client:
        assert 'data-status="queued"' in client.post(f"{one}/exercises/doubling/submit", json={"code": RIGHT}).text
        with Worker(broker.url):
            eventually(lambda: client.get(f"{two}/api/progress").json()["solved"] == ["doubling"])
            reports = [
                client.post(url + SUBMIT, json={"code": code}).json() for url, code in ((one, WRONG), (two, slow))
            ]
            run = client.post(f"{two}/api/exercises/doubling/runs", json={"code": RIGHT}).json()
    assert [report["status"] for report in (*reports, run)] == ["wrong_answer", "accepted", "accepted"]
    assert len(run["cases"]) == 1


def test_servers_share_their_rate_limits(servers):
    guess = {"email": "nobody@example.org", "password": PASSWORD}
    answers = [httpx2.post(f"{servers[number % 2]}/sign-in", data=guess).status_code for number in range(16)]
    assert (answers[0], answers[-1]) == (401, 429)


@pytest.mark.parametrize(
    ("arguments", "settings", "cause"),
    [
        (["worker"], {}, "SUBGRADER_BROKER_URL"),
        (["worker"], {"broker_url": "amqp://user:secret@127.0.0.1"}, "must begin with redis://"),
        (["serve"], {"database_url": "mysql://user:secret@127.0.0.1"}, "must begin with postgresql://"),
    ],
)
def test_a_bad_setting_is_named_and_its_password_is_not_printed(arguments, settings, cause):
    done = run_command(*arguments, **settings)
    assert (done.returncode, cause in done.stderr, "secret" in done.stderr) == (2, True, False)
