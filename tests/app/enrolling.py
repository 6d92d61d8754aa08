"""The ways into a course, as its people take them."""

import csv
import io

from sqlmodel import select

from app.accounts import users
from app.courses.tables.people import Member
from tests.app.classroom import ok
from tests.app.web.forms import form_in


def join(visitor, code):
    return visitor.post("/api/courses/join", json={"join_code": code})


def is_in(course, visitor):
    return visitor.get(course.api).status_code == 200


def import_roster(course, text):
    return ok(course.post("/roster", text=text))


def invitation_codes(course):
    """From the instructor's download, by address or else by login."""
    rows = csv.DictReader(io.StringIO(course.get("/invitations.csv").content.decode("utf-8-sig")))
    return {row["Email"] or row["Login"]: row["Code"] for row in rows}


def answer_request(course, answer):
    return form_in(course.get("/people"), answer).send(course.teacher)


def take_back(course, work, name="one"):
    """Gives the place's new code."""
    form = form_in(course.get(f"/people/{course.member(name).id}"), "/invitation")
    assert form.attributes["data-confirm"]
    assert form.send(course.teacher, work=work).status_code == 303
    return course.member(name).invitation_code


def verify(site, name):
    with site.database.write() as session:
        users.by_email(session, f"{name}@example.org").is_verified = True


def rows(course, *fields):
    """These fields of each learner's row, whether removed or not."""
    query = select(Member).where(Member.course_id == course.id, Member.role == "learner", Member.state != "retired")
    with course.site.database.read() as session:
        return sorted(tuple(getattr(member, name) for name in fields) for member in session.exec(query))
