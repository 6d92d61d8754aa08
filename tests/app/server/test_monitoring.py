import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest
from pydantic import SecretStr
from sqlalchemy import event

from tests.app.samples import RIGHT
from tests.servers import Server
from tests.services import eventually


def test_metrics_need_their_token(guest, reconfigure):
    assert guest.get("/metrics").status_code == 404
    reconfigure(metrics_token=SecretStr("a token"))
    guest.submit(RIGHT)
    assert guest.get("/metrics", headers={"Authorization": "Bearer another"}).status_code == 404
    text = guest.get("/metrics", headers={"Authorization": "Bearer a token"}).text
    assert 'subgrader_grading_seconds_count{status="accepted"}' in text
    assert 'route="/api/exercises/{exercise_id}/submissions"' in text
    assert "subgrader_pending_submissions 0.0" in text


@pytest.mark.both_databases
def test_health_does_not_wait_for_a_writer_but_notices_a_stuck_one(site, guest, database_url, monkeypatch):
    with site.database.write():
        assert guest.get("/healthz").status_code == 200
        monkeypatch.setattr("app.server.health._STUCK_SECONDS", 0)
        assert guest.get("/healthz").status_code == 503
    eventually(lambda: guest.get("/healthz").status_code == 200)


@pytest.mark.both_databases
def test_health_fails_while_nothing_can_be_stored(site, guest, database_url):
    def forbid_writing(connection, *_):
        connection.execute("SET TRANSACTION READ ONLY" if database_url else "PRAGMA query_only = ON")

    event.listen(site.database.engine, "checkout", forbid_writing)
    assert "cannot be written to" in eventually(lambda: (reply := guest.get("/healthz")).is_error and reply).text


def test_stopping_finishes_what_is_being_graded_and_logs_it_as_json(tmp_path, sample_folder):
    settings = {"exercises": sample_folder, "log_format": "json", "log_level": "info", "metrics_token": "token"}
    log = tmp_path / "log"
    with (
        log.open("w") as stderr,
        Server(tmp_path / "data", stderr=stderr, **settings) as server,
        ThreadPoolExecutor() as pool,
    ):
        body = {"code": f"import time\ntime.sleep(0.4)\n{RIGHT}"}
        reply = pool.submit(httpx2.post, f"{server.url}/api/exercises/doubling/submissions", json=body, timeout=60)
        scrape = {"url": f"{server.url}/metrics", "headers": {"Authorization": "Bearer token"}}
        eventually(lambda: reply.done() or "pending_submissions 1.0" in httpx2.get(**scrape).text)
        server.stop()
        assert (server.process.returncode, reply.result().json()["status"]) == (0, "accepted")
    (entry,) = map(json.loads, log.read_text().splitlines())
    assert entry.items() >= {"level": "info", "submission": 1, "exercise": "doubling", "status": "accepted"}.items()


def test_a_plain_site_loads_nothing_for_a_cluster_an_lms_or_single_sign_on():
    modules = "import sys, app.cli.serving, app.server.startup, app.server.application; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", modules], capture_output=True, text=True, check=True).stdout.split()
    assert "app.server.startup" in loaded
    assert not {"celery", "redis", "psycopg", "authlib", "joserfc", "httpx2"} & set(loaded)
