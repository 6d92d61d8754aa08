"""Whether each challenge can be won by learning, and only so: the solution reaches its target, and no shortcut does."""

from collections.abc import Iterator

import numpy as np

from graders.judge.challenges import Entry, judge_challenges, metric_on, own_metric_on, predictions_of
from graders.prepare.challenges import PreparedChallenge, computation, prepared_challenges
from graders.prepare.prepared import Prepared
from graders.review import held_out
from graders.review.headroom import check_headroom
from graders.review.result import Remark
from graders.review.starter import check_starter
from graders.runner.protocol import Call
from graders.spec.errors import ExerciseError
from graders.syntax.parsing import parse_module
from graders.syntax.slicing import positions_needed
from graders.values import metrics
from graders.values.plain import Array

# A baseline is often a constant's own value, which chance then beats by a little on one split.
_FREE_SHARE = 0.1
_COMMONEST_CLASSES = 3


def review_challenges(prepared: Prepared) -> Iterator[Remark]:
    spec = prepared.launcher.exercise.spec
    solved, started = (judge_challenges(prepared, code, is_scored=True) for code in (spec.solution, spec.starter))
    for solution, starter in zip(solved, started, strict=True):
        challenge = solution.challenge
        yield from _review_secrecy(challenge)
        yield from _review_order(challenge)
        yield from map(Remark, (*_check_solution(solution), *check_starter(challenge.alone)))
        yield from map(Remark, check_headroom(challenge.alone))
        yield from _review_shortcut(challenge, "the starter", [starter.public.metric, starter.private.metric])
        splits = (challenge.public, challenge.private)
        values = [metric_on(challenge, each, rows) for each in _constants(solution) for rows in splits]
        yield from _review_shortcut(challenge, "the same prediction for every row", values)


def lines_only_for_challenges(prepared: Prepared) -> set[int]:
    """The solution's lines that no test needs. Other models are as right as its own, so their mutants show nothing."""
    if not (challenges := prepared_challenges(prepared)):
        return set()
    body = parse_module(prepared.launcher.exercise.spec.solution).body
    tested, challenged = (
        set(positions_needed({name for each in answers for name in each.case.uses}, body))
        for answers in (prepared.answers, [each.answer for each in challenges])
    )
    return {line for at in challenged - tested for line in range(body[at].lineno, (body[at].end_lineno or 0) + 1)}


def _review_secrecy(challenge: PreparedChallenge) -> Iterator[Remark]:
    path, _, _, spec = challenge.placed
    launcher, case = challenge.alone.launcher, challenge.answer.case
    (outcome,) = launcher.run_solution([Call(computation(spec.setup, spec.labels, seed=case.inputs.seed))])
    if not outcome.failure:
        cause = (
            "`labels` opens no secret file, so a submission can get the labels in the same way; "
            "put them in a file under `secret_files`, and read them from there"
        )
        yield Remark(launcher.exercise.error((*path, "labels"), cause))
    else:
        columns = challenge.labels.reshape(len(challenge.labels), -1).T
        yield from held_out.review_reach(launcher, case, [held_out.Labels(each) for each in columns])


def _review_order(challenge: PreparedChallenge) -> Iterator[Remark]:
    """Only a note, since in a time series the order is the task."""
    labels = challenge.labels
    classes = len(np.unique(labels))
    if labels.ndim == 1 and classes**2 < len(labels) and np.sum(labels[1:] != labels[:-1]) < classes:
        cause = "the rows are grouped by class, so a row's position gives its label away; shuffle them"
        yield Remark(
            challenge.alone.launcher.exercise.error((*challenge.placed.path, "labels"), cause), is_problem=False
        )


def _check_solution(entry: Entry) -> Iterator[ExerciseError]:
    challenge = entry.challenge
    path, _, _, spec = challenge.placed
    launcher = challenge.alone.launcher
    if (predictions := _predictions(entry)) is None:
        if entry.public.points == 0:  # Otherwise the solution is not accepted, and that check tells why.
            yield launcher.exercise.error(path, "the solution gives no predictions that can be scored")
        return
    for name, rows in (("public", challenge.public), ("private", challenge.private)):
        value = metric_on(challenge, predictions, rows)
        if value is None:
            what = f"`metric` gives no finite number for the solution on the {name} rows"
            outcome = None if spec.built_in else own_metric_on(challenge, predictions, rows)
            is_failure = outcome is not None and outcome.failure is not None
            where = (*path, "metric")
            yield (
                launcher.solution_error(outcome, where, what)
                if outcome and is_failure
                else launcher.exercise.error(where, what)
            )
        elif spec.share(value) < 1:
            cause = (
                f"the solution's {spec.name} on the {name} rows is {value:g}, short of the target of {spec.target:g}"
            )
            yield launcher.exercise.error((*path, "target"), cause)


def _review_shortcut(challenge: PreparedChallenge, name: str, values: list[float | None]) -> Iterator[Remark]:
    path, _, _, spec = challenge.placed
    best, error = max(values, key=spec.share, default=None), challenge.alone.launcher.exercise.error
    if spec.share(best) == 1:
        yield Remark(error((*path, "target"), f"{name} reaches the target: its {spec.name} is {best:g}"))
    elif spec.share(best) > _FREE_SHARE:
        cause = (
            f"{name} earns {spec.share(best):.0%} of the points: its {spec.name} is {best:g}; make that the baseline"
        )
        yield Remark(error((*path, "baseline"), cause), is_problem=False)


def _predictions(entry: Entry) -> Array | None:
    result = entry.judgement.results[0] if entry.judgement else None
    try:
        return predictions_of(entry.challenge, result) if result and result.returned else None
    except metrics.Unusable:
        return None


def _constants(solution: Entry) -> Iterator[Array]:
    """The likeliest constants to do well, in the form of the solution's predictions."""
    labels, predictions = solution.challenge.labels, _predictions(solution)
    if predictions is None:
        return
    classes, counts = np.unique(labels, return_counts=True)
    built_in = solution.challenge.placed.challenge.built_in
    constants = [] if built_in in ("log_loss", "auc") else [*classes[np.argsort(-counts)[:_COMMONEST_CLASSES]]]
    if predictions.shape[1:] == counts.shape:
        constants = [counts / counts.sum()]
    elif built_in in ("log_loss", "auc"):
        constants = [counts[1] / counts.sum()]
    elif predictions.shape != labels.shape:
        constants = [predictions[0]]
    elif labels.dtype.kind != "U" and predictions.dtype.kind == "f":
        constants += [labels.mean(axis=0), np.median(labels.astype(float), axis=0)]
    yield from (np.full(predictions.shape, each) for each in constants)
