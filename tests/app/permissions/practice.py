"""Who may call each route for practice. Whatever deletes comes late."""

from tests.app.permissions.vocabulary import (
    ANYONE,
    API_EXERCISE,
    ASSIGNED,
    CODE,
    EXERCISE,
    NOBODY,
    OWNER_AND_TEACHERS,
    OWNERS_TEACHERS,
    Rule,
    json,
)

RULES = {
    **{f"GET {path}": Rule(ANYONE) for path in ("/", "/progress", "/api/exercises", "/api/progress", "/healthz")},
    "GET /metrics": Rule(NOBODY),
    "GET /tracks/{track_id:path}": Rule(ASSIGNED),
    **{f"GET {API_EXERCISE}{tail}": Rule(ASSIGNED) for tail in ("", "/submissions", "/help", "/drafts")},
    **{f"GET {EXERCISE}{tail}": Rule(ASSIGNED) for tail in ("", "/help", "/history")},
    **{
        f"POST {API_EXERCISE}/{tail}": Rule(ASSIGNED, CODE)
        for tail in ("runs", "checks", "calls", "watches", "plots", "submissions", "hints", "give-up", "drafts")
    },
    **{
        f"POST {EXERCISE}/{tail}": Rule(ASSIGNED, CODE) for tail in ("run", "check", "try", "submit", "hint", "give-up")
    },
    f"POST {API_EXERCISE}/figures": Rule(ASSIGNED, json(data=""), answers=(422,)),
    # tests/app/practice/test_parts.py tries one that exists.
    "GET /api/figures/{digest}": Rule(NOBODY),
    "GET /api/submissions/{submission_id}": Rule(OWNER_AND_TEACHERS),
    "GET /submissions/{submission_id}": Rule(OWNER_AND_TEACHERS),
    "GET /submissions/{submission_id}/in-full": Rule(OWNERS_TEACHERS),
    f"GET {EXERCISE}/verdicts/{{submission_id}}": Rule(OWNER_AND_TEACHERS),
    f"POST {EXERCISE}/restore": Rule(OWNER_AND_TEACHERS, {"params": {"submission": 1}}),
}
