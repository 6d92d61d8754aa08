"""Signing in, registering, using a one-time link, and signing out."""

from typing import Annotated, Literal

from fastapi import Depends, Form, Request, Response

from app.accounts import credentials, devices, signing_in
from app.accounts.identity import GUEST_COOKIE, CurrentCaller
from app.accounts.services import CurrentServices, WorkSummary
from app.accounts.signing_in import SignInRequest
from app.errors import Refusal
from app.web import forms
from app.web.cookies import SESSION_COOKIE, clear_cookie
from app.web.parameters import FormText
from app.web.rendering import local_address, redirect, render

router = forms.page_router()


def _guest_work(services: CurrentServices, caller: CurrentCaller) -> WorkSummary | None:
    if not (caller.is_guest and caller.is_stored):
        return None
    with services.database.read() as session:
        return services.own_data.summarise(session, caller.user)


GuestWork = Annotated[WorkSummary | None, Depends(_guest_work)]


async def _sign_in_request(
    request: Request,
    caller: CurrentCaller,
    work: GuestWork,
    sent: forms.Sent,
    guest_work: Annotated[Literal["take", "decline"] | None, Form()] = None,
) -> SignInRequest:
    if guest_work is None and sent.origin.id and work and work.exercise_ids:
        raise Refusal(409, "A guest has worked in this browser since the page was opened. Say whether that was you.")
    return SignInRequest(caller, devices.describe(request), takes_guest_work=guest_work != "decline")


SigningIn = Annotated[SignInRequest, Depends(_sign_in_request)]


@router.get("/sign-in")
def sign_in_page(request: Request, work: GuestWork, next: str = "/") -> Response:
    return render(request, "accounts/sign_in.html", work=work, next=next)


@router.post("/sign-in")
def sign_in(
    request: Request,
    services: CurrentServices,
    visitor: SigningIn,
    work: GuestWork,
    email: FormText = "",
    password: FormText = "",
    next: FormText = "/",
) -> Response:
    return _enter(request, visitor, signing_in.sign_in(services, visitor, email, password), next, work)


@router.get("/register")
def register_page(request: Request, work: GuestWork, next: str = "/") -> Response:
    return render(request, "accounts/register.html", work=work, next=next)


@router.post("/register")
def register(
    request: Request,
    services: CurrentServices,
    visitor: SigningIn,
    email: FormText = "",
    password: FormText = "",
    next: FormText = "/",
) -> Response:
    return _enter(request, visitor, signing_in.register(services, visitor, email, password), next)


@router.get("/link/{secret}")
def link_page(request: Request, services: CurrentServices, work: GuestWork, secret: str, next: str = "/") -> Response:
    """Asks before using a one-time link, since mail and chat programs open links to preview them."""
    with services.database.read() as session:
        user, _ = signing_in.link_owner(session, secret)
    return render(request, "accounts/link.html", email=user.email, work=work, next=next)


@router.post("/link/{secret}")
def use_link(
    request: Request,
    services: CurrentServices,
    visitor: SigningIn,
    work: GuestWork,
    secret: str,
    password: FormText = "",
    next: FormText = "/",
) -> Response:
    return _enter(request, visitor, signing_in.use_link(services, visitor, secret, password), next, work)


@router.post("/sign-out")
def sign_out(request: Request, services: CurrentServices, caller: CurrentCaller) -> Response:
    if caller.credential_id:
        with services.database.write() as session:
            credentials.revoke(session, caller.user, caller.credential_id)
    clear_cookie(request, SESSION_COOKIE)
    return redirect("/?left=signed-out")


def _enter(
    request: Request, visitor: SignInRequest, secret: str, next: str, work: WorkSummary | None = None
) -> Response:
    """`work` is given where the account may have drafts of its own."""
    devices.keep_session(request, secret)
    if visitor.caller.is_guest and visitor.takes_guest_work:
        clear_cookie(request, GUEST_COOKIE)
        if work and work.drafts:
            notice = "The guest's work is now in your account. Any draft that it displaced is kept under History."
            return forms.done(request, local_address(next), notice)
    return redirect(local_address(next))
