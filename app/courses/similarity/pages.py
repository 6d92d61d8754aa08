"""An assignment's similar submissions, and any two of them side by side."""

from typing import NamedTuple

from fastapi import Request, Response
from markupsafe import Markup

from app.courses.access import OwnAssignment
from app.courses.assignments import editing
from app.courses.people.scope import InScope
from app.courses.similarity import comparing, findings
from app.site import CurrentSite
from app.web import forms, markup, search
from app.web.parameters import PageNumber, QueryText, RowId
from app.web.rendering import render

router = forms.page_router("/courses/{course_id}/assignments/{assignment_id}/similar")
_PAGE = 100


class _Line(NamedTuple):
    html: Markup
    # The number of the shared passage that it is in.
    passage: int | None


@router.get("")
def overview(
    request: Request,
    site: CurrentSite,
    scope: InScope,
    assignment: OwnAssignment,
    q: QueryText = "",
    exercise: QueryText = "",
    page: PageNumber = 1,
) -> Response:
    """Shows what was last found, and reloads itself while there is nothing yet to show."""
    is_current = comparing.bring_up_to_date(site, scope.membership, assignment)
    with site.database.read() as session:
        found, crowds = findings.listed(session, scope, assignment), findings.crowds(session, scope, assignment)
        items = editing.items_of(session, assignment.id)

    def is_wanted(each: findings.Finding | findings.Crowd) -> bool:
        is_named = not q or any(search.matches(q, f"{by.name} {by.label} {by.student_id}") for by in each.learners)
        return is_named and exercise in ("", each.exercise_id)

    wanted = list(filter(is_wanted, found))
    pairs, solutions = ([each for each in wanted if len(each.learners) == count] for count in (2, 1))
    response = render(
        request,
        "similarity/list.html",
        course=scope.membership.course,
        scope=scope,
        library=site.library,
        assignment=assignment,
        items=items,
        is_current=is_current,
        has_findings=bool(found or crowds),
        crowds=list(filter(is_wanted, crowds)),
        pairs=pairs,
        solutions=solutions,
        filters={"q": q, "exercise": exercise},
        page=page,
        page_size=_PAGE,
    )
    if not (is_current or found or crowds):
        response.headers["Refresh"] = "2"
    return response


@router.get("/{submission_id}")
def pair_page(
    request: Request,
    site: CurrentSite,
    scope: InScope,
    assignment: OwnAssignment,
    submission_id: RowId,
    other: RowId | None = None,
) -> Response:
    shown = findings.side_by_side(site, scope, assignment, submission_id, other)
    return render(
        request,
        "similarity/pair.html",
        course=scope.membership.course,
        scope=scope,
        assignment=assignment,
        title=site.library.title(shown.finding.exercise_id),
        shown=shown,
        listings=[_lines(side.code, [each[at] for each in shown.passages]) for at, side in enumerate(shown.sides)],
    )


def _lines(code: str, passages: list[list[int]]) -> list[_Line]:
    numbers = {line: number for number, lines in enumerate(passages, 1) for line in lines}
    return [_Line(html, numbers.get(line)) for line, html in enumerate(markup.python(code).split("\n"), 1)]
