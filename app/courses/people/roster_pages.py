"""Importing a roster: a preview, and then the import."""

from fastapi import Request, Response, UploadFile

from app.courses.access import CanManage
from app.courses.people import roster, roster_file
from app.site import CurrentSite
from app.web import forms
from app.web.parameters import FormText
from app.web.rendering import render

router = forms.page_router("/courses/{course_id}/roster")


@router.post("/preview")
def preview(
    request: Request,
    site: CurrentSite,
    membership: CanManage,
    sent: forms.Sent,
    file: UploadFile | None = None,
    text: FormText = "",
) -> Response:
    # A file that is kept from a refusal cannot be taken out of the form, so pasted text goes before that one.
    upload = sent.file("file") if (file and file.filename) or not text.strip() else None
    people = roster.read(site, membership, upload.data if upload else text)
    plan = roster.preview(site, membership, people)
    return render(
        request,
        "people/roster.html",
        course=membership.course,
        plan=plan,
        text=roster_file.as_csv(people),
        upload=upload,
        had_both=bool(text.strip() and sent.file("file")),
    )


@router.post("")
def apply(request: Request, site: CurrentSite, membership: CanManage, text: FormText = "") -> Response:
    plan = roster.apply(site, membership, roster.read(site, membership, text))
    notice = "The roster is imported." + " Send those who are invited their links." * bool(plan.invited)
    return forms.done(request, f"/courses/{membership.course.id}/people", notice)
