"""The passages that two programs share, for showing them side by side."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable
from typing import NamedTuple

from app.courses.similarity.fingerprints import Piece

# In tokens. A shorter statement by itself, such as `return x`, is marked only if its links agree too.
_SHORTEST_ALONE = 6


class Passage(NamedTuple):
    """Statements that follow each other in both programs, as the numbers of their lines in each."""

    first: list[int]
    second: list[int]


def shared(first: list[Piece], second: list[Piece]) -> list[Passage]:
    partners: dict[int, int] = {}
    _pair_off(first, second, partners, lambda piece: piece.lineage)
    _pair_off(first, second, partners, lambda piece: piece.links)
    certain = set(partners)
    _pair_off(first, second, partners, lambda piece: piece.shape)
    runs: list[list[int]] = []
    for at in sorted(partners):
        if partners.get(at - 1) == partners[at] - 1:
            runs[-1].append(at)
        else:
            runs.append([at])
    return [
        Passage(_lines([first[at] for at in run]), _lines([second[partners[at]] for at in run]))
        for run in runs
        if certain.intersection(run) or sum(first[at].size for at in run) >= _SHORTEST_ALONE
    ]


def _pair_off(
    first: list[Piece], second: list[Piece], partners: dict[int, int], key: Callable[[Piece], Hashable]
) -> None:
    """Gives each statement that has no partner yet the earliest free one with the same key."""
    taken = set(partners.values())
    free: dict[Hashable, deque[int]] = defaultdict(deque)
    for at, piece in enumerate(second):
        if at not in taken:
            free[key(piece)].append(at)
    for at, piece in enumerate(first):
        if at not in partners and free[key(piece)]:
            partners[at] = free[key(piece)].popleft()


def _lines(pieces: list[Piece]) -> list[int]:
    spans = (range(each.statement.first_line, each.statement.last_line + 1) for each in pieces)
    return sorted({line for span in spans for line in span})
