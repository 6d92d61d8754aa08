from dataclasses import replace

import pytest

from app.library.library import Library
from graders.spec import catalogue
from tests.app.samples import RIGHT, write_exercises
from tests.support import exercise_yaml


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Stands in for the built-in catalogue."""
    monkeypatch.setattr(catalogue, "BUILT_IN", write_exercises(tmp_path / "exercises"))
    return catalogue.BUILT_IN / "samples"


@pytest.mark.parametrize("name", ["bad.yaml", "track.md"])
@pytest.mark.parametrize(
    "content", [b"", b"\xff\xfe\0", b"title: [", b"---\n- a list\n---\n", b"---\n1: 2\n---\n", b"---\n---\n"]
)
def test_one_bad_file_takes_nothing_else_down(folder, name, content):
    (folder / name).write_bytes(content)
    library = Library(None)
    assert list(library.exercises) == ["doubling", "doubling-a-matrix", "marked-up"]
    assert [name in str(error) for error in library.errors] == [True]


def test_an_exercise_whose_solution_fails_blames_nobody_and_gives_nothing_away(folder, web_app, site, guest):
    plots = [{"title": "A line", "curves": [{"x": "[1]", "y": "f([1])"}]}]
    solution = "def f(x):\n    raise ValueError(x)\n"
    (folder / "broken.yaml").write_text(exercise_yaml(solution, ["f(918273)"], plots=plots))
    web_app.state.site = replace(site, library=Library(None))
    replies = [guest.get("/exercises/broken"), guest.submit(RIGHT, "broken")]
    replies += [guest.post("/api/exercises/broken/plots", json={"code": RIGHT}), guest.get("/account/export")]
    assert [reply.status_code for reply in replies] == [200, 200, 503, 200]
    assert replies[1].json()["status"] == "grader_error"
    assert not any("918273" in reply.text for reply in replies)
    assert guest.submit(RIGHT).json()["status"] == "accepted"


def test_the_others_follow_round_in_teaching_order(folder):
    assert [each.id for each in Library(None).after("doubling-a-matrix")] == ["marked-up", "doubling"]
