"""The codes by which people get into a course: its join code, and each person's invitation code."""

import re
import secrets

# Without the letters and digits that are mistaken for each other on a blackboard.
_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"


def new_join_code() -> str:
    return _random(10)


def new_invitation_code() -> str:
    """Makes an invitation code. It is longer than a join code, so that one field takes either."""
    return _random(16)


def normalise(typed: str) -> str:
    return re.sub(r"[\W_]", "", typed).upper()


def _random(length: int) -> str:
    """Makes a random code, from one draw, since a roster needs thousands."""
    base = len(_LETTERS)
    number = secrets.randbelow(base**length)
    return "".join(_LETTERS[number // base**place % base] for place in range(length))
