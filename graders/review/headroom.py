"""Whether the solution leaves room for a learner's slower or hungrier code."""

from collections.abc import Iterator

from graders.prepare.prepared import Prepared
from graders.review import variants
from graders.spec.errors import ExerciseError

TIME_SHARE, MEMORY_SHARE = 1 / 4, 1 / 2
_SHORTEST_SECONDS = 0.01


def check_headroom(prepared: Prepared) -> Iterator[ExerciseError]:
    exercise = prepared.launcher.exercise
    limits = exercise.spec.limits
    if case := _stopped_at(prepared, "timeout", seconds=limits.seconds * TIME_SHARE):
        cause = (
            f"the solution is close to its time limit: by “{case}” it needs over a quarter of the "
            f"{limits.seconds:g} s; make the case smaller, or raise `limits.seconds`"
        )
        yield exercise.error(("solution",), cause)
    if case := _stopped_at(prepared, "memory", memory_mb=int(limits.memory_mb * MEMORY_SHARE)):
        cause = (
            f"the solution is close to its memory limit: on “{case}” it needs over half of {limits.memory_mb} MB; "
            "make the case smaller, or raise `limits.memory_mb`"
        )
        yield exercise.error(("solution",), cause)


def shortest_time_limit(prepared: Prepared) -> float:
    """Within a factor of four, the shortest time limit under which the solution runs."""
    seconds = _SHORTEST_SECONDS
    while seconds < prepared.launcher.seconds and _stopped_at(prepared, "timeout", seconds=seconds):
        seconds *= 4
    return seconds


def _stopped_at(prepared: Prepared, kind: str, **limits: float) -> str | None:
    launcher = prepared.launcher
    for result in variants.results(
        launcher, launcher.with_limits(**limits), launcher.exercise.spec.solution, prepared.answers
    ):
        if result.outcome is None or (result.failure and result.failure.kind == kind):
            return result.case.name
        if result.failure:
            break
    return None
