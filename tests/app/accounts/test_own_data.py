import pytest
from sqlmodel import SQLModel, select

from app.server.schema import metadata
from tests.app.samples import EMAIL, PASSWORD, RIGHT, WRONG


def do_some_work(visitor):
    visitor.submit(RIGHT)
    visitor.save("a draft")
    visitor.post("/api/exercises/doubling/hints")


def filled_tables(site):
    with site.database.read() as session:
        return [table.name for table in SQLModel.metadata.sorted_tables if session.exec(select(table)).first()]


def test_the_export_holds_all_ones_own_work_and_no_secret(learner, guest):
    do_some_work(learner)
    guest.submit(WRONG)
    reply = learner.get("/account/export")
    data = reply.json()
    assert [(each["code"], each["report"]["status"]) for each in data["submissions"]] == [(RIGHT, "accepted")]
    assert (data["account"]["email"], data["drafts"][0]["code"], data["unlocks"][0]["hints"]) == (EMAIL, "a draft", 1)
    assert [word for word in ("argon2", "digest", "draft_key") if word in reply.text] == []


def test_deletion_needs_the_password_and_leaves_no_row(guest, site):
    do_some_work(guest)
    guest.register()
    assert guest.post("/account/delete", data={"password": "wrong"}).status_code == 401
    assert "submissions" in filled_tables(site)
    guest.post("/account/delete", data={"password": PASSWORD})
    assert filled_tables(site) == []
    assert guest.sign_in().status_code == 401


def test_a_guest_deletes_their_own_work_only(guest, learner):
    do_some_work(guest)
    do_some_work(learner)
    guest.post("/account/delete")
    assert (guest.drafts(), learner.drafts()) == ([], ["a draft"])


@pytest.mark.both_databases
def test_an_instructor_who_leaves_takes_their_drafts_and_their_address(site, instructor):
    for name in ("kept", "dropped"):
        instructor.post("/studio", data={"id": name})
    text = instructor.get("/studio/kept/download").text
    draft = {"text": text, "revision": 1, "public": True}
    assert "Published" in instructor.post("/studio/kept/publish", json=draft).text
    assert {each["id"] for each in instructor.get("/account/export").json()["exercises"]} == {"kept", "dropped"}
    instructor.post("/account/delete")
    with site.database.engine.connect() as connection:
        left = repr([connection.execute(table.select()).all() for table in metadata.sorted_tables])
    assert ("kept" in left, "dropped" in left, "instructor@" in left) == (True, False, False)
