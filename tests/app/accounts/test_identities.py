"""Which account someone gets when they arrive from a provider."""

from datetime import timedelta

import pytest
from sqlmodel import select, update

from app.accounts import users
from app.accounts.tables import Credential, Identity
from app.storage.columns import now
from tests.app.accounts.counterparts import MOCKS_WARNINGS, changed
from tests.app.classroom import Classroom, ok, words
from tests.app.samples import PASSWORD
from tests.app.web.forms import form_in

pytestmark = MOCKS_WARNINGS
ADA = "ada@example.org"


@pytest.fixture
def settings(settings, provider):
    return changed(settings, **provider.settings)


def question(provider, visitor, subject, email=ADA, **claims):
    page = provider.sign_in(visitor, subject, email, **claims).headers["location"]
    assert page.startswith("/sign-in/join/")
    return page


def is_stand_in(visitor):
    return visitor.email().endswith("@no-address.invalid")


def link_for(site, email):
    with site.database.write() as session:
        user = users.by_email(session, email) or users.create(session, email)
        return users.one_time_link(session, user, "")


@pytest.mark.both_databases
def test_the_owner_of_an_address_takes_it_and_its_places_from_a_squatter(
    site, provider, instructor, new_account, new_visitor
):
    squatter, owner = new_visitor(), new_visitor()
    squatter.register(ADA)
    squatter.save("the_squatters = 1")
    listing, unlisting, invited, declined = (Classroom(site, instructor, new_account) for _ in range(4))
    for course in (listing, unlisting):
        course.admit(squatter)
    for course in (listing, invited, declined):
        ok(course.post("/roster", text=ADA))
    ok(owner.post("/register", data={"email": "other@example.org", "password": PASSWORD}))
    ok(owner.post("/courses/decline", data={"code": declined.member("ada").invitation_code}))
    owner.post("/sign-out")

    page = question(provider, owner, "ada")
    assert owner.email() is None and squatter.get(page).status_code == 400
    assert owner.post(page, data={"password": "a guess"}).status_code == 401
    assert "now enrolled" in owner.post(f"{page}/separate").text
    assert (owner.email(), owner.drafts()) == (ADA, [])
    assert is_stand_in(squatter) and squatter.drafts() == ["the_squatters = 1"]
    assert new_visitor().sign_in(ADA).status_code == 401
    assert new_visitor().sign_in(squatter.email()).status_code == 303

    def enters(visitor):
        return [visitor.get(each.home).status_code == 200 for each in (listing, unlisting, invited, declined)]

    assert enters(owner) == [True, False, True, False]
    assert enters(squatter) == [False, True, False, False]
    unlisting.admit(owner)
    assert enters(owner)[1]


def test_an_identity_joins_an_account_only_on_proof_of_both(site, provider, new_visitor, reconfigure):
    ada, laptop, stranger = new_visitor(), new_visitor(), new_visitor()
    ada.register(ADA)
    ada.save("mine = 1")
    reconfigure(passwords=False)
    page = question(provider, laptop, "ada")
    ok(laptop.post(page, data={"password": PASSWORD}))
    assert laptop.drafts() == ["mine = 1"] and laptop.get("/api/me").json()["is_verified"]
    assert laptop.post(page, data={"password": PASSWORD}).status_code == 400

    page = question(provider, stranger, "stranger", email_verified=False)
    assert stranger.post(page).status_code == 401
    ok(stranger.post(f"{page}/separate"))
    assert is_stand_in(stranger) and ada.email() == ADA

    # The provider gives her address to someone new.
    successor = new_visitor()
    ok(successor.post(question(provider, successor, "successor") + "/separate"))
    assert (successor.email(), successor.drafts()) == (ADA, [])

    # With passwords off, the operator's link still opens an account, and verifies it.
    grace, phone = new_visitor(), new_visitor()
    assert [grace.register("grace@example.org").status_code, grace.sign_in(ada.email()).status_code] == [403, 403]
    ok(grace.post(link_for(site, "grace@example.org")))
    grace.save("hers = 1")
    provider.sign_in(phone, "grace", "grace@example.org")
    assert phone.drafts() == ["hers = 1"]

    reconfigure(registration=False)
    assert provider.sign_in(new_visitor(), "new", "new@example.org").status_code == 403
    assert provider.sign_in(new_visitor(), "grace").status_code == 303


def test_an_account_follows_its_verified_address_at_the_provider(site, provider, instructor, new_account, new_visitor):
    ada, course = new_visitor(), Classroom(site, instructor, new_account)
    provider.know("ada", name="Ada\nLovelace")
    provider.sign_in(ada, "ada")
    assert is_stand_in(ada) and ada.get("/api/me").json()["name"] == "Ada Lovelace"
    course.admit(ada)
    provider.sign_in(new_visitor(), "grace", "grace@example.org")
    for given, is_verified, expected in [
        (ADA, True, ADA),
        ("typed@example.org", False, ADA),
        ("lovelace@example.org", True, "lovelace@example.org"),
        ("grace@example.org", True, "lovelace@example.org"),
        ("byron@example.org", True, "byron@example.org"),
    ]:
        provider.sign_in(ada, "ada", given, email_verified=is_verified)
        assert ada.email() == expected
    assert course.member("byron").account_email == "byron@example.org"


def test_with_mail_an_unverified_address_does_not_show_whether_it_has_an_account(provider, new_visitor, reconfigure):
    new_visitor().register(ADA)
    reconfigure(smtp_url="smtp://localhost")

    def seen_by(email):
        visitor = new_visitor()
        page = question(
            provider, visitor, f"as {email}", email, email_verified=False, given_name="Some", family_name="One"
        )
        replies = visitor.get(page), visitor.post(page, data={"password": "a guess"}), visitor.post(f"{page}/separate")
        assert is_stand_in(visitor) and visitor.get("/api/me").json()["name"] == "Some One"
        return [(each.status_code, words(each).replace(email, "").replace(visitor.email(), "")) for each in replies]

    assert seen_by(ADA) == seen_by("nobody@example.org")
    ada = new_visitor()
    ok(ada.post(question(provider, ada, "ada", email_verified=False), data={"password": PASSWORD}))
    assert ada.email() == ADA


def test_an_account_without_a_password(site, provider, guest):
    guest.save("not_mine = 1")
    provider.sign_in(guest, "ada", ADA, start="/sign-in/oidc?guest_work=decline")
    assert guest.drafts() == []
    assert guest.get("/account/export").json()["identities"][0]["subject"] == "ada"
    disconnect = form_in(guest.get("/account"), "/remove").action
    assert guest.post(disconnect).status_code == 409

    with site.database.write() as session:
        session.exec(update(Credential).values(created_at=now() - timedelta(hours=1)))
    for path in ("/account/delete", "/account/password", "/account/identities"):
        assert guest.post(path, data={"new": PASSWORD}).status_code == 403
    provider.sign_in(guest, "ada")
    ok(guest.post("/account/password", data={"new": PASSWORD}))
    ok(guest.post(disconnect))
    provider.sign_in(guest, "ada")
    ok(guest.post("/account/delete", data={"password": PASSWORD}))
    with site.database.read() as session:
        assert session.exec(select(Identity)).all() == []


def test_connecting_takes_the_password_and_a_reset_undoes_it(site, provider, new_visitor):
    squatter, owner = new_visitor(), new_visitor()
    squatter.register(ADA)
    provider.know("squatter", email="squatter@example.org", email_verified=False)
    provider.sign_in(new_visitor(), "taken", "taken@example.org")
    assert squatter.post("/account/identities").status_code == 401

    def way_back(subject):
        return provider.approve(squatter.post("/account/identities", data={"password": PASSWORD}), subject)

    assert squatter.get(way_back("taken")).status_code == 409
    ok(squatter.get(way_back("squatter")))
    provider.sign_in(squatter, "squatter")
    assert squatter.email() == ADA
    unfinished = way_back("squatter")

    ok(owner.post(link_for(site, ADA), data={"password": PASSWORD * 2}))
    assert squatter.get(unfinished).status_code == 401
    provider.sign_in(squatter, "squatter")
    assert (owner.email(), squatter.email()) == (ADA, "squatter@example.org")
