import pytest

from app.accounts.identity import SESSION_COOKIE
from app.errors import Refusal
from tests.app.samples import EMAIL, HINTS, PASSWORD, RIGHT, WRONG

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
