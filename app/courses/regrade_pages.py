"""Starting a regrade, watching it, and applying or discarding it."""

from fastapi import APIRouter, Request, Response
from sqlmodel import col, select

from app.courses import assignments, regrades
from app.courses.access import OwnRegrade, Teaching
from app.courses.tables import Regrade
from app.site import CurrentSite
from app.web.parameters import FormText
from app.web.rendering import redirect, render

router = APIRouter(prefix="/courses/{course_id}/regrades", include_in_schema=False)
_LISTED = 50


@router.get("")
def listing(request: Request, site: CurrentSite, seat: Teaching) -> Response:
    with site.database.read() as session:
        items = assignments.items_by_assignment(session, seat.course.id)
        query = select(Regrade).where(Regrade.course_id == seat.course.id).order_by(col(Regrade.id).desc())
        past = session.exec(query.limit(_LISTED)).all()
    ids = {item.exercise_id for each in items.values() for item in each} & site.library.entries.keys()
    exercises = sorted(ids, key=site.library.title)
    return render(
        request, "courses/regrades.html", course=seat.course, library=site.library, exercises=exercises, regrades=past
    )


@router.post("")
def start(site: CurrentSite, seat: Teaching, exercise: FormText = "") -> Response:
    return redirect(f"/courses/{seat.course.id}/regrades/{regrades.start(site, seat, exercise).id}")


@router.get("/{regrade_id}")
def watch(request: Request, site: CurrentSite, seat: Teaching, regrade: OwnRegrade) -> Response:
    with site.database.read() as session:
        preview = regrades.preview(session, regrade) if regrade.state == "ready" else None
    title = site.library.title(regrade.exercise_id)
    return render(request, "courses/regrade.html", course=seat.course, regrade=regrade, title=title, preview=preview)


@router.post("/{regrade_id}/apply")
def apply(site: CurrentSite, seat: Teaching, regrade: OwnRegrade) -> Response:
    regrades.apply(site, seat, regrade)
    return redirect(f"/courses/{seat.course.id}/regrades/{regrade.id}")


@router.post("/{regrade_id}/discard")
def discard(site: CurrentSite, seat: Teaching, regrade: OwnRegrade) -> Response:
    regrades.discard(site, regrade)
    return redirect(f"/courses/{seat.course.id}/regrades")
