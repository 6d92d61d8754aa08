"""A course's people, and importing a roster."""

from fastapi import APIRouter, Request, Response, UploadFile

from app.courses.access import Membership, OwnMember, Teaching
from app.courses.people import members, roster, roster_file
from app.errors import Refusal
from app.site import CurrentSite, Site
from app.web.parameters import FormText, PageNumber, Search
from app.web.rendering import redirect, render

router = APIRouter(prefix="/courses/{course_id}", include_in_schema=False)


@router.get("/people")
def people_page(
    request: Request, site: CurrentSite, membership: Teaching, q: Search = "", page: PageNumber = 1
) -> Response:
    return _people(request, site, membership, search=q, number=page)


@router.post("/instructors")
def add_instructor(request: Request, site: CurrentSite, membership: Teaching, email: FormText = "") -> Response:
    try:
        members.add_instructor(site, membership, email)
    except Refusal as refusal:
        return _people(request, site, membership, refusal)
    return redirect(f"/courses/{membership.course.id}/people")


@router.post("/people/{member_id}/remove")
def remove(site: CurrentSite, membership: Teaching, member: OwnMember) -> Response:
    members.remove(site, membership, member)
    return redirect("/courses" if member.id == membership.member.id else f"/courses/{membership.course.id}/people")


@router.post("/roster/preview")
def preview_roster(
    request: Request, site: CurrentSite, membership: Teaching, file: UploadFile | None = None, text: FormText = ""
) -> Response:
    try:
        text = (roster_file.decode(file.file.read()) if file else "") or text
        plan = roster.preview(site, membership, roster_file.read(text))
    except Refusal as refusal:
        return _people(request, site, membership, refusal)
    return render(request, "courses/roster.html", course=membership.course, plan=plan, text=text)


@router.post("/roster")
def apply_roster(site: CurrentSite, membership: Teaching, text: FormText = "") -> Response:
    roster.apply(site, membership, roster_file.read(text))
    return redirect(f"/courses/{membership.course.id}/people")


def _people(
    request: Request,
    site: Site,
    membership: Membership,
    refusal: Refusal | None = None,
    search: str = "",
    number: int = 1,
) -> Response:
    with site.database.read() as session:
        return render(
            request,
            "courses/people.html",
            refusal.status if refusal else 200,
            course=membership.course,
            error=str(refusal or ""),
            instructors=members.everyone(session, membership.course.id, teaching=True),
            page=members.learners(session, membership.course.id, search, number),
            search=search,
        )
