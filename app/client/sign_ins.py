"""Signs a client in through a browser that may be on another machine.

The client is given its token first, and the token starts to work once its code is typed on the site. So no reply that
is lost can lose the token. The code is never part of a link, since a link from someone else would sign them in.
"""

import re
import secrets
from datetime import timedelta

from pydantic import BaseModel, Field
from sqlmodel import col, delete

from app.accounts import credentials
from app.accounts.identity import Caller
from app.client.tables import ClientSignIn
from app.errors import Refusal
from app.site import Site
from app.storage.columns import now
from app.web import throttle

_LIFETIME = timedelta(minutes=15)
# No vowels, so that a code spells nothing, and nothing that looks like a digit.
_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
_LENGTH = 8


class SignInBody(BaseModel):
    device: str = Field("", pattern=r"^[\w .-]{0,60}$", description="Names the token on the account's page.")


class StartedSignIn(BaseModel):
    token: str = Field(description="It answers 401 until the code has been typed.")
    code: str
    address: str = Field(description="Where to type it.")
    seconds: float = Field(description="How long the code lasts.")


def start(site: Site, caller_address: str, device: str, home: str) -> StartedSignIn:
    site.throttle.spend(throttle.ACCOUNT_FORMS_BY_ADDRESS, caller_address)
    token, label = credentials.new_secret(), f"Client on {device}" if device else "Client"
    with site.database.write() as session:
        session.exec(delete(ClientSignIn).where(col(ClientSignIn.expires_at) < now()))
        while session.get(ClientSignIn, code := "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH))):
            pass
        digest = credentials.digest(token)
        session.add(ClientSignIn(code=code, token_digest=digest, label=label, expires_at=now() + _LIFETIME))
    shown = f"{code[:4]}-{code[4:]}"
    return StartedSignIn(token=token, code=shown, address=f"{home}/connect", seconds=_LIFETIME.total_seconds())


def approve(site: Site, caller: Caller, typed: str) -> str:
    """Makes the code's token the caller's, and gives its label."""
    site.throttle.spend(throttle.JOINS_BY_USER, caller.user.id)
    with site.database.write() as session:
        waiting = session.get(ClientSignIn, re.sub("[^A-Z]", "", typed.upper()))
        if waiting is None or waiting.expires_at < now():
            message = "This code is mistyped, used or too old. Check it, or run the command again for a new one."
            raise Refusal(422, message, field="code")
        credentials.register(session, caller.user, "token", waiting.token_digest, waiting.label)
        session.delete(waiting)
        return waiting.label
