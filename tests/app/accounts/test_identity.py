import re
from datetime import timedelta

import pytest
from sqlmodel import select, update

from app.accounts.identity import GUEST_COOKIE, OWNER_HEADER
from app.accounts.tables import Credential, User
from app.storage.columns import now
from app.web.cookies import SESSION_COOKIE
from tests.app.samples import EMAIL


def owner_of_page(visitor):
    return {OWNER_HEADER: re.search(r'data-owner="(\w+)"', visitor.get("/").text)[1]}


def test_a_guest_gets_a_guarded_cookie_once_and_no_row_for_reading(guest, site):
    cookie = guest.get("/api/progress").headers["set-cookie"].lower()
    assert all(part in cookie for part in (GUEST_COOKIE, "httponly", "samesite=lax", "max-age"))
    assert "set-cookie" not in guest.get("/").headers
    with site.database.read() as session:
        assert session.exec(select(User)).all() == []


def test_cookies_are_secure_where_the_site_is_on_https(new_visitor, reconfigure):
    assert "Secure" not in new_visitor().get("/").headers["set-cookie"]
    assert "Secure" in new_visitor(base_url="https://testserver").get("/").headers["set-cookie"]
    reconfigure(public_url="https://learn.example.org")
    assert "Secure" in new_visitor().get("/").headers["set-cookie"]


def test_the_id_in_a_page_does_not_work_as_a_cookie(guest, new_visitor):
    guest.save("mine")
    [public_id] = owner_of_page(guest).values()
    assert new_visitor(cookies={GUEST_COOKIE: public_id, SESSION_COOKIE: public_id}).drafts() == []


def test_a_guests_cookie_stops_working_once_they_register(guest, new_visitor):
    guest.save("mine")
    old = {GUEST_COOKIE: guest.cookies[GUEST_COOKIE]}
    guest.register()
    assert new_visitor(cookies=old).drafts() == []
    new_visitor(cookies=old).save("planted")
    assert guest.drafts() == ["mine"]


def test_a_page_opened_as_a_guest_still_saves_after_registering(guest):
    guest.headers.update(owner_of_page(guest))
    guest.register()
    assert guest.save("mine").status_code == 200


def test_an_expired_session_does_not_file_work_under_a_guest(learner, site):
    learner.headers.update(owner_of_page(learner))
    with site.database.write() as session:
        session.exec(update(Credential).values(expires_at=now() - timedelta(seconds=1)))
    assert learner.save("mine").status_code == 401


def test_a_token_works_until_it_is_revoked(learner, new_visitor):
    page = learner.post("/account/tokens", data={"label": "a script"}).text
    token = re.search(r"sg_[\w-]+", page)[0]
    script = new_visitor(headers={"Authorization": f"Bearer {token}"})
    assert script.email() == EMAIL
    assert token not in learner.get("/account").text
    assert new_visitor(cookies={SESSION_COOKIE: token}).email() is None
    learner.post(re.search(r"/account/credentials/\d+/revoke", page)[0])
    assert script.get("/api/progress").status_code == 401


def test_a_session_is_revoked_from_another_device_and_by_nobody_else(learner, new_visitor):
    phone, stranger = new_visitor(), new_visitor()
    phone.sign_in()
    stranger.register("other@example.org")
    [revoke] = re.findall(r'action="(/account/credentials/\d+/revoke)', learner.get("/account").text)
    stranger.post(revoke)
    assert phone.email() == EMAIL
    learner.post(revoke)
    assert (phone.email(), learner.email()) == (None, EMAIL)


def test_signing_out_ends_the_session_on_the_server(learner, new_visitor):
    copy = new_visitor(cookies={SESSION_COOKIE: learner.cookies[SESSION_COOKIE]})
    assert copy.email() == EMAIL
    learner.post("/sign-out")
    assert copy.email() is None


@pytest.mark.parametrize("path", ["/account/tokens", "/account/password", "/account/credentials/1/revoke"])
def test_a_guest_cannot_manage_an_account(guest, path):
    assert guest.post(path).status_code == 401
