import json

import pytest

from tests.app.authoring.importing.samples import ALTERNATIVE, WRONG, bundle


def write_folder(folder):
    fields = bundle()
    folder.mkdir(parents=True)
    files = {
        "description.md": fields.pop("description"),
        "starter_code.py": fields.pop("starter_code"),
        "solution.py": fields.pop("solution"),
        "tests.json": json.dumps(fields.pop("test_cases"), indent=1),
        "meta.json": json.dumps(fields),
    }
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8-sig", newline="\r\n")


def test_a_bundle_becomes_an_exercise_that_is_fit(run_import):
    example = {"input": "x = [1, 3]", "output": "[-1, 1]", "reasoning": "The mean is 2."}
    imported = run_import(bundle(example=example, learn_section="Means.", video="a link"), review=True)
    assert imported.status == 0, imported.said
    assert "fit to publish" in imported.said
    assert "no field for `video`" in imported.said
    spec = imported.spec
    assert spec.prompt == "Subtract the mean $\\bar x$.\n"
    assert spec.starter == "import numpy as np\n\ndef centre(x: np.ndarray):\n    pass\n"
    assert [(each.call, each.explain) for each in spec.examples] == [("centre(x=[1, 3])", "The mean is 2.")]
    assert spec.hints == ["Means.\n"]


def test_folders_with_one_id_and_windows_files_are_each_read(run_import, tmp_path):
    for name in ("7_first", "7_second", "_template"):
        write_folder(tmp_path / "repository" / "questions" / name)
    imported = run_import(tmp_path / "repository")
    assert (imported.status, list(imported.exercises)) == (0, ["7-first", "7-second"])
    assert "\r" not in imported.exercises["7-first"].spec.solution


@pytest.mark.parametrize(
    ("code", "output"),
    [
        ("print(np.round(centre([0, 0, 1]), 3).tolist())", "[-0.333, -0.333, 0.667]"),
        ("out = centre([0, 0, 1])\nprint(f'last: {out[2]:.2f}', out.shape)", "last: 0.67 (3,)"),
        ("print([round(v, 2) for v in centre([0, 0, 1])])", "[np.float64(-0.33), np.float64(-0.33), 0.67]"),
        ("for k in (2, 4):\n    print(centre([0, k]))", "[-1.  1.]\n[-2.  2.]"),
        ("print(np.allclose(centre([0, 82]), [-41, 41]))", "True"),
        ("print(abs(centre([0, 82])[1] - 41) < 1e-3, 'done')", "True done"),
        ("from solution import centre\nif __name__ == '__main__':\n    print(centre([0, 2]))", "[-1, 1]"),
        ("np.random.seed(0)\nskipped = np.random.rand()\nprint(centre(np.random.rand(2)))", "[0.0562 -0.0562]"),
        ("centre([0, 2])", "array([-1., 1.])"),
    ],
)
def test_printing_tests_grade_values_and_not_their_presentation(run_import, grader, code, output):
    imported = run_import(bundle((code, output)))
    assert imported.status == 0, imported.said
    assert all("41" not in case.setup + case.call for case in imported.cases)
    assert grader.grade(imported.exercise, ALTERNATIVE).status == "accepted"
    assert grader.grade(imported.exercise, WRONG).status == "wrong_answer"


def test_a_printed_exception_may_be_worded_another_way(run_import, grader):
    solution = "def centre(x):\n    if not x:\n        raise ValueError('empty')\n"
    test = "try:\n    print(centre([]))\nexcept ValueError as error:\n    print(error)"
    imported = run_import(bundle((test, "empty"), solution=solution))
    assert grader.grade(imported.exercise, solution.replace("empty", "no data")).status == "accepted"
    assert grader.grade(imported.exercise, "def centre(x):\n    return x").status == "wrong_answer"


@pytest.mark.parametrize(("prompt", "unrounded"), [("Round to 2 decimals.", "rule_broken"), ("Divide.", "accepted")])
def test_rounding_is_demanded_only_where_the_source_asks_for_it(run_import, grader, prompt, unrounded):
    solution = "def centre(x):\n    return round(x / 3, 2)"
    imported = run_import(bundle(("print(centre(1))", "0.33"), solution=solution, description=prompt))
    assert grader.grade(imported.exercise, "def centre(x):\n    return x / 3").status == unrounded
    assert grader.grade(imported.exercise, "def centre(x):\n    return 0.34").status == "wrong_answer"


def test_each_dropped_test_is_named_with_its_cause(run_import):
    tests = [
        ("print(centre([0, 2]))", "[-1, 1]"),
        ("print(centre([0, 4]))", "[-2, 2.5]"),
        ("print(centre())", "0"),
        ("print(centre(", "0"),
        ("import no_such_package\nprint(centre(no_such_package.x))", "0"),
        ("print(3)", "3"),
    ]
    imported = run_import(bundle(*tests))
    assert (imported.status, len(imported.cases)) == (1, 1)
    for cause in (
        "Test 2: the source expects `[-2, 2.5]`, but the solution prints `[-2. 2.]`",
        "Test 3: it fails with the solution: TypeError",
        "Test 4: it is not valid Python",
        "Test 5: it imports `no_such_package`, which is not installed",
        "Test 6: it neither asserts nor shows",
    ):
        assert f"left out: {cause}" in imported.said


def test_an_example_in_words_stays_in_the_prompt(run_import):
    imported = run_import(bundle(example={"input": "any two numbers", "output": "opposites", "reasoning": "Why."}))
    assert "any two numbers" in imported.spec.prompt
    assert len(imported.spec.examples) == len(imported.spec.tests) == 1


def test_imported_code_runs_only_in_the_sandbox(run_import, tmp_path):
    canary = tmp_path / "canary"
    imported = run_import(bundle(solution=f"open({str(canary)!r}, 'w')\ndef centre(x): ..."))
    assert not canary.exists()
    assert (imported.status, imported.exercises) == (1, {})
    assert "the solution does not load" in imported.said


def test_a_solution_may_build_on_the_starter_and_its_seed(run_import, grader):
    starter = "import math\nnp.random.seed(0)\nclass Base:\n\tsize = 1\nclass Noise(Base):\n\tdef draw(self):\n"
    solution = "class Noise(Base):\n    def draw(self):\n        return math.sqrt(self.size) * np.random.rand()"
    imported = run_import(bundle(("print(Noise().draw())", "0.5488135"), starter_code=starter, solution=solution))
    assert imported.status == 0, imported.said
    assert grader.grade(imported.exercise, imported.spec.solution).status == "accepted"


def test_a_call_that_changes_a_linked_object_stays_in_the_case(run_import):
    solution = (
        "class Node:\n    def __init__(self, parent=None):\n        self.parent, self.seen = parent, 0\n"
        "    def visit(self):\n        self.parent.seen += 1"
    )
    test = "root = Node()\nleaf = Node(root)\nleaf.visit()\nprint(root.seen)"
    assert "leaf.visit()" in run_import(bundle((test, "1"), solution=solution)).spec.tests[0].setup
