"""Signing in and out, and the account page."""

import re
from collections.abc import Callable

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from app.accounts import credentials, signing_in
from app.accounts.identity import GUEST_COOKIE, SESSION_COOKIE, Caller, CurrentCaller, SignedIn
from app.errors import Refusal
from app.server import own_data
from app.site import CurrentSite, Site
from app.web.cookies import clear_cookie, set_cookie
from app.web.parameters import FormText, RowId
from app.web.rendering import redirect, render, with_headers

router = APIRouter(include_in_schema=False)

_BROWSERS = {"Firefox": "Firefox", "Edg": "Edge", "Chrom": "Chrome", "Safari": "Safari", "": "A browser"}
_SYSTEMS = {"Android": "Android", "iPhone": "iPhone", "Windows": "Windows", "Mac": "macOS", "Linux": "Linux"}


@router.get("/sign-in")
def sign_in_page(request: Request, _: CurrentCaller, next: str = "/") -> Response:
    return render(request, "accounts/sign_in.html", next=next)


@router.post("/sign-in")
def sign_in(
    request: Request,
    site: CurrentSite,
    caller: CurrentCaller,
    email: FormText = "",
    password: FormText = "",
    next: FormText = "/",
) -> Response:
    return _enter(
        request,
        lambda device: signing_in.sign_in(site, caller, email, password, device),
        "accounts/sign_in.html",
        next,
        email=email,
    )


@router.get("/register")
def register_page(request: Request, _: CurrentCaller, next: str = "/") -> Response:
    return render(request, "accounts/register.html", next=next)


@router.post("/register")
def register(
    request: Request,
    site: CurrentSite,
    caller: CurrentCaller,
    email: FormText = "",
    password: FormText = "",
    next: FormText = "/",
) -> Response:
    return _enter(
        request,
        lambda device: signing_in.register(site, caller, email, password, device),
        "accounts/register.html",
        next,
        email=email,
    )


@router.get("/link/{secret}")
def link_page(request: Request, site: CurrentSite, _: CurrentCaller, secret: str) -> Response:
    """Opening a link does not use it up, since mail and chat programs open links to preview them."""
    return render(request, "accounts/link.html", email=_link_email(site, secret))


@router.post("/link/{secret}")
def use_link(
    request: Request, site: CurrentSite, caller: CurrentCaller, secret: str, password: FormText = ""
) -> Response:
    return _enter(
        request,
        lambda device: signing_in.use_link(site, caller, secret, password, device),
        "accounts/link.html",
        request.query_params.get("next", "/"),
        email=_link_email(site, secret),
    )


@router.post("/sign-out")
def sign_out(request: Request, site: CurrentSite, caller: CurrentCaller) -> Response:
    if caller.credential_id:
        with site.database.write() as session:
            credentials.revoke(session, caller.user, caller.credential_id)
    clear_cookie(request, SESSION_COOKIE)
    return redirect("/?left=signed-out")


@router.get("/account")
def account_page(request: Request, site: CurrentSite, caller: CurrentCaller) -> Response:
    return _account(request, site, caller)


@router.post("/account/password")
def change_password(
    request: Request, site: CurrentSite, caller: SignedIn, current: FormText = "", new: FormText = ""
) -> Response:
    try:
        _keep_session(request, signing_in.change_password(site, caller, current, new, _device(request)))
    except Refusal as refusal:
        return with_headers(refusal, _account(request, site, caller, refusal.status, error=str(refusal)))
    return redirect("/account?changed")


@router.post("/account/tokens")
def create_token(request: Request, site: CurrentSite, caller: SignedIn, label: FormText = "") -> Response:
    with site.database.write() as session:
        secret = credentials.issue(session, caller.user, "token", label.strip()[:100] or "Unnamed")
    return _account(request, site, caller, new_token=secret)


@router.post("/account/credentials/{credential_id}/revoke")
def revoke(site: CurrentSite, caller: SignedIn, credential_id: RowId) -> Response:
    with site.database.write() as session:
        credentials.revoke(session, caller.user, credential_id)
    return redirect("/account")


@router.get("/account/export")
def export(site: CurrentSite, caller: CurrentCaller) -> Response:
    disposition = 'attachment; filename="subgrader-export.json"'
    return JSONResponse(own_data.export(site, caller), headers={"Content-Disposition": disposition})


@router.post("/account/delete")
def erase(request: Request, site: CurrentSite, caller: CurrentCaller, password: FormText = "") -> Response:
    try:
        signing_in.confirm_own_password(site, caller, password)
        own_data.erase(site, caller)
    except Refusal as refusal:
        return with_headers(refusal, _account(request, site, caller, refusal.status, error=str(refusal)))
    clear_cookie(request, SESSION_COOKIE)
    clear_cookie(request, GUEST_COOKIE)
    return redirect("/?left=deleted")


def _enter(request: Request, begin: Callable[[str], str], template: str, next: str, **typed: str) -> Response:
    """Begins a session, or shows the form again with what was typed."""
    try:
        _keep_session(request, begin(_device(request)))
    except Refusal as refusal:
        return with_headers(refusal, render(request, template, refusal.status, error=str(refusal), next=next, **typed))
    clear_cookie(request, GUEST_COOKIE)
    is_local = re.fullmatch(r"/(?!/)[\w\-./?=&%]*", next, re.ASCII)
    return redirect(next if is_local else "/")


def _keep_session(request: Request, secret: str) -> None:
    set_cookie(request, SESSION_COOKIE, secret, credentials.LIFETIMES["session"])


def _link_email(site: Site, secret: str) -> str:
    with site.database.read() as session:
        return signing_in.link_owner(session, secret)[0].email or ""


def _account(request: Request, site: Site, caller: Caller, status: int = 200, **notices: str) -> Response:
    with site.database.read() as session:
        sessions, tokens = (
            credentials.active(session, caller.user, "session"),
            credentials.active(session, caller.user, "token"),
        )
    return render(request, "accounts/account.html", status, sessions=sessions, tokens=tokens, **notices)


def _device(request: Request) -> str:
    agent = request.headers.get("user-agent", "")
    browser = next(name for mark, name in _BROWSERS.items() if mark in agent)
    return browser + next((f" on {name}" for mark, name in _SYSTEMS.items() if mark in agent), "")
