"""An exercise with the mistakes that a course's instructors have added to it."""

from functools import lru_cache

from graders.spec.editing import with_mistake
from graders.spec.errors import ExerciseError
from graders.spec.exercise import Exercise, parse

Mistakes = tuple[tuple[str, str], ...]


def with_mistakes(exercise: Exercise, mistakes: Mistakes) -> Exercise:
    for message, code in mistakes:
        exercise = parse(with_mistake(exercise, message, code), exercise.id, file=exercise.file, folder=exercise.track)
    return exercise


@lru_cache(maxsize=256)
def with_mistakes_if_possible(exercise: Exercise, mistakes: Mistakes) -> Exercise:
    """They only add messages, so an edit to the exercise that leaves no room for them must not stop its grading."""
    try:
        return with_mistakes(exercise, mistakes)
    except ExerciseError:
        return exercise
