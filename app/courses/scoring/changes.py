"""Tells other features when grades may have changed, in the transaction that changes them."""

from collections.abc import Callable

from sqlmodel import Session

# Takes an assignment's id, and a member's id or None for every member. It runs with every verdict, so it must be
# quick, and must write with plain statements: the session may already be committing.
Listener = Callable[[Session, int, int | None], None]

_listeners: list[Listener] = []


def listen(listener: Listener) -> Listener:
    _listeners.append(listener)
    return listener


def announce(session: Session, assignment_id: int, member_id: int | None = None) -> None:
    for listener in _listeners:
        listener(session, assignment_id, member_id)
