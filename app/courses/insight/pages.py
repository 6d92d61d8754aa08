"""Charts, who is stuck, and the groups of wrong submissions with their messages."""

from typing import Annotated

from fastapi import Form, Request, Response
from pydantic import AfterValidator, StringConstraints

from app.accounts.identity import SignedIn
from app.courses import private_exercises
from app.courses.access import CanManage, OwnAssignment, OwnItem
from app.courses.assignments import editing
from app.courses.insight import group_messages, groups, statistics
from app.courses.people.scope import InScope
from app.courses.tables.assignments import Item
from app.practice import submissions
from app.practice.access import lane_of
from app.site import CurrentSite
from app.web import forms
from app.web.parameters import RowId
from app.web.rendering import render

router = forms.page_router("/courses/{course_id}/insight")
_ITEM = "/{assignment_id}/{exercise_id}"
_Message = Annotated[
    str,
    Form(),
    StringConstraints(strip_whitespace=True, min_length=1, max_length=1000),
    AfterValidator(lambda text: " ".join(text.split())),
]


@router.get("")
def overview(request: Request, site: CurrentSite, scope: InScope, assignment: RowId | None = None) -> Response:
    membership = scope.membership
    with site.database.read() as session:
        listed = editing.listed(session, membership.course.id)
        latest = max((each for each in listed if each.has_opened), key=lambda each: each.opens_at, default=None)
        chosen = next((each for each in listed if each.id == assignment), latest)
        tallies, stuck = [], []
        if chosen:
            items = editing.items_by_assignment(session, membership.course.id)[chosen.id]
            tallies = [
                statistics.tallies(session, scope.learners, item, site.library.hint_count(item.exercise_id))
                for item in items
            ]
            stuck = statistics.stuck(session, scope.learners, chosen)
    return render(
        request,
        "courses/insight.html",
        course=membership.course,
        scope=scope,
        library=site.library,
        assignments=listed,
        assignment=chosen,
        tallies=tallies,
        stuck=stuck,
    )


@router.get(_ITEM)
def groups_page(
    request: Request,
    site: CurrentSite,
    caller: SignedIn,
    scope: InScope,
    assignment: OwnAssignment,
    item: OwnItem,
) -> Response:
    """Shows the groups of wrong submissions.

    After a change to the exercise's cases it regroups a few at a time, and reloads itself until all are done.
    """
    exercise, course = site.library.required(item.exercise_id).exercise, scope.membership.course
    with site.database.read() as session:
        private_exercises.require_use(session, site.library, course.id, exercise.id)
        outdated = groups.outdated(session, scope, exercise, item)
    done, lane = 0, lane_of(caller)
    if outdated:
        done = site.queue.put_slow(lane, lambda: groups.regroup(site, exercise, outdated)).result()
    is_regrouping = 0 < done < len(outdated)
    messages = group_messages.of_course(site, course.id, exercise)
    with site.database.read() as session:
        found = (
            []
            if is_regrouping
            else groups.listed(session, scope, exercise, item, {each.signature for each in messages})
        )
    page = render(
        request,
        "courses/groups.html",
        course=course,
        scope=scope,
        assignment=assignment,
        exercise=exercise,
        groups=found,
        samples={group.signature: submissions.view(site, group.sample, caller.user, lane) for group in found},
        messages=messages,
        is_in_use=lambda message: group_messages.is_in_use(exercise, message),
        outdated=len(outdated) - done,
        is_regrouping=is_regrouping,
    )
    if is_regrouping:
        page.headers["Refresh"] = "1"
    return page


@router.post(_ITEM)
def add_message(
    request: Request,
    site: CurrentSite,
    membership: CanManage,
    item: OwnItem,
    message: _Message,
    signature: Annotated[str, Form()] = "",
) -> Response:
    group_messages.add(site, membership, item, signature, message)
    return forms.done(request, _address(membership.course.id, item), "This group is now told your message.")


@router.post(_ITEM + "/messages/{number}")
def change_message(
    request: Request,
    site: CurrentSite,
    membership: CanManage,
    item: OwnItem,
    number: RowId,
    message: _Message,
    sent: forms.Sent,
) -> Response:
    group_messages.change(site, membership, item, number, message, sent)
    return forms.done(request, _address(membership.course.id, item), "The message is saved.")


@router.post(_ITEM + "/messages/{number}/remove")
def remove_message(
    request: Request, site: CurrentSite, membership: CanManage, item: OwnItem, number: RowId
) -> Response:
    group_messages.remove(site, membership, item, number)
    return forms.done(request, _address(membership.course.id, item), "The message is removed.")


def _address(course_id: int, item: Item) -> str:
    return f"/courses/{course_id}/insight/{item.assignment_id}/{item.exercise_id}"
