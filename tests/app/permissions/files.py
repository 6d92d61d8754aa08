"""Who may call each route for exports, and for an exercise's files. Whatever deletes comes late."""

from tests.app.permissions.vocabulary import (
    API_COURSE,
    API_EXERCISE,
    ASSIGNED,
    COURSE,
    EDITORS,
    EXERCISE,
    STUDIO,
    TEACHERS,
    TEXT,
    Rule,
    json,
)

_READS = ("files/{name:path}", "previews/{name:path}", "pictures/{digest}")
RULES = {
    **{f"GET {API_EXERCISE}/{tail}": Rule(ASSIGNED) for tail in (*_READS, "files.zip")},
    f"GET {EXERCISE}/previews/{{name:path}}": Rule(ASSIGNED),
    **{f"GET {STUDIO}/{tail}": Rule(EDITORS) for tail in _READS},
    f"POST {STUDIO}/files": Rule(EDITORS, {"params": {"name": "extra.txt"}, "content": b"extra"}),
    f"POST {STUDIO}/archive": Rule(EDITORS, answers=(422,)),
    f"POST {STUDIO}/files/panel": Rule(EDITORS, TEXT),
    f"POST {STUDIO}/files/list": Rule(EDITORS, json(text="format: 1\n", name="extra.txt", field="files")),
    f"POST {STUDIO}/files/remove": Rule(EDITORS, json(name="extra.txt")),
    f"GET {API_COURSE}/gradebook.csv": Rule(TEACHERS, assistants=True),
    f"GET {COURSE}/export": Rule(TEACHERS, assistants=True),
    f"POST {COURSE}/export": Rule(TEACHERS, answers=(422,), assistants=True),
    f"GET {COURSE}/export/files": Rule(TEACHERS, answers=(422,), assistants=True),
}
