"""Says what a submission's wrong values have in common. A pattern has to hold on every visible input."""

from collections.abc import Iterator

import numpy as np

from graders.explain.differences.parts import PartOrigin, Piece, pieces_of
from graders.explain.differences.relations import find_relation
from graders.explain.differences.series import Series, series_of
from graders.explain.evidence import Evidence
from graders.explain.findings import Finding
from graders.explain.scope import scope_of
from graders.explain.words import capitalised, join, subscript

_FEWEST_COMPARED = 6
_NAN = (
    "is NaN on some inputs. NaN comes from 0 / 0, inf - inf, inf / inf, 0 * inf, the mean of nothing, "
    "the log or root of a negative number, or arithmetic on another NaN."
)
_INFINITE = (
    "is infinite on some inputs. Infinity comes from a division by zero, `log(0)`, "
    "an overflow, as in `exp` above about 709, or an `inf` that is passed on."
)


def patterns_in_values(evidence: Evidence) -> Iterator[Finding]:
    """Speaks of the function behind the first wrong value, part by part."""
    failed = evidence.failed_examples
    # An example that was stopped comes before anything that the other values show.
    if evidence.status in ("accepted", "rule_broken") or evidence.is_starter_code or (failed and failed[0].failure):
        return
    # A listed mistake says what is wrong, which leaves only the right parts to name, if there are parts.
    shown = [*failed, evidence.counterexample][0]
    if evidence.mistake and not (shown and len(pieces_of(evidence.spec, shown)) > 1):
        return
    leaves = [piece for piece in evidence.pieces if not piece.is_split]
    first_wrong = next((piece for piece in leaves if not piece.is_right), None)
    if first_wrong is None:
        return
    related = [piece for piece in leaves if piece.origin.functions == first_wrong.origin.functions]
    by_origin: dict[PartOrigin, list[Piece]] = {}
    for piece in related:
        # A value that the case derives from a function's result follows no pattern of the result's.
        if bool(piece.returned_by) == bool(first_wrong.returned_by):
            by_origin.setdefault(piece.origin, []).append(piece)
    is_alone = len(related) == len(leaves)
    sentences = [] if evidence.mistake else list(_about_wrong_parts(evidence, by_origin, is_alone))
    # What is wrong as a whole, such as a result that a check refuses, could be wrong in any part.
    if not any(piece.origin.key is None and not piece.is_right for piece in related):
        parts = [pieces for origin, pieces in by_origin.items() if origin.key is not None]
        sentences += _about_right_parts(evidence, parts, is_alone, is_first=not sentences and not evidence.mistake)
    yield from (Finding("pattern", capitalised(sentence)) for sentence in sentences)


def _about_right_parts(evidence: Evidence, parts: list[list[Piece]], is_alone: bool, *, is_first: bool) -> list[str]:
    right = [pieces for pieces in parts if all(piece.is_right for piece in pieces)]
    wrong = [pieces[0] for pieces in parts if not all(piece.is_right for piece in pieces)]
    if not right or not wrong:
        return []
    scope = scope_of(evidence, [piece for pieces in right for piece in pieces])
    if is_first:
        return [f"{scope}, the fault shows only in {_subject(wrong, is_alone)}."]
    return [
        f"{scope}, {_subject([pieces[0] for pieces in right], is_alone)} {'is' if len(right) == 1 else 'are'} right."
    ]


def _about_wrong_parts(evidence: Evidence, by_origin: dict[PartOrigin, list[Piece]], is_alone: bool) -> Iterator[str]:
    # Parts that are wrong in the same way share a sentence.
    found: dict[tuple[str, str], list[Piece]] = {}
    for every in by_origin.values():
        pieces = [each for each in every if not each.result.case.spec.check and not each.result.case.compare.up_to]
        # A few values can agree by chance, while the many that cannot be compared might not.
        is_enough = len(pieces) >= min(len(every), _FEWEST_COMPARED)
        series = series_of(pieces) if is_enough else None
        if series is None or series.is_right:
            continue
        # A part that is right while another is wrong may be right by luck, and shows no tendency.
        wrong_results = {id(piece.result) for piece in pieces if not piece.is_right}
        fails_with_whole = all(piece.result.is_right or id(piece.result) in wrong_results for piece in pieces)
        with np.errstate(all="ignore"):
            for pattern in _patterns(series, scope_of(evidence, pieces), fails_with_whole):
                found.setdefault(pattern, []).append(pieces[0])
    for (lead, predicate), parts in found.items():
        yield f"{lead}{'each of ' * (len(parts) > 1)}{_subject(parts, is_alone)} {predicate}"


def _patterns(series: Series, scope: str, fails_with_whole: bool) -> Iterator[tuple[str, str]]:
    """The patterns that hold, each as a lead-in and a predicate. An overflow must not hide an ordinary fault."""
    finite = series.finite()
    if finite and not finite.is_right and (relation := find_relation(finite, with_tendencies=fails_with_whole)):
        is_one_number = all(pair.given.size == 1 for pair in series.pairs)
        where_finite = "Where it is finite, " if is_one_number else "On the inputs where all of it is finite, "
        yield f"{scope}, " if len(finite.pairs) == len(series.pairs) else where_finite, relation
    should_be_finite = series.given[np.isfinite(series.wanted)]
    if not np.isfinite(should_be_finite).all():
        yield "", _NAN if np.isnan(should_be_finite).any() else _INFINITE


def _subject(parts: list[Piece], is_alone: bool) -> str:
    """Names parts of one function's result. `is_alone`: the cases look at no other function."""
    function = parts[0].returned_by
    whole = "your result" if is_alone or not function else f"the result of `{function}`"
    if any(part.origin.key is None for part in parts):
        return whole if function or not parts[0].path else "the value that the test works out from your result"
    if all(part.name for part in parts):
        names = join(f"`{part.name}`" for part in parts)
        return f"{names} in {whole if function else 'your object'}"
    names = join(f"`{subscript((part.origin.key,))}`" for part in parts)
    return f"part {names} of {whole}" if len(parts) == 1 else f"the parts {names} of {whole}"
