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

MEMBER = COURSE + "/people/{member_id}"
RULES = {
    "GET /courses": Rule(ANYONE),
    "GET /api/courses": Rule(SIGNED_IN),
    f"GET {API_COURSE}": Rule(MEMBERS),
    f"GET {COURSE}": Rule(MEMBERS),
    **{f"GET {COURSE}/{tail}": Rule(TEACHERS) for tail in ("settings", "sections", "invitations.csv")},
    **{f"GET {COURSE}/{tail}": Rule(TEACHERS, assistants=True) for tail in ("log", "people")},
    f"GET {MEMBER}": Rule(TEACHERS),
    f"POST {COURSE}/settings": Rule(TEACHERS, form(title="Renamed")),
    f"POST {COURSE}/join-code": Rule(TEACHERS),
    f"POST {COURSE}/roster/preview": Rule(TEACHERS, ROSTER),
    f"POST {COURSE}/roster": Rule(TEACHERS, ROSTER),
    f"POST {COURSE}/instructors": Rule(TEACHERS, form(email="instructor@example.org")),
    # The user is a member already.
    f"POST {COURSE}/requests/{{user_id}}/approve": Rule(TEACHERS),
    f"POST {COURSE}/requests/{{user_id}}/turn-down": Rule(TEACHERS, answers=(409,)),
    f"POST {COURSE}/sections/{{section_id}}/delete": Rule(TEACHERS),
    # It has just been deleted.
    f"DELETE {API_COURSE}/sections/{{section_id}}": Rule(TEACHERS, answers=(404,)),
    f"POST {COURSE}/people/vouch": Rule(TEACHERS, form(places="999")),
    f"POST {MEMBER}/invitation": Rule(TEACHERS, form(holder="someone else"), (409,)),
    **{f"POST {MEMBER}/{act}": Rule(TEACHERS) for act in ("make-learner", "bring-back", "remove")},
    # The learner has just been removed, and an instructor leaves another way.
    f"POST {COURSE}/leave": Rule((401, 404, 404, YES, 404, 409)),
    f"POST {COURSE}/delete": Rule((401, 404, 404, 404, 404, YES), form(title="Renamed")),
    "POST /api/courses": Rule(INSTRUCTORS, json(title="New")),
    "POST /courses": Rule(INSTRUCTORS, form(title="New")),
    "POST /api/courses/join": Rule(SIGNED_IN, json(join_code="unknown"), (404,)),
    "POST /courses/join": Rule(SIGNED_IN, form(code="unknown"), (404,)),
    "POST /courses/decline": Rule(SIGNED_IN, form(code="unknown"), (404,)),
    "POST /courses/withdraw": Rule(SIGNED_IN, form(course=999)),
}
