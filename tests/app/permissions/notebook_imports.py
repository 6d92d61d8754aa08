"""Who may import a notebook in the studio."""

from tests.app.permissions.vocabulary import INSTRUCTORS, Rule

RULES = {
    "GET /studio/notebook/import": Rule(INSTRUCTORS),
    "POST /studio/notebook/import": Rule(INSTRUCTORS, answers=(422,)),
}
