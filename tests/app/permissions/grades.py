"""Who may call each route for grades. Whatever deletes comes late."""

from tests.app.permissions.vocabulary import API_COURSE, CELL, COURSE, TEACHERS, Rule, form, json

RULES = {
    f"GET {CELL}": Rule(TEACHERS, assistants=True),
    **{
        f"GET {COURSE}/{tail}": Rule(TEACHERS)
        for tail in ("assignments/new", "assignments/{assignment_id}", "regrades", "regrades/{regrade_id}")
    },
    **{f"GET {COURSE}/{tail}": Rule(TEACHERS, assistants=True) for tail in ("gradebook", "gradebook/ungraded")},
    f"POST {CELL}/override": Rule(TEACHERS, form(percent=50, comment="Agreed."), assistants=True),
    f"POST {CELL}/extension": Rule(TEACHERS, form(extra_attempts=1), assistants=True),
    f"POST {COURSE}/regrades/{{regrade_id}}/apply": Rule(TEACHERS),
    f"POST {COURSE}/regrades/{{regrade_id}}/discard": Rule(TEACHERS),
    f"POST {COURSE}/regrades": Rule(TEACHERS, form(exercise="exam")),
    f"POST {API_COURSE}/assignments": Rule(TEACHERS, json(title="2", exercises=["doubling"])),
    f"PUT {API_COURSE}/assignments/{{assignment_id}}": Rule(TEACHERS, json(title="1", exercises=["exam"])),
    f"POST {COURSE}/assignments/new": Rule(TEACHERS, form(title="3", exercise="doubling")),
    f"POST {COURSE}/assignments/{{assignment_id}}": Rule(TEACHERS, form(title="1", exercise="exam")),
    f"POST {COURSE}/assignments/{{assignment_id}}/delete": Rule(TEACHERS),
}
