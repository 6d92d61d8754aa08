"""A course's pages at full size and at ten times that, and a large regrade."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

import httpx2
from sqlmodel import func, select

from app import demo
from app.accounts import credentials, users
from app.courses.tables.assignments import Item
from app.courses.tables.people import Member, who_can
from app.server.startup import open_site
from app.settings import Settings
from app.storage.columns import now
from app.submissions.tables import Submission
from benchmarks.clients import scratch
from benchmarks.measuring import median_ms, row
from benchmarks.programs import program
from graders import LocalGrader, grader_error
from graders.sandbox.pool import Sandbox
from tests.servers import INDEX_CACHE, Server

_SIZES = [demo.Size(500, 40, 4.8), demo.Size(500, 40, 55), demo.Size(5000, 40, 4.8)]
_INSTRUCTOR_PAGES = [
    "/courses/1",
    "/courses/1/gradebook",
    "/courses/1/gradebook?q=learner-0042",
    "/courses/1/gradebook/1/2",
    "/courses/1/insight",
    "/courses/1/insight/1/hinge-loss",
    "/courses/1/people",
    "/courses/1/assignments/1",
    "/courses/1/regrades",
    "/courses/1/log",
    "/submissions/1",
    "/api/courses/1/gradebook.csv",
]
_LEARNER_PAGES = ["/", "/courses/1", "/progress", "/exercises/hinge-loss", "/exercises/hinge-loss/history"]


def main() -> None:
    columns: list[dict[str, str]] = []
    for size in _SIZES:
        with _course(size) as (instructor, learner, submissions):
            pages = {path: (instructor, path) for path in _INSTRUCTOR_PAGES}
            pages |= {f"{path} (a learner)": (learner, path) for path in _LEARNER_PAGES}
            times = {
                name: f"{median_ms(lambda c=client, p=path: c.get(p).raise_for_status(), 7):.0f} ms"
                for name, (client, path) in pages.items()
            }
            columns.append({"learners": f"{size.learners:,}", "submissions": f"{submissions:,}", **times})
    for name in columns[0]:
        row(name, *(column[name] for column in columns))


def regrade() -> None:
    for wrong_in_ten in (0, 5, 10):
        with _course(
            demo.Size(500, 1, 0),
            regrade=[program("wrong_answer" if n % 10 < wrong_in_ten else "accepted") for n in range(5000)],
        ) as (instructor, _, _):
            started = time.perf_counter()
            page = instructor.post("/courses/1/regrades", data={"exercise": "hinge-loss"}).headers["location"]
            while "would change" not in instructor.get(page).text:
                time.sleep(0.5)
            row(
                f"Regrade of 5,000 distinct submissions, {10 * wrong_in_ten}% wrong",
                f"{time.perf_counter() - started:.1f} s",
            )


@contextmanager
def _course(size: demo.Size, regrade: list[str] | None = None) -> Iterator[tuple[httpx2.Client, httpx2.Client, int]]:
    with scratch() as data:
        with Sandbox() as sandbox, open_site(Settings(data=data, cache=INDEX_CACHE), LocalGrader(sandbox)) as site:
            demo.populate(site, size)
            with site.database.write() as session:
                emails = (demo.INSTRUCTOR, demo.learner_email(1))
                tokens = [credentials.issue(session, users.by_email(session, email), "token") for email in emails]
                if regrade:
                    session.add(Item(assignment_id=1, exercise_id="hinge-loss", position=9, points=10))
                    learners = session.exec(select(Member).where(who_can("learn"))).all()
                    report = grader_error("")
                    sent = [(learners[at % len(learners)], now(), (code, report)) for at, code in enumerate(regrade)]
                    demo.store_graded(session, 1, "hinge-loss", "", sent)
                submissions = session.exec(select(func.count()).select_from(Submission)).one()
        with Server(data, rate_limit="off") as server:
            clients = [
                httpx2.Client(base_url=server.url, headers={"Authorization": f"Bearer {token}"}, timeout=60)
                for token in tokens
            ]
            yield clients[0], clients[1], submissions
