"""Runs every check that needs the sandbox. An exercise goes in and plain data comes out, so a worker can do it."""

from collections.abc import Iterator

from graders.grading import Preparer
from graders.plots.drawing import reference_figures
from graders.prepare.prepared import Prepared
from graders.review import strength
from graders.review.challenges import review_challenges
from graders.review.determinism import check_determinism
from graders.review.headroom import check_headroom
from graders.review.held_out import review_held_out_data
from graders.review.imported import review_imported
from graders.review.judging import check_idle_conditions, check_raising_checks, unfailable_cases
from graders.review.noise import check_noise
from graders.review.parts import check_questions, check_shown_variables
from graders.review.programs import check_programs
from graders.review.result import CodeReview, Remark, Strength, comments
from graders.review.rounding import check_rounding
from graders.review.small_values import review_small_values
from graders.review.starter import check_starter
from graders.review.torch_draws import review_torch_draws
from graders.review.validity import check_valid_inputs
from graders.spec.document import FieldPath
from graders.spec.errors import ExerciseError
from graders.spec.exercise import Exercise


def review_code(preparer: Preparer, exercise: Exercise) -> CodeReview:
    """Finds where the exercise would fail a right answer or pass a wrong one."""
    if exercise.spec.imported_from:
        return review_imported(preparer, exercise)
    problems = [*check_questions(exercise), *check_shown_variables(exercise)]
    if not exercise.spec.entrypoint:
        return CodeReview(problems=comments(problems))
    notes: list[ExerciseError] = []
    measured = None
    try:
        prepared = preparer.prepare(exercise)
        reference_figures(prepared)
        problems += (unsteady := list(check_determinism(prepared)))
        problems += check_programs(preparer, exercise)
        problems += check_valid_inputs(prepared)
        for check in (check_starter, check_headroom, check_raising_checks, check_idle_conditions):
            problems += check(prepared)
        for remark in _remarks(prepared):
            (problems if remark.is_problem else notes).append(remark.error)
        # These take the solution's answers on trust, and would only repeat that they vary.
        if prepared.answers and not unsteady:
            problems += [*check_rounding(prepared), *check_noise(prepared)]
            measured = strength.measure(prepared)
            problems += _weak_tests(exercise, measured)
            notes += _strength_notes(exercise, measured)
    except ExerciseError as error:
        problems.append(error)
    return CodeReview(problems=comments(problems), notes=comments(notes), strength=measured)


def _remarks(prepared: Prepared) -> Iterator[Remark]:
    yield from (Remark(error, case.hidden) for case, error in unfailable_cases(prepared))
    yield from review_held_out_data(prepared)
    yield from review_torch_draws(prepared)
    yield from review_small_values(prepared)
    yield from review_challenges(prepared)


def _weak_tests(exercise: Exercise, measured: Strength) -> Iterator[ExerciseError]:
    if measured.share is not None and measured.share < strength.LEAST_SHARE:
        cause = (
            f"the tests catch {int(100 * measured.share)}% of the solution's mutants, and must catch "
            f"{strength.LEAST_SHARE:.0%}; add a test that fails each survivor, or list it under `equivalent`"
        )
        yield exercise.error(_tests_path(exercise), cause)


def _strength_notes(exercise: Exercise, measured: Strength) -> Iterator[ExerciseError]:
    for index in measured.stale_marks:
        yield exercise.error(("equivalent", index), "this names no surviving mutant; delete it")
    if measured.share is None and not exercise.spec.mistakes:
        cause = "nothing shows that the tests catch wrong code; add a likely wrong solution under `mistakes`"
        yield exercise.error(_tests_path(exercise), cause)


def _tests_path(exercise: Exercise) -> FieldPath:
    return ("tests",) if exercise.spec.tests else ("parts",)
