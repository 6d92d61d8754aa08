"""Who may call each route for authoring. Whatever deletes comes late."""

from tests.app.permissions.vocabulary import COURSE, EDITORS, INSTRUCTORS, STUDIO, TEACHERS, TEXT, Rule, form, json

_MESSAGE = COURSE + "/insight/{assignment_id}/{exercise_id}/messages/{number}"
RULES = {
    **{
        f"GET {COURSE}/{tail}": Rule(TEACHERS, assistants=True)
        for tail in ("insight", "insight/{assignment_id}/{exercise_id}")
    },
    f"POST {COURSE}/insight/{{assignment_id}}/{{exercise_id}}": Rule(TEACHERS, answers=(422,)),
    f"POST {_MESSAGE}": Rule(TEACHERS, answers=(422,)),
    f"POST {_MESSAGE}/remove": Rule(TEACHERS),
    "GET /studio": Rule(INSTRUCTORS),
    "GET /studio/manual/{page}.md": Rule(INSTRUCTORS),
    "POST /studio": Rule(INSTRUCTORS, form(id="not an id"), (422,)),
    **{f"GET {STUDIO}{tail}": Rule(EDITORS) for tail in ("", "/download", "/versions", "/draft", "/drafts")},
    **{f"POST {STUDIO}/{tail}": Rule(EDITORS, TEXT) for tail in ("draft", "preview", "check", "publish")},
    **{f"POST {STUDIO}/{tail}": Rule(EDITORS, TEXT, (422,)) for tail in ("plots", "try")},
    f"POST {STUDIO}/versions/{{number}}/roll-back": Rule(EDITORS),
    f"POST {STUDIO}/aside": Rule(EDITORS, json(text="# aside", reason="upload")),
    f"POST {STUDIO}/drafts/{{number}}/restore": Rule(EDITORS),
    f"POST {STUDIO}/courses/{{number}}": Rule(EDITORS, form(allowed=True)),
    f"POST {STUDIO}/visibility": Rule(EDITORS, form(public=False)),
    f"POST {STUDIO}/editors": Rule(EDITORS, form(email="instructor@example.org")),
    f"POST {STUDIO}/editors/{{user_id}}/remove": Rule(EDITORS, answers=(409,)),
    f"POST {STUDIO}/delete": Rule(EDITORS, answers=(303, 409)),
}
