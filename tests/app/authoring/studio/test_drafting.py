import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.authoring import scaffold
from graders.limits import SPEC_BYTES
from tests.app.authoring.studio.desk import SECOND, TEXT, Desk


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
        ({"id": "../up"}, None, "An id is"),
        ({"id": "mine"}, None, "is taken"),
        ({"id": "doubling"}, None, "is taken"),
        ({"id": "new", "original": "nothing"}, None, "no such exercise"),
    ]:
        reply = instructor.post("/studio", data=fields, files=content and {"file": ("new.yaml", content)})
        assert (reply.is_client_error, cause in reply.text) == (True, True), cause
        assert re.findall(r'href="/studio/(.*?)"', reply.text) == ["mine"]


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
    assert "instructor@example.org saved this draft" in conflict["notice"]
    assert second_desk.ask("publish").status_code == 409
    second_desk.revision = conflict["revision"]
    assert second_desk.save("# other\n")
    with ThreadPoolExecutor() as pool:
        desk.reload()
        saved = list(pool.map(Desk.save, (desk, second_desk), ("# 0", "# 1")))
    assert sorted(saved) == [False, True]
    assert desk.draft == f"# {saved.index(True)}"


def test_a_save_whose_answer_was_lost_can_be_sent_again(desk):
    assert desk.ask("draft", SECOND).json() == desk.ask("draft", SECOND).json() == {"revision": 2}


@pytest.mark.both_databases
def test_editors_are_instructors_and_one_always_remains(desk, second_desk, new_account):
    new_account("learner")
    assert desk.form("editors", email="learner@example.org").is_client_error
    assert desk.form("editors", email="colleague@example.org").status_code == 200
    colleague, first = re.findall(r"editors/\w+/remove", desk.get("versions").text)
    assert desk.form(first).url.path == "/studio"
    assert (desk.get("download").status_code, second_desk.form(colleague).status_code) == (404, 409)
    assert second_desk.draft == TEXT
