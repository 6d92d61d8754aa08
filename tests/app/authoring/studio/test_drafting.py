import re
from concurrent.futures import ThreadPoolExecutor
from textwrap import indent

import pytest

from app.authoring import scaffold
from app.authoring.studio import class_mistakes, earlier_drafts
from graders.limits import SPEC_BYTES
from tests.app.authoring.studio.desk import SECOND, TEXT, Desk
from tests.app.web.forms import form_in, refused_form_in


def test_the_template_is_fit_to_publish(instructor):
    assert instructor.post("/studio", data={"id": "mine"}).url.path == "/studio/mine"
    desk = Desk(instructor)
    assert desk.draft == scaffold.sample("mine")
    assert "Fit to publish" in desk.ask("check", desk.draft).text


def test_a_copy_has_the_originals_text(instructor, site):
    instructor.post("/studio", data={"id": "mine", "original": "doubling"})
    assert Desk(instructor).draft == site.library.entries["doubling"].text


def test_an_upload_comes_back_as_it_was_but_for_a_bom_and_line_ends(instructor):
    text = f"# Größe, θ and 🙂  \n{TEXT}"
    for name, sent in {"plain": text, "windows": "\ufeff" + text.replace("\n", "\r\n")}.items():
        instructor.post("/studio", files={"file": (f"{name}.yml", sent.encode())})
        download = instructor.get(f"/studio/{name}/download")
        assert download.content == text.encode()
        assert f'filename="{name}.yaml"' in download.headers["Content-Disposition"]


@pytest.mark.both_databases
def test_a_bad_start_says_why_and_makes_nothing(desk, instructor):
    for fields, content, cause in [
        ({}, b"#" * (SPEC_BYTES + 1), "larger than 256 KB"),
        ({}, TEXT.encode("utf-16"), "not UTF-8"),
        ({}, b"\n# caf\xe9", "new.yaml:2: the file is not UTF-8"),
        ({}, b"\n\0", "Line 2 has a character that is not text"),
        ({}, b" \n", "That file is empty"),
        ({"id": "../up"}, None, "An id is"),
        ({"id": "mine"}, None, "is taken"),
        ({"id": "doubling"}, None, "is taken"),
        ({"id": "new", "original": "nothing"}, None, "no such exercise"),
    ]:
        reply = form_in(instructor.get("/studio"), "/studio").send(
            instructor, files=content and {"file": ("new.yaml", content)}, **fields
        )
        assert (reply.is_client_error, cause in reply.text) == (True, True), cause
        assert re.findall(r'href="/studio/([^/]*?)"', reply.text) == ["mine"]


@pytest.mark.both_databases
def test_a_draft_holds_any_text_and_reaches_no_learner(desk, guest):
    assert desk.save("title: [")
    refusals = [desk.ask("draft", text).status_code for text in ("\0", "\ud800", "é" * SPEC_BYTES)]
    assert (refusals, desk.draft) == ([422, 422, 413], "title: [")
    assert guest.get("/exercises/mine").status_code == 404
    desk.form("delete")
    assert desk.get("download").status_code == 404


def test_no_panel_breaks_on_a_bad_file(desk):
    for text in ("", "title: [", "\0", "\ud800", "#" * (SPEC_BYTES + 1), TEXT.replace("x + 1", "1 / 0")):
        for path in ("preview", "check", "try", "plots"):
            assert re.search(r"Line \d+", desk.ask(path, text).text), (path, text[:20])


@pytest.mark.both_databases
def test_no_editor_overwrites_another_unasked(desk, second_desk):
    assert desk.save(SECOND)
    conflict = second_desk.ask("draft", "# other\n").json()
    assert conflict["theirs"] == desk.draft == SECOND
    assert conflict["saved_by"] == "instructor@example.org"
    assert second_desk.ask("publish").status_code == 409
    second_desk.revision = conflict["revision"]
    assert second_desk.save("# other\n")
    with ThreadPoolExecutor() as pool:
        desk.reload()
        saved = list(pool.map(Desk.save, (desk, second_desk), ("# 0", "# 1")))
    assert sorted(saved) == [False, True]
    assert desk.draft == f"# {saved.index(True)}"


def test_a_save_whose_answer_was_lost_can_be_sent_again(desk):
    first, second = (desk.ask("draft", SECOND).json() for _ in range(2))
    assert (first, first["revision"], "theirs" in first) == (second, 2, False)


def test_a_refused_start_keeps_its_file_and_a_doubled_one_succeeds(desk, instructor):
    page = form_in(instructor.get("/studio"), "/studio").send(
        instructor, files={"file": ("mine.yaml", SECOND.encode())}
    )
    refused = refused_form_in(page)
    assert (refused.invalid, "is taken" in refused.problem) == ("id", True)
    assert refused.send(instructor, id="other").status_code == 303
    assert instructor.get("/studio/other/download").text == SECOND
    for _ in range(2):
        assert instructor.post("/studio", data={"id": "twice"}).url.path == "/studio/twice"
    assert [instructor.post("/studio/twice/delete").status_code for _ in range(2)] == [200, 200]


@pytest.mark.both_databases
def test_whatever_is_replaced_can_be_restored(desk, second_desk):
    assert desk.save(SECOND)
    second_desk.reload()
    assert second_desk.save(f"{SECOND}# theirs\n")
    first = desk.ask("aside", "# mi", reason="conflict").json()
    desk.ask("aside", "# mine", reason="conflict", in_place_of=first)
    restored = []
    for path in desk.earlier_drafts():
        assert desk.form(path).url.path == "/studio/mine"
        restored.append(desk.draft)
    assert restored == ["# mine", SECOND, TEXT]
    desk.form(desk.earlier_drafts()[2])
    assert desk.draft == f"{SECOND}# theirs\n"


def test_typing_keeps_few_drafts_and_never_pushes_out_one_set_aside(desk, second_desk, monkeypatch):
    monkeypatch.setattr(earlier_drafts, "MOST_KEPT", 3)
    desk.ask("aside", "# precious", reason="upload")
    for count in range(5):
        assert desk.save(TEXT + "#" * count)
    assert len(desk.earlier_drafts()) == 1
    for count, each in enumerate([second_desk, desk] * 3):
        each.reload()
        assert each.save(f"{TEXT}# {count}")
    *routine, aside = desk.earlier_drafts()
    desk.form(aside)
    assert (len(routine), desk.draft) == (3, "# precious")


def test_the_manual_is_served_with_its_anchors(instructor):
    assert '<h1 id="' in instructor.get("/studio/manual/exercise-format.md").text
    assert 'id="who-can-use-a-private-exercise"' in instructor.get("/studio/manual/studio.md").text
    assert instructor.get("/studio/manual/nothing.md").status_code == 404


@pytest.mark.both_databases
def test_editors_are_instructors_and_one_always_remains(desk, second_desk, new_account):
    new_account("learner")
    assert desk.form("editors", email="learner@example.org").is_client_error
    assert desk.form("editors", email="colleague@example.org").status_code == 200
    colleague, first = re.findall(r'action="/studio/mine/(editors/\w+/remove)', desk.get("versions").text)
    assert desk.form(first).url.path == "/studio"
    assert (desk.get("download").status_code, second_desk.form(colleague).status_code) == (404, 409)
    assert second_desk.draft == TEXT


@pytest.mark.parametrize("margin", ["", "  "])
@pytest.mark.parametrize("after", ["", "related: []\n"])
def test_taking_out_a_learners_code_leaves_an_exercise_that_loads(margin, after):
    entry = indent("- message: |\n    No.\n  code: |\n    def f(x):\n\n        return 0\n", margin)
    text = class_mistakes.without(f"{TEXT}mistakes:\n{entry}{after}", "def f(x):\n\n    return 0")
    assert text == f"{TEXT}mistakes: []\n{after}"
