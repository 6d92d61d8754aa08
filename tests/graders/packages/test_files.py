"""An exercise's files open by name as they would at home, read-only, and its secret files only for a check."""

import hashlib
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from graders import DrawPlots, Locate, Prepare, TryCall, WatchCall
from graders.runner.protocol import FileRequest, frame
from graders.spec import ExerciseError, load
from tests.support import exercise_yaml

SECRET = "MARKED-SECRET"
TEXTS = {
    "data/x.csv": "1,2\n3,4\n",
    "notes.txt": "é\n",
    "labels.txt": SECRET,
    "unlisted.txt": SECRET,
    "helper.py": "import numpy as np\nnp.random.seed(5)\nseen = []\ndef double(x): return 2 * x\n",
    "course/__init__.py": "from .sums import total",
    "course/sums.py": "from pathlib import Path\ntotal = len((Path(__file__).parents[1] / 'data/x.csv').read_text())",
    "loose/part.py": "seen = []",
}
FILES = ["data", "notes.txt", "a.db", "a.npy", "a.npz", "helper.py", "course", "loose"]
IMPORTS = "import csv, ctypes, glob, mmap, os, sys\nfrom pathlib import Path\nimport numpy as np\n"
ONE = "def f():\n    return 1\n"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exercise")
    for name, text in TEXTS.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    np.save(folder / "a.npy", np.arange(5.0))
    np.savez_compressed(folder / "a.npz", x=[1, 2])
    with closing(sqlite3.connect(folder / "a.db")) as database:
        database.executescript("PRAGMA journal_mode = WAL; CREATE TABLE t AS SELECT 7 AS x")
    return folder


@pytest.fixture(scope="module")
def exercise_with(folder):
    def write(solution, tests, **fields):
        fields = {"files": FILES, "secret_files": ["labels.txt"], **fields}
        (folder / "e.yaml").write_text(exercise_yaml(solution, tests, **fields))
        return load(folder / "e.yaml")

    return write


@pytest.fixture(scope="module")
def plain(exercise_with):
    check = f"assert open('labels.txt').read() == {SECRET!r} and result == 1"
    return exercise_with(ONE, [{"call": "f()", "check": check}], examples=[{"call": "f()"}])


def running(body):
    return f"{IMPORTS}def f():\n    {body}\n    return 1\n"


@pytest.mark.parametrize(
    "body",
    [
        "assert open('notes.txt').read() == Path('notes.txt').resolve().read_text() == 'é\\n'",
        "assert list(csv.reader(open('./data/x.csv'))) == [['1', '2'], ['3', '4']]",
        "assert (Path(__file__).parent / 'data' / '..' / 'notes.txt').is_file() and (Path.cwd() / 'data').is_dir()",
        "a, b = open('data/x.csv', 'rb', 0), open('data/x.csv', 'rb', 0); assert a.read(2) == b.read(2) == b'1,'",
        "assert os.path.exists('a.npy') and not os.path.exists('b.npy') and os.path.getsize('data/x.csv') == 8",
        "assert os.access('a.npy', os.R_OK) and not os.access('a.npy', os.W_OK)",
        f"assert os.listdir() == {sorted(FILES)} and os.listdir('data') == ['x.csv']",
        "assert glob.glob('*/*.csv') == [str(path) for path in Path().rglob('*.csv')] == ['data/x.csv']",
        "assert [root for root, *_ in os.walk('.')] == ['.', './course', './data', './loose']",
        "assert np.load('a.npy')[3] == np.load('a.npy', mmap_mode='r')[3] == np.load('a.npz')['x'].sum() == 3",
        "assert np.loadtxt('data/x.csv', delimiter=',').sum() == np.genfromtxt('data/x.csv', delimiter=',').sum()",
        "assert np.fromfile('data/x.csv', np.uint8).size == 8",
        "file = open('data/x.csv'); assert len(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)) == 8",
        "held = [open('notes.txt') for _ in range(600)]; [file.close() for file in held]",
        "import helper, course; from loose import part; assert helper.double(course.total) == 16",
        "assert open('notes.txt', 'r+').read() == 'é\\n'",
        "os.chdir('data'); assert os.listdir() == ['x.csv'] and open('../notes.txt') and Path.cwd().name == 'data'",
        "import sqlite3; assert sqlite3.connect('a.db').execute('DELETE FROM t WHERE x').rowcount == 1",
        "from sqlite3 import connect; connect('file:a.db?mode=ro', uri=True).execute('SELECT x FROM t'); connect('')",
        "sys.path.append('loose'); import part; part.seen",
    ],
)
def test_files_open_as_at_home(any_grader, plain, body):
    report = any_grader.grade(plain, running(body))
    assert report.status == "accepted", report.feedback


@pytest.mark.parametrize("path", ["x.csv", "/no/such/folder/x.csv"])
def test_a_wrong_path_is_told_the_right_ones(any_grader, plain, path):
    assert "can read `data`, `notes.txt`" in any_grader.grade(plain, running(f"open({path!r})")).feedback[0]


def test_every_kind_of_run_opens_them(any_grader, exercise_with):
    solution = "import numpy as np\nfrom helper import double\ndef f(k):\n    return double(np.load('a.npy')[k]) + 1\n"
    case = {"setup": "k = len(open('notes.txt').read())", "call": "f(k) + len(open('data/x.csv').read())"}
    plot = {"title": "Line", "curves": [{"x": "np.load('a.npy')[:2]", "y": "[f(0), f(1)]"}]}
    exercise = exercise_with(solution, [case, "f(3)"], examples=[{"call": "f(1)"}], plots=[plot])
    wrong = solution.replace("+ 1", "- 1")
    assert [any_grader.grade(exercise, code).status for code in (solution, wrong)] == ["accepted", "wrong_answer"]
    assert "9" in any_grader.ask(TryCall(exercise, solution, "f(4)")).result
    assert "9" in any_grader.ask(WatchCall(exercise, solution, "f(4)")).result
    assert any_grader.ask(DrawPlots(exercise, solution))[0].yours
    assert any_grader.ask(Locate(exercise, wrong)).marks[0].line == 4


def test_a_helper_module_is_fresh_for_each_case_and_leaves_its_draws_alone(any_grader, exercise_with):
    setup = "import helper\nfrom loose import part\nhelper.seen.append(1)\npart.seen.append(1)\nx = np.random.rand()"
    case = {"setup": setup, "call": "f(x), len(helper.seen), len(part.seen)"}
    exercise = exercise_with("def f(x): return x", [case, case], examples=[case, {**case, "name": "Again"}])
    first, second = any_grader.ask(Prepare(exercise))
    assert first != second and first.endswith("1, 1)") and second.endswith("1, 1)")
    assert any_grader.grade(exercise, "import helper\ndef f(x): return x").status == "accepted"


def test_a_helpers_function_can_be_banned(grader, exercise_with):
    exercise = exercise_with(ONE, ["f()"], examples=[{"call": "f()"}], rules={"banned": ["helper.double"]})
    assert grader.grade(exercise, running("import helper; helper.double(1)")).status == "rule_broken"


@pytest.mark.parametrize(
    "attempt",
    [
        "open('notes.txt', 'w')",
        "open('notes.txt', 'rb+', 0).write(b'x')",
        "open('new.txt', 'x')",
        "np.load('a.npy', mmap_mode='r+')",
        "os.remove('notes.txt')",
        "os.write(os.open('notes.txt', os.O_RDONLY), b'x')",
        "os.ftruncate(os.open('notes.txt', os.O_RDONLY), 0)",
        "os.fchmod(os.open('notes.txt', os.O_RDONLY), 0o777)",
        "mmap.mmap(os.open('notes.txt', os.O_RDONLY), 0)",
        "open(f'/proc/self/fd/{os.open(\"notes.txt\", os.O_RDONLY)}', 'w')",
        "os.readlink(f'/proc/self/fd/{os.open(\"notes.txt\", os.O_RDONLY)}')",
        "os.open('data', os.O_RDONLY)",
        "open('labels.txt')",
        "open('data/../labels.txt')",
        "open('unlisted.txt')",
        "open('e.yaml')",
        "open(FOLDER + '/labels.txt')",
        "open('..' + FOLDER + '/labels.txt')",
        "os.open('../labels.txt', os.O_RDONLY, dir_fd=os.open('data/x.csv', os.O_RDONLY))",
        "os.listdir(FOLDER)",
    ],
)
def test_nothing_is_written_and_nothing_unlisted_is_read(any_grader, plain, folder, attempt):
    body = f"FOLDER = {str(folder)!r}\n    try: {attempt}\n    except OSError: return 1\n    return 0"
    assert any_grader.grade(plain, running(body)).status == "accepted"
    assert {name: (folder / name).read_text() for name in TEXTS} == TEXTS
    assert not (folder / "new.txt").exists()


def test_the_decider_refuses_a_forged_request(any_grader, plain, folder):
    paths = ["/exercise/labels.txt", "/exercise/../labels.txt", f"{folder}/labels.txt", str(folder), "", "/exercise/\0"]
    ask = "sys.modules['graders.runner.files.requests'].shared._ask"
    body = f"replies = [{ask}(verb, path) for verb in ('open', 'stat', 'list') for path in {paths!r}]"
    body += "; assert all(reply.error and not reply.size and not reply.names and not fd for reply, fd in replies)"
    assert any_grader.grade(plain, running(body)).status == "accepted"


def test_descriptors_cannot_be_left_to_pile_up_in_the_channel(any_grader, plain):
    request = frame(FileRequest("open", b"/exercise/notes.txt", b""))
    before = len(list(Path("/proc/self/fd").iterdir()))
    report = any_grader.grade(plain, running(f"os.write(3, {request!r} * 3)"))
    assert report.status == "error" and "more data than it may" in report.feedback[0]
    assert len(list(Path("/proc/self/fd").iterdir())) <= before + 3  # Spare forks.


def test_a_secret_file_is_in_no_descriptor_and_nowhere_in_a_submissions_memory(any_grader, plain):
    assert any_grader.grade(plain, ONE).status == "accepted"  # The check has now read it.
    launcher = any_grader.prepare(plain).launcher
    with launcher.loaded(f"notes = open('notes.txt')\n{ONE}") as (process, _):
        if not os.access(f"/proc/{process.pid}/mem", os.R_OK):
            pytest.skip("only root can look into a fork")
        assert [link.resolve().name for link in sorted(Path(f"/proc/{process.pid}/fd").iterdir())[4:]] == ["notes.txt"]
        memory = writable_memory(process.pid)
    assert b"notes.txt" in memory
    for secret in (SECRET, "labels.txt", hashlib.sha256(SECRET.encode()).hexdigest(), plain.file):
        assert secret.encode() not in memory


def writable_memory(pid):
    rows = [line.split() for line in Path(f"/proc/{pid}/maps").read_text().splitlines()]
    spans = [[int(edge, 16) for edge in row[0].split("-")] for row in rows if row[1] == "rw-p"]
    with Path(f"/proc/{pid}/mem").open("rb", buffering=0) as memory:
        return b"".join(os.pread(memory.fileno(), end - start, start) for start, end in spans)


def test_one_exercise_cannot_open_anothers_files(any_grader, plain, exercise_with):
    assert any_grader.grade(plain, running("open('notes.txt'); import helper")).status == "accepted"
    for files in (["a.npy"], []):
        other = exercise_with(ONE, ["f()"], files=files)
        for attempt in ("open('notes.txt')", "open('/exercise/notes.txt')", "import helper; helper.seen"):
            assert any_grader.grade(other, running(attempt)).status == "error"


@pytest.mark.parametrize(
    ("solution", "case"),
    [
        ("def f(): return open('labels.txt').read()", "f()"),
        (ONE, {"setup": "open('labels.txt')", "call": "f()", "check": "assert result == 1"}),
    ],
)
def test_only_a_check_opens_a_secret_file(any_grader, exercise_with, solution, case):
    with pytest.raises(ExerciseError, match="only a `check` can open `secret_files`"):
        any_grader.prepare(exercise_with(solution, [case]))


def test_a_large_file_is_mapped_in_place_and_one_that_is_lost_is_our_fault(any_grader, tmp_path):
    large = tmp_path / "large.npy"
    np.lib.format.open_memmap(large, "w+", np.uint8, (64 << 20,))
    code = "import numpy as np\nheld = np.load('large.npy', mmap_mode='r')\ndef f(): return int(held[-1])"
    (tmp_path / "e.yaml").write_text(exercise_yaml(code, ["f()"], files=["large.npy"]))
    exercise = load(tmp_path / "e.yaml")
    assert (exercise.spec.limits.seconds, exercise.spec.limits.memory_mb) == (18, 1024)
    with any_grader.prepare(exercise).launcher.loaded(code) as (process, _):
        assert os.geteuid() or str(large) in Path(f"/proc/{process.pid}/maps").read_text()
    large.unlink()
    report = any_grader.grade(exercise, code)
    assert report.status == "grader_error" and "large.npy" in report.fault
