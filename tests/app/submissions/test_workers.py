"""Requests and replies through a real broker, to a worker that serves the small task below."""

import itertools
import os
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import pytest
import redis
from limits import RateLimitItemPerHour

from app.errors import Refusal
from app.settings import Settings
from app.submissions import workers
from app.submissions.errors import Postponed
from app.web.throttle import Throttle
from graders import Cancelled
from tests.services import Redis, TlsRedis, eventually

# A worker whose clock is an hour ahead, for every library that asks.
AHEAD = """
import datetime, sys, time
class Later(datetime.datetime):
    now = classmethod(lambda cls, tz=None: cls.fromtimestamp(time.time(), tz))
datetime.datetime, time.time = Later, lambda real=time.time: real() + 3600
from tests.app.submissions.test_workers import count, workers
workers.serve(sys.argv[1], count, 2)
"""


DONE = []


def request(seconds=0, fault=""):
    return {"seconds": seconds, "fault": fault}


def count(request, is_cancelled, _read_piece):
    if request["fault"] == "endless":
        eventually(is_cancelled)
    if request["fault"] == "crash":
        os._exit(1)
    time.sleep(request["seconds"])
    DONE.append(1 / (request["fault"] != "raise"))
    return len(DONE)


@contextmanager
def worker(url):
    command = [sys.executable, "-c", AHEAD, url]
    with subprocess.Popen(command, cwd=Path(__file__).parents[3]) as process:
        try:
            yield
        finally:
            process.kill()


def as_configured(url):
    return Settings(broker_url=url).broker_url.get_secret_value()


def test_only_awaited_work_is_done_whatever_the_clocks_say(monkeypatch):
    def be_patient(seconds):
        monkeypatch.setattr(workers, "SILENCE_SECONDS", seconds)

    with Redis() as broker:
        caller = workers.Workers(broker.url)
        be_patient(0.1)
        with pytest.raises(Postponed, match="No worker"):
            caller.ask(request())
        with worker(broker.url):
            be_patient(90)
            assert caller.ask(request(seconds=0.1)) == 1
            with pytest.raises(Postponed, match="ZeroDivisionError"):
                caller.ask(request(fault="raise"))
            broker.kill()
            with pytest.raises(Postponed, match="cannot be reached"):
                caller.ask(request())
            broker.start()
            assert caller.ask(request()) == 2
            be_patient(2.5)
            assert caller.ask(request(seconds=4)) == 3
            with pytest.raises(Postponed, match="No worker"):
                caller.ask(request(fault="crash"))


def test_a_worker_learns_that_its_caller_has_cancelled(monkeypatch):
    monkeypatch.setattr(workers, "SILENCE_SECONDS", 90)
    with Redis() as broker, worker(broker.url):
        caller, heard = workers.Workers(broker.url), threading.Event()
        with pytest.raises(Cancelled):
            caller.ask(request(fault="endless"), heard.set, heard.is_set)
        # The count is one more than the calls here only once the endless task has ended.
        calls = itertools.count(1)
        eventually(lambda: caller.ask(request()) > next(calls), 20)


@pytest.fixture(scope="module")
def tls_broker():
    with TlsRedis() as broker:
        yield broker


def test_a_private_authority_is_trusted_when_named(tls_broker, monkeypatch):
    monkeypatch.setattr(workers, "SILENCE_SECONDS", 90)
    url, once = as_configured(f"{tls_broker.url}&ssl_cert_reqs=CERT_REQUIRED"), RateLimitItemPerHour(1)
    with worker(url):
        assert workers.Workers(url).ask(request()) == 1
    Throttle(True, url).spend(once, "key")
    with pytest.raises(Refusal):
        Throttle(True, url).spend(once, "key")


@pytest.mark.parametrize(
    "spoil", [lambda url: url.partition("?")[0], lambda url: url.replace("127.0.0.1", "localhost")], ids=["CA", "name"]
)
def test_nothing_is_sent_to_a_broker_whose_certificate_is_not_right(tls_broker, spoil):
    url = as_configured(spoil(tls_broker.url))
    with redis.Redis.from_url(tls_broker.url) as inside:
        inside.flushall()
        with pytest.raises(Postponed, match="certificate verify failed"):
            workers.Workers(url).ask(request())
        with workers._celery(url).connection() as for_tasks, pytest.raises(Exception, match="certificate verify"):
            for_tasks.connect()
        Throttle(True, url).spend(RateLimitItemPerHour(1), "key")
        assert inside.keys() == []
