"""Who may call each route for an LMS. The course here is linked to none, and no launch is under way."""

from tests.app.permissions.vocabulary import ANYONE, API_COURSE, COURSE, SIGNED_IN, TEACHERS, Rule, form

PICK = "/lti/courses/{course_id}/pick/{secret}"
RULES = {
    "GET /lti/jwks": Rule(ANYONE),
    "GET /lti/register/{secret}": Rule(ANYONE, answers=(404,)),
    "GET /lti/login": Rule(ANYONE, answers=(400,)),
    "POST /lti/login": Rule(ANYONE, answers=(400,)),
    "POST /lti/launch": Rule(ANYONE, answers=(400,)),
    "GET /lti/launches/{secret}": Rule(SIGNED_IN, answers=(400,)),
    "GET /lti/link/{secret}": Rule(SIGNED_IN, answers=(400,)),
    "POST /lti/link/{secret}": Rule(SIGNED_IN, answers=(400,)),
    "GET /lti/tab": Rule(ANYONE),
    "POST /lti/tab": Rule(ANYONE, form(ticket="made up"), answers=(400,)),
    f"GET {PICK}": Rule(TEACHERS, answers=(400,)),
    f"POST {PICK}": Rule(TEACHERS, answers=(400,)),
    f"GET {PICK}/new": Rule(TEACHERS, answers=(400,)),
    f"POST {PICK}/new": Rule(TEACHERS, answers=(400,)),
    f"GET {PICK}/chosen/{{assignment_id}}": Rule(TEACHERS, answers=(400,)),
    f"GET {COURSE}/lms": Rule(TEACHERS, answers=(404,), assistants=True),
    f"POST {COURSE}/lms/sync": Rule(TEACHERS, answers=(404,)),
    f"POST {COURSE}/lms/columns/{{assignment_id}}": Rule(TEACHERS, answers=(404,)),
    f"POST {COURSE}/lms/remove": Rule(TEACHERS),
    f"GET {API_COURSE}/lms": Rule(TEACHERS, answers=(404,), assistants=True),
    f"GET {API_COURSE}/lms/scores": Rule(TEACHERS, answers=(404,), assistants=True),
    f"POST {API_COURSE}/lms/sync": Rule(TEACHERS, answers=(404,)),
}
