"""Who may call each route for similar submissions."""

from tests.app.permissions.vocabulary import API_COURSE, COURSE, TEACHERS, Rule

PAGE, API = (f"GET {course}/assignments/{{assignment_id}}/similar" for course in (COURSE, API_COURSE))
RULES = {
    **{route: Rule(TEACHERS, assistants=True) for route in (PAGE, API, f"{API}/solutions", f"{API}/crowds")},
    # The submission is in no pair.
    **{f"{route}/{{submission_id}}": Rule(TEACHERS, answers=(404,), assistants=True) for route in (PAGE, API)},
}
