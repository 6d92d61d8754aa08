"""The route that gives the gradebook as a file."""

from dataclasses import replace
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Response

from app.courses.access import CanSeeWork, Membership
from app.courses.assignments import closing, editing
from app.courses.gradebook import grades
from app.courses.gradebook.exports import Choice, Export, File, is_upcoming
from app.courses.leaderboard.boards import challenges_of
from app.courses.people import members
from app.courses.people.scope import scope_of
from app.courses.tables.people import Course
from app.errors import Refusal
from app.site import CurrentSite, Site

router = APIRouter(prefix="/api/courses")


def export_of(site: Site, membership: Membership, choice: Choice) -> Export:
    with site.database.read() as session:
        learners = members.listed(session, scope_of(session, membership, choice.section).learners)
        book = grades.gradebook(session, membership.course, learners)
        items = editing.items_by_assignment(session, membership.course.id)
        open_challenge_ids = frozenset(
            each.id
            for each in book.assignments
            if any(challenges_of(site.library, item.exercise_id) for item in items.get(each.id, ()))
            and not closing.is_closed_for_all(session, each)
        )
        return Export(replace(book, open_challenge_ids=open_challenge_ids), choice)


def address(course: Course, export: Export, file: File) -> str:
    query = urlencode(export.choice_for(file).model_dump(exclude_none=True), doseq=True)
    return f"/api/courses/{course.id}/gradebook.csv?{query}"


@router.get("/{course_id}/gradebook.csv", response_class=Response, responses={200: {"content": {"text/csv": {}}}})
def export_gradebook(site: CurrentSite, membership: CanSeeWork, choice: Annotated[Choice, Query()]) -> Response:
    """A row for each learner. The `Link` header names any other files, of assignments that are not yet due."""
    course = membership.course
    export = export_of(site, membership, choice)
    first, *others = export.files or [File(export.layout.members, [])]
    # One that is not yet due will be in a later export. To leave out any other would lose its grades unnoticed.
    if missed := [each for file in others for each in file.assignments if choice.assignment or not is_upcoming(each)]:
        raise Refusal(
            409,
            f"“{first.assignments[0].title}” and “{missed[0].title}” have grades for different learners, and a blank "
            "cell would erase a grade. Export them apart with assignment=ID, or send zeros with ungraded=zero.",
        )
    part = f"-{first.assignments[0].id}" if choice.assignment and first.assignments else ""
    part += f"-section-{choice.section}" if choice.section else ""
    headers = {"Content-Disposition": f'attachment; filename="gradebook-{course.id}-{choice.form}{part}.csv"'}
    if others:
        headers["Link"] = ", ".join(f'<{address(course, export, file)}>; rel="related"' for file in others)
    return Response(export.as_csv(first), headers=headers, media_type="text/csv")
