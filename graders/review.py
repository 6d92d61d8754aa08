"""Whether an exercise is fit to publish."""

import ast

from graders.pipeline import Grader
from graders.report import Report
from graders.runner.rounding import is_rounding
from graders.spec.document import FieldPath
from graders.spec.errors import ExerciseError
from graders.spec.exercise import Exercise


def review(grader: Grader, exercise: Exercise) -> list[ExerciseError]:
    """Everything that is wrong with it: the solution and alternatives must pass, the starter and mistakes fail."""
    try:
        grader.prepare(exercise).reference_figures()
    except ExerciseError as error:
        return [error]
    spec = exercise.spec
    programs: list[tuple[FieldPath, str, str, bool]] = [
        (("solution",), "the solution", spec.solution, True),
        (("starter",), "the starter", spec.starter, False),
        *[(("alternatives", i), f"alternative {i + 1}", code, True) for i, code in enumerate(spec.alternatives)],
        *[(("mistakes", i), f"mistake {i + 1}", mistake.code, False) for i, mistake in enumerate(spec.mistakes)],
    ]
    problems = [
        exercise.error(path, f"{name} {cause}")
        for path, name, code, must_pass in programs
        if (cause := _unexpected(grader.grade(exercise, code), must_pass))
    ]
    if spec.compare.decimals is not None and not any(map(is_rounding, ast.walk(ast.parse(spec.solution)))):
        cause = "with `decimals`, the solution must round with `round` or `np.round`, so that ties can be judged"
        problems.append(exercise.error(("solution",), cause))
    return problems


def _unexpected(report: Report, must_pass: bool) -> str | None:
    if report.status == "grader_error":
        return f"cannot be graded: {report.fault}"
    if must_pass and report.status != "accepted":
        return f"must pass, but gets {report.status}: {report.feedback[0]}"
    if not must_pass and report.status == "accepted":
        return "must fail, but is accepted"
    return None
