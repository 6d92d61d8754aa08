"""The JSON API by which staff read one learner's work and set their scores."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from app.courses.access import CanMark, CanSeeWork, OwnAssignment, OwnMember
from app.courses.gradebook import adjustments, sheets
from app.courses.scoring import work
from app.site import CurrentSite
from app.web.forms import SentForm
from app.web.parameters import Title

router = APIRouter(prefix="/api/courses/{course_id}")
_CELL = "/assignments/{assignment_id}/members/{member_id}"


class AttemptView(BaseModel):
    exercise: str
    submission: int | None = Field(description="Null once its sender has deleted their account.")
    received: datetime
    status: str
    score: float = Field(description="With any challenge scored on its private rows.")
    counts: bool
    draft: bool = Field(description="The timer handed it in.")


class OverrideBody(BaseModel):
    model_config = ConfigDict(extra="forbid")

    exercise: Title | None = Field(None, description="By default, every exercise of the assignment.")
    percent: float | None = Field(ge=0, le=100, description="Null goes back to the graded score.")
    comment: Annotated[
        str, StringConstraints(strip_whitespace=True, min_length=1, max_length=1000, pattern=r"^[^\x00]*$")
    ]


@router.get("/members/{member_id}/grades")
def get_grades(site: CurrentSite, membership: CanSeeWork, member: OwnMember) -> list[sheets.AssignmentGrade]:
    """How one learner stands in each assignment."""
    with site.database.read() as session:
        return sheets.sheet(session, site.library, membership.course, member, for_staff=True)


@router.get(f"{_CELL}/attempts")
def list_attempts(site: CurrentSite, assignment: OwnAssignment, member: OwnMember) -> list[AttemptView]:
    """What one learner has sent since the assignment opened."""
    with site.database.read() as session:
        works = work.load(session, [member.id], assignment_id=assignment.id)
    return [
        AttemptView(
            exercise=each.exercise_id,
            submission=attempt.submission_id,
            received=attempt.received_at,
            status=attempt.status or "queued",
            score=attempt.final_score,
            counts=ruling == "counts",
            draft=attempt.is_draft,
        )
        for each in works
        for attempt, ruling in each.rulings
    ]


@router.put(f"{_CELL}/override")
def override(
    site: CurrentSite, membership: CanMark, assignment: OwnAssignment, member: OwnMember, body: OverrideBody
) -> sheets.AssignmentGrade:
    """Sets a score by hand. The learner sees the comment."""
    exercise_id = body.exercise or ""
    adjustments.override(site, membership, assignment, member, exercise_id, body.percent, body.comment, SentForm())
    return next(each for each in get_grades(site, membership, member) if each.id == assignment.id)
