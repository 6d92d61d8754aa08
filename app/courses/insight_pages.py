"""Charts, who is stuck, and wrong submissions by behaviour."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from pydantic import StringConstraints

from app.accounts.identity import SignedIn
from app.courses import assignments, insight, naming
from app.courses.access import OwnAssignment, OwnItem, Seat, Teaching
from app.courses.tables import Assignment, Item
from app.errors import Refusal
from app.site import CurrentSite, Site
from app.storage.columns import now
from app.web.parameters import FormText, RowId
from app.web.rendering import redirect, render

router = APIRouter(prefix="/courses/{course_id}/insight", include_in_schema=False)
_ITEM = "/{assignment_id}/{exercise_id}"


@router.get("")
def overview(request: Request, site: CurrentSite, seat: Teaching, assignment: RowId | None = None) -> Response:
    with site.database.read() as session:
        listed = assignments.listed(session, seat.course.id)
        latest = max((each for each in listed if each.opens_at <= now()), key=lambda each: each.opens_at, default=None)
        chosen = next((each for each in listed if each.id == assignment), latest)
        tallies, stuck = [], []
        if chosen:
            items = assignments.items_by_assignment(session, seat.course.id)[chosen.id]
            tallies = [
                insight.tallies(session, chosen, item, site.library.hint_count(item.exercise_id)) for item in items
            ]
            stuck = insight.stuck(session, chosen)
    return render(
        request,
        "courses/insight.html",
        course=seat.course,
        library=site.library,
        assignments=listed,
        assignment=chosen,
        tallies=tallies,
        stuck=stuck,
    )


@router.get(_ITEM)
def groups(request: Request, site: CurrentSite, seat: Teaching, assignment: OwnAssignment, item: OwnItem) -> Response:
    return _groups(request, site, seat, assignment, item)


@router.post(_ITEM)
def name_group(
    request: Request,
    site: CurrentSite,
    caller: SignedIn,
    seat: Teaching,
    assignment: OwnAssignment,
    item: OwnItem,
    message: Annotated[str, Form(), StringConstraints(strip_whitespace=True, min_length=1, max_length=1000)],
    behaviour: FormText = "",
) -> Response:
    try:
        naming.name_group(site, caller, seat, item, behaviour, message)
    except Refusal as refusal:
        return _groups(request, site, seat, assignment, item, refusal, {behaviour: message})
    return redirect(request.url.path)


def _groups(
    request: Request,
    site: Site,
    seat: Seat,
    assignment: Assignment,
    item: Item,
    refusal: Refusal | None = None,
    typed: dict[str, str] | None = None,
) -> Response:
    with site.database.read() as session:
        found = insight.groups(session, assignment, item)
    return render(
        request,
        "courses/groups.html",
        refusal.status if refusal else 200,
        course=seat.course,
        assignment=assignment,
        item=item,
        title=site.library.title(item.exercise_id),
        groups=found,
        error=str(refusal or ""),
        typed=typed or {},
    )
