"""The one grading pipeline: prepare, run, compare, explain."""

import logging
import threading
from collections import OrderedDict
from dataclasses import dataclass, field, replace

from graders import learner_code
from graders.execute import execution
from graders.explain.evidence import disclose
from graders.explain.recognition import recognise_mistake
from graders.explain.reporting import build_report, visible_case
from graders.explain.signatures import signature
from graders.judge import verdict
from graders.prepare.launcher import Launcher
from graders.prepare.prepared import Prepared
from graders.report import Report, VisibleCase
from graders.sandbox.errors import SandboxError, TooSlow
from graders.sandbox.pool import Sandbox, retried
from graders.sandbox.process import Priority
from graders.spec.errors import ExerciseError
from graders.spec.exercise import Exercise

_log = logging.getLogger(__name__)
_KEPT_EXERCISES = 256
_OUR_FAULT = (
    "The grader could not judge this. The fault is in the exercise or the server, not in your code, "
    "and it does not count against you. Please tell whoever runs this site."
)


@dataclass
class _Slot:
    lock: threading.Lock = field(default_factory=threading.Lock)
    prepared: Prepared | None = None


class Grader:
    """Grades code against exercises, from any thread.

    Expected values live in its memory, so they match its Python and NumPy.
    """

    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox = sandbox
        self._slots: OrderedDict[tuple[str, str], _Slot] = OrderedDict()
        self._lock = threading.Lock()

    def prepare(self, exercise: Exercise) -> Prepared:
        key = (exercise.file, exercise.version)
        with self._lock:
            slot = self._slots.setdefault(key, _Slot())
            self._slots.move_to_end(key)
            if len(self._slots) > _KEPT_EXERCISES:
                self._slots.popitem(last=False)
        with slot.lock:
            if slot.prepared is None:
                slot.prepared = retried(lambda: Prepared(Launcher(self.sandbox, exercise)))
            return slot.prepared

    def grade(
        self,
        exercise: Exercise,
        code: str,
        *,
        examples_only: bool = False,
        counterexample: bool = True,
        priority: Priority = "normal",
    ) -> Report:
        """The report on a learner's code. What is not their fault is `grader_error`; it raises only TooSlow."""
        try:
            source = learner_code.normalise(code)
            prepared = self.prepare(exercise)
            return retried(lambda: _grade(prepared, source, examples_only, counterexample, priority))
        except TooSlow:
            raise
        except learner_code.UnreadableCode as error:
            return unreadable(error)
        except (ExerciseError, SandboxError) as error:
            return grader_error(str(error))
        except Exception as error:
            _log.exception("Grading %s failed", exercise.id)
            return grader_error(repr(error))

    def inspect(self, exercise: Exercise, code: str) -> list[VisibleCase]:
        """Every case in full, hidden ones too: for instructors only. Raises what `grade` calls `grader_error`."""
        source = learner_code.normalise(code)
        executed = retried(lambda: execution.run(self.prepare(exercise), source, examples_only=False))
        return [visible_case(exercise.spec, result, source.split("\n")) for result in executed.results]


def unreadable(error: learner_code.UnreadableCode) -> Report:
    return Report(status="error", score=0, feedback=[str(error)])


def grader_error(fault: str) -> Report:
    return Report(status="grader_error", score=0, feedback=[_OUR_FAULT], fault=fault)


def _grade(prepared: Prepared, source: str, examples_only: bool, counterexample: bool, priority: Priority) -> Report:
    spec = prepared.launcher.exercise.spec
    executed = execution.run(prepared, source, examples_only=examples_only, priority=priority)
    mistake = None
    if not examples_only and executed.is_diagnosable:
        results = [*executed.results, *executed.candidate_results]
        mistake = recognise_mistake(spec, results, prepared.feedback_data().mistakes)
    shown = executed if counterexample else replace(executed, candidate_results=[])
    report = build_report(disclose(spec, source, shown, mistake, examples_only=examples_only), verdict.score(executed))
    if report.status != "accepted":
        report.behaviour = signature(prepared.launcher.exercise, executed, mistake if report.diagnosed else None)
    return report
