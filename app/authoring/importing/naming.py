"""Ids for imported exercises."""

import re
import unicodedata
from collections.abc import Callable
from itertools import count

_ID_CHARS = 68


def free_id(name: str, is_taken: Callable[[str], bool]) -> str:
    """An unused id of letters, digits and hyphens only, so that no name can lead out of a folder."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    stem = "-".join(re.findall(r"[a-z0-9]+", plain))[:_ID_CHARS].rstrip("-") or "exercise"
    numbered = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(each for each in numbered if not is_taken(each))


def exercise_ids(stem: str, exercises: int) -> list[str]:
    """The ids of a notebook's exercises."""
    return [stem] if exercises == 1 else [f"{stem}-q{number}" for number in range(1, exercises + 1)]
