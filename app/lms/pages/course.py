"""A course's page about its LMS."""

from fastapi import Request, Response

from app.courses.access import CanManage, CanSeeWork, OwnAssignment
from app.lms import managing
from app.lms.grades import columns, status
from app.lms.managing import Linked
from app.site import CurrentSite
from app.web import forms
from app.web.rendering import render

router = forms.page_router("/courses/{course_id}/lms")


@router.get("")
def overview(request: Request, site: CurrentSite, membership: CanSeeWork, context: Linked) -> Response:
    with site.database.read() as session:
        return render(
            request,
            "lms/course.html",
            course=membership.course,
            lms=status.of_link(session, membership, context),
            scores=status.scores(session, membership, context, ("failed", "waiting")),
            most_scores=status.PAGE,
            may_add_columns=columns.may_add(context),
        )


@router.post("/sync")
def sync(request: Request, site: CurrentSite, membership: CanManage) -> Response:
    managing.sync_now(site, membership)
    notice = "The roster is being read, and any missing scores sent."
    return forms.done(request, f"/courses/{membership.course.id}/lms", notice)


@router.post("/columns/{assignment_id}")
def add_column(request: Request, site: CurrentSite, membership: CanManage, assignment: OwnAssignment) -> Response:
    managing.add_column(site, membership, assignment)
    notice = f"The LMS is being asked for a column for “{assignment.title}”."
    return forms.done(request, f"/courses/{membership.course.id}/lms", notice)


@router.post("/remove")
def unlink(request: Request, site: CurrentSite, membership: CanManage) -> Response:
    managing.unlink(site, membership)
    return forms.done(request, f"/courses/{membership.course.id}", "The course is no longer linked to the LMS.")
