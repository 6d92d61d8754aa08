"""A class's worth of submissions, graded in the real sandbox."""

from pathlib import Path

import pytest
from ruamel.yaml import YAML

CORPUS = {path.stem: YAML(typ="safe").load(path) for path in sorted(Path(__file__).with_name("corpus").glob("*.yaml"))}
ENTRIES = [pytest.param(id_, entry, id=f"{id_}: {entry['name']}") for id_ in CORPUS for entry in CORPUS[id_]]


@pytest.mark.parametrize(("exercise_id", "entry"), ENTRIES)
def test_a_submission_gets_its_verdict_and_explanation(grader, built_in, exercise_id, entry):
    report = grader.grade(built_in[exercise_id], entry["code"])
    assert report.status == entry["status"], report.feedback
    assert (report.score == 1) == (entry["status"] == "accepted")
    if "phrase" in entry:
        assert entry["phrase"] in "\n".join(report.feedback)


@pytest.mark.parametrize("exercise_id", ["hinge-loss", "logistic-loss", "svm-subgradient"])
def test_nine_in_ten_wrong_submissions_are_told_something_specific(exercise_id):
    entries = CORPUS[exercise_id]
    wrong = [entry for entry in entries if entry["status"] != "accepted"]
    assert len(entries) - len(wrong) >= 18
    assert len(wrong) >= 28
    assert all(entry["fault"] for entry in wrong)
    assert sum("phrase" in entry for entry in wrong) >= 0.9 * len(wrong)
