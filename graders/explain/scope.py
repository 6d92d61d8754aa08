"""Words for the inputs on which a claim was confirmed, so that it claims no more than was looked at."""

from graders.explain.differences.parts import Piece, pieces_of
from graders.explain.evidence import Evidence


def scope_of(evidence: Evidence, pieces: list[Piece]) -> str:
    covered = {id(piece.result) for piece in pieces}
    functions = pieces[0].origin.functions
    left_out = [
        result
        for result in evidence.visible
        if id(result) not in covered
        and any(piece.origin.functions == functions for piece in pieces_of(evidence.spec, result))
    ]
    only_examples = all(piece.result.case.is_from_example for piece in pieces)
    if only_examples:
        left_out = [result for result in left_out if result.case.is_from_example]
    scope = "On every example" if only_examples else "On every input tried"
    if any(result.returned for result in left_out):
        return f"{scope} that could be compared"
    return f"{scope} that gave a value" if left_out else scope
