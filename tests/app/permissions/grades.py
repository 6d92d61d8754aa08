"""Who may call each route for grades. Whatever deletes comes late."""

from tests.app.permissions.vocabulary import API_COURSE, CELL, COURSE, MEMBERS, TEACHERS, Rule, form, json

ASSIGNMENT, API_ASSIGNMENT = (f"{each}/assignments/{{assignment_id}}" for each in (COURSE, API_COURSE))
# In capitals, so that a refusal which quotes what was typed is not taken for one that names them.
LEARNER = "LEARNER@example.org"
# The assignment has no timer, and shows its results.
NOT_AN_EXAM = (403, 404, 409)

RULES = {
    f"GET {CELL}": Rule(TEACHERS, assistants=True),
    **{
        f"GET {COURSE}/{tail}": Rule(TEACHERS)
        for tail in ("assignments/new", "assignments/{assignment_id}", "regrades", "regrades/{regrade_id}")
    },
    **{f"GET {COURSE}/{tail}": Rule(TEACHERS, assistants=True) for tail in ("gradebook", "gradebook/ungraded")},
    f"POST {CELL}/override": Rule(TEACHERS, form(percent=50, comment="Agreed."), assistants=True),
    f"POST {CELL}/extension": Rule(TEACHERS, form(extra_attempts=1), assistants=True),
    f"GET {COURSE}/policy": Rule(TEACHERS),
    f"GET {API_COURSE}/policy": Rule(TEACHERS),
    f"POST {COURSE}/policy": Rule(TEACHERS, form(slip_days=2)),
    f"PUT {API_COURSE}/policy": Rule(TEACHERS, json(slip_days=3)),
    f"POST {COURSE}/accommodations": Rule(TEACHERS, form(learners=LEARNER, extra_days=1)),
    f"POST {API_COURSE}/accommodations": Rule(TEACHERS, json(learners=[LEARNER], extra_days=2)),
    f"POST {COURSE}/accommodations/{{member_id}}/delete": Rule(TEACHERS),
    f"GET {ASSIGNMENT}/extensions": Rule(TEACHERS, assistants=True),
    f"GET {API_ASSIGNMENT}/timers": Rule(TEACHERS, assistants=True),
    f"GET {API_ASSIGNMENT}/extensions": Rule(TEACHERS, assistants=True),
    f"POST {ASSIGNMENT}/extensions": Rule(TEACHERS, form(learners=LEARNER, extra_attempts=2), assistants=True),
    f"POST {API_ASSIGNMENT}/extensions": Rule(TEACHERS, json(learners=[LEARNER], extra_attempts=3), assistants=True),
    f"GET {API_ASSIGNMENT}/section-times": Rule(TEACHERS, assistants=True),
    f"POST {ASSIGNMENT}/section-times": Rule(TEACHERS),
    f"PUT {API_ASSIGNMENT}/section-times/{{section_id}}": Rule(TEACHERS, json(due="2130-01-01")),
    f"GET {API_ASSIGNMENT}/timer": Rule(MEMBERS, answers=NOT_AN_EXAM),
    **{f"POST {each}/start": Rule(MEMBERS, answers=NOT_AN_EXAM) for each in (ASSIGNMENT, API_ASSIGNMENT)},
    **{f"POST {each}/release": Rule(TEACHERS, answers=(409,)) for each in (ASSIGNMENT, API_ASSIGNMENT)},
    f"POST {COURSE}/regrades/{{regrade_id}}/apply": Rule(TEACHERS),
    f"POST {COURSE}/regrades/{{regrade_id}}/discard": Rule(TEACHERS),
    f"POST {COURSE}/regrades": Rule(TEACHERS, form(exercise="exam")),
    f"POST {API_COURSE}/assignments": Rule(TEACHERS, json(title="2", exercises=["doubling"])),
    f"PUT {API_COURSE}/assignments/{{assignment_id}}": Rule(TEACHERS, json(title="1", exercises=["exam"])),
    f"POST {COURSE}/assignments/new": Rule(TEACHERS, form(title="3", exercise="doubling")),
    f"POST {COURSE}/assignments/{{assignment_id}}": Rule(TEACHERS, form(title="1", exercise="exam")),
    f"POST {COURSE}/assignments/{{assignment_id}}/delete": Rule(TEACHERS),
}
