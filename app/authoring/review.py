"""Whether an exercise is fit to publish: the grader's review of its code, and a review of its text.

The command line and the studio both show this.
"""

from collections.abc import Collection

from pydantic import computed_field

from app.authoring.prose import check_prose
from graders import CodeReview, Grader, Review, comments
from graders.spec import Exercise, ExerciseError


class ExerciseReview(CodeReview):
    id: str
    file: str

    @computed_field  # type: ignore[prop-decorator]
    @property
    def fit(self) -> bool:
        return not self.problems


def unreadable(exercise_id: str, error: ExerciseError) -> ExerciseReview:
    """The review of a file that does not load."""
    return ExerciseReview(id=exercise_id, file=error.file, problems=comments([error]))


def review(grader: Grader, exercise: Exercise, known_ids: Collection[str]) -> ExerciseReview:
    """Reviews the exercise's code and text. `known_ids` are the exercises that it may link to."""
    code = grader.ask(Review(exercise))
    in_text = comments([*exercise.document.misreadings, *check_prose(exercise, {exercise.id, *known_ids})])
    problems, notes = code.problems, code.notes
    if exercise.spec.imported_from:  # A formula that will not render must not hold up a whole assignment.
        notes = [*notes, *in_text]
    else:
        problems = sorted([*in_text, *problems], key=lambda problem: problem.line)
    return ExerciseReview(id=exercise.id, file=exercise.file, problems=problems, notes=notes, strength=code.strength)
