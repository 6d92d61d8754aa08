"""Whether an exercise is fit to publish. The command line and the studio both show this."""

from collections.abc import Collection

from pydantic import BaseModel, computed_field

from app.authoring.prose import check_prose
from graders.grading import Grader
from graders.review import strength
from graders.review.determinism import check_determinism
from graders.review.headroom import check_headroom
from graders.review.noise import check_noise
from graders.review.programs import check_programs
from graders.review.strength import Strength
from graders.sandbox.pool import retried
from graders.spec.errors import ExerciseError
from graders.spec.exercise import Exercise


class ReviewComment(BaseModel):
    line: int
    message: str


class Review(BaseModel):
    id: str
    file: str
    problems: list[ReviewComment]
    # Worth tidying, but no bar to publishing.
    notes: list[ReviewComment] = []
    # Null where the solution does not run.
    strength: Strength | None = None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def fit(self) -> bool:
        return not self.problems


def unreadable(exercise_id: str, error: ExerciseError) -> Review:
    return Review(id=exercise_id, file=error.file, problems=_findings([error]))


def review(grader: Grader, exercise: Exercise, known_ids: Collection[str]) -> Review:
    return retried(lambda: _review(grader, exercise, known_ids))


def _review(grader: Grader, exercise: Exercise, known_ids: Collection[str]) -> Review:
    problems = list(check_prose(exercise, {exercise.id, *known_ids}))
    notes: list[ExerciseError] = []
    measured = None
    try:
        prepared = grader.prepare(exercise)
        prepared.reference_figures()
        # The later checks take the solution's answers on trust, and would only repeat this finding.
        unsteady = list(check_determinism(prepared))
        problems += [*unsteady, *check_programs(grader, exercise), *check_headroom(prepared)]
        if not unsteady:
            problems += check_noise(prepared)
            measured = strength.measure(prepared)
    except ExerciseError as error:
        problems.append(error)
    if measured:
        notes = [
            exercise.error(("equivalent", i), "this names no surviving mutant; delete it") for i in measured.stale_marks
        ]
        if measured.share < strength.LEAST_SHARE:
            cause = (
                f"the tests catch {int(100 * measured.share)}% of the solution's mutants, and must catch "
                f"{strength.LEAST_SHARE:.0%}; add a test that fails each survivor, or list it under `equivalent`"
            )
            problems.append(exercise.error(("tests",), cause))
    return Review(
        id=exercise.id, file=exercise.file, problems=_findings(problems), notes=_findings(notes), strength=measured
    )


def _findings(errors: list[ExerciseError]) -> list[ReviewComment]:
    return [
        ReviewComment(line=error.line, message=error.cause) for error in sorted(errors, key=lambda error: error.line)
    ]
