"""The account page: password, identities, devices, tokens, and a person's own data."""

from typing import Annotated

from fastapi import Form, Request, Response
from fastapi.responses import JSONResponse

from app.accounts import credentials, devices, identities, signing_in
from app.accounts.identity import GUEST_COOKIE, Caller, CurrentCaller, DataOwner, SignedIn, writer_id
from app.accounts.services import AccountServices, CurrentServices
from app.accounts.tables import User
from app.errors import Refusal
from app.web import forms
from app.web.cookies import SESSION_COOKIE, clear_cookie
from app.web.parameters import FormText, RowId
from app.web.rendering import render

router = forms.page_router("/account")


@router.get("")
def account_page(request: Request, services: CurrentServices, caller: CurrentCaller) -> Response:
    return _account(request, services, caller)


@router.post("/password")
def change_password(
    request: Request,
    services: CurrentServices,
    caller: SignedIn,
    current: FormText = "",
    new: FormText = "",
    revoke_tokens: Annotated[bool, Form()] = False,
) -> Response:
    device = devices.describe(request)
    devices.keep_session(
        request, signing_in.change_password(services, caller, current, new, device, revoke_tokens=revoke_tokens)
    )
    return forms.done(request, "/account?changed", "Your password is set, and other devices are signed out.")


@router.post("/tokens")
def create_token(request: Request, services: CurrentServices, caller: SignedIn, label: FormText = "") -> Response:
    with services.database.write() as session:
        secret = credentials.issue(session, caller.user, "token", label.strip() or "Unnamed")
    return _account(request, services, caller, new_token=secret)


@router.post("/tokens/revoke")
def revoke_tokens(request: Request, services: CurrentServices, caller: SignedIn) -> Response:
    with services.database.write() as session:
        credentials.revoke_all(session, caller.user, "token")
    return forms.done(request, "/account", "All your API tokens are revoked.")


@router.post("/credentials/{credential_id}/revoke")
def revoke(request: Request, services: CurrentServices, caller: SignedIn, credential_id: RowId) -> Response:
    with services.database.write() as session:
        credentials.revoke(session, caller.user, credential_id)
    return forms.done(request, "/account", "It is revoked.")


@router.post("/identities/{identity_id}/remove")
def disconnect(request: Request, services: CurrentServices, caller: SignedIn, identity_id: RowId) -> Response:
    with services.database.write() as session:
        identities.disconnect(services, session, session.get_one(User, writer_id(session, caller)), identity_id)
    return forms.done(request, "/account", "It is disconnected.")


@router.get("/export")
def export(services: CurrentServices, caller: DataOwner) -> Response:
    with services.database.read() as session:
        data = services.own_data.export(session, caller.user)
    return JSONResponse(data, headers={"Content-Disposition": 'attachment; filename="subgrader-export.json"'})


@router.post("/delete")
def delete(request: Request, services: CurrentServices, caller: DataOwner, password: FormText = "") -> Response:
    if caller.is_guest and password:
        raise Refusal(401, "You are not signed in, so nothing was deleted. Sign in, and try again.")
    signing_in.confirm_owner(services, caller, password)
    with services.database.read() as session:
        keepers = services.own_data.record_keepers(session, caller.user)
    services.own_data.delete_account(services.database, caller.user)
    clear_cookie(request, SESSION_COOKIE)
    if caller.is_guest:
        clear_cookie(request, GUEST_COOKIE)
        notice = "This browser's guest work is deleted."
    else:
        notice = "Your account and your work are deleted." + " Your courses keep their record of you." * bool(keepers)
    return forms.done(request, "/?left", notice)


def _account(request: Request, services: AccountServices, caller: Caller, new_token: str = "") -> Response:
    with services.database.read() as session:
        return render(
            request,
            "accounts/account.html",
            sessions=credentials.active(session, caller.user, "session"),
            tokens=credentials.active(session, caller.user, "token"),
            identities=identities.of(session, caller.user),
            has_password=services.takes_password_of(caller.user),
            record_keepers=services.own_data.record_keepers(session, caller.user),
            new_token=new_token,
        )
