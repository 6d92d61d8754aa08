"""The one grading pipeline: prepare, execute, judge, explain."""

import logging
import threading
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from graders.explain.challenges import private_result, with_challenges
from graders.explain.evidence import disclose
from graders.explain.locations import describe_location
from graders.explain.questions import about_questions
from graders.explain.recognition import recognise_mistake
from graders.explain.reporting import build_report, visible_case
from graders.explain.shapes import with_shape_faults
from graders.explain.signatures import question_signature, signature
from graders.judge import parts, verdict
from graders.judge.challenges import judge_challenges
from graders.judge.confirmation import confirmed
from graders.judge.feedback_data import feedback_data
from graders.judge.judgement import judge_submission
from graders.judge.questions import judge_questions
from graders.judge.search_targets import search_targets
from graders.learner_code import UnreadableCode, normalise_code, without_answers
from graders.prepare.launcher import Launcher
from graders.prepare.prepared import Prepared
from graders.report import LocatedFault, PartResult, Report, VisibleCase
from graders.sandbox.errors import SandboxError, TooSlow
from graders.sandbox.pool import Sandbox, retried
from graders.sandbox.process import Priority
from graders.spec.errors import ExerciseError, PackagesMissing
from graders.spec.exercise import Exercise

_log = logging.getLogger(__name__)
_KEPT_EXERCISES = 256
_OUR_FAULT = (
    "The grader could not judge this. The fault is in the exercise or the server, not in your code, "
    "and it does not count against you. Please tell whoever runs this site."
)


class Options(NamedTuple):
    """How to grade, and what the report may tell. All but the last are fields of the `Grade` request."""

    examples_only: bool = False
    counterexample: bool = True
    priority: Priority = "normal"
    show_lines: bool = False
    # The review grades an author's programs, which answer no questions.
    with_questions: bool = True


@dataclass
class _Slot:
    lock: threading.Lock = field(default_factory=threading.Lock)
    prepared: Prepared | None = None


class Preparer:
    """Prepares each version of an exercise once, from any thread.

    Expected values live in its memory, so they match its Python and NumPy.
    """

    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox = sandbox
        self._slots: OrderedDict[tuple[str, str], _Slot] = OrderedDict()
        self._lock = threading.Lock()

    def prepare(self, exercise: Exercise) -> Prepared:
        """The exercise, ready for grading. Raises ExerciseError if it is at fault."""
        key = (exercise.file, exercise.version)
        with self._lock:
            slot = self._slots.setdefault(key, _Slot())
            self._slots.move_to_end(key)
            if len(self._slots) > _KEPT_EXERCISES:
                self._slots.popitem(last=False)
        with slot.lock:
            if slot.prepared is None:
                slot.prepared = retried(lambda: confirmed(Prepared(Launcher(self.sandbox, exercise))))
            return slot.prepared


def grade(preparer: Preparer, exercise: Exercise, code: str, options: Options) -> Report:
    """The report on a learner's code. It raises TooSlow and PackagesMissing; our other faults are `grader_error`."""
    try:
        source = normalise_code(code)
        prepared = preparer.prepare(exercise)
        return retried(lambda: _grade(prepared, source, options))
    except (TooSlow, PackagesMissing):
        raise
    except UnreadableCode as error:
        return unreadable_report(error)
    except (ExerciseError, SandboxError) as error:
        return grader_error(str(error))
    except Exception as error:
        _log.exception("Grading %s failed", exercise.id)
        return grader_error(repr(error))


def locate(
    prepared: Prepared, source: str, *, show_lines: bool, is_cancelled: Callable[[], bool] = lambda: False
) -> LocatedFault | None:
    """Where the code is at fault, in words. Raises Cancelled if the search is given up."""
    from graders.locate.fault import find_fault  # `subgrader grade` would otherwise wait for it as it starts.

    for target in search_targets(prepared, source):
        if location := find_fault(target.prepared, source, show_lines=show_lines, is_cancelled=is_cancelled):
            return describe_location(location, source, target.scope)
    return None


def inspect(prepared: Prepared, source: str) -> list[VisibleCase]:
    """Every case in full, hidden ones too. Raises what `grade` calls `grader_error`."""
    results = judge_submission(prepared, without_answers(source), examples_only=False).results
    return [visible_case(prepared.launcher.exercise.spec, result, source.split("\n")) for result in results]


def unreadable_report(error: UnreadableCode) -> Report:
    """The report on code that is too large, or is not text."""
    return Report(status="error", score=0, feedback=[str(error)])


def grader_error(fault: str) -> Report:
    """The report where the exercise or the server is at fault. The learner is not shown `fault`."""
    return Report(status="grader_error", score=0, feedback=[_OUR_FAULT], fault=fault)


def _grade(prepared: Prepared, text: str, options: Options) -> Report:
    exercise, examples_only = prepared.launcher.exercise, options.examples_only
    source = without_answers(text)
    judgement = judge_submission(
        prepared, source, examples_only=examples_only, priority=options.priority, derives=options.counterexample
    )
    mistake = None
    if not examples_only and judgement.is_diagnosable:
        results = [*judgement.results, *judgement.candidate_results]
        mistake = recognise_mistake(exercise.spec, results, feedback_data(prepared).mistakes)
    shown = judgement if options.counterexample else replace(judgement, candidate_results=[])
    evidence_of = partial(
        disclose, exercise.spec, source, mistake=mistake, examples_only=examples_only, show_lines=options.show_lines
    )
    evidence = whole = evidence_of(shown)
    unwritten = parts.unwritten_parts(exercise.spec, judgement, source)
    if unwritten and not whole.is_starter_code:
        evidence = replace(evidence_of(shown.without_parts(unwritten)), status=whole.status, unwritten=unwritten)
    evidence = with_shape_faults(replace(prepared.launcher, priority=options.priority), evidence)
    report = build_report(evidence, verdict.score(judgement), whole)
    if report.status != "accepted":
        report.signature = signature(exercise, judgement, mistake if report.diagnosed else None)
    if not (exercise.spec.parts or exercise.spec.challenge):
        return report
    unanswered = ["", *exercise.spec.lettered] if whole.is_starter_code else unwritten
    code_results = [] if examples_only else parts.code_results(exercise.spec, judgement, unanswered)
    entries = judge_challenges(prepared, source, is_scored=not examples_only, priority=options.priority)
    if entries:
        report = with_challenges(report, exercise, source, entries)
    public = [entry.public for entry in entries if not examples_only]
    report = _with_parts(report, [*code_results, *public], exercise, text, options)
    report.private = private_result(report.parts, entries) if public else None
    return report


def _with_parts(
    of_code: Report, code_results: list[PartResult], exercise: Exercise, text: str, options: Options
) -> Report:
    """The report on the code, with the questions' results added and the score made from the parts' points."""
    spec = exercise.spec
    # Run costs no attempt, so it must not tell whether an answer is right.
    questions = judge_questions(spec, text, lambda _: not options.examples_only) if options.with_questions else []
    if options.examples_only:
        unreadable = about_questions([each for each in questions if each.state == "unreadable"])
        return of_code.model_copy(update={"parts": questions, "feedback": [*of_code.feedback, *unreadable]})
    results = sorted([*code_results, *questions], key=lambda result: result.letter)
    report = of_code.model_copy(
        update={"parts": results, "status": parts.status(of_code.status, results), "score": parts.score(results)}
    )
    if report.status == of_code.status:
        report.feedback = [*of_code.feedback, *about_questions(results)]
    else:
        report.feedback = [*about_questions(results), *of_code.feedback]
        report.signature = question_signature(exercise, parts.unmet(results)[0])
    return report
