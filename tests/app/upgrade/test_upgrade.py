"""A database made by the first release gives the answers that it gave, whether it is opened or restored."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlmodel import select

from app.courses.tables.regrades import Regrade
from app.server import backups
from app.server.startup import open_site
from app.storage.database import FILE_NAME, Database
from tests.app.classroom import MEAN, ok
from tests.app.courses.waiting import jobs_done
from tests.app.upgrade.answers import answers, sign_in

HERE = Path(__file__).parent
RELEASED = json.loads((HERE / "answers.json").read_text())


def cut_to(old, new):
    """The new answer, without the fields that have been added since."""
    if isinstance(old, dict):
        return {name: cut_to(value, new[name]) for name, value in old.items()}
    return [cut_to(*pair) for pair in zip(old, new, strict=True)] if isinstance(old, list) else new


def read(site, query):
    with site.database.read() as session:
        return session.exec(query).all()


@pytest.fixture(params=["opened", "restored", "restored into postgresql"])
def site(request, web_app, settings, grader, tmp_path):
    settings.data.mkdir()
    file = settings.data / FILE_NAME if request.param == "opened" else tmp_path / "backup"
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript((HERE / "released.sql").read_text())
    if request.param.endswith("postgresql"):
        settings = type(settings)(
            **dict(settings) | {"database_url": request.getfixturevalue("postgres").new_database()}
        )
    if request.param != "opened":
        with closing(Database.of(settings)) as database:
            backups.restore(file, database)
    with open_site(settings, grader) as web_app.state.site:
        jobs_done(web_app.state.site)
        yield web_app.state.site


def test_every_grade_member_and_draft_is_the_same_and_the_term_goes_on(site, web_app):
    assert cut_to(RELEASED["started"], answers(web_app)) == RELEASED["started"]

    instructor = sign_in(web_app, "instructor@example.org")
    ready = read(site, select(Regrade).where(Regrade.state == "ready").order_by(Regrade.id))
    # One submission was still queued. The regrade that was running takes it in if it has its verdict by then.
    assert [(each.exercise_id, each.total) for each in ready] in ([("resit", 6), ("exam", total)] for total in (11, 12))
    for regrade in ready:
        ok(instructor.post(f"/courses/1/regrades/{regrade.id}/apply"))
    people = answers(web_app)["people"]
    assert {email: people[email]["gradebooks"] for email in RELEASED["regraded"]} == RELEASED["regraded"]

    def place(name):
        return next(row[0] for row in RELEASED["started"]["members"] if row[1:4:2] == [1, f"{name}@example.org"])

    def grades(name):
        rows = instructor.get("/api/courses/1/gradebook.csv").text.splitlines()
        return next(list(map(float, row.split(",")[1:])) for row in rows if row.startswith(name))

    ok(instructor.post(f"/courses/1/people/{place('removed')}/bring-back"))
    assert grades("removed") == RELEASED["brought back"]
    ok(instructor.post(f"/courses/1/people/{place('promoted')}/make-learner"))
    assert grades("promoted") == [0, 100, 23.81, 0, 0]
    assert sign_in(web_app, "one@example.org").submit(MEAN, "exam").status_code == 409
    ok(instructor.post(f"/courses/1/gradebook/2/{place('practised')}/extension", data={"due": "2130-03-01"}))
    assert grades("practised")[3] == 100
