from contextlib import contextmanager
from datetime import UTC, datetime

import pytest

from graders import grader_error
from tests.app.classroom import Classroom, ok


@pytest.fixture
def settings(settings):
    return settings.model_copy(update={"rate_limit": False})


@pytest.fixture
def course(site, instructor, new_account):
    return Classroom(site, instructor, new_account)


@pytest.fixture
def other_course(site, new_account):
    return Classroom(site, new_account("rival", instructor=True), new_account, "Another course")


@pytest.fixture
def one(course):
    return course.enrol()


@pytest.fixture
def clock(monkeypatch):
    """The server's clock stands at `clock.time`."""

    class Clock(datetime):
        time = datetime.now(UTC)

        @classmethod
        def now(cls, _zone):
            return cls.time

    monkeypatch.setattr("app.storage.columns.datetime", Clock)
    return Clock


@pytest.fixture
def submit_at(monkeypatch):
    """Submits as if the server received it at an ISO time."""

    def submit(time, visitor, code, exercise="doubling"):
        with monkeypatch.context() as patch:
            patch.setattr("app.web.guards.now", lambda: datetime.fromisoformat(time))
            return ok(visitor.submit(code, exercise)).json()

    return submit


@pytest.fixture
def broken_grader(site, monkeypatch):
    @contextmanager
    def broken():
        with monkeypatch.context() as patch:
            patch.setattr(site.grader, "grade", lambda *_, **__: grader_error("Broken on purpose."))
            yield

    return broken
