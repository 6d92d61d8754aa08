"""The JSON API by which staff mark answers."""

from fastapi import APIRouter, Response
from pydantic import BaseModel, ConfigDict, Field

from app.courses.access import CanMark, CanSeeWork
from app.courses.marking import figures, leases, marks, names, questions, rubrics, views
from app.courses.marking.reaching import OwnAnswer, OwnPart
from app.courses.people.scope import InScope
from app.site import CurrentSite
from app.web.forms import SentForm
from app.web.parameters import QueryText
from graders import WithFigures

router = APIRouter(prefix="/api/courses/{course_id}/marking")
_PART, _ANSWER = "/parts/{exercise_id}/{variable}", "/answers/{answer_id}"


class Names(BaseModel):
    model_config = ConfigDict(extra="forbid")

    names_hidden: bool


class Overview(Names):
    parts: list[views.ListedPart]
    open_threads: int = Field(description="Second looks and replies that wait for staff.")


@router.get("")
def get_marking(site: CurrentSite, scope: InScope) -> Overview:
    """The parts that staff mark, and how far each has got."""
    with site.database.read() as session:
        return Overview(
            names_hidden=names.are_hidden(session, scope.membership),
            parts=views.overview(session, site.library, scope),
            open_threads=questions.count_open(session, scope),
        )


@router.put("/names")
def set_names(site: CurrentSite, membership: CanSeeWork, body: Names) -> Names:
    """Hides or shows the learners' names, for the caller."""
    names.set_hidden(site, membership, is_hidden=body.names_hidden)
    return body


@router.get(_PART)
def get_queue(site: CurrentSite, scope: InScope, part: OwnPart) -> views.QueueView:
    """A part's rubric and answers."""
    with site.database.read() as session:
        return views.queue_view(session, scope, part)


@router.put(f"{_PART}/rubric")
def replace_rubric(
    site: CurrentSite, membership: CanMark, part: OwnPart, body: rubrics.RubricFields
) -> rubrics.RubricFields:
    """Replaces the rubric, and changes every mark that was given by it."""
    return rubrics.replace(site, membership, part, body)


@router.post(f"{_PART}/next")
def take_next(
    site: CurrentSite, _marker: CanMark, scope: InScope, part: OwnPart, after: QueryText = ""
) -> views.Desk | None:
    """Leases the next free answer and those like it, in place of the caller's last. Null if none is free."""
    if (answer := leases.take_next(site, scope, part, after)) is None:
        return None
    with site.database.read() as session:
        return views.desk(session, scope, part, answer)


@router.delete(f"{_PART}/lease", status_code=204)
def release(site: CurrentSite, membership: CanMark, part: OwnPart) -> None:
    """Gives up the caller's answers to this part."""
    leases.release(site, membership, part)


@router.get(_ANSWER)
def get_answer(site: CurrentSite, scope: InScope, opened: OwnAnswer) -> views.Desk:
    with site.database.read() as session:
        return views.desk(session, scope, opened.part, opened.answer)


@router.post(f"{_ANSWER}/lease", status_code=204)
def hold(site: CurrentSite, membership: CanMark, opened: OwnAnswer) -> None:
    """Leases the answer for 5 minutes, or renews the lease. 409 while a colleague has it."""
    leases.hold(site, membership, opened.part, opened.answer.id)


@router.put(f"{_ANSWER}/mark")
def give_mark(site: CurrentSite, membership: CanMark, opened: OwnAnswer, body: marks.MarkFields) -> marks.Given:
    return marks.give(site, membership, opened.part, opened.answer.id, body, SentForm())


@router.delete(f"{_ANSWER}/mark", status_code=204)
def remove_mark(site: CurrentSite, membership: CanMark, opened: OwnAnswer, revision: int = 0) -> None:
    """Takes the mark back, so that the answer awaits marking again."""
    marks.remove(site, membership, opened.part, opened.answer.id, revision, SentForm())


@router.get(f"{_ANSWER}/figure", response_class=Response, responses={200: {"content": {"image/*": {}}}})
def get_uploaded_figure(figure: figures.Uploaded) -> Response:
    return Response(figure.data, media_type=figure.media_type)


@router.get(f"{_ANSWER}/drawing")
async def get_drawing(drawn: figures.Drawn) -> WithFigures:
    """Runs the submission's code, and gives what it draws."""
    return drawn
