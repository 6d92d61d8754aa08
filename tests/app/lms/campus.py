"""People going from the LMS to the site, with the test taking the browser's steps."""

import re
import time
from urllib.parse import parse_qsl, urlsplit

from sqlmodel import select

from app.courses.tables.people import Member
from tests.app.classroom import ok
from tests.app.web.forms import form_in
from tests.lms_platform import INSTRUCTOR, LEARNER, Link, Person
from tests.services import eventually

SITE = "http://127.0.0.1"
CROSS_SITE = {"Sec-Fetch-Site": "cross-site"}
TEACHER, ADA, BEN = Person("teacher", INSTRUCTOR), Person("ada", LEARNER), Person("ben", LEARNER)


class Campus:
    def __init__(self, site, lms, new_visitor):
        self.site, self.lms, self.new_visitor = site, lms, new_visitor
        lms.people["c1"] = [TEACHER, ADA, BEN]

    def token_for(self, visitor, person, link=None):
        """Goes through the login. Gives the form that the LMS would have the browser post."""
        sent = dict(parse_qsl(urlsplit(self.lms.login_url(person, link or Link())).query))
        reply = visitor.post("/lti/login", data=sent, headers=CROSS_SITE, follow_redirects=False)
        assert reply.headers["location"].startswith(f"{self.lms.url}/auth?")
        form = self.lms.authorise(dict(parse_qsl(urlsplit(reply.headers["location"]).query)))
        return {"state": form["state"], "id_token": form["id_token"]}

    def post(self, visitor, form):
        return visitor.post("/lti/launch", data=form, headers=CROSS_SITE)

    def launch(self, person, link=None, visitor=None):
        """Their browser, with the page that it ends on as `page`."""
        visitor = visitor or self.new_visitor()
        visitor.page = self.post(visitor, self.token_for(visitor, person, link))
        return visitor

    def open_course(self):
        self.teacher = self.launch(TEACHER)
        self.course_id = int(re.fullmatch(r"/courses/(\d+)", ok(self.teacher.page).url.path)[1])
        self.home, self.api = f"/courses/{self.course_id}", f"/api/courses/{self.course_id}"

    def assign(self, title="Week 1", exercises=("doubling",), **rules):
        """Makes an assignment, and adds it to the LMS by deep linking. Gives its link."""
        body = {"title": title, "exercises": exercises, **rules}
        self.assignment = ok(self.teacher.post(f"{self.api}/assignments", json=body)).json()["id"]
        picker = form_in(self.launch(TEACHER, Link(picks=True), self.teacher).page)
        chosen = form_in(picker.send(self.teacher, follow_redirects=True, assignment=self.assignment))
        return self.lms.take_choice("c1", dict(chosen.values))

    def until(self, condition):
        """As `eventually`, without waiting out the background work's rests."""

        def has_come_about():
            self.site.scheduler.wake()
            time.sleep(0.15)
            return condition()

        return eventually(has_come_about, 60)

    def status(self):
        return ok(self.teacher.get(f"{self.api}/lms")).json()

    def scores(self, **wanted):
        return ok(self.teacher.get(f"{self.api}/lms/scores", params=wanted)).json()

    def sync(self):
        assert self.teacher.post(f"{self.api}/lms/sync").status_code == 202
        self.until(lambda: not self.status()["is_syncing"])

    def members(self):
        with self.site.database.read() as session:
            return {each.name: each for each in session.exec(select(Member).filter_by(course_id=self.course_id))}

    def roles(self):
        return {name: each.role for name, each in self.members().items() if each.is_active}

    def adjust(self, person, kind, **fields):
        cell = f"{self.home}/gradebook/{self.assignment}/{self.members()[person.name].id}"
        ok(self.teacher.post(f"{cell}/{kind}", data=fields))

    def override(self, person, percent):
        self.adjust(person, "override", percent=percent, comment="Agreed.")
