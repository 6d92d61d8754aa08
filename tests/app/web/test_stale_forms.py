"""Forms on pages that were opened before something else happened."""

import re

from tests.app.classroom import Classroom, ok, words
from tests.app.samples import PASSWORD
from tests.app.web.forms import form_in, refused_form_in


def test_an_override_asks_before_it_replaces_one_that_the_page_did_not_show(site, instructor, new_account):
    course = Classroom(site, instructor, new_account)
    course.enrol("one")
    cell = f"/gradebook/{course.assign('doubling')}/{course.member('one').id}"
    first, second = (form_in(course.get(cell), "/override") for _ in range(2))
    first.send(instructor, percent=80, comment="Agreed.")
    asked = second.send(instructor, exercise="", percent=20, comment="Copied.")
    assert "set doubling to 80% (“Agreed.”)" in refused_form_in(asked).problem
    assert "Overridden: Agreed." in words(course.get(cell))
    refused_form_in(asked).send(instructor, form_confirmed=re.search(r'"form_confirmed" value="(\w+)"', asked.text)[1])
    assert "Overridden: Copied." in words(course.get(cell))
    assert form_in(course.get(cell), "/override").send(instructor, percent=30, comment="Again.").status_code == 303


def test_signing_in_asks_about_guest_work_that_its_page_did_not_show(new_visitor):
    new_visitor().register("owner@example.org")
    browser = new_visitor()
    form = form_in(browser.get("/sign-in"))
    ok(browser.post("/api/exercises/doubling/drafts", json={"code": "someone_elses = 1"}))
    asked = refused_form_in(form.send(browser, email="owner@example.org", password=PASSWORD))
    assert asked.send(browser, password=PASSWORD, guest_work="decline").status_code == 303
    assert browser.get("/api/exercises/doubling/drafts").json() == []
