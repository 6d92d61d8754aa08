"""The pages on which staff mark answers."""

from typing import Annotated

from fastapi import Form, Request, Response

from app import numbers
from app.courses.access import CanMark, CanSeeWork
from app.courses.marking import api, figures, leases, marks, names, parts, queue, rubrics, views
from app.courses.marking.parts import HandPart
from app.courses.marking.reaching import OwnAnswer, OwnPart, answer_address
from app.courses.people.scope import InScope, Scope
from app.courses.tables.people import Course
from app.library.pictures import picture_addresses
from app.site import CurrentSite, Site
from app.web import forms
from app.web.parameters import FormText, PageNumber
from app.web.rendering import for_templates, local_address, redirect, render

router = forms.page_router("/courses/{course_id}/marking")
_PART, _ANSWER = "/parts/{exercise_id}/{variable}", "/answers/{answer_id}"
_ANSWERS_A_PAGE = 100


@for_templates
def uses_marking(request: Request, course: Course) -> bool:
    site: Site = request.app.state.site
    with site.database.read() as session:
        return parts.is_in_use(session, site.library, course.id)


@router.get("")
def overview(request: Request, site: CurrentSite, scope: InScope) -> Response:
    return _render(request, site, scope, "overview", marking=api.get_marking(site, scope))


@router.post("/names")
def set_names(
    site: CurrentSite, membership: CanSeeWork, sent: forms.Sent, hidden: Annotated[bool, Form()] = False
) -> Response:
    names.set_hidden(site, membership, is_hidden=hidden)
    return redirect(local_address(sent.origin.page))


@router.get(_PART)
def part_page(request: Request, site: CurrentSite, scope: InScope, part: OwnPart, page: PageNumber = 1) -> Response:
    with site.database.read() as session:
        found, seen = views.queue_view(session, scope, part), rubrics.by_input(rubrics.of(session, part))
    shown = found.answers[(page - 1) * _ANSWERS_A_PAGE :][:_ANSWERS_A_PAGE]
    has_more = len(found.answers) > page * _ANSWERS_A_PAGE
    return _render(
        request, site, scope, "part", part, queue=found, seen=seen, shown=shown, page=page, has_more=has_more
    )


@router.post(f"{_PART}/rubric")
def edit_rubric(
    request: Request, site: CurrentSite, membership: CanMark, scope: InScope, part: OwnPart, sent: forms.Sent
) -> Response:
    changed = rubrics.edit(site, membership, part, sent)
    effect = f" That changed {numbers.counted(changed, 'mark')}." if changed else ""
    return forms.done(request, scope.link(part.address), f"The rubric is saved.{effect}")


@router.post(f"{_PART}/next")
def take_next(
    request: Request, site: CurrentSite, _marker: CanMark, scope: InScope, part: OwnPart, after: FormText = ""
) -> Response:
    return _go_on(request, site, scope, part, after)


@router.post(f"{_PART}/stop")
def stop(site: CurrentSite, membership: CanMark, scope: InScope, part: OwnPart) -> Response:
    leases.release(site, membership, part)
    return redirect(scope.link(part.address))


@router.get(_ANSWER)
def answer_page(request: Request, site: CurrentSite, scope: InScope, opened: OwnAnswer) -> Response:
    with site.database.read() as session:
        desk = views.desk(session, scope, opened.part, opened.answer)
        previous = views.marked_before(session, scope, opened.answer)
    return _render(request, site, scope, "answer", opened.part, desk=desk, previous=previous)


@router.post(f"{_ANSWER}/mark")
def give_mark(
    request: Request, site: CurrentSite, membership: CanMark, scope: InScope, opened: OwnAnswer, sent: forms.Sent
) -> Response:
    typed = dict(sent.typed)
    lists = {field: [value for name, value in sent.typed if name == field] for field in ("items", "also")}
    texts = {"points": typed.get("points") or None, "comment": typed.get("comment", "")}
    fields = marks.MarkFields.model_validate(lists | texts | {"revision": _seen_revision(sent)})
    given = marks.give(site, membership, opened.part, opened.answer.id, fields, sent, rubrics.typed_item(sent, "new"))
    if opened.answer.share is not None:
        return forms.done(request, scope.link(opened.address), given.in_words())
    return _go_on(request, site, scope, opened.part, opened.answer.id, given.in_words())


@router.post(f"{_ANSWER}/remove")
def remove_mark(
    request: Request, site: CurrentSite, membership: CanMark, scope: InScope, opened: OwnAnswer, sent: forms.Sent
) -> Response:
    marks.remove(site, membership, opened.part, opened.answer.id, _seen_revision(sent), sent)
    return forms.done(request, scope.link(opened.address), "The mark is taken back.")


@router.get(f"{_ANSWER}/drawing")
def drawing(request: Request, drawn: figures.Drawn) -> Response:
    return render(request, "practice/drawing.html", drawn=drawn)


def _seen_revision(sent: forms.SentForm) -> int:
    seen = (sent.origin.seen or {}).get("revision")
    return seen if isinstance(seen, int) else 0


def _go_on(request: Request, site: Site, scope: Scope, part: HandPart, after: str, notice: str = "") -> Response:
    if answer := leases.take_next(site, scope, part, after):
        address = scope.link(answer_address(part.course_id, answer.id))
        return forms.done(request, address, notice) if notice else redirect(address)
    with site.database.read() as session:
        is_done = all(each.is_marked for each in queue.of_part(session, scope, part))
    ending = "No answer to this part awaits marking." if is_done else "Colleagues are marking all the rest."
    return forms.done(request, scope.link(part.address), f"{notice} {ending}".strip())


def _render(
    request: Request, site: Site, scope: Scope, page: str, part: HandPart | None = None, /, **context: object
) -> Response:
    if part and part.spec:
        request.state.pictures = picture_addresses(site.library.required(part.exercise_id).exercise)
    with site.database.read() as session:
        context["names_hidden"] = names.are_hidden(session, scope.membership)
    return render(request, f"marking/{page}.html", course=scope.membership.course, scope=scope, part=part, **context)
