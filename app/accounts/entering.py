"""What the pages that sign someone in share: the question about a guest's work, and the last step."""

from collections.abc import Sequence
from typing import Annotated, Literal

from fastapi import Depends, Form, Request, Response

from app.accounts import devices
from app.accounts.identity import GUEST_COOKIE, Caller, CurrentCaller
from app.accounts.services import CurrentServices, WorkSummary
from app.accounts.signing_in import SignInRequest
from app.errors import Refusal
from app.web import forms
from app.web.cookies import clear_cookie
from app.web.rendering import local_address, redirect


def guest_work_of(services: CurrentServices, caller: CurrentCaller) -> WorkSummary | None:
    if not (caller.is_guest and caller.is_stored):
        return None
    with services.database.read() as session:
        return services.own_data.summarise(session, caller.user)


GuestWork = Annotated[WorkSummary | None, Depends(guest_work_of)]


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


def enter(
    request: Request,
    visitor: SignInRequest,
    secret: str,
    next: str,
    work: WorkSummary | None = None,
    courses: Sequence[str] = (),
) -> Response:
    """Gives the browser its session and sends it on.

    `work` is given where the account may have drafts of its own, and `courses` where its address has claimed places.
    """
    devices.keep_session(request, secret)
    notices = [places_notice(courses)] if courses else []
    if visitor.caller.is_guest and visitor.takes_guest_work:
        clear_cookie(request, GUEST_COOKIE)
        if work and work.drafts:
            notices.append(
                "The guest's work is now in your account. Any draft that it displaced is kept under History."
            )
    return forms.done(request, local_address(next), " ".join(notices)) if notices else redirect(local_address(next))


def places_notice(courses: Sequence[str]) -> str:
    titles = ", ".join(f"“{title}”" for title in courses)
    return f"Your address is on the roster of {titles}, so you are enrolled. You can leave under Courses."
