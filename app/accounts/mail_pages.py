"""Asking for a mailed link, and using it. Opening one changes nothing, since mail scanners open links too."""

from typing import Annotated

from fastapi import Form, Request, Response

from app.accounts import entering, identities, mail, mailed_links, signing_in, users
from app.accounts.entering import GuestWork, SigningIn
from app.accounts.identity import Caller, CurrentCaller, SignedIn
from app.accounts.services import AccountServices, CurrentServices
from app.errors import Refusal
from app.web import forms
from app.web.parameters import FormText
from app.web.rendering import local_address, render

router = forms.page_router()


def ask_for_link(request: Request, services: AccountServices, caller: Caller, email: str, next: str) -> Response:
    signing_in.require_passwords(services)
    return _on_its_way(request, "/reset?sent", mailed_links.ask(services, caller, email, next=local_address(next)))


@router.get("/reset")
def reset_page(request: Request, services: CurrentServices, _caller: CurrentCaller, next: str = "/") -> Response:
    mail.require(services.settings)
    signing_in.require_passwords(services)
    return render(request, "accounts/reset.html", next=next, hours=mailed_links.LIFETIME_HOURS)


@router.post("/reset")
def ask_for_reset(
    request: Request, services: CurrentServices, caller: CurrentCaller, email: FormText = "", next: FormText = "/"
) -> Response:
    return ask_for_link(request, services, caller, email, next)


@router.post("/account/address")
def ask_to_confirm(
    request: Request, services: CurrentServices, caller: SignedIn, email: FormText = "", password: FormText = ""
) -> Response:
    if caller.user.is_verified:
        raise Refusal(409, "Your address is verified already.")
    signing_in.confirm_owner(services, caller, password)
    return _on_its_way(request, "/account", mailed_links.ask(services, caller, email, to_confirm=True))


@router.get("/link/mail/{secret}")
def link_page(request: Request, services: CurrentServices, work: GuestWork, secret: str) -> Response:
    with services.database.read() as session:
        link = mailed_links.find(session, secret)
        if link.user_id:
            return render(request, "accounts/confirm_address.html", asked=link)
        holder = users.by_email(session, link.email)
        doubtful = identities.doubtful(session, holder) if holder else []
    return render(request, "accounts/mailed_link.html", email=link.email, holder=holder, doubtful=doubtful, work=work)


@router.post("/link/mail/{secret}")
def set_password(
    request: Request,
    services: CurrentServices,
    visitor: SigningIn,
    secret: str,
    password: FormText = "",
    ownership: Annotated[mailed_links.Ownership | None, Form()] = None,
) -> Response:
    return entering.enter(request, visitor, *mailed_links.sign_in(services, visitor, secret, password, ownership))


@router.post("/link/mail/{secret}/confirm")
def confirm(request: Request, services: CurrentServices, caller: SignedIn, secret: str) -> Response:
    courses = mailed_links.confirm(services, caller, secret)
    return forms.done(request, "/account", f"Your address is verified.{entering.places_notice(courses)}")


def _on_its_way(request: Request, page: str, email: str) -> Response:
    return forms.done(request, page, f"Look for our mail at {email}, and open its link.")
