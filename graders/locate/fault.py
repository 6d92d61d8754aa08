"""The way in: searches a prepared exercise's wrong submission for its fault."""

from collections.abc import Callable
from dataclasses import replace

from graders.judge import verdict
from graders.judge.feedback_data import feedback_data
from graders.judge.judgement import judge_submission
from graders.locate.location import Location
from graders.locate.right_programs import RightPrograms
from graders.locate.search import locate
from graders.prepare.prepared import Prepared, once_per_exercise


def find_fault(
    prepared: Prepared, source: str, *, show_lines: bool, is_cancelled: Callable[[], bool]
) -> Location | None:
    """Without `show_lines`, no hidden case is run. Short of time, it raises Cancelled and gives no lesser result."""
    launcher = replace(prepared.launcher, priority="yielding")
    location = locate(launcher, _right_programs(prepared), prepared.tests if show_lines else [], source, is_cancelled)
    if location is None or location.repaired is None or not show_lines:
        return location
    judgement = judge_submission(prepared, location.repaired, examples_only=False, priority="yielding")
    return replace(location, reach="accepted" if verdict.status(judgement) == "accepted" else "test_values")


@once_per_exercise
def _right_programs(prepared: Prepared) -> RightPrograms:
    visible = [*prepared.examples, *feedback_data(prepared).candidates]
    return RightPrograms(replace(prepared.launcher, priority="yielding"), visible)
