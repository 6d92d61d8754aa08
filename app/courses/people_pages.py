"""A course's people, and importing a roster."""

from fastapi import APIRouter, Request, Response, UploadFile

from app.courses import people, roster, roster_file
from app.courses.access import OwnMember, Seat, Teaching
from app.errors import Refusal
from app.site import CurrentSite, Site
from app.web.parameters import FormText, PageNumber, Search
from app.web.rendering import redirect, render

router = APIRouter(prefix="/courses/{course_id}", include_in_schema=False)


@router.get("/people")
def people_page(request: Request, site: CurrentSite, seat: Teaching, q: Search = "", page: PageNumber = 1) -> Response:
    return _people(request, site, seat, search=q, number=page)


@router.post("/instructors")
def add_instructor(request: Request, site: CurrentSite, seat: Teaching, email: FormText = "") -> Response:
    try:
        people.add_instructor(site, seat, email)
    except Refusal as refusal:
        return _people(request, site, seat, refusal)
    return redirect(f"/courses/{seat.course.id}/people")


@router.post("/people/{member_id}/remove")
def remove(site: CurrentSite, seat: Teaching, member: OwnMember) -> Response:
    people.remove(site, seat, member)
    return redirect("/courses" if member.id == seat.member.id else f"/courses/{seat.course.id}/people")


@router.post("/roster/preview")
def preview_roster(
    request: Request, site: CurrentSite, seat: Teaching, file: UploadFile | None = None, text: FormText = ""
) -> Response:
    try:
        text = (roster_file.decode(file.file.read()) if file else "") or text
        plan = roster.preview(site, seat, roster_file.read(text))
    except Refusal as refusal:
        return _people(request, site, seat, refusal)
    return render(request, "courses/roster.html", course=seat.course, plan=plan, text=text)


@router.post("/roster")
def apply_roster(site: CurrentSite, seat: Teaching, text: FormText = "") -> Response:
    roster.apply(site, seat, roster_file.read(text))
    return redirect(f"/courses/{seat.course.id}/people")


def _people(
    request: Request, site: Site, seat: Seat, refusal: Refusal | None = None, search: str = "", number: int = 1
) -> Response:
    with site.database.read() as session:
        return render(
            request,
            "courses/people.html",
            refusal.status if refusal else 200,
            course=seat.course,
            error=str(refusal or ""),
            instructors=people.everyone(session, seat.course.id, teaching=True),
            page=people.learners(session, seat.course.id, search, number),
            search=search,
        )
