"""The API for a course's link to its LMS."""

from typing import get_args

from fastapi import APIRouter

from app.courses.access import CanManage, CanSeeWork
from app.courses.gradebook.passback import State
from app.lms import managing
from app.lms.grades import status
from app.lms.managing import Linked
from app.site import CurrentSite
from app.web.parameters import PageNumber

router = APIRouter(prefix="/api/courses/{course_id}/lms", tags=["courses"])


@router.get("")
def link(site: CurrentSite, membership: CanSeeWork, context: Linked) -> status.LinkStatus:
    """How the roster and each assignment's scores stand with the LMS. 404 if the course is linked to none."""
    with site.database.read() as session:
        return status.of_link(session, membership, context)


@router.get("/scores")
def scores(
    site: CurrentSite, membership: CanSeeWork, context: Linked, state: State | None = None, page: PageNumber = 1
) -> list[status.ScoreStatus]:
    """Each score that has arrived, is waiting or has failed, 500 to a page."""
    with site.database.read() as session:
        return status.scores(session, membership, context, [state] if state else get_args(State), page)


@router.post("/sync", status_code=202)
def sync(site: CurrentSite, membership: CanManage) -> None:
    """Reads the roster again, and sends every score that the LMS lacks."""
    managing.sync_now(site, membership)
