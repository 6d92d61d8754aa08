"""The addresses that a platform is given: to register, to begin a launch, to finish one, and for the tool's keys.

A launch is OpenID Connect begun by the platform. `login` sends the browser back to it with a state and a nonce, and it
posts a signed id token to `launch`. The state works once, and only in the browser that it was given to.
"""

import secrets
from collections.abc import Mapping
from typing import Annotated, Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from fastapi import APIRouter, Depends, Request, Response
from limits import RateLimitItemPerMinute
from pydantic import BaseModel
from starlette.concurrency import run_in_threadpool

from app.accounts import arrivals, entering, pending
from app.accounts.identities import Profile, one_line
from app.accounts.identity import Caller, CurrentCaller
from app.errors import Refusal
from app.lms import launches, platforms, registration
from app.lms.protocol import addresses, keys, roles
from app.lms.protocol.claims import Launch
from app.lms.tables import Platform
from app.site import CurrentSite, Site
from app.web import cookies, framing
from app.web.rendering import redirect, render
from app.web.site_address import site_address

router = APIRouter(prefix="/lti", include_in_schema=False)
_STEPS_BY_ADDRESS = RateLimitItemPerMinute(6_000, namespace="launch steps by address")
_LOGIN_PARAMETERS = ("iss", "login_hint", "lti_message_hint", "client_id", "lti_deployment_id", "target_link_uri")
_PROBED = "cookie_sent"
_START_AGAIN = (
    "This launch has been used, has expired, or began in another browser. Open the link in the LMS again. "
    "If this comes back, your browser is blocking this site's cookies."
)


class _Login(BaseModel):
    platform_id: int
    nonce: str


async def _parameters(request: Request, site: CurrentSite) -> Mapping[str, str]:
    address = request.client.host if request.client else ""
    await run_in_threadpool(site.throttle.spend, _STEPS_BY_ADDRESS, address)
    async with request.form(max_files=0) as form:
        return {**request.query_params, **{name: value for name, value in form.items() if isinstance(value, str)}}


Parameters = Annotated[Mapping[str, str], Depends(_parameters)]


@router.get("/jwks")
def public_keys(site: CurrentSite) -> dict[str, Any]:
    return keys.public_set(site.database)


@router.get("/register/{secret}")
def register(
    request: Request, site: CurrentSite, secret: str, openid_configuration: str = "", registration_token: str = ""
) -> Response:
    own_address = site_address(request)
    platform = registration.register(site.database, secret, openid_configuration, registration_token, own_address)
    return render(request, "lms/registered.html", platform=platform)


@router.api_route("/login", methods=["GET", "POST"])
def login(request: Request, site: CurrentSite, sent: Parameters) -> Response:
    if not (sent.get("iss") and sent.get("login_hint")):
        raise Refusal(400, "This address is for an LMS to call, with `iss` and `login_hint`.")
    with site.database.read() as session:
        platform = platforms.find(session, sent["iss"], sent.get("client_id", ""), sent.get("lti_deployment_id", ""))
    if framing.is_framed(request) and not cookies.has_partition(request):
        return _try_cookies(request, sent)
    nonce = secrets.token_urlsafe(24)
    with site.database.write(is_repeatable=True) as session:
        state = pending.keep(request, session, _Login(platform_id=platform.id, nonce=nonce))
    asked = {name: sent[name] for name in ("login_hint", "lti_message_hint") if name in sent}
    asked |= {"scope": "openid", "response_type": "id_token", "response_mode": "form_post", "prompt": "none"}
    asked |= {"client_id": platform.client_id, "redirect_uri": f"{site_address(request)}/lti/launch"}
    parts = urlsplit(platform.auth_url)
    query = urlencode([*parse_qsl(parts.query), *asked.items(), ("state", state), ("nonce", nonce)])
    return redirect(parts._replace(query=query).geturl())


def _try_cookies(request: Request, sent: Mapping[str, str]) -> Response:
    """Finds out whether the frame keeps cookies. It must be now, since a platform answers each login only once."""
    again = f"/lti/login?{urlencode({name: sent[name] for name in _LOGIN_PARAMETERS if name in sent})}"
    if _PROBED in sent:
        request.state.form_action = framing.ANY_PLATFORM
        return render(request, "lms/no_cookies.html", address=again)
    cookies.begin_partition(request)
    return redirect(f"{again}&{_PROBED}=1")


@router.post("/launch")
async def launch(request: Request, site: CurrentSite, caller: CurrentCaller, sent: Parameters) -> Response:
    from app.lms.protocol import id_tokens

    state = sent.get("state", "")
    platform, deployment_ids, nonce = await run_in_threadpool(_expected, request, site, state)
    if "error" in sent:
        reason = one_line(sent.get("error_description") or sent["error"])
        raise Refusal(403, f"The LMS did not sign you in: {reason}. Open the link in the LMS again.")
    checked = await id_tokens.verify(sent.get("id_token", ""), platform, deployment_ids, nonce)
    return await run_in_threadpool(_sign_in, request, site, caller, state, platform, checked)


def _expected(request: Request, site: Site, state: str) -> tuple[Platform, list[str], str]:
    with site.database.read() as session:
        try:
            begun = pending.read(request, session, _Login, state)
        except Refusal:
            raise Refusal(400, _START_AGAIN) from None
        platform = session.get(Platform, begun.platform_id)
        if platform is None:
            raise Refusal(404, "This LMS is no longer registered here.")
        return platform, platforms.deployments(session, platform), begun.nonce


def _sign_in(request: Request, site: Site, caller: Caller, state: str, platform: Platform, launch: Launch) -> Response:
    onward = None if launch.context else "/"
    with site.database.write() as session:
        pending.take(request, session, _Login, state)
        presumed = launches.presumed_account(session, platform, launch)
        if launch.context and roles.role_of(launch.roles):
            step = launches.Checked(platform_id=platform.id, launch=launch)
            onward = f"/lti/launches/{pending.keep(request, session, step)}"
        elif launch.context:
            launches.turn_away(session, platform, launch)
    if onward is None:
        raise Refusal(403, "Your role in this course opens nothing here. It is for learners, assistants and teachers.")
    framing.allow(request, _origins(platform, launch))
    # People can edit their address in many an LMS, so its word is no proof.
    profile = Profile(
        provider=platform.provider,
        subject=launch.sub,
        provider_name=platform.name,
        name=launch.full_name,
        email=launch.email,
    )
    # On a shared computer, a guest's work may be someone else's.
    visitor = entering.visitor_at(request, caller, takes_guest_work=False)
    arrival = arrivals.Arrival(profile=profile, next=onward, presumed_account=presumed)
    return arrivals.admit(request, site, visitor, arrival)


def _origins(platform: Platform, launch: Launch) -> list[str]:
    """Where the LMS's pages are. A school's Canvas is not at its issuer, but the launch's own addresses are there."""
    urls = [launch.presentation.return_url, launch.deep_linking.deep_link_return_url if launch.deep_linking else ""]
    urls += [launch.grades.lineitems, launch.roster.context_memberships_url, platform.issuer, platform.auth_url]
    return [addresses.origin(url) for url in urls if url]
