"""Moves from the LMS's frame to a tab of its own, still signed in. A browser keeps the two's cookies apart."""

from datetime import timedelta

from fastapi import Request, Response
from pydantic import BaseModel

from app.accounts import credentials, entering, pending, signing_in
from app.accounts.identity import CurrentCaller
from app.accounts.tables import Credential, User
from app.errors import Refusal
from app.site import CurrentSite
from app.web import forms, framing, throttle
from app.web.parameters import FormText
from app.web.rendering import local_address, redirect, render

router = forms.page_router(framing.NEW_TAB_PAGE)
_LIFETIME = timedelta(minutes=10)


class _Handover(BaseModel):
    credential_id: int | None = None
    # The cookie of a sign-in that is under way.
    browser: str | None = None


@router.get("")
def offer(request: Request, site: CurrentSite, caller: CurrentCaller, next: str = "/") -> Response:
    is_joining, ticket = next.startswith("/sign-in/join/"), ""
    handover = _Handover()
    if is_joining:
        handover.browser = request.cookies.get(pending.COOKIE)
    # An API token must not be turned into a session.
    elif "authorization" not in request.headers:
        handover.credential_id = caller.credential_id
    if handover != _Handover():
        site.throttle.spend(throttle.ACCOUNT_FORMS_BY_ADDRESS, caller.address)
        with site.database.write(is_repeatable=True) as session:
            ticket = pending.store(session, handover, _LIFETIME)
    return render(request, "lms/tab.html", next=next, ticket=ticket, is_joining=is_joining)


@router.post("")
def take_over(
    request: Request, site: CurrentSite, caller: CurrentCaller, ticket: FormText = "", next: FormText = "/"
) -> Response:
    visitor = entering.visitor_at(request, caller, takes_guest_work=False)
    with site.database.write() as session:
        handover = pending.redeem(session, _Handover, ticket)
        if handover is None:
            if ticket:
                raise Refusal(400, "That offer has been used or has expired. Reload the LMS's page, and try again.")
            return redirect(local_address(next))
        if handover.browser:
            pending.set_browser(request, handover.browser)
        credential = session.get(Credential, handover.credential_id) if handover.credential_id else None
        if credential is None or credential.user_id == caller.user.id:
            return redirect(local_address(next))
        secret = signing_in.begin_session(site, session, visitor, session.get_one(User, credential.user_id))
        credentials.backdate(session, secret, credential)
    return entering.enter(request, visitor, entering.Entry(secret), next)
