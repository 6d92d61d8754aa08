"""Reviews an exercise that keeps a notebook's tests.

Stronger tests would change what work is worth, so it asks only that the exercise can be graded.
"""

from graders.grading import Options, Preparer, grade
from graders.review.challenges import review_challenges
from graders.review.held_out import review_held_out_data
from graders.review.parts import check_questions
from graders.review.result import CodeReview, comments
from graders.spec.errors import ExerciseError
from graders.spec.exercise import Exercise


def review_imported(preparer: Preparer, exercise: Exercise) -> CodeReview:
    problems, notes = list(check_questions(exercise)), list[ExerciseError]()
    if exercise.spec.entrypoint:
        try:
            prepared = preparer.prepare(exercise)
            for remark in review_challenges(prepared):
                (problems if remark.is_problem else notes).append(remark.error)
            notes += (remark.error for remark in review_held_out_data(prepared))
        except ExerciseError as error:
            return CodeReview(problems=comments([*problems, error]))
        options = Options(counterexample=False, with_questions=False)
        solved = grade(preparer, exercise, exercise.spec.solution, options)
        if solved.status != "accepted":
            cause = f"the solution must pass, but gets {solved.status}: {solved.fault or solved.feedback[0]}"
            problems.append(exercise.error(("solution",), cause))
        for part in grade(preparer, exercise, exercise.spec.starter, options).parts:
            if part.earned:
                cause = f"the untouched starter earns {part.earned:g} of the {part.points:g} points of ({part.letter})"
                notes.append(exercise.error(("starter",), cause))
    return CodeReview(problems=comments(problems), notes=comments(notes))
