"""`subgrader check`."""

from pathlib import Path

from app.cli.parallel import map_on_cores
from app.cli.terminal import fail, say
from graders.pipeline import Grader
from graders.review import review
from graders.sandbox.pool import Sandbox
from graders.spec import catalogue


def run(sandbox: Sandbox, paths: list[Path]) -> int:
    found = catalogue.load_all(paths or [catalogue.BUILT_IN])
    exercises = list(found.exercises.values())
    if not exercises and not found.errors:
        fail("There are no exercise files here. They end in .yaml or .yml.")
    for error in found.errors:
        say(error)
    fit = 0
    for exercise, problems in zip(exercises, map_on_cores(Grader(sandbox), review, exercises), strict=True):
        say("\n".join(map(str, problems)) or f"{exercise.id}: ok")
        fit += not problems
    total = len(exercises) + len(found.errors)
    say(f"{fit} of {total} fit to publish.")
    return int(fit < total)
