import pytest
from typer.testing import CliRunner

from app.cli import cli
from app.courses.removal import delete_some
from app.errors import Refusal
from app.server import own_data
from app.server.schema import metadata
from tests.app.classroom import SQUARED, STRICT, ok, publish, words
from tests.app.enrolling import answer_request, import_roster, is_in, join, rows, take_back
from tests.app.samples import RIGHT, WRONG
from tests.app.web.forms import form_in

pytestmark = pytest.mark.both_databases
ROSTER = 'Email,Name,Student id\none@example.org,"Lovelace, Ada",S1815\nsomeone@example.org,Bob Kahn,S1938\n'


def delete(visitor):
    return ok(form_in(visitor.get("/account"), "/delete").send(visitor, follow_redirects=True))


def everything_stored(site):
    with site.database.engine.connect() as connection:
        return repr([connection.execute(table.select()).all() for table in metadata.sorted_tables])


@pytest.fixture
def erase(site, database_url):
    def run(email):
        arguments = ["user", "erase", email, "--data", str(site.settings.data)]
        return CliRunner().invoke(cli, arguments, env={"SUBGRADER_DATABASE_URL": database_url})

    return run


def test_the_course_keeps_its_record_and_says_so_first(course, one, site):
    course.assign()
    ok(one.submit(RIGHT + "# my own words"))
    assert "“Learning machines” will keep the course's record" in words(one.get("/account"))
    assert "Your courses keep their record" in words(delete(one))
    assert course.grades() == [100] and "my own words" not in everything_stored(site)
    assert "Left" in words(course.get("/people")) and "Deleted their account" in course.get("/log").text
    ok(course.get(course.cell(1)))


def test_a_removal_outlives_the_account(course, one, new_account):
    week = course.assign(attempt_limit=1)
    ok(one.submit(WRONG))
    ok(course.override(week, 0, comment="Copied."))
    ok(course.remove())
    delete(one)
    assert join(new_account("one"), course.code).status_code == 403
    assert "Copied." in course.get("/log").text


def test_registering_again_needs_approval_and_gives_no_fresh_attempt(course, one, new_account):
    course.assign(attempt_limit=1)
    ok(one.submit(WRONG))
    delete(one)
    again = new_account("one")
    assert (join(again, course.code).status_code, is_in(course, again)) == (202, False)
    answer_request(course, "/approve")
    assert (is_in(course, again), again.submit(RIGHT).status_code, course.grades()) == (True, 409, [0])


def test_a_used_invitation_does_not_open_the_place_of_a_deleted_account(course, new_account):
    import_roster(course, ROSTER)
    code, first = course.member().invitation_code, new_account("private")
    ok(join(first, code))
    delete(first)
    assert join(new_account("finder"), code).status_code == 409
    again = new_account("private")
    assert join(again, course.member("someone").invitation_code).status_code == 409
    ok(join(again, take_back(course, "keep")))


def test_code_that_a_message_was_written_for_goes(course, one, site):
    publish(site, STRICT)
    week = course.assign("exam")
    ok(one.submit(SQUARED.replace("d = ", "d = my_own_name = "), "exam"))
    form_in(course.get(f"/insight/{week}/exam")).send(course.teacher, message="You squared them.")
    assert "You squared them." in everything_stored(site)
    delete(one)
    assert "my_own_name" not in everything_stored(site)


@pytest.mark.parametrize("is_deleted", [False, True])
def test_the_operator_erases_a_person_entirely(course, other_course, site, new_account, erase, is_deleted):
    week = course.assign()
    import_roster(course, ROSTER)
    import_roster(other_course, "x@example.org")
    ada = new_account("private")
    ok(join(ada, course.member().invitation_code))
    join(ada, other_course.code)
    answer_request(other_course, "/turn-down")
    ok(ada.submit(RIGHT))
    ok(course.override(week, 50))
    ok(course.override(week, 0, "someone", comment="Copied from ada lovelace (S1815, one@example.org)."))
    if is_deleted:
        delete(ada)
    assert erase("Private@example.org").exit_code == 0
    left = everything_stored(site).replace("someone@", "").lower()
    assert [word for word in ("private@", "one@", "lovelace", "s1815") if word in left] == []
    assert rows(course, "email") == [("someone@example.org",)]
    assert "Copied from an erased person" in words(course.get("/log"))
    assert erase("private@example.org").exit_code == 2


def test_erasing_whoever_registered_an_address_spares_its_owner(course, new_account, erase):
    import_roster(course, ROSTER)
    squatter, owner = new_account("one"), new_account("private")
    ok(join(owner, course.member().invitation_code))
    assert "held by private@example.org" in erase("one@example.org").stderr
    assert (squatter.email(), is_in(course, owner)) == (None, True)


def test_an_erased_instructors_acts_stay_without_their_name(course, site, new_account, erase):
    course.assign()
    assert "needs an instructor" in erase("instructor@example.org").stderr
    colleague = new_account("colleague", instructor=True)
    ok(course.post("/instructors", email="colleague@example.org"))
    assert erase("instructor@example.org").exit_code == 0
    assert "instructor@" not in everything_stored(site)
    assert "Made “Week 1”" in words(colleague.get(f"{course.home}/log"))


def test_a_deletion_goes_in_steps_and_can_be_asked_for_again(course, one, site, monkeypatch):
    course.assign()
    for code in (WRONG, WRONG, RIGHT):
        ok(one.submit(code + "# my own words"))
    monkeypatch.setattr(own_data, "_TEXTS_AT_ONCE", 1)
    steps = iter(range(2))

    def cut_short(*arguments):
        if next(steps, None) is None:
            raise Refusal(503, "Cut short.")
        return delete_some(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(own_data, "delete_some", cut_short)
        assert form_in(one.get("/account"), "/delete").send(one).status_code == 503
    assert (len(one.get("/account/export").json()["submissions"]), course.grades()) == (1, [100])
    delete(one)
    assert (course.grades(), "my own words" in everything_stored(site)) == ([100], False)
    assert words(course.get("/log")).count("Deleted their account") == 1


def test_a_course_that_was_left_keeps_no_trace_of_what_it_never_assigned(course, one, site):
    ok(one.submit(RIGHT))
    ok(one.post(f"{course.home}/leave"))
    delete(one)
    assert "doubling" not in everything_stored(site)
