"""Grading on workers. A request carries its exercise, so a worker needs neither the database nor the files."""

from functools import lru_cache

import msgspec

from app.submissions.workers import Task, Workers
from graders import grading
from graders.grading import Grader
from graders.report import Report
from graders.sandbox.errors import TooSlow
from graders.sandbox.process import Priority
from graders.spec.errors import ExerciseError
from graders.spec.exercise import Exercise, parse

_parse = lru_cache(maxsize=256)(parse)


class _GradeRequest(msgspec.Struct):
    exercise_id: str
    text: str
    code: str
    examples_only: bool
    counterexample: bool
    priority: Priority


class _GradeReply(msgspec.Struct):
    # None if it was too slow for its priority. A report's JSON leaves the other two out.
    report: str | None
    fault: str | None = None
    behaviour: str = ""


def _grade(grader: Grader, request: _GradeRequest) -> _GradeReply:
    try:
        exercise = _parse(request.text, request.exercise_id, file=request.exercise_id, folder="")
        report = grader.grade(
            exercise,
            request.code,
            examples_only=request.examples_only,
            counterexample=request.counterexample,
            priority=request.priority,
        )
    except ExerciseError as error:
        report = grading.grader_error(f"A worker cannot read the exercise; is it an older version? {error}")
    except TooSlow:
        return _GradeReply(None)
    return _GradeReply(report.model_dump_json(), report.fault, report.behaviour)


_GRADE = Task("subgrader.report", _GradeRequest, _GradeReply, _grade)
# All that a worker serves.
TASKS = (_GRADE,)


class RemoteGrader:
    """Stands in for a `Grader`. It raises Postponed while no worker answers."""

    def __init__(self, broker_url: str) -> None:
        self._workers = Workers(broker_url)

    def grade(
        self,
        exercise: Exercise,
        code: str,
        *,
        examples_only: bool = False,
        counterexample: bool = True,
        priority: Priority = "normal",
    ) -> Report:
        request = _GradeRequest(exercise.id, exercise.text, code, examples_only, counterexample, priority)
        reply = self._workers.ask(_GRADE, request)
        if reply.report is None:
            raise TooSlow
        return Report.model_validate_json(reply.report).model_copy(
            update={"fault": reply.fault, "behaviour": reply.behaviour}
        )
