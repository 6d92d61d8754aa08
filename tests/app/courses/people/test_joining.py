import pytest

from tests.app.classroom import STRICT, ok, publish, words
from tests.app.enrolling import answer_request, import_roster, invitation_codes, is_in, join, rows, take_back, verify
from tests.app.samples import RIGHT, WRONG
from tests.app.web.forms import form_in

pytestmark = pytest.mark.both_databases
ROSTER = "Email,Name,Student id\none@example.org,Learner One,007\ntwo@example.org,Learner Two,008\n"


@pytest.fixture
def codes(course):
    import_roster(course, ROSTER)
    return {email.partition("@")[0]: code for email, code in invitation_codes(course).items()}


def test_registering_a_listed_address_gives_nothing(course, site, new_account):
    squatter = new_account("one")
    publish(site, STRICT)
    course.assign("exam")
    import_roster(course, ROSTER)
    assert "Learning machines" not in squatter.get("/courses").text
    reply = join(squatter, course.code)
    assert (reply.status_code, reply.json()["state"], reply.json()["join_code"]) == (202, "waiting", None)
    assert (squatter.get("/api/courses").json(), squatter.get("/api/exercises/exam").status_code) == ([], 404)
    assert "Waiting for approval" in squatter.get("/courses").text
    seen = squatter.get("/courses").text + squatter.get("/account/export").text
    assert "Learner One" not in seen and course.member().invitation_code not in seen


@pytest.mark.parametrize("has_asked", [False, True])
def test_a_course_has_no_hold_on_someone_until_they_are_enrolled(course, site, new_account, has_asked):
    one = new_account("one")
    course.assign(hints=False, attempt_limit=1)
    import_roster(course, ROSTER)
    if has_asked:
        join(one, course.code)
    sent = [ok(one.submit(code)).json()["id"] for code in (WRONG, RIGHT)]
    ok(one.post("/api/exercises/doubling/hints"))
    ok(join(one, course.member().invitation_code))
    assert [course.teacher.get(f"/api/submissions/{each}").status_code for each in sent] == [404, 404]
    assert (course.grades(), one.post("/api/exercises/doubling/hints").status_code) == ([0], 403)
    assert "waiting for approval" not in words(course.get("/people"))


def test_a_link_is_proof_under_any_address_and_for_one_account(course, codes, new_account):
    owner, other = new_account("private"), new_account("one")
    page = owner.get("/courses", params={"code": codes["one"]})
    assert "invited to “Learning machines”" in words(page) and not is_in(course, owner)
    assert form_in(page, "/join").send(owner).headers["location"] == course.home
    assert [join(each, codes["one"]).status_code for each in (owner, other)] == [200, 409]
    assert join(owner, codes["two"]).status_code == 409
    assert (is_in(course, owner), is_in(course, other)) == (True, False)
    assert "as private@example.org" in words(course.get("/people"))
    assert join(other, course.code).status_code == 202
    assert answer_request(course, "/approve").status_code == 409


@pytest.mark.parametrize("way", ["page", "join code"])
def test_an_account_that_the_operator_made_needs_only_to_agree(course, codes, site, new_account, way):
    one = new_account("one")
    verify(site, "one")
    assert not is_in(course, one)
    if way == "page":
        form_in(one.get("/courses"), "/join").send(one)
    else:
        ok(join(one, course.code))
    assert is_in(course, one) and course.member().student_id == "007"


def test_a_declined_invitation_is_not_pressed_and_can_still_be_taken(course, codes, site, new_account):
    one = new_account("one")
    verify(site, "one")
    form_in(one.get("/courses"), "/decline").send(one)
    import_roster(course, ROSTER)
    assert "You are invited" not in one.get("/courses").text
    assert "Declined" in course.get("/people").text and list(invitation_codes(course)) == ["two@example.org"]
    ok(join(one, codes["one"]))


@pytest.mark.parametrize(("name", "student_id"), [("one", "007"), ("auditor", "")])
def test_approval_gives_the_listed_place_or_a_new_one(course, codes, new_account, name, student_id):
    applicant = new_account(name)
    assert [join(applicant, course.code).status_code for _ in range(2)] == [202, 202]
    tabs = [form_in(course.get("/people"), "/approve") for _ in range(2)]
    assert [form.send(course.teacher).status_code for form in tabs] == [303, 303]
    assert is_in(course, applicant) and course.member(name).student_id == student_id


def test_requests_are_filtered_by_the_section_of_the_place_that_they_would_get(course, new_account):
    import_roster(course, "Email,Section\none@example.org,Lab 1\ntwo@example.org,Lab 2\n")
    for name in ("one", "two"):
        join(new_account(name), course.code)
    first = course.teacher.get(f"{course.api}/sections").json()[0]["id"]
    page = course.get("/people", section=first).text
    assert ("Approve one@" in page, "Approve two@" in page) == (True, False)


def test_a_request_is_turned_down_or_withdrawn(course, codes, new_account):
    one = new_account("one")
    for end in (
        lambda: answer_request(course, "/turn-down"),
        lambda: form_in(one.get("/courses"), "/withdraw").send(one),
    ):
        join(one, course.code)
        stale = form_in(course.get("/people"), "/approve")
        assert end().status_code == 303
        assert (stale.send(course.teacher).status_code, is_in(course, one)) == (404, False)


def test_approval_gives_no_place_that_the_instructor_was_not_shown(course, codes, new_account):
    join(new_account("late"), course.code)
    stale = form_in(course.get("/people"), "/approve")
    import_roster(course, "late@example.org")
    assert stale.send(course.teacher).status_code == 409


@pytest.mark.parametrize(("work", "status"), [("set aside", 200), ("keep", 409)])
def test_the_owner_gets_a_taken_place_back(course, codes, new_account, work, status):
    week = course.assign(attempt_limit=1)
    ok(course.extend(week, extra_attempts=1))
    holder, owner = new_account("one"), new_account("private")
    ok(join(holder, codes["one"]))
    for _ in range(2):
        ok(holder.submit(WRONG))
    code = take_back(course, work)
    assert (is_in(course, holder), join(holder, codes["one"]).status_code) == (False, 404)
    ok(join(owner, code))
    assert [owner.submit(each).status_code for each in (WRONG, RIGHT)] == [status] * 2
    assert rows(course, "email", "student_id") == [("one@example.org", "007"), ("two@example.org", "008")]
    assert course.grades() == [100 if work == "set aside" else 0]
    assert "Took the place back from one@example.org" in words(course.get("/log"))


def test_a_stale_page_does_not_take_a_place_from_someone_who_has_since_accepted(course, codes, new_account):
    stale = form_in(course.get(f"/people/{course.member().id}"), "/invitation")
    one = new_account("one")
    ok(join(one, codes["one"]))
    assert (stale.send(course.teacher).status_code, is_in(course, one)) == (409, True)


def test_someone_who_joined_under_another_address_ends_with_one_row_and_no_fresh_attempts(course):
    week = course.assign(attempt_limit=1)
    early = course.enrol("private")
    ok(early.submit(WRONG))
    import_roster(course, ROSTER)
    ok(course.extend(week, extra_attempts=1))
    ok(join(early, course.member().invitation_code))
    assert rows(course, "email", "student_id") == [("one@example.org", "007"), ("two@example.org", "008")]
    assert [early.submit(RIGHT).status_code for _ in range(2)] == [200, 409]
    assert course.grades() == [100]


def test_a_removed_learner_cannot_return_by_a_classmates_code(course, one, codes):
    ok(course.remove())
    assert join(one, codes["two"]).status_code == 403


def test_the_download_keeps_names_as_text_and_links_to_this_site(course):
    import_roster(course, "Email,Name\none@example.org,=1+1\n")
    text = course.get("/invitations.csv").text
    assert "'=1+1" in text and f"http://testserver/courses?code={course.member().invitation_code}" in text


def is_given_the_details(course, visitor):
    """Whether the account is told the roster's id for it, and whether its grades go out under that id."""
    exported = [cell for form in ("canvas", "moodle") for row in course.export(form) for cell in row]
    return ["007" in visitor.get("/account/export").json()["courses"][0].values(), "007" in exported]


@pytest.mark.parametrize("proof", ["link", "approval of all", "approval of one"])
def test_joining_before_the_roster_proves_nothing(course, one, proof):
    course.assign()
    ok(one.submit(RIGHT))
    import_roster(course, ROSTER)
    assert (course.grades(), is_given_the_details(course, one)) == ([100], [False, False])
    assert "Learner One" not in one.get("/courses").text + one.get("/account/export").text
    if proof == "link":
        reply = form_in(
            one.get("/courses", params={"code": invitation_codes(course)["one@example.org"]}), "/join"
        ).send(one)
    else:
        page = course.get("/people" if proof == "approval of all" else f"/people/{course.member().id}")
        reply = form_in(page, "/vouch").send(course.teacher)
    assert (reply.status_code, course.grades(), is_given_the_details(course, one)) == (303, [100], [True, True])
    assert list(invitation_codes(course)) == ["two@example.org"]


def test_approval_reaches_only_the_places_that_were_shown(course, other_course, one):
    course.enrol("two"), other_course.admit(one)
    import_roster(course, "one@example.org"), import_roster(other_course, ROSTER)
    stale = form_in(course.get("/people"), "/vouch")
    import_roster(course, ROSTER)
    stale.send(course.teacher, places=f"{stale['places']} {other_course.member().id}")
    assert [each.is_proven for each in (course.member(), course.member("two"), other_course.member())] == [1, 0, 0]


@pytest.mark.parametrize("has_joined", [False, True])
@pytest.mark.parametrize("has_work", [False, True])
def test_the_owner_gets_a_place_that_was_taken_before_the_roster(course, one, new_account, has_work, has_joined):
    course.assign(attempt_limit=1)
    owner = course.enrol("private") if has_joined else new_account("private")
    if has_work:
        ok(one.submit(WRONG))
    import_roster(course, ROSTER)
    code = invitation_codes(course)["one@example.org"]
    if has_work:
        assert join(owner, code).status_code == 409
        code = take_back(course, "set aside")
    ok(join(owner, code))
    ok(owner.submit(RIGHT))
    assert (is_in(course, one), course.grades(), is_given_the_details(course, owner)) == (False, [100], [True, True])


def test_leaving_ends_the_courses_hold_and_gives_no_fresh_attempt(course, one):
    course.assign(attempt_limit=1, hints=False)
    ok(one.submit(WRONG))
    assert form_in(one.get(course.home), "/leave").send(one).status_code == 303
    import_roster(course, ROSTER)
    ok(course.remove())
    ok(course.post(f"/people/{course.member().id}/bring-back"))
    ok(one.post("/api/exercises/doubling/hints"))
    assert course.teacher.get(f"/api/submissions/{ok(one.submit(RIGHT)).json()['id']}").status_code == 404
    assert (course.grades(), join(one, course.code).status_code) == ([0], 202)
    answer_request(course, "/approve")
    assert (one.submit(RIGHT).status_code, "Left the course" in course.get("/log").text) == (409, True)
