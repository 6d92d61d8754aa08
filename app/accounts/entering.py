"""What the pages that sign someone in share: the question about a guest's work, and the last step."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import Depends, Form, Request, Response
from sqlmodel import Session

from app.accounts import devices
from app.accounts.identity import GUEST_COOKIE, Caller, CurrentCaller
from app.accounts.services import AccountServices, CurrentServices, WorkSummary
from app.accounts.signing_in import SignInRequest
from app.errors import Refusal
from app.web import forms
from app.web.cookies import clear_cookie
from app.web.rendering import local_address, redirect


@dataclass(frozen=True)
class Entry:
    """A new session, and what to tell its owner."""

    secret: str
    # The guest's work, where the account may have drafts of its own.
    work: WorkSummary | None = None
    # The courses in which the account's address has just claimed a place.
    courses: Sequence[str] = ()


def guest_work(services: AccountServices, session: Session, caller: Caller) -> WorkSummary | None:
    return services.own_data.summarise(session, caller.user) if caller.is_guest and caller.is_stored else None


def _guest_work(services: CurrentServices, caller: CurrentCaller) -> WorkSummary | None:
    with services.database.read() as session:
        return guest_work(services, session, caller)


GuestWork = Annotated[WorkSummary | None, Depends(_guest_work)]


def visitor_at(request: Request, caller: Caller, *, takes_guest_work: bool) -> SignInRequest:
    return SignInRequest(caller, devices.describe(request), takes_guest_work)


async def _sign_in_request(
    request: Request,
    caller: CurrentCaller,
    work: GuestWork,
    sent: forms.Sent,
    guest_work: Annotated[Literal["take", "decline"] | None, Form()] = None,
) -> SignInRequest:
    if guest_work is None and sent.origin.id and work and work.exercise_ids:
        raise Refusal(409, "A guest has worked in this browser since the page was opened. Say whether that was you.")
    return visitor_at(request, caller, takes_guest_work=guest_work != "decline")


SigningIn = Annotated[SignInRequest, Depends(_sign_in_request)]


def enter(request: Request, visitor: SignInRequest, entry: Entry, next: str) -> Response:
    """Gives the browser its session, and sends it on."""
    devices.keep_session(request, entry.secret)
    notice = places_notice(entry.courses)
    if visitor.caller.is_guest and visitor.takes_guest_work:
        clear_cookie(request, GUEST_COOKIE)
        if entry.work and entry.work.drafts:
            notice += " The guest's work is now in your account. Any draft that it displaced is kept under History."
    return forms.done(request, local_address(next), notice.strip()) if notice else redirect(local_address(next))


def places_notice(courses: Sequence[str]) -> str:
    titles = ", ".join(f"“{title}”" for title in courses)
    return titles and f" You are on the roster of {titles}, and are now enrolled. You can leave on a course's page."
