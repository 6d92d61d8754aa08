"""The heavy packages and an exercise's files, with Landlock at the host's level and absent."""

import pytest

from graders import LocalGrader
from graders.sandbox.pool import Sandbox


@pytest.fixture(scope="session", params=["host", "no-landlock"])
def any_grader(request, grader):
    if request.param == "host":
        yield grader
    else:
        with Sandbox(0) as sandbox:
            yield LocalGrader(sandbox)
