"""Who may reach what, as dependencies that routes name."""

from typing import Annotated

from fastapi import Depends
from pydantic import BaseModel

from app.accounts.identity import Caller, CurrentCaller
from app.errors import Refusal
from app.practice.queue import Lane
from app.site import CurrentSite
from app.web import throttle
from graders import submission
from graders.spec.exercise import Exercise

_MOST_WAITING = 20


class CodeBody(BaseModel):
    code: str


def checked_code(code: str) -> str:
    """The code unchanged, if it is within the limits."""
    try:
        submission.normalise(code)
    except submission.UnreadableCode as error:
        raise Refusal(413 if "larger" in str(error) else 422, str(error)) from None
    return code


async def _open_exercise(site: CurrentSite, _: CurrentCaller, exercise_id: str) -> Exercise:
    exercise = site.library.exercises.get(exercise_id)
    if exercise is None:
        raise Refusal(404, "There is no such exercise.")
    return exercise


async def _saver(site: CurrentSite, caller: CurrentCaller) -> Caller:
    site.throttle.spend(throttle.SAVES_BY_USER, caller.user.id)
    if not caller.is_stored:
        site.throttle.spend(throttle.NEW_GUESTS_BY_ADDRESS, caller.address)
    return caller


async def _grading_lane(site: CurrentSite, caller: CurrentCaller) -> Lane:
    lane = Lane(caller.address if caller.is_guest else caller.user.id, caller.user.id)
    # The user's own limits come first, so that a refused flood does not use up the address's.
    site.throttle.spend(throttle.GRADING_BY_USER, caller.user.id)
    if site.throttle.is_on and site.queue.backlog(lane) >= _MOST_WAITING:
        raise Refusal(429, f"You have {_MOST_WAITING} runs waiting. Let them finish first.", {"Retry-After": "5"})
    if caller.is_guest:
        site.throttle.spend(throttle.GRADING_BY_ADDRESS, caller.address)
    return lane


OpenExercise = Annotated[Exercise, Depends(_open_exercise)]
Saver = Annotated[Caller, Depends(_saver)]
GradingLane = Annotated[Lane, Depends(_grading_lane)]
