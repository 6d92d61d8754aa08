import pytest

from app.authoring.importing import files
from benchmarks.coursework import cell, notebook, otter_question
from tests.app.authoring.importing.samples import bundle, graded


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.json", b'{\n"title": }', "a.json:2: not valid JSON"),
        ("a.json", b"[" * 100_000, "nested too deeply"),
        ("a.json", b"[]", "must be an object"),
        ("a.json", b'{"id": 1, "id": 2}', "`id` occurs twice"),
        ("a.json", "{}".encode("utf-16"), "not UTF-8"),
        ("a.json", bundle(test_cases=[{"test": "1"}]), "`test_cases.0.expected_output`"),
        ("a.txt", b"", "give a Deep-ML question folder"),
        ("a.ipynb", {"nbformat": 2, "worksheets": []}, "has format 2"),
        ("a.ipynb", notebook(cell("1")), "no cell has nbgrader's marks"),
        ("a.ipynb", notebook(cell("1", grade=True, points="many")), "cell 1: `points`"),
        ("a.ipynb", notebook(cell("# YOUR CODE HERE", solution=True, checksum="0")), "a student's copy"),
        ("a.ipynb", notebook(*otter_question("1")[:-1]), "q1 has no `# END QUESTION`"),
        ("a.ipynb", notebook(*otter_question("1", config="name: [")), "cell 1: its settings are not valid YAML"),
        ("a.ipynb", notebook(*otter_question("1", cell("1"), config="points: [1, 2]")), "2 values, for 1 tests"),
        ("a.ipynb", notebook() | {"metadata": {"kernelspec": {"language": "R"}}}, "only Python"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_source_gets_its_cause(run_import, name, data, message):
    imported = run_import(data, name=name)
    assert (imported.status, imported.exercises) == (2, {})
    assert message in imported.said


def test_a_huge_file_is_refused(run_import, tmp_path):
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(files.FILE_BYTES + 1)
    assert "larger than 20 MB" in run_import(tmp_path / "huge.json").said


@pytest.mark.parametrize(
    "code", ["print(centre(" + "1+" * 2000 + "1))", "(" * 500, "x\0", "def f():\n assert f\n f()\nf()"]
)
def test_code_that_is_too_deep_is_left_out(run_import, code):
    imported = run_import(bundle((code, "1")))
    assert (imported.status, imported.exercises) == (1, {})


def test_a_name_cannot_lead_out_of_the_folder(run_import, tmp_path):
    run_import(bundle(id="../..", title="/../éscape\n"))
    assert [path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*.yaml")] == ["out/escape.yaml"]


def test_a_file_is_never_overwritten(run_import, tmp_path):
    (tmp_path / "out").mkdir()
    mine = tmp_path / "out" / "7-centre-a-vector.yaml"
    mine.write_text("mine")
    imported = run_import(bundle())
    assert (imported.status, mine.read_text()) == (1, "mine")
    assert "is never overwritten" in imported.said


def test_a_notebooks_folder_is_never_overwritten(run_import, tmp_path):
    (tmp_path / "out" / "sheet").mkdir(parents=True)
    imported = run_import(graded("assert centre([1])[0] == 0"), name="sheet.ipynb")
    assert (imported.status, imported.exercises) == (1, {})
    assert "is never overwritten" in imported.said


def test_an_unreadable_file_does_not_stop_its_neighbours(run_import, tmp_path):
    (tmp_path / "broken.json").write_text("{")
    run_import(bundle(), name="good.json")
    (tmp_path / "out" / "7-centre-a-vector.yaml").unlink()
    imported = run_import(tmp_path)
    assert (imported.status, list(imported.exercises)) == (2, ["7-centre-a-vector"])


def test_an_output_folder_that_is_a_file_is_a_bad_call(run_import, tmp_path):
    (tmp_path / "out").write_text("")
    assert run_import(bundle()).status == 2
