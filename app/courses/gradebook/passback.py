"""What the gradebook shows of grades on their way to an LMS. `app.lms` supplies it."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Literal, NamedTuple

from sqlmodel import Session

from app.courses.access import Membership

State = Literal["arrived", "waiting", "failed"]


class CellPassback(NamedTuple):
    state: State
    problem: str


@dataclass(frozen=True)
class Passback:
    platform: str
    counts: dict[State, int]
    # Why nothing can be sent or read just now, if that is so.
    problem: str
    # By member id and assignment id.
    cells: dict[tuple[int, int], CellPassback]


# Takes the ids of the members whose cells are shown. It gives None for a course that is linked to no LMS.
Reader = Callable[[Session, Membership, Collection[int]], Passback | None]

_readers: list[Reader] = []


def supply(reader: Reader) -> Reader:
    _readers.append(reader)
    return reader


def read(session: Session, membership: Membership, member_ids: Collection[int]) -> Passback | None:
    return next((reader(session, membership, member_ids) for reader in _readers), None)
