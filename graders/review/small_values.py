"""Whether an answer is so small that single precision's default tolerance takes zeros for it."""

from collections.abc import Iterator

import numpy as np

from graders.prepare.prepared import Prepared
from graders.review.result import Remark
from graders.values.comparison import compare
from graders.values.plain import as_block


def review_small_values(prepared: Prepared) -> Iterator[Remark]:
    """Gives a note, since only the author knows whether such values are meant, or are a 0 with float noise."""
    for answer in prepared.answers:
        case, block = answer.case, as_block(answer.value)
        is_by_default = case.compare.precision == "float32" and case.compare.atol is None and not case.spec.check
        if not is_by_default or block is None or block.dtype.kind != "f" or not block.any():
            continue
        if compare(block, np.zeros_like(block), case.compare) is None:
            cause = (
                f"zeros pass “{case.name}”, whose values are at most {np.abs(block).max():.1g}; "
                "unless they stand for 0, set a smaller `atol` under its `compare`"
            )
            yield Remark(prepared.launcher.exercise.error(case.path, cause), is_problem=False)
            return
