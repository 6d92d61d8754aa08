"""Who may reach what, as dependencies that routes name."""

from typing import Annotated

from fastapi import Depends, Request
from pydantic import BaseModel
from sqlmodel import Session

from app.accounts.identity import Caller, CurrentCaller, Instructor
from app.accounts.tables import User
from app.errors import Refusal
from app.library.curriculum import Curriculum
from app.library.editors import editable_ids
from app.library.entries import ExerciseEntry
from app.library.links import without_links_to
from app.library.pictures import picture_addresses
from app.site import CurrentSite, Site
from app.submissions.fair_queue import Lane
from app.submissions.policy import Policy
from app.web import throttle
from graders import CodeTooLarge, UnreadableCode, normalise_code
from graders.spec import Exercise

_MOST_WAITING = 20


class CodeBody(BaseModel):
    code: str


def checked_code(code: str) -> str:
    """The code unchanged, if it is within the limits."""
    try:
        normalise_code(code)
    except UnreadableCode as error:
        raise Refusal(413 if isinstance(error, CodeTooLarge) else 422, str(error)) from None
    if "\0" in code:  # PostgreSQL cannot store one.
        raise Refusal(422, f"Line {code[: code.index(chr(0))].count(chr(10)) + 1} has a NUL character. Delete it.")
    return code


def lane_of(caller: Caller) -> Lane:
    return Lane(caller.address if caller.is_guest else caller.user.id, caller.user.id)


def may_open(site: Site, session: Session, user: User, policy: Policy, entry: ExerciseEntry) -> bool:
    """Whether the exercise exists for them. A private one must be theirs to teach, or opened by a course of theirs."""
    return (
        entry.is_public
        or site.sharing.any_may_use(session, policy.course_ids, entry.id)
        or entry.id in _teachable_ids(site, session, user)
    )


def _teachable_ids(site: Site, session: Session, user: User) -> set[str]:
    """The exercises whose hidden parts they may see, besides the public ones."""
    taught = site.sharing.assigned_ids(session, user.id, teaching=True)
    return taught | editable_ids(session, user.id) if user.is_instructor else taught


def _callers_curriculum(site: CurrentSite, caller: CurrentCaller) -> Curriculum:
    if caller.is_guest or not site.library.private_ids:
        return site.library.public
    with site.database.read() as session:
        opened = site.sharing.assigned_ids(session, caller.user.id, teaching=False)
        return site.library.curriculum(opened | _teachable_ids(site, session, caller.user))


def teachable_curriculum(site: CurrentSite, caller: Instructor) -> Curriculum:
    """What they may assign and inspect, which leaves out what they see only as a learner in someone else's course."""
    with site.database.read() as session:
        return site.library.curriculum(_teachable_ids(site, session, caller.user))


async def policy_on(request: Request, site: CurrentSite, caller: CurrentCaller, exercise_id: str) -> Policy:
    """What their courses allow on an exercise. A private one does not exist for those whom none has opened it to."""
    entry = site.library.required(exercise_id)

    def look_up(session: Session) -> Policy:
        found = Policy() if caller.is_guest else site.coursework.policy_for(session, caller.user.id, exercise_id)
        if not may_open(site, session, caller.user, found, entry):
            raise Refusal(404, "There is no such exercise.")
        return found

    policy = await site.database.quick_read(look_up)
    if entry.files:  # For whichever page goes on to show the exercise's Markdown.
        request.state.pictures = picture_addresses(entry.exercise)
    return policy


CurrentPolicy = Annotated[Policy, Depends(policy_on)]


async def open_exercise(site: CurrentSite, _allowed: CurrentPolicy, exercise_id: str) -> Exercise:
    entry, private_ids = site.library.required(exercise_id), site.library.private_ids
    return without_links_to(entry.exercise, private_ids) if entry.is_public and private_ids else entry.exercise


async def admit_save(site: CurrentSite, caller: CurrentCaller) -> Caller:
    site.throttle.spend(throttle.SAVES_BY_USER, caller.user.id)
    if not caller.is_stored:
        site.throttle.spend(throttle.NEW_GUESTS_BY_ADDRESS, caller.address)
    return caller


async def admit_grading(site: CurrentSite, caller: CurrentCaller) -> Lane:
    lane = lane_of(caller)
    # The user's own limits come first, so that a refused flood does not use up the address's.
    site.throttle.spend(throttle.GRADING_BY_USER, caller.user.id)
    if site.throttle.is_on and site.queue.backlog(lane) >= _MOST_WAITING:
        raise Refusal(429, f"You have {_MOST_WAITING} runs waiting. Let them finish first.", {"Retry-After": "5"})
    if caller.is_guest:
        site.throttle.spend(throttle.GRADING_BY_ADDRESS, caller.address)
    return lane


CallersCurriculum = Annotated[Curriculum, Depends(_callers_curriculum)]
InstructorsCurriculum = Annotated[Curriculum, Depends(teachable_curriculum)]
OpenExercise = Annotated[Exercise, Depends(open_exercise)]
Saver = Annotated[Caller, Depends(admit_save)]
GradingLane = Annotated[Lane, Depends(admit_grading)]
