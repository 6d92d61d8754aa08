import json
import re

import pytest

from app.web.guards import REQUEST_BYTES
from graders.limits import CODE_BYTES
from tests.app.samples import RIGHT

JSON = {"Content-Type": "application/json"}
CODE_ROUTES = [f"/api/exercises/doubling/{tail}" for tail in ("runs", "submissions", "calls", "plots", "drafts")]
CODE_ROUTES += [f"/exercises/doubling/{tail}" for tail in ("run", "submit", "try")]
FORM_ROUTES = ["/sign-in", "/register", "/account/tokens", "/account/password", "/account/delete"]
ODD_BODIES = [
    rb'{"code": "\ud800", "call": "1"}',
    rb'{"code": "", "call": "\udfff", "id": "\ud800"}',
    rb'{"code": "x = 1\u0000", "call": "\u0000"}',
    rb'{"code": "def f(x):\n print(chr(0xd800))\n return chr(0xd800)", "call": "f(1)"}',
    rb'{"code": "def f(x):\n raise ValueError(chr(0xd800))", "call": "f(1)"}',
    rb'{"code": "", "call": "", "id": 99999999999999999999, "revision": NaN}',
    rb'{"\ud800": 1}',
    b'{"code": ' + b"9" * 10_000 + b"}",
    b'{"code": ' + b"[" * 900 + b"]" * 900 + b"}",
    b"[" * 200_000,
    json.dumps({"code": "x = " + "-" * 50_000 + "1", "call": "(" * 5000}).encode(),
    b"\xff\xfe\xfd",
    b"null",
    b"",
]


@pytest.mark.parametrize("path", CODE_ROUTES)
def test_code_is_taken_up_to_the_limit_in_bytes(guest, path):
    assert guest.post(path, json={"code": RIGHT.ljust(CODE_BYTES, "#"), "call": "1"}).status_code == 200
    refused = guest.post(path, json={"code": "é" * (CODE_BYTES // 2 + 1), "call": "1"})
    assert (refused.status_code, "64 KB" in refused.json()["detail"]) == (413, True)


@pytest.mark.parametrize("is_chunked", [False, True])
@pytest.mark.parametrize(
    ("path", "kind"), [(CODE_ROUTES[1], "application/json"), ("/sign-in", "application/x-www-form-urlencoded")]
)
def test_a_large_request_is_refused(guest, path, kind, is_chunked):
    body = b" " * (REQUEST_BYTES + 1)
    reply = guest.post(path, content=iter([body]) if is_chunked else body, headers={"Content-Type": kind})
    assert ("content-length" not in reply.request.headers) == is_chunked
    assert (reply.status_code, "1 MB" in reply.json()["detail"]) == (413, True)


@pytest.mark.parametrize("path", CODE_ROUTES)
def test_odd_json_is_answered_or_refused(guest, path):
    replies = [guest.post(path, content=body, headers=JSON) for body in ODD_BODIES]
    assert {reply.status_code for reply in replies} <= {200, 400, 422}
    assert [body[:80] for body, reply in zip(ODD_BODIES, replies, strict=True) if "grader_error" in reply.text] == []
    for page in ("/account/export", "/exercises/doubling", "/exercises/doubling/history"):
        assert guest.get(page).status_code == 200


@pytest.mark.parametrize("path", FORM_ROUTES)
def test_odd_forms_are_answered_or_refused(learner, path):
    names = ("email", "password", "label", "next", "current", "new")
    body = "&".join(f"{name}=%ed%a0%80%00%ff" for name in names)
    replies = [
        learner.post(path, content=body, headers={"Content-Type": "application/x-www-form-urlencoded"}),
        learner.post(path, files=dict.fromkeys(names, b"a file")),
        learner.post(path, content=body, headers={"Content-Type": "multipart/form-data; boundary=b"}),
    ]
    assert {reply.status_code for reply in replies} <= {200, 400, 401, 422}


@pytest.mark.parametrize("accept", ["text/html", "application/json"])
def test_odd_addresses_are_refused(guest, accept):
    paths = ["/api/submissions/" + "9" * 30, "/submissions/-1", "/exercises/%00", "/tracks/%ff", "/link/%ed%a0%80"]
    paths += ["/?q=" + "x" * 300, "/exercises/doubling/history?before=x", "/nothing", "/sign-out"]
    assert {guest.get(path, headers={"Accept": accept}).status_code for path in paths} <= {404, 405, 422}


@pytest.mark.parametrize(
    "headers",
    [
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
        {"Origin": "http://example.org"},
        {"Origin": "http://testserver:81"},
        {"Origin": "null"},
        {"Origin": "http://["},
    ],
)
def test_a_write_from_another_site_is_refused(guest, headers):
    paths = [*CODE_ROUTES, *FORM_ROUTES, "/sign-out", "/api/exercises/doubling/give-up"]
    assert {guest.post(path, headers=headers).status_code for path in paths} == {403}
    assert guest.get("/", headers=headers).status_code == 200


@pytest.mark.parametrize("headers", [{"Sec-Fetch-Site": "same-origin"}, {"Origin": "http://testserver"}])
def test_a_write_from_this_site_is_taken(guest, headers):
    assert guest.post("/api/exercises/doubling/hints", headers=headers).status_code == 200


@pytest.mark.parametrize("path", ["/", "/exercises/doubling", "/api/progress", "/nothing"])
def test_the_policy_is_strict_and_nothing_personal_is_cached(guest, path):
    headers = guest.get(path).headers
    policy = headers["content-security-policy"]
    assert {"default-src 'none'", "script-src 'self'", "frame-ancestors 'none'"} <= set(policy.split("; "))
    assert not re.search(r"unsafe|https?:|\*", policy)
    assert policy != guest.get(path).headers["content-security-policy"]
    assert (headers["cache-control"], headers["x-content-type-options"]) == ("no-store", "nosniff")
