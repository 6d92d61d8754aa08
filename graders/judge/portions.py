"""Runs an exercise's parts apart, where a fault in one has kept the others from a fair verdict.

A portion is the cases of one lettered part or, outside the parts, those that use the same entrypoints. Each is loaded
with its own entrypoints alone, so the rest of the file is its surroundings, which cannot cost it anything. Most
submissions need none of this, and run in one process.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, replace

from graders.execute import execution
from graders.judge import statements
from graders.judge.results import CaseResult, judge
from graders.prepare.answers import Answer
from graders.prepare.cases import Portion
from graders.prepare.prepared import Prepared, once_per_exercise
from graders.runner.protocol import Failure, Outcome
from graders.sandbox.process import Priority

_MOST_SYNTAX_ERRORS = 8
# Python notices these only as the next statement begins.
_ABOUT_EARLIER_STATEMENT = ("expected an indented block", "expected 'except'")


@dataclass(frozen=True)
class PortionRun:
    """How one portion went in a process of its own."""

    results: list[CaseResult]
    loaded: Outcome
    loop_line: int | None


@once_per_exercise
def portions(prepared: Prepared) -> dict[Portion, Prepared]:
    """Each portion as an exercise of its own. Those that use the fewest entrypoints come first."""
    grouped: dict[Portion, list[Answer]] = defaultdict(list)
    for answer in sorted(prepared.answers, key=lambda answer: (answer.case.hidden, len(answer.case.uses))):
        grouped[answer.case.portion].append(answer)
    in_order = sorted(grouped, key=lambda portion: len(grouped[portion][0].case.uses))
    return {portion: prepared.narrowed_to(grouped[portion]) for portion in in_order}


def run_apart(
    prepared: Prepared, source: str, whole: PortionRun, *, examples_only: bool, priority: Priority
) -> dict[Portion, PortionRun]:
    """A run of its own for each portion that another's fault may have touched in the `whole` run."""
    doubted = _doubted(prepared, whole)
    failure = whole.loaded.failure
    if doubted and failure and failure.kind == "syntax":
        source, failure = without_syntax_errors(prepared, source, failure, priority), None
    runs: dict[Portion, PortionRun] = {}
    stopped = [] if whole.loaded.failure else _stopped_in(whole.results)
    stopped = [portion for portion in stopped if portion not in doubted]
    for portion, alone in portions(prepared).items() if source else ():
        if portion in doubted and not any(uses_all_of(portion, other) for other in stopped):
            runs[portion] = _run(prepared, alone, source, whole, failure, examples_only, priority)
            stopped += _stopped_in(runs[portion].results) if not runs[portion].loaded.failure else []
    return runs


def has_several(prepared: Prepared) -> bool:
    """Whether there is more than one portion. A challenge is one too, though it always runs apart."""
    return len(portions(prepared)) + len(prepared.launcher.exercise.spec.challenges) > 1


def uses_all_of(portion: Portion, other: Portion) -> bool:
    """Whether a fault in the other portion is a fault in this one too."""
    return portion == other or (not isinstance(portion, str) and not isinstance(other, str) and portion >= other)


def _doubted(prepared: Prepared, whole: PortionRun) -> set[Portion]:
    failure = whole.loaded.failure
    not_run = {result.case.portion for result in whole.results if result.outcome is None}
    is_for_all = failure or whole.loaded.violations or whole.loop_line
    if not (is_for_all or not_run) or not has_several(prepared) or (failure and failure.kind == "missing_entrypoint"):
        return set()
    if is_for_all:
        return set(portions(prepared))
    ran = [result for result in whole.results if result.outcome]
    if not ran:
        return not_run
    # A time-out with no line may be the limit on all cases together, which an earlier portion has used up.
    last = ran[-1]
    is_unplaced = last.failure and last.failure.kind == "timeout" and not last.failure.places
    may_be_blameless = is_unplaced and any(result.case.portion != last.case.portion for result in ran)
    return not_run | {last.case.portion} if may_be_blameless else not_run - {last.case.portion}


def _stopped_in(results: list[CaseResult]) -> list[Portion]:
    """The portion whose case ended the process before the last one, if any."""
    ran = [result for result in results if result.outcome]
    return [ran[-1].case.portion] if 0 < len(ran) < len(results) else []


def _run(
    prepared: Prepared,
    alone: Prepared,
    source: str,
    whole: PortionRun,
    stopped: Failure | None,
    examples_only: bool,
    priority: Priority,
) -> PortionRun:
    tests = [] if examples_only else alone.tests
    answers = [*alone.examples, *tests]
    if not answers:
        return PortionRun([], Outcome(), None)
    executed = execution.run(alone, source, tests, lambda _: [], priority, stopped)
    loaded = executed.started.loaded
    outcomes = executed.outcomes
    if loaded.failure and not whole.loaded.failure:
        outcomes = [Outcome(failure=loaded.failure)] * len(answers)
    results = judge(prepared.launcher, answers, outcomes)
    if whole.loaded.failure:
        # What was taken out to make the rest load is not missing: the report tells why it does not load.
        results = [CaseResult(each.answer, None) if _lacks_a_name(each) else each for each in results]
    return PortionRun(results, loaded, executed.loop_line)


def _lacks_a_name(result: CaseResult) -> bool:
    failure = result.failure
    return failure is not None and (failure.kind == "missing_entrypoint" or failure.exception == "NameError")


def without_syntax_errors(prepared: Prepared, source: str, failure: Failure, priority: Priority) -> str:
    """The source with blank lines for the top-level statements that do not compile. Empty if there are too many."""
    launcher = replace(prepared.launcher, priority=priority)
    for _ in range(_MOST_SYNTAX_ERRORS):
        source = _without_statement_at(source, failure) if failure.places else ""
        with launcher.start() as process:
            # With no entrypoints and an earlier stop, it compiles the top level and runs hardly any of it.
            load = launcher.load(source)
            load.entrypoints, load.stopped = (), Failure("exit")
            (loaded,) = process.run([load], launcher.seconds)
        if loaded.failure is None or loaded.failure.kind != "syntax":
            return source
        failure = loaded.failure
    return ""


def _without_statement_at(source: str, failure: Failure) -> str:
    lines = source.split("\n")
    at = failure.places[0].line - 1 - failure.message.startswith(_ABOUT_EARLIER_STATEMENT)
    if named := re.search(r"on line (\d{1,6})$", failure.message):
        at = int(named[1]) - 1
    spans = statements.spans(lines)
    faulty = next((span for span in spans if at < span.stop), spans[-1])
    return "\n".join("" if index in faulty else line for index, line in enumerate(lines))
