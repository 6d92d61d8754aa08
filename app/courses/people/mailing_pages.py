"""The page on which instructors mail invitations, and see what became of them."""

from typing import Annotated, Literal

from fastapi import Form, Request, Response

from app import numbers
from app.accounts import mail
from app.courses.access import CanManage
from app.courses.people import mailing
from app.site import CurrentSite
from app.web import forms
from app.web.rendering import render

router = forms.page_router("/courses/{course_id}/mail")


@router.get("")
def mail_page(request: Request, site: CurrentSite, membership: CanManage) -> Response:
    mail.require(site.settings)
    with site.database.read() as session:
        invitations = mailing.unanswered(session, membership)
    return render(request, "people/mail.html", course=membership.course, invitations=invitations)


@router.post("")
def send(
    request: Request,
    site: CurrentSite,
    membership: CanManage,
    state: Annotated[Literal["new", "failed", "overdue"], Form()] = "new",
) -> Response:
    count = numbers.counted(mailing.send(site, membership, state), "invitation")
    return forms.done(request, f"/courses/{membership.course.id}/mail", f"{count} will be mailed.")
