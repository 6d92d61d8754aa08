"""The operator's pages."""

import html
import re

import pytest

from app.accounts import users
from app.cli import user_admin
from tests.app.classroom import Classroom, ok, words
from tests.app.samples import PASSWORD
from tests.app.web.forms import form_in, refused_form_in


@pytest.fixture
def operator(site, new_visitor):
    visitor = new_visitor()
    link = user_admin.add(site.settings.data, "operator@example.org", instructor=False, operator=True, token=False)
    ok(visitor.post(link[link.index("/link/") :]))
    return visitor


def pages_of(operator, search):
    return re.findall(r'href="(/operator/people/\w+)"', operator.get("/operator", params={"q": search}).text)


def test_an_operator_finds_people_changes_roles_and_makes_links(site, operator, guest, new_account, caplog):
    zoe = new_account("zoe")
    guest.save("not_listed = 1")
    with site.database.write() as session:
        users.by_email(session, "zoe@example.org").name = "Zoë <b>Ångström"
    [page], [own_page] = pages_of(operator, "angstrom"), pages_of(operator, "OPERATOR@example.org")
    assert pages_of(operator, "") == [own_page, page] and "<b>" not in operator.get(page).text

    asked = form_in(operator.get(page), "/role").send(operator, role="operator")
    assert "vouch" in words(asked) and zoe.get("/operator").status_code == 403
    refused_form_in(asked).send(operator, form_confirmed=re.search(r'"form_confirmed" value="(\w+)"', asked.text)[1])
    assert zoe.get("/operator").status_code == 200
    assert operator.post(f"{own_page}/role", data={"role": "learner"}).status_code == 409
    Classroom(site, zoe, new_account)
    assert "has no instructor" in operator.post(f"{page}/role", data={"role": "learner"}).text
    assert zoe.get("/operator").status_code == 403

    link = html.unescape(re.search(r'id="new-link">(.*?)<', operator.post(f"{page}/link").text)[1])
    ok(guest.post(link, data={"password": PASSWORD}))
    assert guest.email() == "zoe@example.org"
    assert "operator@example.org made a sign-in link for zoe@example.org" in caplog.text
    assert operator.get("/operator/people/nobody").status_code == 404
