"""The operator's pages: finding people, changing their roles, and making sign-in links."""

import logging
from dataclasses import dataclass
from typing import Annotated

from fastapi import Form, Request, Response
from sqlmodel import Session, col, select

from app.accounts import identities, users
from app.accounts.identity import Caller, Operator, require_operator
from app.accounts.tables import User
from app.courses.access import memberships
from app.courses.people import staff
from app.errors import Refusal
from app.site import CurrentSite, Site
from app.web import forms, search
from app.web.parameters import QueryText
from app.web.rendering import render
from app.web.site_address import site_address

router = forms.page_router("/operator")
_MOST_SHOWN = 100
# Warnings, so that the default log says who gave whom access.
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Found:
    shown: list[User]
    total: int


@router.get("")
def people_page(request: Request, site: CurrentSite, _operator: Operator, q: QueryText = "") -> Response:
    with site.database.read() as session:
        return render(request, "operator/people.html", found=_find(session, q), search=q)


@router.get("/people/{user_id}")
def person_page(request: Request, site: CurrentSite, _operator: Operator, user_id: str) -> Response:
    return _person_page(request, site, user_id)


@router.post("/people/{user_id}/role")
def set_role(
    request: Request,
    site: CurrentSite,
    operator: Operator,
    sent: forms.Sent,
    user_id: str,
    role: Annotated[users.Role, Form()],
) -> Response:
    with site.database.write() as session:
        user = _to_change(session, operator, user_id)
        role = sent.merged({"role": role}, {"role": user.role})["role"]
        if user.id == operator.user.id and role != user.role:
            raise Refusal(409, "Another operator must change your role, so that the site always has one.")
        if role != "learner" and user.has_address and not user.is_verified:
            sent.confirm(f"Nothing shows that {user.email} is this person's address. Do you vouch for the account?")
        users.set_role(user, role)
        _log.warning("%s gave %s the role %s.", operator.email, user.email, role)
        unattended = [
            f" “{each.title}” has no instructor who can enter it." for each in staff.unattended(session, user)
        ]
    return forms.done(request, f"/operator/people/{user_id}", "The role is saved." + "".join(unattended))


@router.post("/people/{user_id}/link")
def make_link(request: Request, site: CurrentSite, operator: Operator, user_id: str) -> Response:
    with site.database.write() as session:
        user = _to_change(session, operator, user_id)
        link = users.one_time_link(session, user, site_address(request))
    _log.warning("%s made a sign-in link for %s.", operator.email, user.email)
    return _person_page(request, site, user_id, link)


def _find(session: Session, query: str) -> Found:
    """The accounts that match, operators and instructors first. Python matches them, as it does a course's members."""
    order = (col(User.is_operator).desc(), col(User.is_instructor).desc(), col(User.email))
    rows = session.exec(select(User.id, User.name, User.email).where(col(User.email).is_not(None)).order_by(*order))
    # A stand-in has the address that it replaced, with a dot for the @.
    words = query.replace("@", " ")
    ids = [user_id for user_id, name, email in rows if not words or search.matches(words, f"{name} {email}")]
    return Found(list(session.exec(select(User).where(col(User.id).in_(ids[:_MOST_SHOWN])).order_by(*order))), len(ids))


def _account(session: Session, user_id: str) -> User:
    user = session.get(User, user_id)
    if user is None or user.email is None:
        raise Refusal(404, "There is no such account.")
    return user


def _to_change(session: Session, operator: Caller, user_id: str) -> User:
    # Two operators may be taking each other's role at once.
    require_operator(session.get(User, operator.user.id))
    return _account(session, user_id)


def _person_page(request: Request, site: Site, user_id: str, link: str = "") -> Response:
    with site.database.read() as session:
        person = _account(session, user_id)
        known_as, courses = identities.of(session, person), memberships(session, user_id)
    return render(
        request, "operator/person.html", person=person, identities=known_as, memberships=courses, new_link=link
    )
