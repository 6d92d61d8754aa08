"""The usual packages work as at home, on one thread, and give the same verdict every time."""

import sys
from pathlib import Path

import pytest

from graders import LocalGrader, Prepare, Review
from graders.sandbox import pool
from graders.spec import PackagesMissing, load
from tests.support import exercise_yaml, make_exercise

TORCH = pytest.mark.needs("torch")
ONE = "def f():\n    return 1\n"
TOPS = {
    "torch": "import io, torch\nfrom torch import nn\nimport torch.nn.functional as F\nx = torch.ones(2, 2)",
    "sklearn": "from sklearn import cluster, datasets, ensemble, linear_model, model_selection, neighbors\n"
    "import scipy.fft, scipy.optimize, scipy.spatial, scipy.stats\nX, y = datasets.load_iris(return_X_y=True)",
    "pandas": "import pandas as pd\ntable = pd.read_csv('data/x.csv')",
    "matplotlib": "import io\nimport matplotlib.pyplot as plt\nfrom PIL import Image",
}


@pytest.fixture(scope="module")
def grade(tmp_path_factory):
    """Grades one line of a function, in an exercise that allows the package and has some files."""
    import pandas as pd
    from PIL import Image

    folder = tmp_path_factory.mktemp("exercise")
    (data := folder / "data").mkdir()
    table = pd.DataFrame({"a": range(500), "s": ["x", "y"] * 250})
    for name in ("x.csv", "x.csv.gz", "x.csv.zip"):
        table.to_csv(data / name, index=False)
    table.to_parquet(data / "x.parquet")
    table.to_parquet(data / "parts", partition_cols=["s"])
    (data / "m.mtx").write_text("%%MatrixMarket matrix coordinate real general\n2 2 1\n1 1 5\n")
    table.to_feather(data / "x.feather")
    for name in ("i.png", "i.jpg"):
        Image.new("RGB", (8, 8)).save(data / name)

    def run(grader, package, line, banned=()):
        if package == "torch" and not (data / "m.pt").exists():
            import torch

            torch.save({"w": torch.ones(3)}, data / "m.pt")
        rules = {"packages": [package], "banned": list(banned)}
        text = exercise_yaml(ONE, ["f()"], examples=[{"call": "f()"}], files=["data"], rules=rules)
        (folder / "e.yaml").write_text(text)
        return grader.grade(load(folder / "e.yaml"), f"{TOPS[package]}\ndef f():\n    {line}\n    return 1\n")

    return run


def rows(package, *lines):
    marks = [TORCH] if package == "torch" else []
    return [pytest.param(package, *([line] if isinstance(line, str) else line), marks=marks) for line in lines]


@pytest.mark.parametrize(
    ("package", "line"),
    [
        *rows(
            "torch",
            "m = nn.Linear(2, 1); m(x).sum().backward(); o = torch.optim.AdamW(m.parameters()); o.step()",
            "nn.Sequential(nn.Conv2d(3, 4, 3), nn.BatchNorm2d(4))(torch.randn(16, 3, 32, 32)).sum().backward()",
            "nn.LSTM(2, 2)(x)[0].sum().backward(); torch.func.vmap(torch.func.grad(torch.sum))(x)",
            "assert len(list(torch.utils.data.DataLoader(x, shuffle=True, num_workers=4, timeout=9))) == 2",
            "torch.set_num_threads(4); torch.ones(10**6).exp().sum(); assert not torch.cuda.is_available()",
            "assert torch.load('data/m.pt')['w'].sum() == torch.load('data/m.pt', mmap=True)['w'].sum() == 3",
            "torch.compile(torch.sin)(x); torch.jit.script(nn.ReLU())(x); import sympy; sympy.Symbol('x').diff()",
        ),
        *rows(
            "sklearn",
            "ensemble.RandomForestClassifier(3, n_jobs=-1).fit(X, y).predict(X); cluster.KMeans(3).fit(X)",
            "model_selection.GridSearchCV(linear_model.Ridge(), {'alpha': [1]}, cv=2, n_jobs=4).fit(X, y)",
            "neighbors.KNeighborsClassifier(n_jobs=2).fit(X, y).predict(X)",
            "from sklearn.experimental import enable_iterative_imputer as e; e.__name__",
            "import joblib; joblib.Parallel(2, prefer='threads')([joblib.delayed(joblib.cpu_count)()] * 2)",
            "scipy.spatial.KDTree(X).query(X, workers=2); scipy.fft.fft(X.repeat(50, 1), workers=2)",
            "import scipy.io; assert scipy.io.mmread('data/m.mtx').sum() == 5",
            "scipy.optimize.linprog([1], A_ub=[[-1]], b_ub=[-1]); scipy.stats.qmc.Sobol(2).random(4)",
        ),
        *rows(
            "pandas",
            "assert table.equals(pd.read_parquet('data/x.parquet')); pd.read_feather('data/x.feather')",
            "assert pd.read_parquet('data/x.parquet', columns=['s'], filters=[('a', '<', 3)]).shape == (3, 1)",
            "assert table.equals(pd.read_csv('data/x.csv.gz')) and table.equals(pd.read_csv('data/x.csv.zip'))",
            "pd.read_csv('data/x.csv', memory_map=True); pd.read_csv('data/x.csv', engine='pyarrow')",
            "import pyarrow.parquet as pq; pq.read_table('data/x.parquet').to_pandas(); table.to_parquet()",
            "assert pd.read_parquet('data/parts').sort_values('a').values.tolist() == table.values.tolist()",
            "assert pd.read_parquet('data/parts', columns=['a'], filters=[('s', '=', 'y')]).a.min() == 1",
            "import pyarrow as pa; t = pa.table(table); t.group_by('s').aggregate([('a', 'sum')]).join(t, 's')",
            "import pyarrow as pa, pyarrow.compute as pc; assert len(pa.table(table).filter(pc.field('a') < 2)) == 2",
            "table.s.str.upper(); table.pivot_table('a', 's'); pd.Timestamp(0, tz='UTC').tz_convert('Europe/Paris')",
        ),
        *rows(
            "matplotlib",
            "assert Image.open('data/i.jpg').convert('L').size == plt.imread('data/i.png').shape[:2]",
            "plt.style.use('ggplot'); plt.contourf([[0, 1], [1, 2]]); plt.title('$x^2$'); plt.savefig(io.BytesIO())",
            "from mpl_toolkits import axes_grid1 as grid; grid.ImageGrid; plt.triplot([0, 1, 0], [0, 0, 1])",
        ),
    ],
)
def test_ordinary_code_works(any_grader, grade, package, line):
    report = grade(any_grader, package, line)
    assert report.status == "accepted", report.feedback


def test_a_packages_folder_is_no_way_out(any_grader, grade, tmp_path):
    (canary := tmp_path / "canary").write_text("canary")
    ask = "sys.modules['graders.runner.files.requests'].shared._ask"
    paths = f"[pd.__path__[0] + end for end in ('/..', '/../pytest/__init__.py', '/..' * 20 + {str(canary)!r})]"
    line = f"import sys; assert all({ask}(verb, path)[0].error for verb in ('open', 'list') for path in {paths})"
    assert grade(any_grader, "pandas", line).status == "accepted"
    for attempt in (f"open({str(canary)!r})", f"open({pytest.__file__!r})", "open(pd.__file__, 'a')", "import sklearn"):
        assert grade(any_grader, "pandas", f"{attempt}; {attempt.removeprefix('import ')}").status == "error"
    server = any_grader.sandbox.server(("pandas",)).pid
    assert len(list(Path(f"/proc/{server}/task").iterdir())) == 1  # A fork could inherit another thread's lock.


@pytest.mark.parametrize(
    ("package", "line"),
    [*rows("torch", "torch.ones(2**29)"), *rows("pandas", "import pyarrow; pyarrow.allocate_buffer(2**30)")],
)
def test_running_out_of_memory_is_named_as_such(grader, grade, package, line):
    assert grade(grader, package, line).status == "memory_limit"


@TORCH
def test_pytorch_is_seeded_and_reset_for_each_case(any_grader, grader):
    solution = "import torch\ndef f(m):\n    return m(torch.randn(3)).item(), torch.seed()\n"
    case = {"setup": "import torch\nm = torch.nn.Linear(3, 1)\nm(torch.ones(3)).backward()", "call": "f(m)"}
    exercise = make_exercise(solution, [case], examples=[case, {**case, "name": "2"}], rules={"packages": ["torch"]})
    first, second = any_grader.ask(Prepare(exercise))
    assert first != second and [first, second] == LocalGrader(grader.sandbox).ask(Prepare(exercise))
    untidy = solution.replace("    return", "    torch.set_grad_enabled(False)\n    return")
    assert any_grader.grade(exercise, f"{untidy}torch.rand(5)").status == "accepted"


@pytest.mark.parametrize(
    ("package", "banned", "line"),
    [
        *rows(
            "torch",
            ("torch.softmax", "x.softmax(0)"),
            ("torch.softmax", "F.softmax(x, 0)"),
            ("torch.Tensor.sigmoid", "torch.special.expit(x); nn.Parameter(x).sigmoid()"),
            ("torch.nn.functional.relu", "x.clone().relu_()"),
            ("torch.nn.functional", "from torch.nn.functional import mse_loss as loss; loss(x, x)"),
            ("torch.nn.Linear", "nn.modules.linear.Linear(1, 1)"),
            ("torch.nn.Parameter", "nn.Parameter(x)"),
            ("torch.optim", "torch.optim.SGD([x])"),
            ("torch.autograd", "nn.Parameter(x).sum().backward()"),
            ("torch.matmul", "x @ x"),
            ("torch.Tensor.T", "x.T"),
        ),
        *rows(
            "pandas",
            ("pd.DataFrame.groupby", "table.groupby('s')"),
            ("pandas.DataFrame.dropna", "pd.DataFrame.dropna(table)"),
            ("pd.DataFrame.loc", "table.loc[0]"),
            ("pd.merge", "table.merge(table, on='a')"),
            ("pd.get_dummies", "table.pipe(pd.get_dummies)"),
            ("np.sort", "import numpy; table[['a']].apply(numpy.sort)"),
        ),
        *rows(
            "sklearn",
            ("sklearn.linear_model.Ridge.predict", "linear_model.Ridge().fit(X, y).predict(X)"),
            ("sklearn.metrics.rand_score", "from sklearn.metrics.cluster import rand_score; rand_score(y, y)"),
            ("scipy.stats.norm", "scipy.stats.norm.pdf(0)"),
        ),
    ],
)
def test_a_ban_covers_functions_and_methods(grader, grade, package, banned, line):
    report = grade(grader, package, line, [banned])
    assert report.status == "rule_broken" and banned in report.feedback[0], report.feedback


@pytest.mark.parametrize(
    ("package", "banned", "line"),
    [
        *rows(
            "torch",
            (
                "torch.softmax",
                "F.cross_entropy(x, x); nn.Softmax(0)(x); x.exp() / x.exp().sum(); hasattr(x, 'softmax')",
            ),
            ("torch.nn.functional", "nn.Linear(2, 2)(x).relu(); torch.sigmoid(x); x @ x"),
            ("torch.nn", "w = x.requires_grad_(); w.relu().sum().backward(); torch.optim.SGD([w]).step()"),
            ("torch.nn.Parameter", "assert {type(each) for each in nn.Linear(2, 1).parameters()} == {nn.Parameter}"),
            ("torch.linalg", "x @ x; x.norm()"),
            ("torch.optim", "nn.Linear(2, 1)(x).sum().backward()"),
            ("torch.Tensor.grad", "m = nn.Linear(2, 1); m(x).sum().backward(); m.zero_grad()"),
        ),
        *rows("pandas", ("pd.DataFrame.groupby", "table.pivot_table('a', 's'); table.a.groupby(table.s)")),
        *rows("sklearn", ("sklearn.linear_model.Ridge.predict", "linear_model.Ridge().fit(X, y).score(X, y)")),
    ],
)
def test_what_a_package_calls_is_not_held_against_the_learner(grader, grade, package, banned, line):
    report = grade(grader, package, line, [banned])
    assert report.status == "accepted", report.feedback


@pytest.mark.parametrize(
    ("packages", "written", "limits"),
    [([], {}, (2, 256)), (["pandas", "torch"], {}, (10, 1024)), (["torch"], {"seconds": 2}, (2, 1024))],
)
def test_limits_that_the_author_leaves_out_suit_the_packages(packages, written, limits):
    chosen = make_exercise(ONE, ["f()"], rules={"packages": packages}, limits=written).spec.limits
    assert (chosen.seconds, chosen.memory_mb) == limits


def test_a_missing_package_is_named_with_its_extra(grader, monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", None)  # As good as not installed.
    exercise = make_exercise(ONE, ["f()"], rules={"packages": ["torch", "pandas", "scikit"]})
    with pytest.raises(PackagesMissing, match=r"`scikit` and `torch` are not installed.*`make run torch`.*`scikit`"):
        grader.grade(exercise, ONE)
    assert "make run torch" in grader.ask(Review(exercise)).problems[0].message


def test_only_so_many_sets_of_packages_stay_loaded_and_none_goes_while_in_use(monkeypatch):
    monkeypatch.setattr(pool, "_PACKAGE_SETS", 1)
    with pool.Sandbox() as sandbox:
        plain, first = sandbox.server(), sandbox.server(("iniconfig",))
        with sandbox.start(64, ("iniconfig",)):
            second = sandbox.server(("pluggy",))
            assert first.is_alive()
        assert sandbox.server(("pluggy",)) is second
        assert [server.is_alive() for server in (plain, first, second)] == [True, False, True]


def test_a_package_shares_a_fork_server_with_those_that_it_brings(grader):
    assert grader.sandbox.server(("sklearn",)) is grader.sandbox.server(("scipy", "sklearn"))


def test_a_reader_that_needs_threads_names_one_that_does_not(any_grader, grade):
    report = grade(any_grader, "pandas", "import pyarrow.csv; pyarrow.csv.read_csv('data/x.csv')")
    assert "Read the file with pandas" in report.feedback[0]
