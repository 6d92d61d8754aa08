import re

import pytest
from sqlmodel import SQLModel, select

from app.accounts import users
from app.server.schema import metadata
from tests.app.samples import EMAIL, PASSWORD, RIGHT, WRONG
from tests.app.web.forms import form_in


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


@pytest.mark.parametrize("ending", ["revoked", "signed out", "someone else's"])
def test_with_an_ended_login_nothing_is_claimed_or_given(learner, new_visitor, ending):
    do_some_work(learner)
    page = learner.get("/account")
    if ending == "revoked":
        phone = new_visitor()
        phone.sign_in()
        phone.post("/account/password", data={"current": PASSWORD, "new": PASSWORD})
        assert [learner.get("/account/export").status_code, learner.post("/account/delete").status_code] == [401, 401]
    elif ending == "signed out":
        learner.post("/sign-out")
    else:
        learner.register("other@example.org")
    assert learner.get(re.search(r'href="(/account/export[^"]*)', page.text)[1]).status_code == 401
    reply = form_in(page, "/delete").send(learner, password=PASSWORD)
    assert (reply.status_code, "is deleted" in reply.text) == (401, False)
    learner.sign_in()
    assert learner.drafts() == ["a draft"]


def test_a_guests_old_page_does_not_delete_the_account_that_they_have_since_entered(guest, site):
    do_some_work(guest)
    stale = form_in(guest.get("/account"), "/delete")
    with site.database.write() as session:
        link = users.one_time_link(session, users.create(session, EMAIL), "")
    guest.post(link)
    assert (stale.send(guest).status_code, guest.email()) == (401, EMAIL)
