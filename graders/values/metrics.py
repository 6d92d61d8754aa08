"""A challenge's labels and predictions as arrays, and the built-in metrics over them."""

from collections.abc import Callable

import numpy as np

from graders.values.plain import Array, Value, as_block, is_sequence
from graders.values.render import describe
from graders.values.tables import Table

_OF_NUMBERS = ("rmse", "mae", "r2")
_OF_CLASSES = ("accuracy", "macro_f1")
_LEAST_PROBABILITY = 1e-15
# Probabilities that were worked out in float32, or rounded, do not sum to 1 exactly.
_SUM_TOLERANCE = 1e-3
_LONGEST_TEXT = 200
# A whole number beyond this is no class, and a sum of such squares could overflow.
_LARGEST_CLASS = 2**20


class Unusable(Exception):
    """Why a value cannot serve as labels or as predictions, in words that follow its name."""


def as_array(value: Value) -> Array | None:
    """The value as an array of numbers or of texts, with a single column as a vector. None if it is neither."""
    value = value.unlabelled() if isinstance(value, Table) else value
    if not is_sequence(value):
        return None
    array = as_block(value)
    if array is None:
        cells = [each[0] if isinstance(each, list | tuple) and len(each) == 1 else each for each in value]
        # An array gives every text the room of the longest.
        array = np.array([each[:_LONGEST_TEXT] for each in cells]) if all(type(each) is str for each in cells) else None
    if array is None or array.dtype.kind == "c":
        return None
    return array[:, 0] if array.shape[1:] == (1,) else array


def read_labels(value: Value, metric: str | None) -> Array:
    labels = _complete(value)
    if metric and labels.ndim > 1:
        raise Unusable(f"must give one value for each row, not shape {labels.shape}")
    if metric in _OF_NUMBERS and _is_text(labels):
        raise Unusable(f"gives text, and `{metric}` needs numbers")
    if metric and metric not in _OF_NUMBERS and _has_fractions(labels):
        raise Unusable(f"gives fractions, and `{metric}` needs classes")
    if metric == "auc" and len(np.unique(labels)) != 2:
        raise Unusable(f"has {len(np.unique(labels))} classes, and `auc` needs two")
    return labels


def largest_shape(labels: Array, metric: str | None) -> tuple[int, ...]:
    """The shape of the largest predictions to expect: a value for each class, if the labels may be classes."""
    classes = len(np.unique(labels))
    by_class = metric in ("log_loss", "auc") or (metric is None and labels.ndim == 1 and classes**2 <= len(labels))
    return (len(labels), classes) if by_class else labels.shape


def read_predictions(value: Value, labels: Array, metric: str | None) -> Array:
    """The predictions, if they have the right form. That rests on the labels' number and kind alone."""
    predictions = _complete(value)
    if len(predictions) != len(labels):
        raise Unusable(
            f"must have one prediction for each of the {len(labels):,} rows, in order, and has {_size(predictions)}"
        )
    if metric is None:
        return _shaped_like(labels, predictions)
    wants_text = metric in _OF_CLASSES and _is_text(labels)
    if metric in ("log_loss", "auc") and predictions.ndim > 1:
        if predictions.shape != (wanted := largest_shape(labels, metric)):
            raise Unusable(f"must have a column for each class, so shape {wanted}, and has shape {predictions.shape}")
    elif predictions.ndim > 1:
        advice = ". Give each row's class, and not a score for each class" * (metric in _OF_CLASSES)
        raise Unusable(
            f"must have one value for each row, so shape {labels.shape}, and has {_size(predictions)}{advice}"
        )
    if _is_text(predictions) != wants_text:
        raise Unusable(
            "must hold the classes' names, and holds numbers" if wants_text else "must hold numbers, and holds text"
        )
    if metric in _OF_CLASSES and _has_fractions(predictions):
        raise Unusable("must hold classes, and holds fractions. If they are probabilities, choose a class from each")
    if metric == "log_loss":
        _check_probabilities(predictions, largest_shape(labels, metric))
    return predictions


def measure(metric: str, labels: Array, predictions: Array, rows: Array) -> float:
    """A built-in metric on some of the rows. Predictions that overflow give a value that is not finite."""
    if metric in ("log_loss", "auc"):
        labels = np.unique(labels, return_inverse=True)[1]
    if metric not in _OF_CLASSES:
        labels, predictions = labels.astype(float), predictions.astype(float)
    with np.errstate(all="ignore"):
        return float(_FORMULAS[metric](labels[rows], predictions[rows]))


def names_no_class(labels: Array, predictions: Array) -> bool:
    """Whether the classes have names, and the predictions are classes under others, such as their numbers."""
    are_classes = predictions.ndim == 1 and not _has_fractions(predictions)
    return _is_text(labels) and are_classes and not np.isin(predictions.astype(str), labels).any()


def widened(array: Array, labels: Array) -> Array:
    """Labels or predictions in a type on which an author's metric neither wraps round nor reads classes as a mask."""
    if _is_text(array) or array.dtype.kind == labels.dtype.kind == "b":
        return array
    floats = array.astype(float)
    if labels.dtype.kind == "b" and np.isin(floats, (0, 1)).all():
        return floats.astype(bool)
    are_classes = labels.dtype.kind != "f" and not _has_fractions(floats) and (np.abs(floats) <= _LARGEST_CLASS).all()
    return floats.astype(np.int64) if are_classes else floats


def _shaped_like(labels: Array, predictions: Array) -> Array:
    """Without axes of length 1 that the labels lack, which a metric would broadcast every row against every other."""
    wanted, given = ([size for size in each.shape[1:] if size != 1] for each in (labels, predictions))
    return predictions.reshape(labels.shape if given == wanted else (len(predictions), *given))


def _complete(value: Value) -> Array:
    array = as_array(value)
    if array is None:
        cells = value.unlabelled() if isinstance(value, Table) else value
        missing = (
            [each is None or (isinstance(each, float) and np.isnan(each)) for each in cells]
            if isinstance(cells, list | tuple)
            else []
        )
        _refuse_gaps(np.array(missing, bool), "a missing value")
        raise Unusable(
            f"must be an array, a list or a Series, all of numbers or all of texts, and is {describe(value)}"
        )
    if array.dtype.kind == "f" and array.size:
        for is_gap, what in ((np.isnan, "NaN"), (np.isinf, "an infinite value")):
            _refuse_gaps(np.asarray(is_gap(array).reshape(len(array), -1).any(axis=1)), what)
    return array


def _refuse_gaps(gaps: Array, what: str) -> None:
    if gaps.any():
        raise Unusable(f"has {what} in {gaps.sum():,} of its {len(gaps):,} rows, first at position {gaps.argmax():,}")


def _check_probabilities(predictions: Array, by_class: tuple[int, ...]) -> None:
    if predictions.ndim == 1 and by_class[1] > 2:
        raise Unusable(
            f"must have a probability for each class, so shape {by_class}, and has shape {predictions.shape}"
        )
    if predictions.min() < 0 or predictions.max() > 1:
        span = f"{float(predictions.min()):g} to {float(predictions.max()):g}"
        raise Unusable(f"must hold probabilities, from 0 to 1, and runs from {span}")
    if predictions.ndim > 1 and (off := np.abs(predictions.sum(axis=1) - 1) > _SUM_TOLERANCE).any():
        raise Unusable(
            f"must have rows that sum to 1, and row {off.argmax():,} sums to {predictions[off.argmax()].sum():g}"
        )


def _size(array: Array) -> str:
    return f"{len(array):,}" if array.ndim == 1 else f"shape {array.shape}"


def _is_text(array: Array) -> bool:
    return array.dtype.kind == "U"


def _has_fractions(array: Array) -> bool:
    return array.dtype.kind == "f" and bool((array % 1).any())


def _macro_f1(labels: Array, predictions: Array) -> Value:
    """Over the classes that the labels have, so that one prediction of a class that does not exist costs one row."""
    return np.mean(
        [
            2
            * np.sum((labels == each) & (predictions == each))
            / (np.sum(labels == each) + np.sum(predictions == each))
            for each in np.unique(labels)
        ]
    )


def _auc(labels: Array, predictions: Array) -> Value:
    """The share of pairs of a positive and a negative row that are in the right order. A tie counts as half."""
    scores = predictions[:, 1] if predictions.ndim > 1 else predictions
    negatives, positives = np.sort(scores[labels == 0]), scores[labels == 1]
    below = np.searchsorted(negatives, positives, "left") + np.searchsorted(negatives, positives, "right")
    return below.mean() / (2 * len(negatives))


def _log_loss(labels: Array, predictions: Array) -> Value:
    table = np.column_stack([1 - predictions, predictions]) if predictions.ndim == 1 else predictions
    chosen = table[np.arange(len(labels)), labels.astype(int)] / table.sum(axis=1)
    return -np.log(chosen.clip(_LEAST_PROBABILITY)).mean()


_FORMULAS: dict[str, Callable[[Array, Array], Value]] = {
    "accuracy": lambda labels, predictions: np.mean(labels == predictions),
    "macro_f1": _macro_f1,
    "auc": _auc,
    "log_loss": _log_loss,
    "rmse": lambda labels, predictions: np.sqrt(np.mean((labels - predictions) ** 2)),
    "mae": lambda labels, predictions: np.mean(np.abs(labels - predictions)),
    "r2": lambda labels, predictions: 1 - np.mean((labels - predictions) ** 2) / labels.var(),
}
