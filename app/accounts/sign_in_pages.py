"""Signing in, registering, using a one-time link, and signing out."""

from typing import Annotated, Literal

from fastapi import Depends, Form, Request, Response

from app.accounts import credentials, devices, signing_in
from app.accounts.holdings import CurrentHoldings, WorkSummary
from app.accounts.identity import GUEST_COOKIE, CurrentCaller
from app.accounts.signing_in import Arrival
from app.errors import Refusal
from app.site import CurrentSite
from app.web import forms
from app.web.cookies import SESSION_COOKIE, clear_cookie
from app.web.parameters import FormText
from app.web.rendering import local_address, redirect, render

router = forms.page_router()


def _guest_work(site: CurrentSite, caller: CurrentCaller, holdings: CurrentHoldings) -> WorkSummary | None:
    if not (caller.is_guest and caller.is_stored):
        return None
    with site.database.read() as session:
        return holdings.summarise(session, caller.user)


GuestWork = Annotated[WorkSummary | None, Depends(_guest_work)]


async def _arrival(
    request: Request,
    caller: CurrentCaller,
    holdings: CurrentHoldings,
    work: GuestWork,
    sent: forms.Sent,
    guest_work: Annotated[Literal["take", "decline"] | None, Form()] = None,
) -> Arrival:
    if guest_work is None and sent.origin.id and work and work.exercise_ids:
        raise Refusal(409, "A guest has worked in this browser since the page was opened. Say whether that was you.")
    return Arrival(caller, devices.describe(request), holdings, takes_guest_work=guest_work != "decline")


Arriving = Annotated[Arrival, Depends(_arrival)]


@router.get("/sign-in")
def sign_in_page(request: Request, work: GuestWork, next: str = "/") -> Response:
    return render(request, "accounts/sign_in.html", work=work, next=next)


@router.post("/sign-in")
def sign_in(
    request: Request,
    site: CurrentSite,
    arrival: Arriving,
    work: GuestWork,
    email: FormText = "",
    password: FormText = "",
    next: FormText = "/",
) -> Response:
    return _enter(request, arrival, signing_in.sign_in(site, arrival, email, password), next, work)


@router.get("/register")
def register_page(request: Request, work: GuestWork, next: str = "/") -> Response:
    return render(request, "accounts/register.html", work=work, next=next)


@router.post("/register")
def register(
    request: Request,
    site: CurrentSite,
    arrival: Arriving,
    email: FormText = "",
    password: FormText = "",
    next: FormText = "/",
) -> Response:
    return _enter(request, arrival, signing_in.register(site, arrival, email, password), next)


@router.get("/link/{secret}")
def link_page(request: Request, site: CurrentSite, work: GuestWork, secret: str, next: str = "/") -> Response:
    """Opening a link does not use it up, since mail and chat programs open links to preview them."""
    with site.database.read() as session:
        user, _ = signing_in.link_owner(session, secret)
    return render(request, "accounts/link.html", email=user.email, work=work, next=next)


@router.post("/link/{secret}")
def use_link(
    request: Request,
    site: CurrentSite,
    arrival: Arriving,
    work: GuestWork,
    secret: str,
    password: FormText = "",
    next: FormText = "/",
) -> Response:
    return _enter(request, arrival, signing_in.use_link(site, arrival, secret, password), next, work)


@router.post("/sign-out")
def sign_out(request: Request, site: CurrentSite, caller: CurrentCaller) -> Response:
    if caller.credential_id:
        with site.database.write() as session:
            credentials.revoke(session, caller.user, caller.credential_id)
    clear_cookie(request, SESSION_COOKIE)
    return redirect("/?left=signed-out")


def _enter(request: Request, arrival: Arrival, secret: str, next: str, work: WorkSummary | None = None) -> Response:
    """`work` is given where the account may have drafts of its own."""
    devices.keep_session(request, secret)
    if arrival.caller.is_guest and arrival.takes_guest_work:
        clear_cookie(request, GUEST_COOKIE)
        if work and work.drafts:
            notice = "The guest's work is now in your account. Any draft that it displaced is kept under History."
            return forms.done(request, local_address(next), notice)
    return redirect(local_address(next))
