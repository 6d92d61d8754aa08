import random

import pytest

from app.courses.people import roster_file
from app.courses.people.roster_file import Person
from app.courses.tables.people import Member
from tests.app.classroom import ok, words
from tests.app.enrolling import import_roster, invitation_codes, is_in, join, rows
from tests.app.samples import RIGHT
from tests.app.web.forms import form_in, refused_form_in

pytestmark = pytest.mark.both_databases
ADA, BOB = Person("one@example.org", "Ada Lovelace", "007"), Person("two@example.org", "Bob Kahn", "008")
MISSPELT = Person("noe@example.org", "Lovelace, Ada", "007")


def load(course, *people):
    return import_roster(course, roster_file.as_csv(people))


def preview(course, data=None, **typed):
    files = data and {"file": ("roster.csv", data)}
    return form_in(course.get("/people"), "/preview").send(course.teacher, files=files, **typed)


def test_a_roster_changes_nothing_until_its_preview_is_accepted(course, one):
    page = preview(course, roster_file.as_csv([ADA, BOB]).encode("utf-8-sig"))
    assert "invites 1 learner, changes the details of 1" in words(page)
    assert "one@example.org joined by the join code" in words(page)
    assert rows(course, "student_id") == [("",)]
    form_in(page, "/roster").send(course.teacher)
    assert rows(course, "student_id", "state") == [("007", "enrolled"), ("008", "invited")]


def test_a_refused_roster_is_kept(course):
    refused = refused_form_in(preview(course, text="Email\nnobody"))
    assert ("Line 2" in refused.problem, refused["text"].strip()) == (True, "Email\nnobody")
    assert refused.invalid == "text"


def test_either_field_can_follow_a_refusal_of_the_other(course):
    after_text = refused_form_in(preview(course, text="nobody"))
    assert "invites 1" in words(after_text.send(course.teacher, files={"file": ("a.csv", b"a@example.org")}))
    after_file = refused_form_in(preview(course, b"nobody"))
    assert "invites 1" in words(after_file.send(course.teacher, text="a@example.org"))


def test_an_id_that_an_old_import_took_from_canvas_is_dropped(course, site):
    load(course, ADA)
    with site.database.write() as session:
        session.get_one(Member, course.member().id).is_id_confirmed = False
    load(course, Person(ADA.email, canvas_id="007"))
    assert rows(course, "student_id", "canvas_id", "is_id_confirmed") == [("", "007", True)]


def test_an_export_of_2000_rows_by_100_columns(course):
    header = "Student,ID,SIS User ID,SIS Login ID,Section," + ",".join(f"Quiz {n} ({n})" for n in range(95))
    lines = (f'"Family{n}, Given",{n + 1},{n:08},user{n},A,' + ",".join(["100.00"] * 95) for n in range(2000))
    page = preview(course, "\n".join([header, *lines]).encode())
    assert "invites 2,000 learners" in words(page)
    assert form_in(page, "/roster").send(course.teacher).status_code == 303
    assert len(set(invitation_codes(course).values())) == 2000


def test_people_with_only_a_login_are_invited_by_code(course, new_account):
    people = [Person(name="Ada", login="al1", canvas_id="11"), Person(name="Bob", login="bk2", canvas_id="12")]
    for _ in range(2):
        load(course, *people)
    ada = new_account("private")
    ok(join(ada, invitation_codes(course)["al1"]))
    assert rows(course, "login", "canvas_id", "state") == [("al1", "11", "enrolled"), ("bk2", "12", "invited")]


def test_a_corrected_address_keeps_its_row_and_voids_the_code_that_went_astray(course, new_account):
    load(course, MISSPELT)
    astray, row = invitation_codes(course)["noe@example.org"], course.member("noe").id
    load(course, ADA)
    assert rows(course, "id", "email", "student_id") == [(row, "one@example.org", "007")]
    assert join(new_account("noe"), astray).status_code == 404


@pytest.mark.parametrize("enrolled_as", ["one", "noe"])
def test_two_rows_of_one_person_become_one_with_their_grades(course, enrolled_as):
    course.assign()
    learner = course.enrol(enrolled_as)
    ok(learner.submit(RIGHT))
    load(course, MISSPELT, Person("one@example.org"))
    load(course, ADA)
    assert rows(course, "email", "student_id", "state") == [("one@example.org", "007", "enrolled")]
    assert (course.grades(), is_in(course, learner)) == ([100], True)


def test_mending_swapped_ids_moves_no_grade(course, one):
    course.assign()
    course.enrol("two")
    ok(one.submit(RIGHT))
    load(course, Person(ADA.email, ADA.name, "008"), Person(BOB.email, BOB.name, "007"))
    load(course, ADA, BOB)
    assert (course.member().student_id, course.grades("one"), course.grades("two")) == ("007", [100], [0])


def test_a_reused_id_does_not_turn_one_learner_into_another(course):
    load(course, ADA)
    reply = course.post("/roster", text=roster_file.as_csv([Person(BOB.email, BOB.name, "007")]))
    assert (reply.status_code, "Ada Lovelace" in reply.text) == (422, True)
    assert rows(course, "email") == [("one@example.org",)]


@pytest.mark.parametrize("seed", range(3))
def test_no_history_of_rosters_doubles_an_identifier_or_loses_an_account(course, seed, monkeypatch):
    monkeypatch.setattr("app.courses.people.roster._PEOPLE_AT_ONCE", (1, 2, 4)[seed])
    chance, learners = random.Random(seed), [course.enrol(f"p{n}") for n in range(3)]
    for _ in range(12):
        emails, ids, logins = (chance.sample(range(7), 4) for _ in range(3))
        people = [
            Person(
                f"p{email}@example.org" * (chance.random() < 0.8),
                "",
                f"s{each}" * (chance.random() < 0.8),
                "",
                f"l{login}",
            )
            for email, each, login in zip(emails, ids, logins, strict=True)
        ]
        load(course, *people)
        stored = rows(course, "email", "student_id", "login")
        for column in zip(*stored, strict=True):
            assert len(set(filter(None, column))) == len(list(filter(None, column)))
        for person in people:
            [row] = [each for each in stored if each[2] == person.login]
            assert person.email in ("", row[0]) and person.student_id in ("", row[1])
    assert all(is_in(course, each) for each in learners)


def test_an_import_in_steps_moves_no_row_to_someone_earlier_in_the_file(course, monkeypatch):
    monkeypatch.setattr("app.courses.people.roster._PEOPLE_AT_ONCE", 1)
    load(course, Person(ADA.email, student_id="007"))
    row = course.member().id
    load(course, Person(BOB.email, student_id="007"), Person(ADA.email, student_id="008"))
    assert (course.member().id, rows(course, "email", "student_id")) == (row, [(ADA.email, "008"), (BOB.email, "007")])
