"""Says what a submission's wrong values have in common. A pattern has to hold on every visible input."""

from collections.abc import Iterator

import numpy as np

from graders.explain.evidence import Evidence
from graders.explain.findings import Finding
from graders.explain.parts import Origin, Piece
from graders.explain.relations import find_relation
from graders.explain.scope import scope_of
from graders.explain.series import Series, series_of
from graders.explain.words import capitalised, join, subscript

_NAN = (
    "is NaN on some inputs. NaN comes from 0 / 0, inf - inf, inf / inf, 0 * inf, the mean of nothing, "
    "the log or root of a negative number, or arithmetic on another NaN."
)
_INFINITE = (
    "is infinite on some inputs. That usually comes from an overflow, as in `exp` above about 709, "
    "or from `log(0)` or a division by zero."
)


def patterns_in_values(evidence: Evidence) -> Iterator[Finding]:
    """Speaks of the function behind the first wrong value, part by part."""
    failed = evidence.failed_examples
    # An example that was stopped comes before anything that the other values show.
    if evidence.status in ("accepted", "rule_broken") or evidence.is_starter_code or (failed and failed[0].failure):
        return
    leaves = [piece for piece in evidence.pieces if not piece.is_split]
    first_wrong = next((piece for piece in leaves if not piece.is_right), None)
    if first_wrong is None:
        return
    related = [piece for piece in leaves if piece.origin.functions == first_wrong.origin.functions]
    by_origin: dict[Origin, list[Piece]] = {}
    for piece in related:
        # A value that the case derives from a function's result follows no pattern of the result's.
        if bool(piece.returned_by) == bool(first_wrong.returned_by):
            by_origin.setdefault(piece.origin, []).append(piece)
    is_alone = len(related) == len(leaves)
    sentences = [] if evidence.mistake else list(_about_wrong_parts(evidence, by_origin, is_alone))
    right = [each for origin, each in by_origin.items() if origin.key is not None and all(p.is_right for p in each)]
    # What is wrong as a whole, such as a result that a check refuses, could be wrong in any part.
    if right and not any(piece.origin.key is None and not piece.is_right for piece in related):
        scope = scope_of(evidence, [piece for each in right for piece in each])
        sentences.append(f"{scope}, {_subject([each[0] for each in right], is_alone)} is right.")
    yield from (Finding("pattern", capitalised(sentence)) for sentence in sentences)


def _about_wrong_parts(evidence: Evidence, by_origin: dict[Origin, list[Piece]], is_alone: bool) -> Iterator[str]:
    # Parts that are wrong in the same way share a sentence.
    found: dict[tuple[str, str], list[Piece]] = {}
    for pieces in by_origin.values():
        pieces = [each for each in pieces if not each.result.case.spec.check and not each.result.case.compare.up_to]
        series = series_of(pieces) if pieces else None
        if series is None or series.is_right:
            continue
        # A part that is right while another is wrong may be right by luck, and shows no tendency.
        wrong_results = {id(piece.result) for piece in pieces if not piece.is_right}
        fails_with_whole = all(piece.result.is_right or id(piece.result) in wrong_results for piece in pieces)
        with np.errstate(all="ignore"):
            for pattern in _patterns(series, scope_of(evidence, pieces), fails_with_whole):
                found.setdefault(pattern, []).append(pieces[0])
    for (lead, predicate), parts in found.items():
        yield f"{lead}{_subject(parts, is_alone)} {predicate}"


def _patterns(series: Series, scope: str, fails_with_whole: bool) -> Iterator[tuple[str, str]]:
    """Each is a lead-in and a predicate. An overflow on large inputs must not hide a fault on ordinary ones."""
    finite = series.finite()
    if finite and not finite.is_right and (relation := find_relation(finite, with_tendencies=fails_with_whole)):
        yield f"{scope}, " if len(finite.pairs) == len(series.pairs) else "Where it is finite, ", relation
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
        return f"{'each of ' * (len(parts) > 1)}{names} in {whole if function else 'your object'}"
    names = join(f"`{subscript((part.origin.key,))}`" for part in parts)
    return f"part {names} of {whole}" if len(parts) == 1 else f"each of the parts {names} of {whole}"
