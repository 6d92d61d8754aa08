"""Asks a site what its people can see, by routes that every version has."""

from sqlalchemy import text

from app.accounts import credentials, users
from tests.app.visitors import Visitor


def sign_in(web_app, email):
    with web_app.state.site.database.write() as session:
        token = credentials.issue(session, users.by_email(session, email), "token")
    return Visitor(web_app, headers={"Authorization": f"Bearer {token}"})


def answers(web_app):
    """Every grade, member and draft."""
    with web_app.state.site.database.engine.connect() as connection:
        emails = connection.scalars(text("SELECT email FROM users WHERE email IS NOT NULL")).all()
        columns = "id, course_id, user_id, email, is_active, name, student_id, canvas_id"
        members = connection.execute(text(f"SELECT {columns} FROM members ORDER BY id")).all()
        log = connection.execute(text("SELECT course_id, member_id, actor, text FROM log_entries ORDER BY id")).all()
    return {
        "members": [list(row) for row in members],
        "log": [list(row) for row in log],
        "people": {email: _seen_by(sign_in(web_app, email)) for email in sorted(emails)},
    }


def _seen_by(visitor):
    courses = [visitor.get(f"/api/courses/{each['id']}").json() for each in visitor.get("/api/courses").json()]
    taught = [each["id"] for each in courses if each["join_code"]]
    drafts = {each: visitor.get(f"/api/exercises/{each}/drafts") for each in ("doubling", "exam")}
    return {
        "courses": courses,
        "gradebooks": [sorted(visitor.get(f"/api/courses/{each}/gradebook.csv").text.splitlines()) for each in taught],
        "drafts": {name: [each["code"] for each in got.json()] for name, got in drafts.items() if got.is_success},
        "solved": sorted(visitor.progress()["solved"]),
    }
