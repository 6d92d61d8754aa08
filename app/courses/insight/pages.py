"""Charts, who is stuck, and wrong submissions by behaviour."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from pydantic import StringConstraints

from app.accounts.identity import SignedIn
from app.courses.access import Membership, OwnAssignment, OwnItem, Teaching
from app.courses.assignments import editing
from app.courses.insight import group_messages, statistics
from app.courses.tables.assignments import Assignment, Item
from app.errors import Refusal
from app.site import CurrentSite, Site
from app.storage.columns import now
from app.web.parameters import FormText, RowId
from app.web.rendering import redirect, render

router = APIRouter(prefix="/courses/{course_id}/insight", include_in_schema=False)
_ITEM = "/{assignment_id}/{exercise_id}"


@router.get("")
def overview(request: Request, site: CurrentSite, membership: Teaching, assignment: RowId | None = None) -> Response:
    with site.database.read() as session:
        listed = editing.listed(session, membership.course.id)
        latest = max((each for each in listed if each.opens_at <= now()), key=lambda each: each.opens_at, default=None)
        chosen = next((each for each in listed if each.id == assignment), latest)
        tallies, stuck = [], []
        if chosen:
            items = editing.items_by_assignment(session, membership.course.id)[chosen.id]
            tallies = [
                statistics.tallies(session, chosen, item, site.library.hint_count(item.exercise_id)) for item in items
            ]
            stuck = statistics.stuck(session, chosen)
    return render(
        request,
        "courses/insight.html",
        course=membership.course,
        library=site.library,
        assignments=listed,
        assignment=chosen,
        tallies=tallies,
        stuck=stuck,
    )


@router.get(_ITEM)
def groups(
    request: Request, site: CurrentSite, membership: Teaching, assignment: OwnAssignment, item: OwnItem
) -> Response:
    return _groups(request, site, membership, assignment, item)


@router.post(_ITEM)
def name_group(
    request: Request,
    site: CurrentSite,
    caller: SignedIn,
    membership: Teaching,
    assignment: OwnAssignment,
    item: OwnItem,
    message: Annotated[str, Form(), StringConstraints(strip_whitespace=True, min_length=1, max_length=1000)],
    behaviour: FormText = "",
) -> Response:
    try:
        group_messages.name_group(site, caller, membership, item, behaviour, message)
    except Refusal as refusal:
        return _groups(request, site, membership, assignment, item, refusal, {behaviour: message})
    return redirect(request.url.path)


def _groups(
    request: Request,
    site: Site,
    membership: Membership,
    assignment: Assignment,
    item: Item,
    refusal: Refusal | None = None,
    typed: dict[str, str] | None = None,
) -> Response:
    with site.database.read() as session:
        found = statistics.groups(session, assignment, item)
    return render(
        request,
        "courses/groups.html",
        refusal.status if refusal else 200,
        course=membership.course,
        assignment=assignment,
        item=item,
        title=site.library.title(item.exercise_id),
        groups=found,
        error=str(refusal or ""),
        typed=typed or {},
    )
