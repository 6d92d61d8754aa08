"""Every route, as each kind of caller. A new route fails here until it has a rule."""

import pytest

from app.accounts import credentials, users
from app.server.application import ROUTERS
from tests.app.classroom import MEAN, SECRET_TITLE, STRICT, Classroom, ok, publish
from tests.app.permissions import accounts, authoring, files, grades, identities, people, practice, searches
from tests.app.permissions.vocabulary import CALLERS, YES

# They are tried in this order, so whatever deletes comes late.
RULES = searches.RULES | practice.RULES | files.RULES | authoring.RULES | grades.RULES | people.RULES | accounts.RULES
RULES = identities.RULES | RULES


def test_every_route_has_a_rule():
    routes = {f"{method} {route.path}" for each in ROUTERS for route in each.routes for method in route.methods}
    assert routes == RULES.keys()


@pytest.fixture
def settings(settings):
    return settings.model_copy(update={"rate_limit": False})


@pytest.fixture
def cast(site, guest, instructor, new_account):
    """The callers, the values for the paths, and the rival's course."""
    course = Classroom(site, instructor, new_account)
    other = Classroom(site, new_account("rival", instructor=True), new_account)
    learner, classmate = course.enrol("learner"), course.enrol("classmate")
    text = STRICT.replace("- Subtract first.", "- Subtract first.\n- Then drop the signs.") + "files: plot.png\n"
    publish(site, text, files={"plot.png": b"a picture"})
    values = {"course_id": course.id, "assignment_id": course.assign("exam", solutions=True), "exercise_id": "exam"}
    values |= {"submission_id": ok(learner.submit(MEAN, "exam")).json()["id"], "member_id": course.member("learner").id}
    values |= {"regrade_id": course.regrade().rpartition("/")[2], "number": 1, "identity_id": 1, "page": "studio"}
    with site.database.write() as session:
        bystander = users.create(session, "bystander@example.org")
        values["secret"] = credentials.issue(session, bystander, "link")
        values["credential_id"] = credentials.active(session, bystander, "link")[0].id
    values |= {"user_id": course.member("instructor").user_id, "track_id": site.library.required("exam").track}
    values |= {"name": "plot.png", "digest": site.library.required("exam").files["plot.png"].digest}
    callers = (guest, other.enrol("stranger"), other.teacher, classmate, learner, instructor)
    return dict(zip(CALLERS, callers, strict=True)), values, other


def call(caller, route, values):
    method, path = route.replace(":path", "").split()
    return caller.request(method, path.format(**values), follow_redirects=False, **RULES[route].request)


@pytest.mark.both_databases
def test_each_route_admits_only_those_that_its_rule_names(cast, new_visitor):
    callers, values, _ = cast
    faults = []
    for route, rule in RULES.items():
        for (name, caller), expected in zip(callers.items(), rule.who, strict=True):
            answer = call(caller, route, values)
            if answer.status_code not in (rule.answers if expected == YES else [expected]):
                faults.append((route, name, answer.status_code))
            if name in ("guest", "stranger", "rival") and SECRET_TITLE in answer.text:
                faults.append((route, name, "saw the private exercise"))
    assert faults == []
    assert new_visitor().get(f"/link/{values['secret']}").status_code == 200, "someone revoked another's credential"


def test_a_course_of_ones_own_is_no_way_to_another_courses_records(cast):
    callers, values, other = cast
    own = {"course_id": other.id, "assignment_id": other.assign(), "member_id": other.member("stranger").id}
    answers = {
        (route, key): call(callers["rival"], route, values | own | {key: values[key]}).status_code
        for route in RULES
        for key in ("assignment_id", "member_id", "regrade_id", "exercise_id")
        if "{course_id}" in route and f"{{{key}}}" in route
    }
    assert answers == dict.fromkeys(answers, 404) != {}
