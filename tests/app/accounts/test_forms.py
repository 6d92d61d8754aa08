"""The forms that need a provider, a mail server or an operator, put to the probes that every other form gets."""

import pytest

from app.accounts import users
from tests.app.accounts.counterparts import MOCKS_WARNINGS, SITE, changed
from tests.app.accounts.test_mail import link_for, wait_until_sent
from tests.app.classroom import Classroom, ok
from tests.app.samples import PASSWORD
from tests.app.web.forms import forms_in
from tests.app.web.test_every_form import SIGN_IN_ROUTES, probe_each, route_of

pytestmark = MOCKS_WARNINGS
TYPED = {
    "/reset": {"email": "new@example.org"},
    "/link/mail/{secret}": {"password": PASSWORD},
    "/sign-in/join/{secret}": {"password": PASSWORD},
    "/account/address": {"password": PASSWORD},
    "/account/identities": {"password": PASSWORD},
}


@pytest.fixture
def settings(settings, provider, mail_server):
    return changed(settings, rate_limit=False, public_url=SITE, **provider.settings, **mail_server.settings)


def test_each_is_safe_to_send_again(site, provider, mailbox, reconfigure, instructor, new_account, new_visitor):
    ada, connected, visitor = new_visitor(), new_visitor(), new_visitor()
    reconfigure(smtp_url=None)
    ada.register("ada@example.org")
    reconfigure()
    provider.sign_in(connected, "grace", "grace@example.org")
    ok(connected.post("/account/password", data={"new": PASSWORD}))
    course = Classroom(site, instructor, new_account)
    ok(course.post("/roster", text="listed@example.org"))
    with site.database.write() as session:
        users.set_role(users.by_email(session, "instructor@example.org"), "operator")
        ada_id = users.by_email(session, "ada@example.org").id
    pages = [
        (visitor, "/reset"),
        (visitor, link_for(visitor, mailbox, "new@example.org")),
        (visitor, provider.sign_in(visitor, "ada", "ada@example.org").headers["location"]),
        (ada, "/account"),
        (ada, link_for(ada, mailbox, path="/account/address", password=PASSWORD)),
        (connected, "/account"),
        (instructor, f"{course.home}/mail"),
        (instructor, f"/operator/people/{ada_id}"),
        (visitor, "/sign-in"),
    ]
    wait_until_sent(site)
    site.scheduler.close()
    found = {}
    for person, address in pages:
        reconfigure(passwords=address != "/sign-in")
        found |= {route_of(form.action, "POST"): (dict(person.cookies), form) for form in forms_in(person.get(address))}
    reconfigure()
    probe_each(site, new_visitor, {route: found[route] for route in SIGN_IN_ROUTES}, TYPED)
