"""Runs a submission on each challenge, and scores its predictions on the public rows and on the private ones.

A challenge's call holds nothing secret, so it runs as an example does, in a process of its own. Whatever happens on
the private rows, even a metric that fails there, changes `Entry.private` and nothing else.
"""

import math
from dataclasses import dataclass, replace

from msgspec import structs

from graders.execute import execution
from graders.judge import parts, portions, statements, verdict
from graders.judge.judgement import Judgement
from graders.judge.questions import blank_result
from graders.judge.results import CaseResult
from graders.prepare.challenges import PreparedChallenge, prepared_challenges
from graders.prepare.prepared import Prepared
from graders.report import PartResult
from graders.runner.protocol import Measure, Outcome
from graders.sandbox.process import Priority
from graders.values import codec, metrics
from graders.values.plain import Array, as_block

_DIGITS = 6
_NOT_MEASURED = "has values on which the {} cannot be worked out. Check their kind and range against the task"


@dataclass(frozen=True)
class Entry:
    """How a submission went in one challenge."""

    challenge: PreparedChallenge
    # Its one case passes if the predictions can be scored. None where the challenge has not been begun.
    judgement: Judgement | None
    public: PartResult
    private: PartResult
    is_scored: bool
    # The labels are texts, and no prediction is one of the public rows' labels.
    names_no_class: bool = False


def judge_challenges(prepared: Prepared, source: str, *, is_scored: bool, priority: Priority = "normal") -> list[Entry]:
    """Unless it `is_scored`, only the predictions' form is judged, and no label has a say."""
    return [_entry(prepared, each, source, is_scored, priority) for each in prepared_challenges(prepared)]


def metric_on(challenge: PreparedChallenge, predictions: Array, rows: Array) -> float | None:
    """The metric's value as it is shown and scored. None if it fails, or is not a finite number."""
    if built_in := challenge.placed.challenge.built_in:
        value = metrics.measure(built_in, challenge.labels, predictions, rows)
    else:
        outcome = own_metric_on(challenge, predictions, rows)
        block = None if outcome.failure else as_block(codec.decode_or_refuse(outcome.value))
        value = float(block.item()) if block is not None and block.size == 1 and block.dtype.kind != "c" else math.nan
    return float(f"{value:.{_DIGITS}g}") if math.isfinite(value) else None


def own_metric_on(challenge: PreparedChallenge, predictions: Array, rows: Array) -> Outcome:
    """Runs an author's metric, in a process that is sent these rows alone."""
    labels = challenge.labels[rows]
    names = {"labels": metrics.widened(labels, labels), "predictions": metrics.widened(predictions[rows], labels)}
    names["rows"] = rows
    return challenge.alone.launcher.run_solution([Measure(challenge.metric_inputs, codec.encode(names))])[0]


def predictions_of(challenge: PreparedChallenge, result: CaseResult) -> Array:
    """Raises Unusable if the result has the wrong form."""
    return metrics.read_predictions(result.value, challenge.labels, challenge.placed.challenge.built_in)


def _entry(prepared: Prepared, challenge: PreparedChallenge, source: str, is_scored: bool, priority: Priority) -> Entry:
    _, letter, part, spec = challenge.placed
    blank = blank_result(letter, part)
    if not _is_begun(prepared, challenge, source):
        return Entry(challenge, None, blank, blank, is_scored)
    loaded, result = _run(prepared, challenge, source, priority)
    public = private = None
    names_no_class = False
    try:
        predictions = predictions_of(challenge, result) if result.returned else None
        if predictions is not None and is_scored:
            if (public := metric_on(challenge, predictions, challenge.public)) is None:
                raise metrics.Unusable(_NOT_MEASURED.format(spec.name))
            private = metric_on(challenge, predictions, challenge.private)
            names_no_class = metrics.names_no_class(challenge.labels[challenge.public], predictions)
    except metrics.Unusable as fault:
        result = replace(result, refusal=f"your result {fault}.")
    judgement = Judgement(loaded, [result])
    credit = verdict.share_earned(judgement, [result])

    def part_result(value: float | None) -> PartResult:
        # A value that a broken rule has helped to is not one to rank.
        measured = blank.model_copy(update={"metric": value if credit == 1 else None})
        return parts.with_share(measured, credit * spec.share(value))

    return Entry(challenge, judgement, part_result(public), part_result(private), is_scored, names_no_class)


def _is_begun(prepared: Prepared, challenge: PreparedChallenge, source: str) -> bool:
    """Whether any entrypoint of its own is no longer the starter's stub. A whole exercise is always run."""
    used = challenge.answer.case.uses
    own = used.difference(*(answer.case.uses for answer in prepared.answers)) or used
    stubs = statements.untouched_stubs(source, prepared.launcher.exercise.spec.starter)
    return not (challenge.placed.letter and own <= stubs)


def _run(
    prepared: Prepared, challenge: PreparedChallenge, source: str, priority: Priority
) -> tuple[Outcome, CaseResult]:
    """How the code loads, and its result. A syntax error in another part is left out."""
    loaded, result = _run_once(challenge, source, priority)
    if loaded.failure and loaded.failure.kind == "syntax" and portions.has_several(prepared):
        rest = portions.without_syntax_errors(challenge.alone, source, loaded.failure, priority)
        rest_loaded, again = _run_once(challenge, rest, priority)
        if again.returned:
            return structs.replace(rest_loaded, failure=loaded.failure), again
    return loaded, result


def _run_once(challenge: PreparedChallenge, source: str, priority: Priority) -> tuple[Outcome, CaseResult]:
    executed = execution.run(challenge.alone, source, [], lambda _: [], priority)
    answer, outcome = challenge.answer, next(iter(executed.outcomes), None)
    value = codec.decode_or_refuse(outcome.value, answer.most_items) if outcome and not outcome.failure else None
    return executed.started.loaded, CaseResult(answer, outcome, value)
