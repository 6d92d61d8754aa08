"""Importing a roster: a preview, and then the import."""

from fastapi import Request, Response

from app.courses.access import Teaching
from app.courses.people import roster, roster_file
from app.site import CurrentSite
from app.web import forms
from app.web.parameters import FormText
from app.web.rendering import render

router = forms.page_router("/courses/{course_id}/roster")


@router.post("/preview")
def preview(
    request: Request, site: CurrentSite, membership: Teaching, sent: forms.Sent, text: FormText = ""
) -> Response:
    # A file that is kept from a refusal cannot be taken out of the form, so what is pasted goes before it.
    upload = None if text.strip() else sent.file("file")
    people = roster_file.read_file(upload.data) if upload else roster_file.read(text)
    plan = roster.preview(site, membership, people)
    return render(
        request,
        "people/roster.html",
        course=membership.course,
        plan=plan,
        text=roster_file.as_csv(people),
        unread=None if upload else sent.file("file"),
    )


@router.post("")
def apply(request: Request, site: CurrentSite, membership: Teaching, text: FormText = "") -> Response:
    plan = roster.apply(site, membership, roster_file.read(text))
    notice = "The roster is imported." + " Send those who are invited their links." * bool(plan.invited)
    return forms.done(request, f"/courses/{membership.course.id}/people", notice)
