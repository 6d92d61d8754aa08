"""The JSON API for an exam's timer, and for the release of its results."""

from datetime import datetime

from fastapi import APIRouter
from pydantic import BaseModel, Field

from app.courses.access import CanManage, InCourse, OwnAssignment
from app.courses.assignments import editing, exams
from app.courses.people.scope import InScope
from app.courses.scoring import work
from app.errors import Refusal
from app.site import CurrentSite
from app.storage.columns import now
from app.web.parameters import RowId

router = APIRouter(prefix="/api/courses/{course_id}/assignments/{assignment_id}")


class TimerView(BaseModel):
    started: datetime
    ends: datetime
    seconds_left: float = Field(description="By the server's clock, which is the one that counts.")
    exercises: list[str]


class LearnersTimer(BaseModel):
    learner: str
    started: datetime | None
    ends: datetime | None


class ReleaseView(BaseModel):
    results: bool = True


@router.post("/start")
def start_timer(site: CurrentSite, membership: InCourse, assignment_id: RowId) -> TimerView:
    """Starts the caller's timer, which opens the exercises to them. Doing it again changes nothing."""
    exams.start(site, membership, assignment_id)
    return get_timer(site, membership, assignment_id)


@router.get("/timer")
def get_timer(site: CurrentSite, membership: InCourse, assignment_id: RowId) -> TimerView:
    """The timer that the caller has started."""
    member_id = membership.member.id
    with site.database.read() as session:
        rules = work.rules_for(session, [member_id], assignment_id).get((member_id, assignment_id))
        if not (rules and rules.terms.started_at and (ends := rules.timer_ends)):
            raise Refusal(404, "You have not started a timer in such an assignment.")
        exercise_ids = [item.exercise_id for item in editing.items_of(session, assignment_id)]
    seconds_left = max((ends - now()).total_seconds(), 0)
    return TimerView(started=rules.terms.started_at, ends=ends, seconds_left=seconds_left, exercises=exercise_ids)


@router.get("/timers")
def list_timers(site: CurrentSite, scope: InScope, assignment: OwnAssignment) -> list[LearnersTimer]:
    """For staff: who has started, and when their time ends."""
    with site.database.read() as session:
        timers = exams.timers(session, scope, assignment)
    return [
        LearnersTimer(learner=member.label, started=rules.terms.started_at, ends=rules.timer_ends)
        for member, rules in timers
    ]


@router.post("/release")
def release_results(site: CurrentSite, membership: CanManage, assignment: OwnAssignment) -> ReleaseView:
    """Shows learners the results that were withheld. Their last submission still counts."""
    exams.release(site, membership, assignment.id)
    return ReleaseView()
