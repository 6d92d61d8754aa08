"""An exercise whose packages are not installed says what to install, and takes no submission until they are."""

import re
from contextlib import suppress

from starlette.concurrency import run_in_threadpool

from app.errors import Refusal
from app.submissions.errors import Postponed
from graders import Grader, Prepare, SandboxError
from graders.spec import Exercise, ExerciseError, PackagesMissing


def explain(error: PackagesMissing) -> str:
    """What anyone who opens the exercise is told."""
    return f"This exercise cannot be run yet, and uses no attempt. Please tell whoever runs this site: {error.cause}."


def refusal(error: PackagesMissing) -> Refusal:
    # Not a 5xx, after which a client cannot know that nothing was stored. A refusal is shown as plain text.
    return Refusal(409, re.sub("`(.*?)`", r"“\1”", explain(error)))


async def refuse_if_missing(grader: Grader, exercise: Exercise) -> None:
    """Call it before a submission is stored. If no worker is there to tell, the submission waits for one as usual."""
    if exercise.packages:
        with suppress(ExerciseError, SandboxError, Postponed):
            try:
                await run_in_threadpool(grader.ask, Prepare(exercise))
            except PackagesMissing as error:
                raise refusal(error) from None
