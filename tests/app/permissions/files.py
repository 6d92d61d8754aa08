"""Who may call each route for exports. Whatever deletes comes late."""

from tests.app.permissions.vocabulary import API_COURSE, COURSE, TEACHERS, Rule

RULES = {
    f"GET {API_COURSE}/gradebook.csv": Rule(TEACHERS),
    f"GET {COURSE}/export": Rule(TEACHERS),
    f"POST {COURSE}/export": Rule(TEACHERS, answers=(422,)),
    f"GET {COURSE}/export/files": Rule(TEACHERS, answers=(422,)),
}
