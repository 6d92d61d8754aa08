"""The JSON API for leaderboards, and for the names on them."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, Field

from app.courses.access import CanComment, InCourse, OwnMember, works_when_archived
from app.courses.leaderboard import boards, nicknames
from app.courses.people.scope import ScopeIfStaff
from app.site import CurrentSite
from app.web.parameters import RowId

router = APIRouter(prefix="/api/courses/{course_id}")


class NameBody(BaseModel):
    name: Annotated[str, Field(max_length=1000)]


class NameView(BaseModel):
    name: str | None = None


@router.get("/assignments/{assignment_id}/leaderboard")
def get_leaderboard(
    site: CurrentSite, membership: InCourse, assignment_id: RowId, scope: ScopeIfStaff
) -> boards.Leaderboard:
    """A ranking for each challenge in the assignment."""
    return boards.leaderboard(site, membership, assignment_id, scope)


@router.put("/leaderboard-name")
def choose_name(site: CurrentSite, membership: InCourse, body: NameBody) -> NameView:
    """Puts the caller on the course's leaderboards, under this name."""
    return NameView(name=nicknames.choose(site, membership, body.name))


@router.delete("/leaderboard-name")
@works_when_archived
def give_up_name(site: CurrentSite, membership: InCourse) -> NameView:
    """Takes the caller off the course's leaderboards."""
    nicknames.give_up(site, membership)
    return NameView()


@router.delete("/members/{member_id}/leaderboard-name")
def clear_name(site: CurrentSite, membership: CanComment, member: OwnMember) -> NameView:
    """Takes a learner off the leaderboards until they choose another name."""
    nicknames.clear(site, membership, member)
    return NameView()
