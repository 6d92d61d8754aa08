"""Signing in, registering, using a one-time link, and signing out."""

from fastapi import Request, Response

from app.accounts import credentials, identities, mail_pages, signing_in
from app.accounts.entering import Entry, GuestWork, SigningIn, enter
from app.accounts.identity import CurrentCaller
from app.accounts.services import CurrentServices
from app.web import forms
from app.web.cookies import SESSION_COOKIE, clear_cookie
from app.web.parameters import FormText
from app.web.rendering import redirect, render

router = forms.page_router()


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
    return enter(request, visitor, Entry(signing_in.sign_in(services, visitor, email, password), work), next)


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
    if services.settings.smtp_url:
        # The mailed link makes the account, so that this reply need not say whether the address has one.
        signing_in.require_registration(services)
        return mail_pages.ask_for_link(request, services, visitor.caller, email, next)
    return enter(request, visitor, Entry(signing_in.register(services, visitor, email, password)), next)


@router.get("/link/{secret}")
def link_page(request: Request, services: CurrentServices, work: GuestWork, secret: str, next: str = "/") -> Response:
    """Asks before using a one-time link, since mail and chat programs open links to preview them."""
    with services.database.read() as session:
        user, _ = signing_in.link_owner(session, secret)
        doubtful = identities.doubtful(session, user)
    return render(request, "accounts/link.html", email=user.email, doubtful=doubtful, work=work, next=next)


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
    return enter(request, visitor, Entry(signing_in.use_link(services, visitor, secret, password), work), next)


@router.post("/sign-out")
def sign_out(request: Request, services: CurrentServices, caller: CurrentCaller) -> Response:
    if caller.credential_id:
        with services.database.write() as session:
            credentials.revoke(session, caller.user, caller.credential_id)
    clear_cookie(request, SESSION_COOKIE)
    return redirect("/?left=signed-out")
