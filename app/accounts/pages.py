"""The account page: password, devices, tokens, and a person's own data."""

from typing import Annotated

from fastapi import Form, Request, Response
from fastapi.responses import JSONResponse

from app.accounts import credentials, devices, signing_in
from app.accounts.holdings import CurrentHoldings, Holdings
from app.accounts.identity import GUEST_COOKIE, Caller, CurrentCaller, DataOwner, SignedIn
from app.errors import Refusal
from app.site import CurrentSite, Site
from app.web import forms
from app.web.cookies import SESSION_COOKIE, clear_cookie
from app.web.parameters import FormText, RowId
from app.web.rendering import render

router = forms.page_router("/account")


@router.get("")
def account_page(request: Request, site: CurrentSite, caller: CurrentCaller, holdings: CurrentHoldings) -> Response:
    return _account(request, site, caller, holdings)


@router.post("/password")
def change_password(
    request: Request,
    site: CurrentSite,
    caller: SignedIn,
    current: FormText = "",
    new: FormText = "",
    revoke_tokens: Annotated[bool, Form()] = False,
) -> Response:
    device = devices.describe(request)
    devices.keep_session(
        request, signing_in.change_password(site, caller, current, new, device, revoke_tokens=revoke_tokens)
    )
    return forms.done(request, "/account?changed", "Your password is set, and other devices are signed out.")


@router.post("/tokens")
def create_token(
    request: Request, site: CurrentSite, caller: SignedIn, holdings: CurrentHoldings, label: FormText = ""
) -> Response:
    with site.database.write() as session:
        secret = credentials.issue(session, caller.user, "token", label.strip() or "Unnamed")
    return _account(request, site, caller, holdings, new_token=secret)


@router.post("/tokens/revoke")
def revoke_tokens(request: Request, site: CurrentSite, caller: SignedIn) -> Response:
    with site.database.write() as session:
        credentials.revoke_all(session, caller.user, "token")
    return forms.done(request, "/account", "All your API tokens are revoked.")


@router.post("/credentials/{credential_id}/revoke")
def revoke(request: Request, site: CurrentSite, caller: SignedIn, credential_id: RowId) -> Response:
    with site.database.write() as session:
        credentials.revoke(session, caller.user, credential_id)
    return forms.done(request, "/account", "It is revoked.")


@router.get("/export")
def export(site: CurrentSite, caller: DataOwner, holdings: CurrentHoldings) -> Response:
    with site.database.read() as session:
        data = holdings.export(site, session, caller.user)
    return JSONResponse(data, headers={"Content-Disposition": 'attachment; filename="subgrader-export.json"'})


@router.post("/delete")
def delete(
    request: Request, site: CurrentSite, caller: DataOwner, holdings: CurrentHoldings, password: FormText = ""
) -> Response:
    if caller.is_guest and password:
        raise Refusal(401, "You are not signed in, so nothing was deleted. Sign in, and try again.")
    signing_in.confirm_own_password(site, caller, password, field="password")
    with site.database.write() as session:
        keepers = holdings.record_keepers(session, caller.user)
        holdings.delete_account(session, caller.user)
    clear_cookie(request, SESSION_COOKIE)
    if caller.is_guest:
        clear_cookie(request, GUEST_COOKIE)
        notice = "This browser's guest work is deleted."
    else:
        notice = "Your account and your work are deleted." + " Your courses keep their record of you." * bool(keepers)
    return forms.done(request, "/?left", notice)


def _account(request: Request, site: Site, caller: Caller, holdings: Holdings, new_token: str = "") -> Response:
    with site.database.read() as session:
        return render(
            request,
            "accounts/account.html",
            sessions=credentials.active(session, caller.user, "session"),
            tokens=credentials.active(session, caller.user, "token"),
            record_keepers=holdings.record_keepers(session, caller.user),
            new_token=new_token,
        )
