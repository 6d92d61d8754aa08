"""Sends a browser to the provider, and takes it back: to sign in, or to connect the identity to its account."""

from typing import Annotated, Literal

from fastapi import Depends, Request, Response
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool

from app.accounts import arrivals, entering, identities, pending, signing_in
from app.accounts.identities import Profile
from app.accounts.identity import Caller, CurrentCaller, SignedIn, writer_id
from app.accounts.oidc import claims, provider
from app.accounts.services import AccountServices, CurrentServices
from app.accounts.tables import User
from app.errors import Refusal
from app.web import forms, throttle
from app.web.parameters import FormText
from app.web.rendering import local_address, redirect, render
from app.web.site_address import site_address

router = forms.page_router()
_CALLBACK = "/sign-in/oidc/callback"


class Purpose(BaseModel):
    next: str = "/account"
    takes_guest_work: bool = True
    # The account to connect the identity to, where this is not a sign-in.
    user_id: str | None = None


class Departure(BaseModel):
    purpose: Purpose
    authorization: provider.Authorization


def _with_provider(services: CurrentServices, caller: CurrentCaller) -> AccountServices:
    if not services.settings.oidc_issuer:
        raise Refusal(404, "This site has no single sign-on.")
    services.throttle.spend(throttle.ACCOUNT_FORMS_BY_ADDRESS, caller.address)
    return services


WithProvider = Annotated[AccountServices, Depends(_with_provider)]


@router.get("/sign-in/oidc")
async def begin(
    request: Request,
    services: WithProvider,
    next: str = "/",
    guest_work: Literal["take", "decline"] = "take",
    prompt: Literal["select_account"] | None = None,
) -> Response:
    purpose = Purpose(next=local_address(next), takes_guest_work=guest_work == "take")
    return redirect(await _depart(request, services, purpose, prompt))


@router.post("/sign-in/oidc")
async def begin_by_form(
    request: Request, services: WithProvider, visitor: entering.SigningIn, next: FormText = "/"
) -> Response:
    purpose = Purpose(next=local_address(next), takes_guest_work=visitor.takes_guest_work)
    return _leaving_page(request, await _depart(request, services, purpose))


@router.post("/account/identities")
async def connect(request: Request, caller: SignedIn, services: WithProvider, password: FormText = "") -> Response:
    await run_in_threadpool(signing_in.confirm_owner, services, caller, password)
    return _leaving_page(request, await _depart(request, services, Purpose(user_id=caller.user.id), "select_account"))


@router.get(_CALLBACK)
async def come_back(
    request: Request, services: WithProvider, caller: CurrentCaller, state: str = "", code: str = "", error: str = ""
) -> Response:
    def take() -> Departure:
        with services.database.write() as session:
            return pending.take(request, session, Departure, state)

    purpose = None
    try:
        departure = await run_in_threadpool(take)
        purpose = departure.purpose
        if error or not code:
            raise Refusal(403, f"The provider did not sign you in. It said: {error[:80] or 'nothing'}.")
        profile = claims.profile(
            services.settings, await provider.redeem(services.settings, departure.authorization, code)
        )
        return await run_in_threadpool(
            _connect if purpose.user_id else _admit, request, services, caller, purpose, profile
        )
    except Refusal as refusal:
        return render(request, "accounts/not_signed_in.html", refusal.status, message=str(refusal), purpose=purpose)


async def _depart(request: Request, services: AccountServices, purpose: Purpose, prompt: str | None = None) -> str:
    """Gives the provider's address for a new sign-in."""
    metadata = await provider.discover(services.settings)
    authorization = provider.Authorization(metadata=metadata, redirect_uri=site_address(request) + _CALLBACK)

    def keep() -> str:
        with services.database.write() as session:
            return pending.keep(request, session, Departure(purpose=purpose, authorization=authorization))

    return await provider.authorization_url(services.settings, authorization, await run_in_threadpool(keep), prompt)


def _leaving_page(request: Request, url: str) -> Response:
    """A page that goes on by itself, since the content security policy lets no form be redirected to another site."""
    return render(request, "accounts/leaving.html", url=url)


def _admit(request: Request, services: AccountServices, caller: Caller, purpose: Purpose, profile: Profile) -> Response:
    may_register = services.settings.registration or bool(services.settings.oidc_domains)
    visitor = entering.visitor_at(request, caller, takes_guest_work=purpose.takes_guest_work)
    # Without mail, registering tells as much, and nothing could prove the address later.
    hides = bool(services.settings.smtp_url and profile.email and not profile.is_email_verified)
    arrival = arrivals.Arrival(profile=profile, next=purpose.next, may_register=may_register, hides_accounts=hides)
    return arrivals.admit(request, services, visitor, arrival)


def _connect(
    request: Request, services: AccountServices, caller: Caller, purpose: Purpose, profile: Profile
) -> Response:
    if caller.user.id != purpose.user_id:
        raise Refusal(401, "You are no longer signed in to the account that asked for this.")
    with services.database.write() as session:
        user = session.get_one(User, writer_id(session, caller))
        courses = identities.join(services, session, user, profile)
    moved = f" Your address is now {user.email}." * (user.email != caller.email)
    return forms.done(request, purpose.next, f"It is connected.{moved}{entering.places_notice(courses)}")
