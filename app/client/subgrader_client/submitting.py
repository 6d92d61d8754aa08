"""Sends a submission so that it counts once, however often it has to be sent, and follows it to its verdict."""

from __future__ import annotations

import hashlib
import re
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from .connection import Connection
from .errors import NoAnswer, Problem
from .screens import Screen
from .work import address_of

_POLL_SECONDS, _QUEUE_SECONDS, _SEARCH_SECONDS = 0.5, 600, 20
# For this long after an answer, the same work again is taken for a cell or a command that was run twice.
_REPEAT_SECONDS = 600
_UNCERTAIN = "Your submission may or may not have arrived. Run this again to find out: it will count only once."


def submit(connection: Connection, screen: Screen, email: str, exercise_id: str, code: str, *, again: bool) -> Any:
    """The submission as the site shows it. The site knows a repeat by its key and code, so both are kept first."""
    slot, address = f"submission {email} {exercise_id}", f"{address_of(exercise_id)}/submissions"
    # Running a cell again changes only its count.
    digest = hashlib.sha256(ascii(re.sub(r"(?m)^# %% cell \[\d+\]$", "", code)).encode()).hexdigest()

    def send(sending: dict[str, Any]) -> Any:
        connection.memory.set(slot, sending)
        try:
            answer = connection.post(address, {"code": sending["code"], "key": sending["key"]})
        except NoAnswer as error:
            raise NoAnswer(f"{error} {_UNCERTAIN}") from None
        connection.memory.set(slot, {"answered": time.time()} | sending)
        return answer

    earlier, submission = connection.memory.get(slot), None
    if earlier and earlier["digest"] == digest and not again and _may_be_repeated(earlier):
        submission = send(earlier)
        # Where the last submission counts, sending this after another is no repeat.
        if connection.get(address)[0]["id"] != submission["id"]:
            submission = None
        elif "answered" in earlier:
            screen.say("You have just submitted this, so it does not count twice. To send it anew, add `--again`.")
    submission = submission or send({"digest": digest, "code": code, "key": secrets.token_hex(16)})
    if submission["status"] == "queued":
        screen.say(f"Your submission is stored, and is number {submission['place']} in the queue.")
    submission = _follow(connection, submission, _QUEUE_SECONDS, lambda each: each["status"] == "queued")
    if submission["status"] == "grader_error":
        connection.memory.forget(slot)
    return _follow(connection, submission, _SEARCH_SECONDS, _is_being_searched)


def _may_be_repeated(sending: dict[str, Any]) -> bool:
    return "answered" not in sending or bool(time.time() - sending["answered"] < _REPEAT_SECONDS)


def _is_being_searched(submission: dict[str, Any]) -> bool:
    return bool(submission.get("search")) and submission["search"]["state"] == "under_way"


def _follow(connection: Connection, submission: Any, seconds: float, is_unfinished: Callable[[Any], bool]) -> Any:
    deadline = time.monotonic() + seconds
    # It is stored, and an error now would suggest otherwise.
    with suppress(Problem):
        while is_unfinished(submission) and time.monotonic() < deadline:
            time.sleep(_POLL_SECONDS)
            submission = connection.get(f"/api/submissions/{submission['id']}")
    return submission
