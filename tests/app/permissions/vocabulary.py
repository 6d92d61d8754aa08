"""The words in which each route's rule is written."""

from dataclasses import dataclass, field

from tests.app.classroom import MEAN

# `learner` owns the submission, `classmate` is in the same course, `stranger` is in the course that `rival` teaches.
CALLERS = ("guest", "stranger", "rival", "classmate", "learner", "instructor")
YES = "allowed"
ANYONE = (YES, YES, YES, YES, YES, YES)
NOBODY = (404, 404, 404, 404, 404, 404)
SIGNED_IN = (401, YES, YES, YES, YES, YES)
INSTRUCTORS = (401, 403, YES, 403, 403, YES)
EDITORS = (401, 403, 404, 403, 403, YES)
MEMBERS = (401, 404, 404, YES, YES, YES)
TEACHERS = (401, 404, 404, 403, 403, YES)
# The exercise is private to the course.
ASSIGNED = (404, 404, 404, YES, YES, YES)
OWNER_AND_TEACHERS = (404, 404, 404, 404, YES, YES)
OWNERS_TEACHERS = (404, 404, 404, 404, 403, YES)


@dataclass
class Rule:
    who: tuple
    request: dict = field(default_factory=dict)
    # What those who are let in get, where the request is one that fails for another reason.
    answers: tuple = (200, 202, 303)
    # Whether the course's assistants may use a route that is for its teachers.
    assistants: bool = False


def json(**body):
    return {"json": body}


def form(**fields):
    return {"data": fields}


CODE = json(code=MEAN, call="f([1], [2])")
# Not an exercise, so that the studio answers without a review.
TEXT = json(text="format: 1\n", code=MEAN, revision=1, public=False)
ROSTER = form(text="listed@example.org")
EXERCISE, API_EXERCISE = "/exercises/{exercise_id}", "/api/exercises/{exercise_id}"
STUDIO, COURSE, API_COURSE = "/studio/{exercise_id}", "/courses/{course_id}", "/api/courses/{course_id}"
CELL = COURSE + "/gradebook/{assignment_id}/{member_id}"
