"""No value makes a diagnoser raise, which would turn a wrong answer into `grader_error`."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from graders.explain.evidence import disclose
from graders.explain.recognition import recognise_mistake
from graders.explain.reporting import build_report
from graders.judge.feedback_data import feedback_data
from graders.judge.judgement import judge_submission
from graders.judge.results import compared
from graders.runner.protocol import Outcome
from graders.values import codec
from tests.graders.values.strategies import plain_values

CANDIDATES = 3


def with_part(expected, part, index):
    """The expected value with one part replaced, or for an index beyond its parts, the whole."""
    if isinstance(expected, dict) and index < len(expected):
        return expected | {list(expected)[index]: part}
    if isinstance(expected, tuple | list) and index < len(expected):
        return type(expected)([*expected[:index], part, *expected[index + 1 :]])
    return part


@pytest.fixture(scope="module", params=["hinge-loss", "dense-layer-backward", "power-iteration-eigenpair"])
def right_run(request, grader, built_in):
    exercise = built_in[request.param]
    prepared = grader.prepare(exercise)
    return exercise.spec, prepared, judge_submission(prepared, exercise.spec.solution, examples_only=False)


@settings(max_examples=25)
@given(part=plain_values, index=st.integers(0, 3))
def test_any_value_in_any_part_is_explained(right_run, part, index):
    spec, prepared, run = right_run
    results, candidates = (
        [compared(answer, Outcome(codec.encode(with_part(answer.value, part, index)))) for answer in answers]
        for answers in (prepared.answers, feedback_data(prepared).candidates[:CANDIDATES])
    )
    count = len(results) + len(candidates)
    known = [replace(each, results=each.results[:count]) for each in feedback_data(prepared).mistakes]
    mistake = recognise_mistake(spec, [*results, *candidates], known)
    run = replace(run, results=results, candidate_results=candidates)
    report = build_report(disclose(spec, spec.solution, run, mistake, examples_only=False), 0)
    assert report.status == "wrong_answer"
    assert all(report.feedback)
