"""Who may call each route for staff, sections and next term."""

from tests.app.permissions.vocabulary import (
    API_COURSE,
    COURSE,
    SIGNED_IN,
    TEACHERS,
    Rule,
    form,
    json,
)

MEMBER = COURSE + "/people/{member_id}"
SECTION = COURSE + "/sections/{section_id}"
API_CELL = API_COURSE + "/assignments/{assignment_id}/members/{member_id}"
RULES = {
    **{
        f"GET {API_COURSE}/{tail}": Rule(TEACHERS, assistants=True)
        for tail in ("log", "staff", "sections", "members", "members/{member_id}/grades")
    },
    f"GET {API_CELL}/attempts": Rule(TEACHERS, assistants=True),
    f"PUT {API_CELL}/override": Rule(TEACHERS, json(percent=50, comment="Agreed."), assistants=True),
    f"POST {COURSE}/learner-view": Rule(TEACHERS, assistants=True),
    f"POST {COURSE}/learner-view/end": Rule(SIGNED_IN),
    **{f"{method} {API_COURSE}/learner-view": Rule(TEACHERS, assistants=True) for method in ("POST", "DELETE")},
    f"POST {COURSE}/copy": Rule(TEACHERS, form(title="Next term", starts="2031-01-06")),
    f"POST {API_COURSE}/copy": Rule(TEACHERS, json(title="Next term", days=364)),
    **{f"POST {COURSE}/{act}": Rule(TEACHERS) for act in ("archive", "restore")},
    **{f"{method} {API_COURSE}/archive": Rule(TEACHERS) for method in ("POST", "DELETE")},
    f"POST {COURSE}/assistants": Rule(TEACHERS, form(email="first-assistant@example.org")),
    f"POST {API_COURSE}/staff": Rule(TEACHERS, json(email="second-assistant@example.org", role="ta")),
    # The member is a learner.
    f"DELETE {API_COURSE}/staff/{{member_id}}": Rule(TEACHERS, answers=(409,)),
    f"POST {MEMBER}/reach": Rule(TEACHERS, form(reach="course"), (409,)),
    f"POST {COURSE}/sections": Rule(TEACHERS, form(name="Lab 8")),
    f"POST {API_COURSE}/sections": Rule(TEACHERS, json(name="Lab 9")),
    f"POST {SECTION}": Rule(TEACHERS, form(name="Lab A")),
    f"PUT {API_COURSE}/sections/{{section_id}}": Rule(TEACHERS, json(name="Lab B")),
    f"POST {SECTION}/learners": Rule(TEACHERS, form(learners="learner@example.org")),
    f"POST {MEMBER}/sections": Rule(TEACHERS),
    f"PUT {API_COURSE}/members/{{member_id}}/sections": Rule(TEACHERS, json(sections=[])),
}
