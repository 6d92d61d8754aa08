"""How long each act of staff keeps others from saving, in a course whose one assignment has 200,000 submissions."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

from sqlalchemy import insert, literal
from sqlmodel import Session, select

from app import demo
from app.accounts import credentials, users
from app.courses.tables.regrades import Regrade, Rerun
from app.server.application import create_app
from app.server.startup import open_site
from app.settings import Settings
from app.site import Site
from app.submissions.tables import Job, Submission
from benchmarks.clients import scratch
from benchmarks.measuring import row
from graders import LocalGrader
from graders.sandbox.pool import Sandbox
from tests.app.visitors import Visitor
from tests.servers import INDEX_CACHE

_SIZE = demo.Size(learners=2000, exercises=4, tries=28)
_ASSIGNMENT = "/api/courses/1/assignments/1"


def main() -> None:
    with (
        scratch() as data,
        Sandbox() as sandbox,
        open_site(Settings(data=data, cache=INDEX_CACHE), LocalGrader(sandbox)) as site,
    ):
        demo.populate(site, _SIZE)
        with site.database.write() as session:
            token = credentials.issue(session, users.by_email(session, demo.INSTRUCTOR), "token")
        staff = Visitor(create_app(site), headers={"Authorization": f"Bearer {token}"}, follow_redirects=False)
        week = staff.get("/api/courses/1").json()["assignments"][0]
        ids = [each["id"] for each in week["exercises"]]
        body = {"title": "Renamed", "exercises": ids, "due": week["due"], "late_penalty": week["late_penalty"]}
        regrade = _ready_regrade(site, ids[0])
        acts = {
            "Renaming it": lambda: staff.put(_ASSIGNMENT, json=body),
            "Changing its due time": lambda: staff.put(_ASSIGNMENT, json=body | {"due": "2100-01-01"}),
            "Changing the zone": lambda: staff.post("/courses/1/settings", data={"title": "A", "timezone": "UTC"}),
            "Applying a regrade": lambda: staff.post(f"/courses/1/regrades/{regrade}/apply"),
            "Deleting the assignment": lambda: staff.post("/courses/1/assignments/1/delete"),
            "Deleting the course": lambda: staff.post("/courses/1/delete", data={"title": "A"}),
        }
        row("Act", "Longest hold, CPU", "Transactions", "All of them, CPU")
        for name, act in acts.items():
            with _timed_writes(site) as holds:
                assert act().status_code < 400
                while _has_jobs(site):
                    time.sleep(0.2)
            row(name, f"{1000 * max(holds):.0f} ms", f"{len(holds):,}", f"{sum(holds):.1f} s")


def _ready_regrade(site: Site, exercise_id: str) -> int:
    """One in which every submission comes out right, so that most rows change. Nothing is really run."""
    with site.database.write() as session:
        version = site.library.required(exercise_id).version
        regrade = Regrade(course_id=1, exercise_id=exercise_id, exercise_version=version, state="ready")
        session.add(regrade)
        session.flush()
        new = {"regrade_id": regrade.id, "status": "accepted", "score": 1, "signature": "", "report": " " * 2000}
        rows = (
            select(Submission.id).add_columns(*map(literal, new.values())).where(Submission.exercise_id == exercise_id)
        )
        session.exec(insert(Rerun).from_select(["submission_id", *new], rows))
    return regrade.id


def _has_jobs(site: Site) -> bool:
    with site.database.read() as session:
        return session.exec(select(Job)).first() is not None


@contextmanager
def _timed_writes(site: Site) -> Iterator[list[float]]:
    holds, write = [], site.database.write

    @contextmanager
    def timed(**options: Any) -> Iterator[Session]:
        started = time.thread_time()
        with write(**options) as session:
            yield session
        holds.append(time.thread_time() - started)

    with patch.object(site.database, "write", timed):
        yield holds
