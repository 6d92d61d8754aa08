"""Who may call each route for people. Whatever deletes comes late."""

from tests.app.permissions.vocabulary import (
    ANYONE,
    API_COURSE,
    COURSE,
    INSTRUCTORS,
    MEMBERS,
    ROSTER,
    SIGNED_IN,
    TEACHERS,
    YES,
    Rule,
    form,
    json,
)

RULES = {
    "GET /courses": Rule(ANYONE),
    "GET /api/courses": Rule(SIGNED_IN),
    f"GET {API_COURSE}": Rule(MEMBERS),
    f"GET {COURSE}": Rule(MEMBERS),
    **{f"GET {COURSE}/{tail}": Rule(TEACHERS) for tail in ("settings", "log", "people")},
    f"POST {COURSE}/settings": Rule(TEACHERS, form(title="Renamed")),
    f"POST {COURSE}/join-code": Rule(TEACHERS),
    f"POST {COURSE}/roster/preview": Rule(TEACHERS, ROSTER),
    f"POST {COURSE}/roster": Rule(TEACHERS, ROSTER),
    f"POST {COURSE}/instructors": Rule(TEACHERS, form(email="instructor@example.org")),
    f"POST {COURSE}/people/{{member_id}}/remove": Rule(TEACHERS),
    # The learner has just been removed.
    f"POST {COURSE}/delete": Rule((401, 404, 404, 403, 404, YES), form(title="Renamed")),
    "POST /api/courses": Rule(INSTRUCTORS, json(title="New")),
    "POST /courses": Rule(INSTRUCTORS, form(title="New")),
    "POST /api/courses/join": Rule(SIGNED_IN, json(join_code="unknown"), (404,)),
    "POST /courses/join": Rule(SIGNED_IN, form(code="unknown"), (404,)),
}
