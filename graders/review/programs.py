"""The exercise's own programs: the solution and alternatives must pass, the starter and mistakes must fail."""

import ast
from collections.abc import Iterator
from itertools import combinations

from graders.explain.mistakes import behave_alike
from graders.grading import Options, Preparer, grade
from graders.judge.feedback_data import KnownMistake, feedback_data
from graders.report import Report
from graders.spec.document import FieldPath
from graders.spec.errors import ExerciseError
from graders.spec.exercise import Exercise
from graders.syntax.names import is_rounding
from graders.syntax.parsing import parse_module


def check_programs(preparer: Preparer, exercise: Exercise) -> Iterator[ExerciseError]:
    spec = exercise.spec
    programs: list[tuple[FieldPath, str, str, bool]] = [
        (("solution",), "the solution", spec.solution, True),
        (("starter",), "the starter", spec.starter, False),
        *[(("alternatives", i), f"alternative {i + 1}", code, True) for i, code in enumerate(spec.alternatives)],
        *[(("mistakes", i), f"mistake {i + 1}", mistake.code, False) for i, mistake in enumerate(spec.mistakes)],
    ]
    prepared = preparer.prepare(exercise)
    known = feedback_data(prepared).mistakes
    for path, name, code, must_pass in programs:
        if path[0] == "mistakes" and _fails_on_its_values(known[int(path[1])], len(prepared.answers)):
            continue
        report = grade(preparer, exercise, code, Options(with_questions=False))
        if cause := _unexpected(report, must_pass, is_mistake=path[0] == "mistakes"):
            yield exercise.error(path, f"{name} {cause}")
        elif path == ("starter",):
            for part in (each for each in report.parts if each.state == "right" and each.kind == "code"):
                what = f"part ({part.letter})" if part.letter else "the tests outside the parts"
                yield exercise.error(path, f"the starter must fail {what}, but passes")
    if spec.compare.decimals is not None and not any(map(is_rounding, ast.walk(parse_module(spec.solution)))):
        cause = "with `decimals`, the solution must round with `round` or `np.round`, so that ties can be judged"
        yield exercise.error(("solution",), cause)
    for (first, one), (second, other) in combinations(enumerate(known), 2):
        if one.message != other.message and behave_alike(one.results, other.results):
            cause = (
                f"no case tells mistake {second + 1} from mistake {first + 1}, so a learner would get neither message"
            )
            yield exercise.error(("mistakes", second), cause)


def _fails_on_its_values(mistake: KnownMistake, cases: int) -> bool:
    """Whether the mistake's known results already show that it fails, which saves grading it."""
    graded = mistake.results[:cases]
    return not any(result.fault for result in graded) and any(
        result.returned and not result.passed for result in graded
    )


def _unexpected(report: Report, must_pass: bool, *, is_mistake: bool) -> str | None:
    if report.status == "grader_error":
        return f"cannot be graded: {report.fault}"
    if must_pass and report.status != "accepted":
        return f"must pass, but gets {report.status}: {report.feedback[0]}"
    if not must_pass and report.status == "accepted":
        return "must fail, but is accepted"
    if is_mistake and all(case.failure == "not_run" for case in report.cases):
        return f"does not load, so no submission can behave like it: {report.feedback[0]}"
    return None
