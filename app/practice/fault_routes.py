"""A submission's search, its kind of slip and its repair: in the API, and as the piece of a page that shows them."""

import asyncio

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool

from app.errors import Refusal
from app.practice import faults, submissions
from app.practice.access import Saver
from app.practice.submissions import Graded, OpenedSubmission, Readable
from app.site import CurrentSite, Site
from app.submissions import searches
from app.web.rendering import render

router = APIRouter()
# A page's request is held until the search ends, or for this long.
_PATIENCE_SECONDS = 2


class SlipView(BaseModel):
    slip: str


class RepairView(BaseModel):
    repaired: str


@router.post("/api/submissions/{submission_id}/slip")
def take_slip(site: CurrentSite, _caller: Saver, opened_submission: Readable) -> SlipView:
    """Tells the kind of slip. For its owner that counts as one hint, however often it is asked for."""
    _open_slip(site, opened_submission)
    search = _unlocked_search(site, opened_submission)
    if search.slip is None:
        raise Refusal(409, "The exercise has changed. Open the submission again.")
    return SlipView(slip=search.slip)


@router.get("/api/submissions/{submission_id}/repair")
def get_repair(site: CurrentSite, opened_submission: Readable) -> RepairView:
    """The code with its slip mended, once the solution is open."""
    search = _unlocked_search(site, opened_submission)
    if not search.has_repair:
        raise Refusal(409, "No repair has been found for this submission.")
    if search.repaired is None:
        raise Refusal(403, "The repair opens with the solution.")
    return RepairView(repaired=search.repaired)


@router.get("/submissions/{submission_id}/search", include_in_schema=False)
async def search_part(
    request: Request, site: CurrentSite, opened_submission: Readable, again: bool = False
) -> Response:
    """Starts no search unless asked to `again`, or waiting pages would bring back all that a rush has shed."""
    kind = searches.FOR_STAFF if opened_submission.learner else searches.FOR_LEARNER
    if future := site.searches_in_hand.get((kind, opened_submission.stored.id)):
        await asyncio.wait([asyncio.wrap_future(future)], timeout=_PATIENCE_SECONDS)
    return await run_in_threadpool(_part, request, site, opened_submission, again)


@router.post("/submissions/{submission_id}/slip", include_in_schema=False)
def slip_part(request: Request, site: CurrentSite, _caller: Saver, opened_submission: Readable) -> Response:
    _open_slip(site, opened_submission)
    return _part(request, site, opened_submission, False)


def _open_slip(site: Site, opened: OpenedSubmission) -> None:
    search = _unlocked_search(site, opened)
    if not search.has_slip:
        with site.database.read() as session:
            policy = site.coursework.policy_for(session, opened.caller.user.id, opened.stored.exercise_id)
        if not (opened.learner or policy.allows("hints")):
            raise Refusal(403, "Your assignment keeps the hints closed.")
        raise Refusal(409, "No kind of slip has been found for this submission.")
    if search.slip is None:
        faults.count_as_hint(site, opened.stored)


def _unlocked_search(site: Site, opened: OpenedSubmission) -> faults.SearchView:
    report = submissions.opened_view(site, opened, starts_search=False)
    if not isinstance(report, Graded) or report.search is None:
        raise Refusal(409, "This submission has not been searched for a fault.")
    if report.search.state == "locked":
        raise Refusal(403, "Your assignment keeps the search for the faulty line closed.")
    return report.search


def _part(request: Request, site: Site, opened: OpenedSubmission, again: bool) -> Response:
    report = submissions.opened_view(site, opened, starts_search=again)
    return render(request, "practice/search_part.html", report=report)
