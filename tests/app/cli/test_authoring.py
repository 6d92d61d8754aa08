import json

import pytest

from graders.spec.exercise import load
from tests.servers import run_command
from tests.support import exercise_yaml

SOFTMAX = '''\
import numpy as np

def _normalised(E):
    return E / E.sum(axis=1, keepdims=True)

def softmax(X: np.ndarray, temperature=1.0):
    """Each row's softmax: "probabilities"

    >>> softmax(np.zeros((1, 2)))
    array([[0.5, 0.5]])
    """
    return np.round(_normalised(np.exp(X / temperature)), 3)

if __name__ == "__main__":
    A = np.array([[1.0, 2.0]])
    print(softmax(A, 2.0))
    open("ran", "w")
'''
SCALER = """\
class Centre:
    def fit(self, X):
        self.mean = X.mean(axis=0)
    def transform(self, X):
        return X - self.mean
"""


def test_a_new_exercise_passes_and_is_never_overwritten(tmp_path):
    assert run_command("new", "my-first", cwd=tmp_path).returncode == 0
    assert run_command("check", "my-first.yaml", cwd=tmp_path).returncode == 0
    schema_file = (tmp_path / "my-first.yaml").read_text().split("\n")[0].partition("$schema=")[2]
    assert json.loads((tmp_path / schema_file).read_text()) == json.loads(run_command("schema").stdout)
    (tmp_path / "my-first.yaml").write_text("mine")
    again = run_command("new", "my-first", cwd=tmp_path)
    assert (again.returncode, (tmp_path / "my-first.yaml").read_text()) == (2, "mine")


def test_an_exercise_from_a_function(tmp_path):
    (tmp_path / "solution.py").write_bytes(b"\xef\xbb\xbf" + SOFTMAX.replace("\n", "\r\n").encode())
    done = run_command("new", "softmax-rows", "--from", "solution.py", cwd=tmp_path)
    spec = load(tmp_path / "softmax-rows.yaml").spec
    assert "softmax-rows: fit to publish" in done.stdout
    assert (spec.entrypoint, spec.compare.decimals) == (["softmax"], 3)
    assert "def softmax(X: np.ndarray, temperature=1.0):" in spec.starter
    assert "exp" not in spec.starter
    assert "_normalised" not in spec.starter
    assert [example.call for example in spec.examples] == ["softmax(A, 2.0)", "softmax(np.zeros((1, 2)))"]
    assert "__main__" not in spec.solution
    assert not (tmp_path / "ran").exists()


def test_an_exercise_from_a_class(tmp_path):
    (tmp_path / "solution.py").write_text(SCALER)
    done = run_command("new", "centring", "--from", "solution.py", "--into", "mine", cwd=tmp_path)
    assert "centring: fit to publish" in done.stdout
    assert "def transform(self, X):\n        ..." in load(tmp_path / "mine/centring.yaml").spec.starter


@pytest.mark.parametrize(
    ("name", "source", "cause"),
    [
        ("../escape", SCALER, "An id is"),
        ("fine", "x = 1\n", "defines no public function"),
        ("fine", "\ndef f(:\n", "solution.py:2: this is not valid Python"),
    ],
)
def test_a_bad_call_writes_nothing(tmp_path, name, source, cause):
    (tmp_path / "solution.py").write_text(source)
    done = run_command("new", name, "--from", "solution.py", cwd=tmp_path)
    assert (done.returncode, cause in done.stderr) == (2, True)
    assert [path.name for path in tmp_path.iterdir()] == ["solution.py"]


def test_check_reports_each_file_for_people_and_as_json(tmp_path):
    solution = "def f(x):\n    return x if x < 10 else -x\n"
    (tmp_path / "strong.yaml").write_text(exercise_yaml(solution, ["f(3)", "f(10)"], related=["weak"]))
    (tmp_path / "weak.yml").write_text(exercise_yaml(solution, ["f(3)"]))
    (tmp_path / "broken.yaml").write_text("format: 1\nformat: 1\n")
    text = run_command("check", ".", cwd=tmp_path)
    assert text.returncode == 1
    assert "broken.yaml:2: the key `format` is given twice" in text.stdout
    assert "    - return x if x < 10 else -x\n    + return x if x <= 10 else -x\n" in text.stdout
    assert text.stdout.endswith("1 of 3 fit to publish.\n")
    reviews = map(json.loads, run_command("check", tmp_path, "--json").stdout.splitlines())
    assert {review["id"]: review["fit"] for review in reviews} == {"broken": False, "strong": True, "weak": False}
    assert run_command("check", tmp_path / "strong.yaml").returncode == 0
