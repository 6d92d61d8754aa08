"""Works out who is calling. Routes ask for `CurrentCaller`, `SignedIn`, `Instructor` or `Operator`."""

import re
import secrets
from dataclasses import dataclass
from datetime import timedelta
from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from sqlalchemy import bindparam
from sqlmodel import Session, select

from app.accounts import credentials
from app.accounts.services import CurrentServices
from app.accounts.tables import User
from app.errors import Refusal
from app.web.cookies import SESSION_COOKIE, set_cookie

GUEST_COOKIE = "subgrader_guest"
# An open page says whose it is, so that its work is never filed under whoever holds the cookie now.
OWNER_HEADER = "X-Subgrader-Owner"
_GUEST_LIFETIME = timedelta(days=400)  # The most that browsers allow.
_NOT_THE_OWNER = "You are no longer signed in as the person who opened this page."
_MERGED_INTO = select(User.merged_into).where(User.id == bindparam("id"))


@dataclass(frozen=True)
class Caller:
    user: User
    address: str
    credential_id: int | None = None
    # A guest gets a row only with their first write, so visitors who only read cost nothing.
    is_stored: bool = True

    @property
    def is_guest(self) -> bool:
        return self.user.email is None

    @property
    def email(self) -> str:
        return self.user.email or ""


def writer_id(session: Session, caller: Caller) -> str:
    """The user to file new rows under, as of this transaction."""
    if found := session.connection().execute(_MERGED_INTO, {"id": caller.user.id}).first():
        return found.merged_into or caller.user.id
    if caller.is_stored:
        raise Refusal(401, "This account has been deleted.")
    session.add(User(id=caller.user.id, draft_key=caller.user.draft_key))
    session.flush()
    return caller.user.id


async def _identify(
    request: Request,
    services: CurrentServices,
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))],
) -> Caller:
    address = request.client.host if request.client else ""

    def look_up(session: Session) -> Caller:
        if bearer:
            found = credentials.find(session, bearer.credentials, "token")
            if found is None:
                raise Refusal(401, "This API token is unknown or revoked.", {"WWW-Authenticate": "Bearer"})
        else:
            secret = request.cookies.get(SESSION_COOKIE)
            found = credentials.find(session, secret, "session") if secret else None
        caller = Caller(found[0], address, found[1].id) if found else _guest(request, session, address)
        owner = request.headers.get(OWNER_HEADER) or request.state.page_owner or caller.user.id
        if owner != caller.user.id and getattr(session.get(User, owner), "merged_into", None) != caller.user.id:
            raise Refusal(401, _NOT_THE_OWNER)
        return caller

    caller = await services.database.quick_read(look_up)
    request.state.caller = caller
    return caller


def _guest(request: Request, session: Session, address: str) -> Caller:
    secret = request.cookies.get(GUEST_COOKIE, "")
    stored = session.get(User, _guest_for(secret).id)
    if not re.fullmatch(r"[0-9a-f]{64}", secret) or (stored and stored.merged_into):
        secret, stored = secrets.token_hex(32), None
        set_cookie(request, GUEST_COOKIE, secret, _GUEST_LIFETIME)
    return Caller(stored or _guest_for(secret), address, is_stored=stored is not None)


def _guest_for(secret: str) -> User:
    return User(id=credentials.digest(f"id {secret}")[:32], draft_key=credentials.digest(f"drafts {secret}"))


CurrentCaller = Annotated[Caller, Depends(_identify)]


async def _data_owner(request: Request, caller: CurrentCaller, owner: str = "") -> Caller:
    """The caller, if they are the one whose data is meant, and not the guest that an ended login leaves behind."""
    meant = request.state.page_owner or owner
    has_login_ended = caller.is_guest and SESSION_COOKIE in request.cookies
    if (meant and meant != caller.user.id) or (not meant and has_login_ended):
        raise Refusal(401, _NOT_THE_OWNER)
    return caller


DataOwner = Annotated[Caller, Depends(_data_owner)]


async def _signed_in(caller: CurrentCaller) -> Caller:
    if caller.is_guest:
        raise Refusal(401, "Sign in to do this.")
    return caller


SignedIn = Annotated[Caller, Depends(_signed_in)]


async def _instructor(caller: SignedIn) -> Caller:
    if not caller.user.is_instructor:
        raise Refusal(403, "This is for instructors. The site's operator can make your account one.")
    return caller


Instructor = Annotated[Caller, Depends(_instructor)]


def require_operator(user: User | None) -> None:
    if not (user and user.is_operator):
        raise Refusal(403, "This is for the site's operators.")


async def _operator(caller: SignedIn) -> Caller:
    require_operator(caller.user)
    return caller


Operator = Annotated[Caller, Depends(_operator)]
