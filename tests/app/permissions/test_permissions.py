"""Every route, as each kind of caller. A new route fails here until it has a rule."""

from importlib import import_module
from pathlib import Path

import pytest

from app.accounts import credentials, users
from app.server.application import ROUTERS
from tests.app.classroom import MEAN, SECRET_TITLE, STRICT, Classroom, ok, publish
from tests.app.permissions.vocabulary import API_COURSE, CALLERS, COURSE, TEACHERS, YES

# Each other module in this folder has RULES. These are tried last, in this order, since they delete what others need.
_LAST = ["searches", "practice", "files", "authoring", "grades", "people", "accounts"]
_FIRST = sorted({each.stem for each in Path(__file__).parent.glob("*.py")} - {*_LAST, "test_permissions", "vocabulary"})
RULES = {
    route: rule
    for name in _FIRST + _LAST
    for route, rule in import_module(f"tests.app.permissions.{name}").RULES.items()
}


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
    values["section_id"] = ok(instructor.post(f"{course.api}/sections", json={"name": "Lab 1"})).json()["id"]
    with site.database.write() as session:
        bystander = users.create(session, "bystander@example.org")
        values["secret"] = credentials.issue(session, bystander, "link")
        values["credential_id"] = credentials.active(session, bystander, "link")[0].id
    values |= {"user_id": course.member("instructor").user_id, "track_id": site.library.required("exam").track}
    values |= {"name": "plot.png", "digest": site.library.required("exam").files["plot.png"].digest}
    values |= {"variable": "why", "answer_id": "0", "thread_id": "0", "comment_id": 1}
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
        for key in ("assignment_id", "member_id", "regrade_id", "exercise_id", "section_id")
        if "{course_id}" in route and f"{{{key}}}" in route
    }
    assert answers == dict.fromkeys(answers, 404) != {}


def assistant(cast, new_account, **post):
    callers, values, _ = cast
    visitor, body = new_account("assistant"), {"email": "assistant@example.org", "role": "ta", **post}
    ok(callers["instructor"].post(f"{API_COURSE}/staff".format(**values), json=body))
    return visitor


def test_an_assistant_may_use_only_the_routes_whose_rules_say_so(cast, new_account):
    visitor, faults = assistant(cast, new_account), []
    for route, rule in RULES.items():
        if rule.who == TEACHERS:
            status = call(visitor, route, cast[1]).status_code
            if status not in (rule.answers if rule.assistants else [403]):
                faults.append((route, status))
    assert faults == []


def test_no_route_shows_a_sections_assistant_anyone_outside_it(cast, new_account):
    callers, values, _ = cast
    for route in (route for route, rule in RULES.items() if rule.assistants and "{member_id}" in route):
        call(callers["instructor"], route, values)  # These leave entries in the log.
    visitor, faults = assistant(cast, new_account, sections=[values["section_id"]]), []
    for route in (each for each in RULES if "{course_id}" in each or "{submission_id}" in each):
        if not route.endswith("/leave"):
            answer = call(visitor, route, values)
            is_about_them = "{member_id}" in route or "{submission_id}" in route
            if "learner@" in answer.text or "classmate@" in answer.text or (is_about_them and answer.status_code < 400):
                faults.append((route, answer.status_code))
    assert faults == []


def test_an_archived_course_can_be_read_and_not_changed(cast):
    callers, values, _ = cast
    ok(callers["instructor"].post(f"{API_COURSE}/archive".format(**values)))
    still_work = (
        "/leaderboard/hide",
        f"DELETE {API_COURSE}/leaderboard-name",
        "/copy",
        "/archive",
        "/restore",
        "/export",
        "/leave",
        "/learner-view/end",
        f"{COURSE}/delete",
    )
    faults = []
    for route, rule in RULES.items():
        if "{course_id}" in route and not route.endswith(still_work) and route != f"DELETE {API_COURSE}/learner-view":
            answer = call(callers["instructor"], route, values)
            if not (answer.status_code in rule.answers if route.startswith("GET") else "is archived" in answer.text):
                faults.append((route, answer.status_code))
    assert faults == []
