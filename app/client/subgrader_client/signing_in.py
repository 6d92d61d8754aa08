"""Signs in through a browser, which may be on another machine, and signs out."""

from __future__ import annotations

import platform
import re
import time

from .connection import Connection
from .errors import Problem, Refused
from .screens import Line, Link, Screen

_POLL_SECONDS = 1.5


def signed_in(connection: Connection, screen: Screen) -> str:
    """The address of the account in use, after signing in if that is needed."""
    email = _owner(connection) if connection.token else None
    return email or _sign_in(connection, screen)


def sign_out(connection: Connection) -> None:
    """Revokes the token, and only then forgets it."""
    try:
        if connection.token:
            connection.send("DELETE", "/api/token", None, lambda _: None)
    except Refused as refusal:
        if refusal.status != 401:
            raise
    connection.memory.forget("token")


def _sign_in(connection: Connection, screen: Screen) -> str:
    connection.token = None
    started = connection.post("/api/sign-ins", {"device": re.sub(r"[^A-Za-z0-9.-]", "", platform.node())[:60]})
    screen.show([Link("To sign in, open", started["address"]), Line(f"Then type this code there: `{started['code']}`")])
    # Kept at once, so that the code still serves if this command is interrupted.
    connection.token = started["token"]
    connection.memory.set("token", connection.token)
    deadline = time.monotonic() + started["seconds"]
    while not (email := _owner(connection)):
        if time.monotonic() > deadline:
            raise Problem("The code was not typed in time. Run the command again for a new one.")
        time.sleep(_POLL_SECONDS)
    screen.say(f"Signed in as {email}.")
    return email


def _owner(connection: Connection) -> str | None:
    try:
        email: str | None = connection.get("/api/me")["email"]
    except Refused as refusal:
        if refusal.status != 401:
            raise
        return None
    return email
