import pytest

from tests.app.samples import RIGHT, write_exercises
from tests.services import eventually
from tests.support import exercise_yaml


@pytest.fixture
def exercise_folder(tmp_path):
    return write_exercises(tmp_path / "exercises")


def test_a_running_site_grades_by_the_last_good_edit(exercise_folder, site, guest, instructor):
    file, tripling = exercise_folder / "samples/doubling.yaml", RIGHT.replace("2", "3")
    assert guest.submit(RIGHT).json()["status"] == "accepted"
    file.write_text(exercise_yaml(tripling, ["f(1)"], title="Tripling"))
    eventually(lambda: guest.get("/api/exercises/doubling").json()["title"] == "Tripling")
    assert guest.submit(RIGHT).json()["status"] == "wrong_answer"
    file.write_text(exercise_yaml("def f(x):\n    return 1 / 0\n", ["f(1)"]))
    eventually(lambda: "ZeroDivisionError" in instructor.get("/studio").text)
    assert guest.submit(tripling).json()["status"] == "accepted"
    file.unlink()
    eventually(lambda: guest.get("/exercises/doubling").status_code == 404)
    assert [guest.get(path).status_code for path in ("/", "/progress", "/account/export")] == [200] * 3


def test_a_new_file_whose_solution_fails_blames_nobody_and_gives_nothing_away(exercise_folder, site, guest):
    plots = [{"title": "A line", "curves": [{"x": "[1]", "y": "f([1])"}]}]
    solution = "def f(x):\n    raise ValueError(x)\n"
    (exercise_folder / "broken.yaml").write_text(exercise_yaml(solution, ["f(918273)"], plots=plots))
    site.library.refresh()
    replies = [guest.get("/exercises/broken"), guest.submit(RIGHT, "broken")]
    replies += [guest.post("/api/exercises/broken/plots", json={"code": RIGHT}), guest.get("/account/export")]
    assert [reply.status_code for reply in replies] == [200, 200, 503, 200]
    assert replies[1].json()["status"] == "grader_error"
    assert not any("918273" in reply.text for reply in replies)
