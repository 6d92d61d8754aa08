"""Reads each challenge's labels from its secret files, and splits its rows into the public and the private ones."""

import ast
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from graders.prepare.answers import Answer
from graders.prepare.cases import Case, compile_inputs, inputs_for
from graders.prepare.launcher import Launcher
from graders.prepare.prepared import Prepared, once_per_exercise
from graders.runner.protocol import Inputs, Measure
from graders.spec.model import Compare, PlacedChallenge
from graders.syntax.parsing import parse_module
from graders.values import codec, metrics
from graders.values.plain import Array, Value

# Arrays of text reach the sandbox as lists.
_AS_ARRAYS = "labels, predictions = np.asarray(labels), np.asarray(predictions)"


@dataclass(frozen=True)
class PreparedChallenge:
    placed: PlacedChallenge
    # The exercise as if this challenge's call were its one example. Its expected value has only the right size.
    alone: Prepared
    labels: Array
    # The positions of each split's rows.
    public: Array
    private: Array

    @property
    def answer(self) -> Answer:
        return self.alone.answers[0]

    @cached_property
    def metric_inputs(self) -> Inputs:
        return computation(_AS_ARRAYS, self.placed.challenge.metric)


@once_per_exercise
def prepared_challenges(prepared: Prepared) -> list[PreparedChallenge]:
    """Raises ExerciseError if the labels cannot be read, do not suit the metric, or cannot be split."""
    return [_prepare(prepared, placed) for placed in prepared.launcher.exercise.spec.challenges]


def computation(*sources: str, seed: int = 0) -> Inputs:
    """Code to run in turn, whose value is that of its last line."""
    *statements, last = parse_module("\n".join(sources)).body
    assert isinstance(last, ast.Expr)
    return compile_inputs("\n".join(map(ast.unparse, statements)), ast.unparse(last.value), seed, None)


def _prepare(prepared: Prepared, placed: PlacedChallenge) -> PreparedChallenge:
    launcher, challenge, case = prepared.launcher, placed.challenge, _case(prepared, placed)
    try:
        labels = metrics.read_labels(_value(launcher, placed, case, "labels"), challenge.built_in)
    except metrics.Unusable as fault:
        raise launcher.exercise.error((*placed.path, "labels"), f"`labels` {fault}") from None
    # The draw does not depend on the labels, so mending one or adding rows moves no row to the other split.
    is_public = np.random.RandomState(0).random_sample(len(labels)) < challenge.public_share
    if challenge.public_rows:
        is_public = _mask(launcher, placed, case, "public_rows", len(labels))
    is_private = _mask(launcher, placed, case, "private_rows", len(labels)) if challenge.private_rows else ~is_public
    if shared := int((is_public & is_private).sum()):
        cause = f"{shared:,} of the private rows are public too, and the splits must be disjoint"
        raise launcher.exercise.error((*placed.path, "private_rows"), cause)
    for name, mask in (("public", is_public), ("private", is_private)):
        if len(np.unique(labels[mask])) < 2:
            cause = f"the {name} split has {mask.sum()} of the {len(labels)} rows, and needs two with different labels"
            raise launcher.exercise.error(placed.path, cause)
    room = np.zeros(metrics.largest_shape(labels, challenge.built_in))
    alone = prepared.narrowed_to([Answer(case, room, room, codec.encode(room))])
    return PreparedChallenge(placed, alone, labels, np.flatnonzero(is_public), np.flatnonzero(is_private))


def _case(prepared: Prepared, placed: PlacedChallenge) -> Case:
    entry = placed.challenge.case
    inputs = inputs_for(entry, None, "challenge")
    return Case(
        name=f"({placed.letter}) Predictions" if placed.letter else "Predictions",
        hidden=False,
        setup=entry.setup,
        call=entry.call,
        inputs=inputs,
        check_inputs=inputs,
        compare=Compare(),
        weight=1,
        spec=entry,
        path=placed.path,
        part=placed.letter,
        uses=frozenset(entry.names().intersection(prepared.launcher.exercise.spec.entrypoint)),
    )


def _value(launcher: Launcher, placed: PlacedChallenge, case: Case, key: str) -> Value:
    """The value of one of the challenge's fields, which sees the names of `setup` and of `labels`."""
    challenge = placed.challenge
    sources = dict.fromkeys((challenge.setup, challenge.labels, getattr(challenge, key)))
    (outcome,) = launcher.run_solution([Measure(computation(*sources, seed=case.inputs.seed), codec.encode({}))])
    if outcome.failure:
        raise launcher.solution_error(outcome, (*placed.path, key), f"`{key}`, or the `setup` before it, fails")
    return codec.decode_or_refuse(outcome.value)


def _mask(launcher: Launcher, placed: PlacedChallenge, case: Case, key: str, count: int) -> Array:
    rows = metrics.as_array(_value(launcher, placed, case, key))
    is_mask = rows is not None and rows.dtype.kind == "b" and rows.shape == (count,)
    are_positions = (
        rows is not None and rows.dtype.kind in "iu" and rows.ndim == 1 and ((rows >= 0) & (rows < count)).all()
    )
    if not (is_mask or are_positions):
        cause = f"`{key}` must give {count:,} values of True or False, or positions from 0 to {count - 1:,}"
        raise launcher.exercise.error((*placed.path, key), cause)
    mask = np.zeros(count, bool)
    mask[rows] = True
    return mask
