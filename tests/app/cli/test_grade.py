import json

import pytest

from tests.servers import run_command
from tests.support import exercise_yaml

RIGHT = "import numpy as np\ndef hinge_loss(y, s):\n    return round(np.maximum(0, 1 - np.multiply(y, s)).mean(), 4)\n"
WRONG = RIGHT.replace("mean", "sum")


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def statuses(done):
    return [json.loads(line)["status"] for line in done.stdout.splitlines()]


def test_an_accepted_file_exits_0_with_the_fixed_fields(write):
    done = run_command("grade", "hinge-loss", write("a.py", RIGHT), "--json")
    report = json.loads(done.stdout)
    assert (done.returncode, report["status"], report["score"]) == (0, "accepted", 1)
    assert report["cases"][0].keys() >= {"name", "hidden", "passed", "call", "expected", "result", "output"}
    assert "fault" not in report


def test_a_wrong_file_exits_1_and_is_explained(write):
    done = run_command("grade", "hinge-loss", write("a.py", WRONG))
    assert done.returncode == 1
    assert "You summed" in done.stdout
    assert "expected: 0.2333" in done.stdout


def test_the_faulty_expression_is_marked_unless_the_search_is_skipped(write):
    file = write("a.py", RIGHT.replace("1 - np", "1 + np"))
    report = json.loads(run_command("grade", "hinge-loss", file, "--json").stdout)
    assert (report["marks"][0]["line"], report["marks"][0]["message"]) == (3, report["feedback"][1])
    assert json.loads(run_command("grade", "hinge-loss", file, "--json", "--no-locate").stdout)["marks"] == []
    line, carets = (each for each in run_command("grade", "hinge-loss", file).stdout.splitlines() if " | " in each)
    assert "+" in line[carets.index("^") : len(carets)]


def test_many_files_come_back_in_order_with_progress_and_totals(write):
    files = [write(f"{n}.py", f"# {n}\n" + (WRONG if n % 3 else RIGHT)) for n in range(60)]
    done = run_command("grade", "hinge-loss", *files, "--json", "--no-locate")
    assert statuses(done) == ["wrong_answer" if n % 3 else "accepted" for n in range(60)]
    assert "60/60" in done.stderr
    table = [line.split() for line in run_command("grade", "hinge-loss", *files).stdout.splitlines()]
    assert ["accepted", "20"] in table
    assert ["total", "60"] in table


def test_files_as_editors_save_them(write):
    files = [
        write("bom.py", b"\xef\xbb\xbf" + RIGHT.replace("\n", "\r\n").encode()),
        write("declared.py", ("# coding: latin-1\n# é\n" + RIGHT).encode("latin-1")),
        write("utf16.py", RIGHT.encode("utf-16")),
        write("huge.py", RIGHT + "#" * 70_000),
    ]
    done = run_command("grade", "hinge-loss", *files, "--json")
    assert statuses(done) == ["accepted", "accepted", "error", "error"]
    assert "UTF-8" in done.stdout.splitlines()[2]
    assert "64 KB" in done.stdout.splitlines()[3]


@pytest.mark.parametrize("count", [1, 2])
def test_a_submission_cannot_drive_the_terminal(write, count):
    file = write("a.py", "def hinge_loss(y, s):\n    print('\\x1b[2J')\n    raise ValueError('\\x1b[2J[/bold]')\n")
    shown = run_command("grade", "hinge-loss", *[file] * count).stdout
    assert "\x1b" not in shown
    assert "\\x1b[2J[/bold]" in shown


def test_an_exercise_by_path_or_from_a_folder(write):
    exercise = write("one.yml", exercise_yaml("def f():\n    return 1\n", ["f()"]))
    file = write("a.py", "def f():\n    return 1\n")
    assert run_command("grade", exercise, file).returncode == 0
    assert run_command("grade", "one", file, exercises=exercise.parent).returncode == 0


def test_a_bad_call_exits_2_and_names_the_cause(write):
    file = write("a.py", RIGHT)
    for arguments, cause in [
        (["hinge-los", file], "Did you mean `hinge-loss`"),
        (["hinge-loss", "absent.py"], "absent.py"),
        (["absent.yaml", file], "absent.yaml:1: the file cannot be read"),
        ([write("bad.yaml", "format: 1\ntitel: x\n"), file], "bad.yaml:2: unknown key `titel`"),
    ]:
        done = run_command("grade", *arguments)
        assert (done.returncode, done.stdout) == (2, "")
        assert cause in done.stderr


def test_a_broken_solution_is_a_grader_error_and_a_bad_exercise(write):
    exercise = write("broken.yaml", exercise_yaml("def f():\n    return 1 / 0\n", ["f()"]))
    done = run_command("grade", exercise, write("a.py", "def f():\n    return 1\n"), "--json")
    assert (done.returncode, statuses(done)) == (2, ["grader_error"])
    assert "ZeroDivisionError" in done.stderr
    assert "ZeroDivisionError" not in done.stdout
