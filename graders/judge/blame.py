"""Tells apart the exceptions that arise outside the learner's lines."""

import re

from graders.runner.protocol import Failure

_WRONG_PARAMETERS = re.compile(
    r"[\w.<>]+\(\) (takes (no|\d+|from \d+) |missing \d+ required|got (an unexpected keyword|multiple values|some))"
)


def is_unusable_result(failure: Failure) -> bool:
    """Whether the learner's code returned, and the case's own code then raised on what it was given."""
    return failure.kind == "exception" and not failure.places and not has_wrong_parameters(failure)


def has_wrong_parameters(failure: Failure) -> bool:
    """Whether the case could not call the learner's function with its arguments."""
    return not failure.places and failure.exception == "TypeError" and bool(_WRONG_PARAMETERS.match(failure.message))
