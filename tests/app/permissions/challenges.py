"""Who may call each route for leaderboards. The assignment's is off, so to its learners it does not exist."""

from tests.app.permissions.vocabulary import API_COURSE, COURSE, MEMBERS, TEACHERS, YES, Rule, form, json

BOARD = "/assignments/{assignment_id}/leaderboard"
STAFF_ALONE = (401, 404, 404, 404, 404, YES)
RULES = {
    f"GET {COURSE}{BOARD}": Rule(STAFF_ALONE),
    f"GET {API_COURSE}{BOARD}": Rule(STAFF_ALONE),
    f"POST {COURSE}{BOARD}/name": Rule((401, 404, 404, 404, 404, 403), form(name="Perceptron")),
    f"POST {COURSE}{BOARD}/hide": Rule(STAFF_ALONE),
    f"POST {COURSE}{BOARD}/{{member_id}}/clear": Rule(TEACHERS, assistants=True),
    f"PUT {API_COURSE}/leaderboard-name": Rule((401, 404, 404, YES, 409, 403), json(name="Perceptron")),
    f"DELETE {API_COURSE}/leaderboard-name": Rule(MEMBERS),
    f"DELETE {API_COURSE}/members/{{member_id}}/leaderboard-name": Rule(TEACHERS, assistants=True),
}
