"""Who may call each route of the client, and of notebooks."""

from tests.app.permissions.vocabulary import (
    ANYONE,
    API_COURSE,
    API_EXERCISE,
    ASSIGNED,
    MEMBERS,
    SIGNED_IN,
    Rule,
    form,
    json,
)
from tests.notebooks import notebook

RULES = {
    "GET /client": Rule(ANYONE),
    "GET /client.tar.gz": Rule(ANYONE),
    "GET /connect": Rule(ANYONE),
    "POST /connect": Rule(SIGNED_IN, form(code="unknown"), answers=(422,)),
    "POST /api/sign-ins": Rule(ANYONE, json()),
    "DELETE /api/token": Rule(SIGNED_IN, answers=(409,)),
    f"POST {API_EXERCISE}/notebooks": Rule(ASSIGNED, {"content": notebook("x = 1")}),
    f"GET {API_EXERCISE}/handout": Rule(ASSIGNED),
    f"GET {API_COURSE}/assignments/{{assignment_id}}/handout": Rule(MEMBERS),
}
