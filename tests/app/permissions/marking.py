"""Who may call each route for marking. tests/app/courses/marking tries them on real answers and threads."""

from tests.app.permissions.vocabulary import (
    API_COURSE,
    COURSE,
    MEMBERS,
    OWNER_AND_TEACHERS,
    TEACHERS,
    YES,
    Rule,
    form,
    json,
)

OWNER = (401, 404, 404, 404, YES, 404)
PART, ANSWER = "/marking/parts/{exercise_id}/{variable}", "/marking/answers/{answer_id}"
SUBMISSION, THREAD = "/marking/submissions/{submission_id}", "/marking/threads/{thread_id}"
# The exercise has no part to mark, and no answer or thread has these ids.
ABSENT = Rule(TEACHERS, json(), (404,), assistants=True)
RULES = {
    **{
        route: rule
        for home, body in ((COURSE, form), (API_COURSE, json))
        for route, rule in {
            f"GET {home}/marking": Rule(TEACHERS, assistants=True),
            f"GET {home}/marking/threads": Rule(TEACHERS, assistants=True),
            f"GET {home}{SUBMISSION}": Rule(TEACHERS, assistants=True),
            f"POST {home}{SUBMISSION}/comments": Rule(TEACHERS, body(line=1, text="Neat."), assistants=True),
            **{
                f"GET {home}{tail}": ABSENT
                for tail in (PART, ANSWER, ANSWER + "/drawing", ANSWER + "/attempts/{number}")
            },
            **{
                f"POST {home}{tail}": ABSENT
                for tail in (PART + "/next", ANSWER + "/attempts/{number}/comments", THREAD)
            },
            f"GET {home}/feedback/{{submission_id}}": Rule(OWNER, answers=(200, 404)),
            f"POST {home}/feedback/{{submission_id}}/second-looks": Rule(
                OWNER, body(variable="why", text="Why?"), (409,)
            ),
            f"POST {home}/feedback/threads/{{thread_id}}": Rule(OWNER, body(text="Why?"), (404,)),
        }.items()
    },
    f"POST {COURSE}/marking/names": Rule(TEACHERS, form(hidden="true"), assistants=True),
    f"PUT {API_COURSE}/marking/names": Rule(TEACHERS, json(names_hidden=False), assistants=True),
    **{
        f"POST {COURSE}{tail}": ABSENT
        for tail in (PART + "/rubric", PART + "/stop", ANSWER + "/mark", ANSWER + "/remove")
    },
    f"POST {COURSE}{THREAD}/comments/{{comment_id}}/delete": ABSENT,
    **{f"PUT {API_COURSE}{tail}": ABSENT for tail in (PART + "/rubric", ANSWER + "/mark")},
    **{
        f"DELETE {API_COURSE}{tail}": ABSENT
        for tail in (PART + "/lease", ANSWER + "/mark", THREAD + "/comments/{comment_id}")
    },
    f"POST {API_COURSE}{ANSWER}/lease": ABSENT,
    f"GET {API_COURSE}{ANSWER}/figure": ABSENT,
    f"GET {API_COURSE}/feedback": Rule(MEMBERS),
    "GET /submissions/{submission_id}/drawing": Rule(OWNER_AND_TEACHERS),
}
