"""A course as its instructor works it, and an exercise of its own."""

import csv
import html
import io
import re

from sqlmodel import select

from app.accounts import users
from app.authoring.studio.tables import Authored, Version
from app.courses.tables.people import Member
from app.courses.tables.regrades import Regrade
from app.library.tables import Editor
from tests.services import eventually
from tests.support import exercise_yaml


def program(value):
    return f"import numpy as np\n\ndef f(y, p):\n    d = np.subtract(y, p)\n    return round(float({value}), 4)\n"


MEAN, SUMMED = program("np.abs(d).mean()"), program("np.abs(d).sum()")
# No listed mistake matches these. The second passes `LAX`, and not `STRICT`.
SQUARED, SIGNED = program("(d ** 2).mean()"), program("-d.mean()")
SUMMED_MESSAGE, SECRET_TITLE = "You summed the errors.", "Secret errors"


def exam(tests, solution=MEAN, **fields):
    mistakes = [{"message": SUMMED_MESSAGE, "code": SUMMED}]
    shown = {"title": SECRET_TITLE, "hints": ["Subtract first."], "examples": [{"call": "f([1, 2], [2, 4])"}]}
    return exercise_yaml(solution, tests, **shown | {"compare": {"decimals": 4}, "mistakes": mistakes} | fields)


LAX = exam(["f([0, 0, 0], [1, 2, 4])"])
STRICT = exam(
    [
        "f([0, 0, 0], [1, 2, 4])",
        {"name": "errors of both signs", "call": "f([1, 5, 2], [2, 3, 2.625])"},
        {"name": "random", "setup": "y, p = rng.normal(size=(2, n))", "call": "f(y, p)", "sizes": [1, 7, 100]},
    ]
)


def publish(site, text, exercise_id="exam", *, public=False, by="instructor@example.org", files=()):
    """As the studio would, without waiting for its review. `files` gives bytes by name."""
    files = {name: site.library.contents.put(lambda data=data: [data]) for name, data in dict(files).items()}
    exercise = site.library.authored(text, exercise_id, files)
    with site.database.write() as session:
        authored = session.get(Authored, exercise_id) or Authored(id=exercise_id, saved_by=by, draft=text)
        authored.published, authored.draft, authored.is_public = (authored.published or 0) + 1, text, public
        authored.files = files
        session.add(authored)
        session.flush()
        content = {"digest": exercise.version, "text": text, "files": exercise.manifest}
        session.add(Version(exercise_id=exercise_id, number=authored.published, author=by, note="", **content))
        session.merge(Editor(exercise_id=exercise_id, user_id=users.by_email(session, by).id))
    site.library.refresh()


def ok(response):
    assert response.status_code == 200, response.text
    return response


def words(response):
    """What a page says, without its markup."""
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


class Classroom:
    """Learners go by name, and have the address NAME@example.org."""

    def __init__(self, site, teacher, new_account, title="Learning machines"):
        self.site, self.teacher, self._new_account = site, teacher, new_account
        made = ok(teacher.post("/api/courses", json={"title": title, "timezone": "Europe/Paris"})).json()
        self.id, self.code = made["id"], made["join_code"]
        self.home, self.api = f"/courses/{self.id}", f"/api/courses/{self.id}"

    def get(self, path="", **params):
        return ok(self.teacher.get(self.home + path, params=params))

    def post(self, path, **data):
        return self.teacher.post(self.home + path, data=data)

    def admit(self, visitor):
        ok(visitor.post("/api/courses/join", json={"join_code": self.code}))
        return visitor

    def enrol(self, name="one", **options):
        return self.admit(self._new_account(name, **options))

    def assign(self, *exercises, title="Week 1", **rules):
        body = {"title": title, "exercises": exercises or ["doubling"], **rules}
        return ok(self.teacher.post(f"{self.api}/assignments", json=body)).json()["id"]

    def edit(self, assignment, *exercises, title="Week 1", **rules):
        body = {"title": title, "exercises": exercises or ["doubling"], **rules}
        return ok(self.teacher.put(f"{self.api}/assignments/{assignment}", json=body)).json()

    def member(self, name="one"):
        query = select(Member).where(Member.course_id == self.id, Member.email == f"{name}@example.org")
        with self.site.database.read() as session:
            return session.exec(query).one()

    def cell(self, assignment, name="one"):
        return f"/gradebook/{assignment}/{self.member(name).id}"

    def override(self, assignment, percent, name="one", exercise="", comment="Agreed in person."):
        return self.post(f"{self.cell(assignment, name)}/override", percent=percent, exercise=exercise, comment=comment)

    def extend(self, assignment, name="one", **rules):
        return self.post(f"{self.cell(assignment, name)}/extension", **rules)

    def remove(self, name="one"):
        return self.post(f"/people/{self.member(name).id}/remove")

    def export(self, form="plain"):
        return list(csv.reader(io.StringIO(ok(self.teacher.get(f"{self.api}/gradebook.csv?form={form}")).text)))

    def grades(self, name="one"):
        return next([float(each) for each in row[1:]] for row in self.export() if row[0] == f"{name}@example.org")

    def start_regrade(self, exercise="exam"):
        return int(ok(self.post("/regrades", exercise=exercise)).url.path.rpartition("/")[2])

    def regrade_row(self, number):
        with self.site.database.read() as session:
            return session.get_one(Regrade, number)

    def regrade(self, exercise="exam"):
        """The path of its preview, once that is ready."""
        number = self.start_regrade(exercise)
        eventually(lambda: self.regrade_row(number).state == "ready")
        return f"/regrades/{number}"
