"""The gradebook, and the list of what could not be graded."""

from fastapi import Request, Response

from app.courses.gradebook import grades, passback, ungraded
from app.courses.people import members
from app.courses.people.scope import InScope
from app.site import CurrentSite
from app.web import forms
from app.web.parameters import PageNumber, QueryText, RowId
from app.web.rendering import render

router = forms.page_router("/courses/{course_id}/gradebook")


@router.get("")
def gradebook(request: Request, site: CurrentSite, scope: InScope, q: QueryText = "", page: PageNumber = 1) -> Response:
    course = scope.membership.course
    with site.database.read() as session:
        found = members.page(session, scope.learners, q, page)
        book = grades.gradebook(session, course, found.members)
        stuck = ungraded.count(session, site.library, scope) if book.notes else 0
        sent = passback.read(session, scope.membership, [member.id for member in found.members])
    shown = {"book": book, "page": found, "search": q, "ungraded": stuck, "passback": sent}
    return render(request, "courses/gradebook.html", course=course, scope=scope, **shown)


@router.get("/ungraded")
def not_graded(request: Request, site: CurrentSite, scope: InScope, before: RowId | None = None) -> Response:
    with site.database.read() as session:
        attempts = ungraded.listed(session, site.library, scope, before)
    return render(
        request,
        "courses/ungraded.html",
        course=scope.membership.course,
        scope=scope,
        library=site.library,
        attempts=attempts,
        has_older=len(attempts) == ungraded.PAGE,
    )
