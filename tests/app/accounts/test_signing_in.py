import re

import pytest

from app.accounts import users
from app.errors import Refusal
from app.web.cookies import SESSION_COOKIE
from tests.app.samples import EMAIL, HINTS, PASSWORD, RIGHT, WRONG
from tests.app.web.forms import form_in, refused_form_in

API = "/api/exercises/doubling"


@pytest.mark.parametrize("has_account", [False, True])
def test_a_guest_keeps_all_their_work(guest, new_visitor, has_account):
    if has_account:
        earlier = new_visitor()
        earlier.register()
        earlier.submit(WRONG)
        earlier.save("earlier")
        earlier.post(f"{API}/hints")
    for action in ("hints", "hints", "give-up"):
        guest.post(f"{API}/{action}")
    guest.submit(RIGHT)
    guest.save("as a guest")
    assert (guest.sign_in() if has_account else guest.register()).status_code == 303
    phone = new_visitor()
    phone.sign_in(f" {EMAIL.upper()} ")
    assert phone.progress()["solved"] == phone.progress()["gave_up"] == ["doubling"]
    assert phone.get(f"{API}/help").json()["hints"] == HINTS
    assert phone.drafts() == ["as a guest", "earlier"][: 1 + has_account]
    assert len(phone.get(f"{API}/submissions").json()) == 1 + has_account


def test_switching_accounts_moves_no_work(learner):
    learner.save("the first account's")
    learner.register("other@example.org")
    assert (learner.email(), learner.drafts()) == ("other@example.org", [])


@pytest.mark.parametrize(
    ("email", "password", "status"),
    [
        (EMAIL.upper(), PASSWORD, 409),
        ("nobody", PASSWORD, 422),
        ("a\0@example.org", PASSWORD, 422),
        ("other@example.org", "short", 422),
        ("other@example.org", "x" * 257, 422),
    ],
)
def test_registration_is_refused(learner, guest, email, password, status):
    assert (guest.register(email, password).status_code, guest.email()) == (status, None)


def test_a_wrong_password_and_an_unknown_account_look_alike(learner, guest):
    for reply in (guest.sign_in(password="not the password"), guest.sign_in("nobody@example.org")):
        assert (reply.status_code, "address or the password is wrong" in reply.text) == (401, True)
    assert guest.email() is None


def test_with_registration_off_accounts_still_sign_in(learner, guest, reconfigure):
    reconfigure(registration=False)
    assert guest.register("other@example.org").status_code == 403
    assert [path for path in ("/sign-in", "/progress", "/account") if 'href="/register' in guest.get(path).text] == []
    assert guest.sign_in().status_code == 303


@pytest.mark.parametrize("target", ["//example.org", "https://example.org", "/\\example.org", "/\t/example.org"])
def test_signing_in_never_leads_to_another_site(guest, target):
    assert guest.register(next=target).headers["location"] == "/"


def test_changing_the_password_needs_the_old_one_and_signs_out_other_devices(learner, new_visitor):
    phone = new_visitor()
    phone.sign_in()
    assert learner.post("/account/password", data={"current": "wrong", "new": "a newer password"}).status_code == 401
    learner.post("/account/password", data={"current": PASSWORD, "new": "a newer password"})
    assert (learner.email(), phone.email()) == (EMAIL, None)
    assert [phone.sign_in(password=each).status_code for each in (PASSWORD, "a newer password")] == [401, 303]


def test_the_database_holds_an_argon2_hash_and_no_secret(learner, site):
    stored = b"".join(path.read_bytes() for path in site.settings.data.iterdir())
    assert b"$argon2id$" in stored
    assert PASSWORD.encode() not in stored
    assert learner.cookies[SESSION_COOKIE].encode() not in stored


@pytest.mark.parametrize("path", ["/sign-in", "/account/password", "/account/delete", "/courses/join"])
def test_a_form_refused_for_its_rate_says_when_to_try_again(learner, site, monkeypatch, path):
    def refuse(*_):
        raise Refusal(429, "Too many requests.", {"Retry-After": "7"})

    monkeypatch.setattr(site.throttle, "spend", refuse)
    reply = learner.post(path, data={"email": EMAIL})
    assert (reply.status_code, reply.headers.get("retry-after")) == (429, "7")


@pytest.mark.parametrize("way", ["sign-in", "register", "link"])
def test_the_guests_work_is_shown_and_can_be_left_to_its_owner(guest, new_visitor, site, way):
    path = f"/{way}"
    if way == "sign-in":
        new_visitor().register()
    elif way == "link":
        with site.database.write() as session:
            path = users.one_time_link(session, users.create(session, EMAIL), "")
    assert "guest_work" not in form_in(guest.get(path), path).inputs
    guest.submit(WRONG)
    guest.save("someone else's")
    page = guest.get(path)
    assert "1 submission and 1 draft, on doubling" in page.text
    form_in(page, path).send(guest, email=EMAIL, password=PASSWORD, guest_work="decline")
    assert (guest.email(), guest.drafts(), guest.get(f"{API}/submissions").json()) == (EMAIL, [], [])
    guest.post("/sign-out")
    assert guest.drafts() == ["someone else's"]


def test_a_refused_sign_in_keeps_the_address_and_the_choice(learner, guest):
    guest.save("someone else's")
    reply = form_in(guest.get("/sign-in?next=/progress")).send(guest, email=EMAIL, password="no", guest_work="decline")
    refused = refused_form_in(reply)
    assert (refused.invalid, refused["email"], refused["guest_work"]) == ("password", EMAIL, "decline")
    assert refused.send(guest, password=PASSWORD).headers["location"] == "/progress"


@pytest.mark.parametrize("when", ["with it", "after it"])
def test_a_password_change_says_that_tokens_still_work_and_offers_to_revoke_them(learner, new_visitor, when):
    token = re.search(r"sg_[\w-]+", learner.post("/account/tokens").text)[0]
    script = new_visitor(headers={"Authorization": f"Bearer {token}"})
    typed = {"current": PASSWORD, "new": PASSWORD, "revoke_tokens": "on" if when == "with it" else None}
    page = form_in(learner.get("/account"), "/password").send(learner, follow_redirects=True, **typed)
    if when == "after it":
        assert ("1 API token still works" in page.text, script.email()) == (True, EMAIL)
        form_in(page, "/tokens/revoke").send(learner)
    assert script.get("/api/me").status_code == 401


@pytest.mark.parametrize("label", ["a\0b", "x" * 101])
def test_a_label_that_cannot_be_stored_whole_is_refused(learner, label):
    assert refused_form_in(form_in(learner.get("/account"), "/tokens").send(learner, label=label)).invalid == "label"
    assert [each["kind"] for each in learner.get("/account/export").json()["credentials"]] == ["session"]
