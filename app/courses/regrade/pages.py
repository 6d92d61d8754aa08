"""Starting a regrade, watching it, and applying or discarding it."""

from fastapi import Request, Response
from sqlmodel import col, select

from app.courses.access import CanManage, OwnRegrade
from app.courses.assignments import editing
from app.courses.gradebook import ungraded
from app.courses.people.scope import InScope, scope_of
from app.courses.regrade import regrades
from app.courses.tables.regrades import Regrade
from app.site import CurrentSite
from app.web import forms
from app.web.parameters import FormText
from app.web.rendering import redirect, render

router = forms.page_router("/courses/{course_id}/regrades")
_LISTED = 50


@router.get("")
def listing(request: Request, site: CurrentSite, membership: CanManage) -> Response:
    with site.database.read() as session:
        items = editing.items_by_assignment(session, membership.course.id)
        query = select(Regrade).where(Regrade.course_id == membership.course.id).order_by(col(Regrade.id).desc())
        past = session.exec(query.limit(_LISTED)).all()
        stuck = ungraded.count(session, site.library, scope_of(session, membership))
    ids = {item.exercise_id for each in items.values() for item in each} & site.library.entries.keys()
    exercises = sorted(ids, key=site.library.title)
    return render(
        request,
        "courses/regrades.html",
        course=membership.course,
        library=site.library,
        exercises=exercises,
        regrades=past,
        ungraded=stuck,
    )


@router.post("")
def start(site: CurrentSite, membership: CanManage, exercise: FormText = "") -> Response:
    return redirect(f"/courses/{membership.course.id}/regrades/{regrades.start(site, membership, exercise).id}")


@router.get("/{regrade_id}")
def watch(request: Request, site: CurrentSite, membership: CanManage, regrade: OwnRegrade, scope: InScope) -> Response:
    with site.database.read() as session:
        preview = regrades.preview(session, regrade, scope) if regrade.state == "ready" else None
    shown = {"regrade": regrade, "preview": preview, "library": site.library}
    return render(request, "courses/regrade.html", course=membership.course, scope=scope, **shown)


@router.post("/{regrade_id}/apply")
def apply(site: CurrentSite, membership: CanManage, regrade: OwnRegrade) -> Response:
    regrades.apply(site, membership, regrade)
    return redirect(f"/courses/{membership.course.id}/regrades/{regrade.id}")


@router.post("/{regrade_id}/discard")
def discard(site: CurrentSite, membership: CanManage, regrade: OwnRegrade) -> Response:
    regrades.discard(site, regrade)
    return redirect(f"/courses/{membership.course.id}/regrades/{regrade.id}")
