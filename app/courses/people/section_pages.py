"""The page on which instructors make sections, and put learners in them."""

from typing import Annotated

from fastapi import Form, Request, Response

from app.courses.access import CanManage, OwnMember, OwnSection
from app.courses.people import section_editing
from app.courses.people.scope import scope_of
from app.site import CurrentSite
from app.web import forms
from app.web.parameters import FormText, RowId, Title
from app.web.rendering import render

router = forms.page_router("/courses/{course_id}")
_Name = Annotated[Title, Form()]


@router.get("/sections")
def sections_page(request: Request, site: CurrentSite, membership: CanManage) -> Response:
    with site.database.read() as session:
        scope = scope_of(session, membership)
        sizes = section_editing.sizes(session, scope)
    return render(request, "people/sections.html", course=membership.course, sections=scope.sections, sizes=sizes)


@router.post("/sections")
def create(request: Request, site: CurrentSite, membership: CanManage, name: _Name) -> Response:
    section = section_editing.create(site, membership, name)
    return _done(request, section.course_id, f"“{section.name}” is made.")


@router.post("/sections/{section_id}")
def rename(
    request: Request, site: CurrentSite, membership: CanManage, section: OwnSection, sent: forms.Sent, name: _Name
) -> Response:
    section_editing.rename(site, membership, section.id, name, sent)
    return _done(request, section.course_id, "The name is saved.")


@router.post("/sections/{section_id}/learners")
def add_learners(
    request: Request, site: CurrentSite, membership: CanManage, section: OwnSection, learners: FormText = ""
) -> Response:
    section_editing.add_learners(site, membership, section.id, learners)
    return _done(request, section.course_id, f"They are in “{section.name}”.")


@router.post("/sections/{section_id}/delete")
def erase(request: Request, site: CurrentSite, membership: CanManage, section: OwnSection) -> Response:
    section_editing.erase(site, membership, section.id)
    return _done(request, section.course_id, f"“{section.name}” is deleted.")


@router.post("/people/{member_id}/sections")
def place(
    request: Request,
    site: CurrentSite,
    membership: CanManage,
    member: OwnMember,
    sent: forms.Sent,
    sections: Annotated[list[RowId], Form(default_factory=list)],
) -> Response:
    section_editing.place(site, membership, member.id, sections, sent)
    return forms.done(request, f"/courses/{member.course_id}/people/{member.id}", "Their sections are saved.")


def _done(request: Request, course_id: int, notice: str) -> Response:
    return forms.done(request, f"/courses/{course_id}/sections", notice)
