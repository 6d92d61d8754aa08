"""Every route, as each kind of caller. A new route fails here until it has a rule."""

from dataclasses import dataclass, field

import pytest

from app.accounts import credentials, users
from app.web.application import ROUTERS
from tests.app.classroom import MEAN, SECRET_TITLE, STRICT, Classroom, ok, publish

# `learner` owns the submission, `classmate` is in the same course, `stranger` is in the course that `rival` teaches.
CALLERS = ("guest", "stranger", "rival", "classmate", "learner", "instructor")
YES = "allowed"
ANYONE = (YES, YES, YES, YES, YES, YES)
NOBODY = (404, 404, 404, 404, 404, 404)
SIGNED_IN = (401, YES, YES, YES, YES, YES)
INSTRUCTORS = (401, 403, YES, 403, 403, YES)
EDITORS = (401, 403, 404, 403, 403, YES)
MEMBERS = (401, 404, 404, YES, YES, YES)
TEACHERS = (401, 404, 404, 403, 403, YES)
# The exercise is private to the course.
ASSIGNED = (404, 404, 404, YES, YES, YES)
OWNER_AND_TEACHERS = (404, 404, 404, 404, YES, YES)
OWNERS_TEACHERS = (404, 404, 404, 404, 403, YES)


@dataclass
class Rule:
    who: tuple
    request: dict = field(default_factory=dict)
    # What those who are let in get, where the request is one that fails for another reason.
    answers: tuple = (200, 202, 303)


def json(**body):
    return {"json": body}


def form(**fields):
    return {"data": fields}


CODE = json(code=MEAN, call="f([1], [2])")
# Not an exercise, so that the studio answers without a review.
TEXT = json(text="format: 1\n", code=MEAN, revision=1, public=False)
ROSTER = form(text="listed@example.org")
EXERCISE, API_EXERCISE = "/exercises/{exercise_id}", "/api/exercises/{exercise_id}"
STUDIO, COURSE, API_COURSE = "/studio/{exercise_id}", "/courses/{course_id}", "/api/courses/{course_id}"
CELL = COURSE + "/gradebook/{assignment_id}/{member_id}"

# They are tried in this order, so whatever deletes comes late.
RULES = {
    **{
        f"GET {path}": Rule(ANYONE)
        for path in (
            *("/", "/progress", "/api/exercises", "/api/progress", "/healthz", "/courses"),
            *("/sign-in", "/register", "/link/{secret}", "/account", "/account/export"),
        )
    },
    "GET /metrics": Rule(NOBODY),
    "GET /tracks/{track_id:path}": Rule(ASSIGNED),
    **{f"GET {API_EXERCISE}{tail}": Rule(ASSIGNED) for tail in ("", "/submissions", "/help", "/drafts")},
    **{f"GET {EXERCISE}{tail}": Rule(ASSIGNED) for tail in ("", "/help", "/history")},
    **{
        f"POST {API_EXERCISE}/{tail}": Rule(ASSIGNED, CODE)
        for tail in ("runs", "calls", "plots", "submissions", "hints", "give-up", "drafts")
    },
    **{f"POST {EXERCISE}/{tail}": Rule(ASSIGNED, CODE) for tail in ("run", "try", "submit", "hint", "give-up")},
    "GET /api/submissions/{submission_id}": Rule(OWNER_AND_TEACHERS),
    "GET /submissions/{submission_id}": Rule(OWNER_AND_TEACHERS),
    "GET /submissions/{submission_id}/in-full": Rule(OWNERS_TEACHERS),
    f"GET {EXERCISE}/verdicts/{{submission_id}}": Rule(OWNER_AND_TEACHERS),
    f"POST {EXERCISE}/restore": Rule(OWNER_AND_TEACHERS, {"params": {"submission": 1}}),
    "GET /api/courses": Rule(SIGNED_IN),
    f"GET {API_COURSE}": Rule(MEMBERS),
    f"GET {COURSE}": Rule(MEMBERS),
    f"GET {API_COURSE}/gradebook.csv": Rule(TEACHERS),
    f"GET {CELL}": Rule(TEACHERS),
    **{
        f"GET {COURSE}/{tail}": Rule(TEACHERS)
        for tail in (
            *("settings", "log", "people", "assignments/new", "assignments/{assignment_id}", "gradebook"),
            *("insight", "insight/{assignment_id}/{exercise_id}", "regrades", "regrades/{regrade_id}"),
        )
    },
    f"POST {CELL}/override": Rule(TEACHERS, form(percent=50, comment="Agreed.")),
    f"POST {CELL}/extension": Rule(TEACHERS, form(extra_attempts=1)),
    f"POST {COURSE}/insight/{{assignment_id}}/{{exercise_id}}": Rule(TEACHERS, answers=(422,)),
    f"POST {COURSE}/regrades/{{regrade_id}}/apply": Rule(TEACHERS),
    f"POST {COURSE}/regrades/{{regrade_id}}/discard": Rule(TEACHERS),
    f"POST {COURSE}/regrades": Rule(TEACHERS, form(exercise="exam")),
    f"POST {API_COURSE}/assignments": Rule(TEACHERS, json(title="2", exercises=["doubling"])),
    f"PUT {API_COURSE}/assignments/{{assignment_id}}": Rule(TEACHERS, json(title="1", exercises=["exam"])),
    f"POST {COURSE}/assignments/new": Rule(TEACHERS, form(title="3", exercise="doubling")),
    f"POST {COURSE}/assignments/{{assignment_id}}": Rule(TEACHERS, form(title="1", exercise="exam")),
    f"POST {COURSE}/settings": Rule(TEACHERS, form(title="Renamed")),
    f"POST {COURSE}/join-code": Rule(TEACHERS),
    f"POST {COURSE}/roster/preview": Rule(TEACHERS, ROSTER),
    f"POST {COURSE}/roster": Rule(TEACHERS, ROSTER),
    f"POST {COURSE}/instructors": Rule(TEACHERS, form(email="instructor@example.org")),
    f"POST {COURSE}/assignments/{{assignment_id}}/delete": Rule(TEACHERS),
    f"POST {COURSE}/people/{{member_id}}/remove": Rule(TEACHERS),
    # The learner has just been removed.
    f"POST {COURSE}/delete": Rule((401, 404, 404, 403, 404, YES), form(title="Renamed")),
    "POST /api/courses": Rule(INSTRUCTORS, json(title="New")),
    "POST /courses": Rule(INSTRUCTORS, form(title="New")),
    "POST /api/courses/join": Rule(SIGNED_IN, json(join_code="unknown"), (404,)),
    "POST /courses/join": Rule(SIGNED_IN, form(code="unknown"), (404,)),
    "GET /studio": Rule(INSTRUCTORS),
    "POST /studio": Rule(INSTRUCTORS, form(id="not an id"), (422,)),
    **{f"GET {STUDIO}{tail}": Rule(EDITORS) for tail in ("", "/download", "/versions")},
    **{f"POST {STUDIO}/{tail}": Rule(EDITORS, TEXT) for tail in ("draft", "preview", "check", "publish")},
    **{f"POST {STUDIO}/{tail}": Rule(EDITORS, TEXT, (422,)) for tail in ("plots", "try")},
    f"POST {STUDIO}/versions/{{number}}/roll-back": Rule(EDITORS),
    f"POST {STUDIO}/visibility": Rule(EDITORS, form(public=False)),
    f"POST {STUDIO}/editors": Rule(EDITORS, form(email="instructor@example.org")),
    f"POST {STUDIO}/editors/{{user_id}}/remove": Rule(EDITORS, answers=(409,)),
    f"POST {STUDIO}/delete": Rule(EDITORS, answers=(303, 409)),
    "POST /sign-in": Rule(ANYONE, form(email="not an address"), (422,)),
    "POST /register": Rule(ANYONE, form(email="not an address"), (422,)),
    "POST /link/{secret}": Rule(ANYONE, form(password="short"), (422,)),
    "POST /account/tokens": Rule(SIGNED_IN),
    "POST /account/password": Rule(SIGNED_IN, form(new="short"), (422,)),
    "POST /account/credentials/{credential_id}/revoke": Rule(SIGNED_IN),
    "POST /account/delete": Rule(ANYONE, answers=(303, 409)),
    "POST /sign-out": Rule(ANYONE),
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
    publish(site, STRICT.replace("- Subtract first.", "- Subtract first.\n- Then drop the signs."))
    values = {"course_id": course.id, "assignment_id": course.assign("exam", solutions=True), "exercise_id": "exam"}
    values |= {"submission_id": ok(learner.submit(MEAN, "exam")).json()["id"], "member_id": course.member("learner").id}
    values |= {"regrade_id": course.regrade().rpartition("/")[2], "number": 1}
    with site.database.write() as session:
        bystander = users.create(session, "bystander@example.org")
        values["secret"] = credentials.issue(session, bystander, "link")
        values["credential_id"] = credentials.active(session, bystander, "link")[0].id
    values |= {"user_id": course.member("instructor").user_id, "track_id": site.library.required("exam").track}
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
