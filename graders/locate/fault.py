"""The way in: searches a prepared exercise's wrong submission for its fault."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from graders.judge import verdict
from graders.judge.derived_inputs import derived_inputs
from graders.judge.feedback_data import feedback_data
from graders.judge.judgement import judge_submission
from graders.locate.location import Location
from graders.locate.right_programs import RightPrograms
from graders.locate.search import locate
from graders.prepare.answers import Answer
from graders.prepare.prepared import Prepared, once_per_exercise


def find_fault(
    prepared: Prepared, source: str, *, show_lines: bool, is_cancelled: Callable[[], bool]
) -> Location | None:
    """Where the submission is at fault, if running shows it. Without `show_lines`, no hidden case is run."""
    launcher = replace(prepared.launcher, priority="yielding")
    location = locate(launcher, _input_sets(prepared), prepared.tests if show_lines else [], source, is_cancelled)
    if location is None or location.repaired is None or not show_lines:
        return location
    judgement = judge_submission(prepared, location.repaired, examples_only=False, priority="yielding")
    if not all(result.is_right for result in judgement.results):
        return replace(location, repaired=None)
    return replace(location, reach="accepted" if verdict.status(judgement) == "accepted" else "test_values")


def _input_sets(prepared: Prepared) -> Iterator[RightPrograms]:
    """Inputs from the exercise's own generators first. Derived ones are worked out only if those show nothing."""
    if feedback_data(prepared).candidates:
        yield _on_generated_inputs(prepared)
    yield _on_derived_inputs(prepared)


@once_per_exercise
def _on_generated_inputs(prepared: Prepared) -> RightPrograms:
    return _right_programs(prepared, feedback_data(prepared).candidates)


@once_per_exercise
def _on_derived_inputs(prepared: Prepared) -> RightPrograms:
    return _right_programs(prepared, derived_inputs(prepared))


def _right_programs(prepared: Prepared, inputs: list[Answer]) -> RightPrograms:
    return RightPrograms(replace(prepared.launcher, priority="yielding"), [*prepared.examples, *inputs])
