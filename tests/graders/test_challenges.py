"""Challenges: their scores, what a report tells of them, and their review."""

import gzip
import io
import json
import pickle
import re
from pathlib import Path

import numpy as np
import pytest

from graders import Grade, Review, RunExamples, answer_encoded, decode_reply, encode_request
from graders.review import reach
from graders.service.content_cache import ContentCache
from graders.spec import ExerciseError, load
from graders.values import metrics
from tests.challenge_files import CHALLENGE, FILES, LABELS, LISTS, SOLUTION, challenge_yaml, npy, scoring
from tests.support import exercise_yaml


@pytest.fixture
def written(tmp_path):
    def write(text, files=()):
        for name, data in (FILES | dict(files) | {"e.yaml": text.encode()}).items():
            (tmp_path / name).write_bytes(data)
        return load(tmp_path / "e.yaml")

    return write


def returning(value):
    return f"import numpy as np\ndef f(X, y, test):\n    right = 1.0 * (test[:, 0] > 0)\n    return {value}\n"


def problems(grader, exercise):
    return " ".join(each.message for each in grader.ask(Review(exercise)).problems)


def test_the_score_is_continuous_and_the_report_is_blind_to_the_private_rows(grader, written):
    exercise = written(challenge_yaml())
    reports = [grader.grade(exercise, scoring(70, private)) for private in (100, 80, 40)]
    assert [each.private.score for each in reports] == [1, 0.75, 0]
    told = [each.model_dump(exclude={"cases": {0: {"result"}}}) | {"signature": each.signature} for each in reports]
    assert told[0] == told[1] == told[2]
    assert (told[0]["status"], told[0]["score"], told[0]["parts"][0]["metric"]) == ("wrong_answer", 0.5, 0.7)
    assert "is 0.7, which is 50% of the way from the baseline of 0.5 to the target of 0.9" in told[0]["feedback"][0]
    accepted = grader.grade(exercise, scoring(90, 60))
    assert (accepted.status, accepted.score, accepted.on_private_rows().score) == ("accepted", 1, 0.25)


def test_a_worker_sends_the_private_result_back(grader, written, tmp_path):
    request = Grade(written(challenge_yaml()), scoring(90, 60))
    data = {file.digest: file.path.read_bytes() for file in request.exercise.all_files}
    message = json.loads(json.dumps(encode_request(request)))
    reply = answer_encoded(grader, message, cache=ContentCache(tmp_path / "c"), fetch=lambda each: [data[each.digest]])
    assert decode_reply(request, reply).private.parts[0].metric == 0.6


@pytest.mark.parametrize(
    ("metric", "value", "said"),
    [
        ("accuracy", "right[1:]", "each of the 200 rows, in order, and has 199"),
        ("accuracy", "np.c_[right, right]", "so shape (200,), and has shape (200, 2)"),
        ("accuracy", "right * 0.8", "holds fractions"),
        ("accuracy", "['yes'] * 200", "must hold numbers"),
        ("accuracy", "[1] * 199 + [None]", "a missing value in 1 of its 200 rows, first at position 199"),
        ("accuracy", "None", "returned None"),
        ("accuracy", "0.9", "must be an array"),
        ("accuracy", "np.zeros(10**6)", "must"),
        ("accuracy", "right + missing", "line 4, column 20, raised NameError"),
        ("auc", "np.where(np.arange(200) == 150, np.nan, right)", "NaN in 1 of its 200 rows, first at position 150"),
        ("r2", "right + np.inf", "an infinite value"),
        ("log_loss", "right * 3", "from 0 to 1, and runs from 0 to 3"),
        ("log_loss", "np.c_[right, right] * 0.4", "sum to 1"),
    ],
)
def test_unusable_predictions_are_explained_by_run_and_by_submit(grader, written, metric, value, said):
    exercise = written(challenge_yaml({"metric": metric, "target": 0.1 if metric == "log_loss" else 0.9}))
    for request in (RunExamples, Grade):
        report = grader.ask(request(exercise, returning(value)))
        assert report.status in ("wrong_answer", "error") and report.score == 0
        assert said in report.feedback[0], report.feedback


def test_run_gives_no_score(grader, written):
    exercise = written(challenge_yaml())
    good, bad = (grader.ask(RunExamples(exercise, scoring(each, each))) for each in (100, 0))
    assert good.feedback == bad.feedback and "Submit to have them scored" in good.feedback[0]
    assert (bad.status, bad.parts, bad.private, bad.score) == ("accepted", [], None, good.score)


def test_an_authors_metric_tells_nothing_when_it_fails(grader, written):
    metric = "assert (labels == predictions).any(), f'all wrong: {labels}'\nnp.mean(labels != predictions)"
    exercise = written(challenge_yaml({"metric": metric, "metric_name": "error rate", "target": 0.1}))
    fine, fails_in_private = (grader.grade(exercise, scoring(70, private)) for private in (70, 0))
    assert (fine.feedback, fine.score) == (fails_in_private.feedback, fails_in_private.score) and fine.score == 0.5
    assert (fine.private.score, fails_in_private.private.score) == (0.5, 0)
    fails = grader.grade(exercise, scoring(0, 100))
    assert "error rate cannot be worked out" in fails.feedback[0] and "all wrong" not in fails.model_dump_json()
    assert fails.private.score == 0


def test_a_challenge_is_one_part_among_others(grader, written):
    parts = [{"prompt": "g", "tests": [{"call": "g(2)"}]}, {"prompt": "f", "points": 3, "challenge": CHALLENGE}]
    g, stubs = "def g(x):\n    return x + 1\n", "def g(x):\n    ...\ndef f(X, y, test):\n    ...\n"
    fields = {"entrypoint": ["g", "f"], "starter": stubs, "parts": parts, "rules": {"banned": ["np.sort"]}}
    exercise = written(exercise_yaml(g + SOLUTION, [], **LISTS, **fields))
    for code, states, score in [
        (g + scoring(70, 100), ["right", "partly_right"], 0.625),
        (g + "def f(X, y, test):\n    ...\n", ["right", "unanswered"], 0.25),
        (g + "def f(X, y, test)\n    ...\n", ["right", "wrong"], 0.25),
        ("def g(x)\n    return\n" + SOLUTION, ["wrong", "right"], 0.75),
        (g + SOLUTION.replace("return", "np.sort(y)\n    return"), ["right", "wrong"], 0.25),
    ]:
        report = grader.grade(exercise, code)
        assert ([each.state for each in report.parts], report.score) == (states, score), code
        assert report.status != "accepted"
    review = grader.ask(Review(exercise))
    assert review.problems == [] and review.strength.caught


def test_the_manuals_example_is_fit(grader, written, tmp_path):
    text = re.findall(r"```yaml\n(.*?)```", (Path(__file__).parents[2] / "docs/challenges.md").read_text(), re.S)[0]
    np.savez(tmp_path / "train.npz", **{name: np.load(io.BytesIO(FILES[f"{name}.npy"])) for name in "Xy"})
    assert problems(grader, written(text, {"test_labels.npy": FILES["labels.npy"]})) == ""


@pytest.mark.parametrize(
    ("changes", "fields", "cause"),
    [
        ({}, {"solution": scoring(100, 80)}, "accuracy on the private rows is 0.8, short of the target"),
        ({}, {"starter": scoring(50, 95)}, "the starter reaches the target"),
        ({"baseline": 0.1, "target": 0.4}, {}, "the same prediction for every row reaches the target"),
        ({"private_rows": "np.arange(90, 200)"}, {}, "10 of the private rows are public too"),
        ({"public_rows": "[0.5]"}, {}, "positions from 0 to 199"),
        ({"labels": "test[:, 0] > 0"}, {}, "`labels` opens no secret file"),
        ({"labels": "np.load('labels.npy') / 0"}, {}, "`labels` has NaN"),
        ({"metric": "np.mean(labels == guesses)"}, {}, "guesses"),
    ],
)
def test_the_review_of_a_challenge(grader, written, changes, fields, cause):
    assert cause in problems(grader, written(challenge_yaml(changes, **fields)))


def csv_of(**columns):
    return "\n".join(
        [",".join(columns), *(",".join(map(str, row)) for row in zip(*columns.values(), strict=True))]
    ).encode()


IDS = np.arange(200)


@pytest.mark.parametrize(
    ("files", "place"),
    [
        ({"t.csv": csv_of(id=IDS, outcome=np.where(LABELS, "yes", "no"))}, "column `outcome` of the file `t.csv`"),
        ({"t.pkl.gz": gzip.compress(pickle.dumps(LABELS.tolist()))}, "the file `t.pkl.gz`"),
        ({"all.npy": npy(np.r_[np.zeros(70), LABELS, 1])}, "the file `all.npy`"),
        (
            {"t.csv": csv_of(id=IDS, x=IDS % 3), "u.csv": csv_of(id=IDS[:99:-1], y=LABELS[:99:-1])},
            "`u.csv`, which has rows",
        ),
    ],
)
def test_labels_in_a_public_file_fail_a_challenge_and_a_check(grader, written, files, place):
    lists = LISTS | {"files": [*LISTS["files"], *files]}
    check = "assert len(result) == 200\nassert np.mean(result == np.load('labels.npy')) > 0.9"
    test = {"setup": CHALLENGE["setup"], "call": CHALLENGE["call"], "check": check}
    for text in (challenge_yaml(**lists), exercise_yaml(SOLUTION, [test], **lists)):
        found = problems(grader, written(text, files))
        assert place in found and "`secret_files`" in found


NAMES = np.array(["ant", "bee", "cat"])[np.random.default_rng(0).integers(3, size=200)]
TABLE = csv_of(id=IDS, kind=NAMES)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("t.csv", TABLE.replace(b",", b";")),
        ("t.csv", TABLE.partition(b"\n")[2]),
        ("t.csv", csv_of(**{"0": np.unique(NAMES, return_inverse=True)[1]})),
        ("t.csv", csv_of(**{each: 1 * (each == NAMES) for each in set(NAMES)})),
        ("t.txt", TABLE.upper()),
        ("t.data", TABLE.replace(b",", b"  ")),
        ("t.json", json.dumps({"kind": dict(enumerate(NAMES))}).encode()),
        ("t.jsonl", "\n".join(json.dumps({"kind": each}) for each in NAMES).encode()),
        ("helper.py", f"KINDS = np.array({NAMES.tolist()})".encode()),
    ],
    ids=range(9),
)
def test_labels_are_found_in_a_file_of_any_usual_form(tmp_path, name, data):
    (path := tmp_path / name).write_bytes(data)
    assert name in reach.where(NAMES, {}, [str(path)], given={})
    assert reach.where(NAMES[::-1], {}, [str(path)], given={}) is None


SPLIT = "X = rng.normal(size=(400, 2))\ny = 1 * (X[:, 0] > 0)\nheld = y[200:].copy()\ny = y[:200].copy()\n"


@pytest.mark.parametrize(
    ("setup", "call", "check", "is_fair"),
    [
        (SPLIT, "np.mean(f(X[:200], y, X[200:]) == held)", "assert result > 0.9", False),
        (SPLIT + "def hits(p):\n    return np.mean(p == held)", "f(X, y, X[200:])", "assert hits(result) > 0.9", False),
        (SPLIT, "np.mean(f(X, y, X[:200]) == y)", "assert result > 0.9", True),
        (SPLIT, "f(X, held[:50], X)", "assert len(result) == 400", True),
    ],
)
def test_labels_are_found_wherever_the_case_scores_by_them(grader, written, setup, call, check, is_fair):
    found = problems(grader, written(exercise_yaml(SOLUTION, [{"setup": setup, "call": call, "check": check}])))
    assert ("from `held`" not in found and "secret_files" not in found) if is_fair else "from `held`" in found


def test_an_authors_metric_does_not_depend_on_the_type_or_the_spare_axes_of_predictions(grader, written):
    metric = "np.mean((predictions - labels) ** 2)"
    changes = {"metric": metric, "baseline": 0.5, "target": 0.1, "labels": "np.load('labels.npy').astype('uint8')"}
    exercise = written(challenge_yaml(changes))
    values = ("right.reshape(-1, 1, 1)", "np.full(200, 3_100_000_000)", "(right + 16).astype('uint8')")
    assert [grader.grade(exercise, returning(each)).parts[0].metric for each in values] == [0, 9.61e18, 256]


def test_classes_under_other_names_are_pointed_out(grader, written):
    labels = "np.where(np.load('labels.npy'), 'yes', 'no')"
    exercise = written(challenge_yaml({"labels": labels, "metric": "np.mean(predictions == labels)"}))
    values = ("right", "np.where(right, 'Yes', 'No')", "np.where(right, 'no', 'yes')")
    said = ["The classes have names" in grader.grade(exercise, returning(each)).feedback[-1] for each in values]
    assert said == [True, True, False]


def test_the_review_notes_rows_that_are_grouped_by_class(grader, written):
    exercise = written(challenge_yaml({"public_rows": "np.arange(0, 200, 2)"}), {"labels.npy": npy(np.sort(LABELS))})
    assert any("grouped by class" in each.message for each in grader.ask(Review(exercise)).notes)


MADE = "X = rng.normal(size=(400, 2))\ny = 1 * (X[:, 0] > 0)\n"


@pytest.mark.parametrize(
    ("setup", "call", "labels", "place"),
    [
        (MADE + "held = y[200:].copy()\ny = y[:200].copy()", "f(X[:200], y, X[200:])", "held", "`held`"),
        (MADE, "f(X[:200], y[:200], X[200:])", "y[200:]", "`y`"),
        (MADE + "d = {'y': y[:200]}\ndel y", "f(X[:200], d['y'], X[200:])", "X[200:, 0] > 0", "`d['y'].base`"),
        (MADE, "f(X, y, X)", "y", ""),
    ],
)
def test_labels_in_setup_fail_a_check(grader, written, setup, call, labels, place):
    test = {
        "setup": setup,
        "call": call,
        "check": f"assert np.shape(result) == np.shape({labels})\nassert np.mean(result == ({labels})) > 0.9",
    }
    found = problems(grader, written(exercise_yaml(SOLUTION, [test])))
    assert (
        f"from {place}; put the labels in a file under `secret_files`" in found
        if place
        else "secret_files" not in found
    )


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"metric": "acuracy"}, "there is no such metric"),
        ({"metric": "rmse"}, "a lower RMSE is better"),
        ({"target": 0.5}, "must be better"),
        ({"labels": "y = 1"}, "must end in an expression"),
        ({"call": "g()"}, "never uses `f`"),
    ],
)
def test_a_challenge_that_makes_no_sense_does_not_load(written, changes, cause):
    with pytest.raises(ExerciseError, match=cause):
        written(challenge_yaml(changes))


@pytest.mark.parametrize("seed", range(5))
def test_the_metrics_agree_with_scikit_learn(seed):
    from sklearn import metrics as oracle

    rng = np.random.default_rng(seed)
    names, two, numbers = np.array(["b", "c", "a"]), rng.choice([-1, 1], 90), rng.normal(size=(2, 90))
    three, guesses, chances = *names[rng.integers(3, size=(2, 90))], rng.dirichlet([1, 1, 1], 90)
    for name, right, labels, predictions in [
        ("accuracy", oracle.accuracy_score, three, guesses),
        ("macro_f1", lambda *pair: oracle.f1_score(*pair, average="macro"), three, guesses),
        ("auc", oracle.roc_auc_score, two, numbers[0].round()),
        ("log_loss", oracle.log_loss, three, chances),
        ("log_loss", oracle.log_loss, two, chances[:, 0]),
        ("rmse", oracle.root_mean_squared_error, *numbers),
        ("mae", oracle.mean_absolute_error, *numbers),
        ("r2", oracle.r2_score, *numbers),
    ]:
        read = metrics.read_predictions(predictions.tolist(), metrics.read_labels(labels.tolist(), name), name)
        assert metrics.measure(name, labels, read, np.arange(60)) == pytest.approx(right(labels[:60], predictions[:60]))
