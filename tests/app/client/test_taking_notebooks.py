"""Notebooks through the API, and exercises as files."""

import importlib.util
import json
import re

import nbformat
import pytest

from tests.app.classroom import Classroom, ok, publish, words
from tests.app.with_files import unzipped
from tests.notebooks import FILES, HOMEWORK, PNG, RIGHT, TOTAL, WRONG, code, markdown, notebook

API = "/api/exercises/exam"


@pytest.fixture
def course(site, instructor, new_account):
    publish(site, HOMEWORK, files=FILES)
    return Classroom(site, instructor, new_account)


def test_a_notebook_is_stored_as_its_code_and_read_back_by_cell(course):
    learner, _ = course.enrol(), course.assign("exam")
    text = notebook(markdown("**Answer: why**\nSince $x$."), code("x = 1", png="A" * 3_000_000), "def f(x):\n    x / 0")
    sent = [
        ok(learner.post(f"{API}/submissions", json={"code": each, "key": "a"})) for each in (text, json.loads(text))
    ]
    first, again = (each.json() for each in sent)
    assert first["id"] == again["id"] and len(first["code"]) < 200
    assert (first["marks"][0]["cell"], first["marks"][0]["cell_line"]) == (3, 2)
    assert first["parts"][3]["answer"] == ["Since $x$."]
    for path in ("", "/in-full"):
        assert "Line 2 of cell 3" in words(course.teacher.get(f"/submissions/{first['id']}{path}"))
    assert "Go to line 2 of cell 3" in words(learner.post("/exercises/exam/run", json={"code": text}))
    assert ok(learner.post(f"{API}/calls", json={"code": notebook(RIGHT), "call": "f(2)"})).json()["result"] == "5"
    broken = learner.submit(text[:-9], "exam")
    assert broken.status_code == 422 and "save it again" in broken.text
    assert learner.post(f"{API}/runs", json={"code": "", "other": "a" * 2**21, "call": 1}).status_code == 200
    assert learner.post(f"{API}/calls", json={"code": "", "call": "a" * 2**21}).status_code == 413


def test_a_notebook_file_gives_every_kind_of_answer(course):
    learner, _ = course.enrol(), course.assign("exam")
    text = notebook(WRONG, RIGHT, TOTAL, "pick = 'b'\nwhy = r'''\n\\alpha\n'''", code("drawing = ...", png=PNG))
    taken = ok(learner.post(f"{API}/notebooks", content=text)).json()
    assert taken["answers"]["pick"] == "B. Yes"
    assert ok(learner.get(f"/api/figures/{taken['answers']['drawing'][7:]}")).content.startswith(b"\x89PNG")
    states = [part["state"] for part in ok(learner.submit(taken["code"], "exam")).json()["parts"]]
    assert states == ["right", "right", "right", "awaiting_marking", "awaiting_marking"]


def test_downloads_wait_for_the_timer_and_hold_no_secret(course):
    learner, assignment = course.enrol(), course.assign("exam", "doubling", time_limit=30)
    address = f"{course.api}/assignments/{assignment}"
    assert (learner.get(f"{address}/handout").status_code, learner.get(f"{API}/handout").status_code) == (409, 404)
    ok(learner.post(f"{address}/start"))
    files = unzipped(ok(learner.get(f"{address}/handout")))
    assert sorted(files) == ["doubling/doubling.ipynb", "exam/data/n.txt", "exam/exam.ipynb"]
    text, script = files["exam/exam.ipynb"].decode(), ok(learner.get(f"{API}/handout?form=py")).text
    nbformat.validate(json.loads(text))
    assert "data:image/svg+xml;base64," in text and "(http://testserver/exercises/doubling)" in text
    sources = [cell["source"] for cell in json.loads(text)["cells"] if cell["cell_type"] == "code"]
    assert sources[1:3] == ["def f(x):\n    ...", "total = ..."]
    for untouched in (text, script):
        assert not any(secret in untouched for secret in ("2 * x", "f(-4)", "labels"))
        assert {part["state"] for part in ok(learner.submit(untouched, "exam")).json()["parts"][1:]} == {"unanswered"}


def test_a_title_is_not_taken_for_a_scripts_encoding(site, course):
    publish(site, HOMEWORK.replace("Twice and one", "'One-hot encoding: labels'"), files=FILES)
    script = ok(course.teacher.get(f"{API}/handout?form=py")).content
    assert "# # One-hot encoding: labels" in importlib.util.decode_source(script)


def test_a_starter_is_cut_where_its_comments_say(site, course):
    cells = ["import math", "# Part (a)\nraise NotImplementedError()\nprint(total)", "# Part (d)\nsizes = ..."]
    starter = json.dumps("\n\n".join(cells))
    publish(site, re.sub(r"(?m)^starter:.*\n(?:(?: .*)?\n)*", lambda _: f"starter: {starter}\n", HOMEWORK), files=FILES)
    sources = [cell["source"] for cell in ok(course.teacher.get(f"{API}/handout")).json()["cells"]]
    places = [sources.index(each) for each in cells]
    assert [sources[at - 1][:6] for at in places[1:]] == ["## (a)", "## (d)"] and places == sorted(places)
    assert sources[places[2] + 1].endswith("drawing = ...")
