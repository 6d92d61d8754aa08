"""The forms mechanism, on a small app of its own."""

import asyncio
import re
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from types import SimpleNamespace
from typing import Annotated

import pytest
from fastapi import FastAPI, Form, Request
from jinja2 import ChoiceLoader, DictLoader
from sqlmodel import select, update

from app.errors import Refusal
from app.storage.columns import now
from app.web import error_pages, forms, rendering
from app.web.cookies import SESSION_COOKIE, set_cookie
from app.web.forms import receipts
from app.web.forms.tables import FormReceipt
from app.web.guards import FILE_BYTES, Guards
from tests.app.visitors import Visitor
from tests.app.web.forms import form_in, refused_form_in

PAGE = """{% extends "base.html" %}{% from "forms.html" import form with context %}{% block main %}
{% call form("/edit", seen=stored, upload=true) %}
<input name="title" value="{{ stored.title }}"> <input type="number" name="points" value="{{ stored.points }}">
<textarea name="note"></textarea> <input type="checkbox" name="open" checked> <input type="file" name="file">
<select name="kind"><option value="a">a</option><option value="b">b</option></select>
<datalist id="kinds"><option value="c"></option></datalist>
{% endcall %}
{% call form("/secret") %}<input type="password" name="password">{% endcall %}
{% endblock %}"""


@pytest.fixture
def state():
    return {"stored": {"title": "One", "points": 1}, "runs": 0, "files": [], "is_signed_in": True}


@pytest.fixture
def visit(site, state, monkeypatch):
    environment = rendering._environment()
    monkeypatch.setattr(environment, "loader", ChoiceLoader([DictLoader({"sample.html": PAGE}), environment.loader]))
    router = forms.page_router()

    def require_sign_in():
        if not state["is_signed_in"]:
            raise Refusal(401, "Sign in to do this.")

    @router.get("/")
    def page(request: Request):
        require_sign_in()
        return rendering.render(request, "sample.html", stored=state["stored"])

    @router.post("/edit")
    def edit(request: Request, sent: forms.Sent, title: Annotated[str, Form()], points: Annotated[int, Form(le=9)]):
        require_sign_in()
        if points == 0:
            sent.confirm("Is it worth nothing?")
        state["stored"] = sent.merged({"title": title, "points": points}, state["stored"])
        state["files"].append(sent.file("file"))
        return forms.done(request, "/", "Saved <it>.")

    @router.post("/secret")
    def make_secret(request: Request):
        require_sign_in()
        state["runs"] += 1
        time.sleep(0.2)
        set_cookie(request, SESSION_COOKIE, "renewed", None)
        return f"secret-{state['runs']}"

    app = FastAPI()
    app.state.site = site
    app.include_router(router)
    error_pages.install(app)
    app.add_middleware(Guards)
    return lambda **options: Visitor(app, **options)


@pytest.mark.both_databases
def test_a_form_sent_twice_at_once_and_again_later_runs_once(visit, state, site):
    form = form_in(visit().get("/"), "/secret")
    visitors = [visit(cookies={SESSION_COOKIE: "first"}) for _ in range(3)]
    with ThreadPoolExecutor(3) as pool:
        replies = list(pool.map(form.send, visitors))
    replies.append(form.send(visit(cookies={SESSION_COOKIE: "renewed"})))
    assert {(reply.json(), reply.cookies[SESSION_COOKIE]) for reply in replies} == {("secret-1", "renewed")}
    with site.database.read() as session:
        assert b"secret" not in session.exec(select(FormReceipt)).one().reply
    after_signing_out = form.send(visit())
    assert (after_signing_out.status_code, "secret-1" in after_signing_out.text, state["runs"]) == (409, False, 1)
    assert form_in(visit().get("/"), "/secret").send(visit()).json() == "secret-2"


def test_a_form_whose_server_was_killed_is_kept_and_not_run_again_unasked(visit, state, site):
    form = form_in(visit().get("/"))
    form.send(visit(), title="Two")
    with site.database.write() as session:
        session.exec(update(FormReceipt).values(reply=None, created_at=now() - timedelta(minutes=2)))
    started = time.monotonic()
    again = refused_form_in(form.send(visit(), title="Two"))
    assert time.monotonic() - started < 30
    assert ("no answer came" in again.problem, again["title"], len(state["files"])) == (True, "Two", 1)
    assert again.send(visit()).status_code == 303


@pytest.mark.parametrize(("ending", "receipts_left"), [(asyncio.CancelledError, 1), (ZeroDivisionError, 0)])
def test_a_form_may_run_afresh_after_a_failure_but_not_after_a_cancellation(site, ending, receipts_left):
    app = SimpleNamespace(state=SimpleNamespace(site=site))
    request = Request({"type": "http", "app": app, "path": "/", "headers": []})

    async def route():
        raise ending

    with pytest.raises(ending):
        asyncio.run(receipts.run_once(request, forms.SentForm(), route))
    with site.database.read() as session:
        assert len(session.exec(select(FormReceipt)).all()) == receipts_left


def test_a_refusal_is_beside_its_field_with_everything_kept(visit, state):
    visitor = visit()
    typed = {"title": '"><b>&amp;', "points": "10", "note": "two\nlines </textarea>", "kind": "b"}
    reply = form_in(visitor.get("/")).send(visitor, {"file": ("a b.csv", b"\xff\0")}, open=None, **typed)
    form = refused_form_in(reply)
    assert (reply.status_code, form.invalid, form.problem) == (422, "points", "Points can be 9 at most.")
    assert {name: value for name, value in form.values if not name.startswith("form_")} == typed
    page = form.send(visitor, points=9, follow_redirects=True)
    assert state["files"] == [forms.Upload("a b.csv", b"\xff\0")]
    assert ("Saved &lt;it&gt;." in page.text, "Saved" in visitor.get("/").text) == (True, False)


@pytest.mark.parametrize(
    ("sent", "field", "words"),
    [
        ({"title": ""}, "title", "must be filled in"),
        ({"points": "x"}, "points", "must be a whole number"),
        ({"note": "\0"}, "note", "NUL"),
        ({"files": {"file": ("big", bytes(FILE_BYTES + 1))}}, "file", "10 MB"),
    ],
)
def test_bad_input_is_refused_in_plain_words(visit, sent, field, words):
    form = refused_form_in(form_in(visit().get("/")).send(visit(), **sent))
    assert (form.invalid, words in form.problem) == (field, True)


def test_a_stale_edit_keeps_what_another_changed_and_asks_where_both_did(visit, state):
    visitor = visit()
    first, second, third = (form_in(visitor.get("/")) for _ in range(3))
    first.send(visitor, title="Two")
    assert "those were kept" in second.send(visitor, points=2, follow_redirects=True).text
    assert state["stored"] == {"title": "Two", "points": 2}
    again = refused_form_in(third.send(visitor, points=3))
    assert (again.invalid, "“2”" in again.problem, state["stored"]["points"]) == ("points", True, 2)
    again.send(visitor)
    assert state["stored"] == {"title": "Two", "points": 3}


def test_a_time_that_another_chose_is_named_readably(visit, state):
    form = form_in(visit().get("/"))
    state["stored"]["title"] = "2027-02-02T10:00"
    assert "“2027-02-02 10:00”" in refused_form_in(form.send(visit(), title="Mine")).problem


def test_a_question_must_be_answered_first(visit, state):
    asked = form_in(visit().get("/")).send(visit(), points=0)
    form = refused_form_in(asked)
    assert (form.problem, form.send(visit()).status_code, state["files"]) == ("Is it worth nothing?", 409, [])
    form.send(visit(), form_confirmed=re.search(r'name="form_confirmed" value="(\w+)"', asked.text)[1])
    assert state["stored"]["points"] == 0


def test_with_an_ended_login_the_form_waits_and_can_be_sent_again(visit, state):
    page = visit().get("/")
    state["is_signed_in"] = False
    waiting = form_in(page).send(visit(), {"file": ("kept", b"1")}, title="Late")
    assert (waiting.status_code, "title: Late" in waiting.text) == (401, True)
    assert "hunter" not in form_in(page, "/secret").send(visit(), password="hunter").text
    state["is_signed_in"] = True
    assert form_in(waiting).send(visit(), to="/edit").status_code == 303
    assert (state["stored"]["title"], state["files"]) == ("Late", [forms.Upload("kept", b"1")])


@pytest.mark.parametrize("page", ["javascript:alert(1)", "//elsewhere.example", "/\\elsewhere.example", "/nowhere"])
def test_a_forged_page_leads_nowhere_else(visit, page):
    reply = form_in(visit().get("/")).send(visit(), points=10, form_page=page)
    assert re.search(r'href="([^"]*)">Back to the page', reply.text)[1] in ("/", "/nowhere")


def test_a_refused_password_is_marked_and_not_sent_back(visit):
    form = refused_form_in(form_in(visit().get("/"), "/secret").send(visit(), password="hunter\0"))
    assert (form.invalid, form["password"]) == ("password", "")
