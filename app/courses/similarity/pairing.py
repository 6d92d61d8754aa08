"""Decides which programs for one exercise are alike enough to be worth a look. Nothing here touches the database.

A pair needs two things. What they share must be a large part of one of them. And it must be unlikely by chance: each
shared fingerprint counts for less the more learners have it, and for nothing once many do. So a short program that a
few wrote alike makes no pair, while a long one outweighs being shared by a ring.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from app.courses.similarity.fingerprints import SHORT_PROGRAM, Fingerprints

# In tokens. A small class needs more, this much over its size, since it cannot show what is common.
_LEAST_EVIDENCE, _SMALL_CLASS_EVIDENCE = 28, 16
_LEAST_SHARE = 0.6
# This many times the least evidence is a long copied passage, in programs that may otherwise differ.
_LONG_PASSAGE, _LEAST_SHARE_IF_LONG = 3, 0.4
# "Many" is a tenth of the class, within these bounds.
_FEWEST_MANY, _MOST_MANY = 16, 60
# Below 1, the first few who share a fingerprint take the most from its worth.
_DECLINE = 0.8
# The share of the solution from which a program draws on it, and from which it is the solution.
_DRAWS_ON_SOLUTION, _IS_SOLUTION = 0.5, 0.85
# What the solution has comes naturally, so it counts as if this many more learners had written it.
_SOLUTION_HOLDERS = 2
MOST_PARTNERS = 25


class Program(NamedTuple):
    author: int
    fingerprints: Fingerprints


class Match(NamedTuple):
    """Two programs, by their places in the list. `second` is None for the solution."""

    first: int
    second: int | None
    # From 0 to 1: the part of the two that they share.
    score: float


def matches(programs: Sequence[Program], solution: Fingerprints) -> Iterator[list[Match]]:
    """Each program's matches in turn, so that the caller can pause between them. A pair may come from either side."""
    own = []
    whole = sum(solution.values())
    for at, (author, prints) in enumerate(programs):
        taken = sum(solution[each] for each in solution.keys() & prints.keys())
        is_solution = whole >= SHORT_PROGRAM and taken >= _IS_SOLUTION * whole
        yield [Match(at, None, _score(taken, whole, sum(prints.values())))] if is_solution else []
        if taken >= _DRAWS_ON_SOLUTION * whole:
            prints = {each: size for each, size in prints.items() if each not in solution}
        own.append(Program(author, prints))
    yield from _pairs(own, solution)


def _pairs(programs: list[Program], solution: Fingerprints) -> Iterator[list[Match]]:
    authors = np.array([each.author for each in programs])
    learners = len({each.author for each in programs})
    rarity = _rarities(programs, solution, many=min(max(learners / 10, _FEWEST_MANY), _MOST_MANY))
    least = _LEAST_EVIDENCE + _SMALL_CLASS_EVIDENCE / max(learners, 1)
    holders: dict[int, list[int]] = defaultdict(list)
    sizes = np.zeros(len(programs))
    for at, (_, prints) in enumerate(programs):
        uncommon = [each for each in prints if each in rarity]
        sizes[at] = sum(prints[each] for each in uncommon)
        for each in uncommon:
            holders[each].append(at)
        yield []
    for at, (author, prints) in enumerate(programs):
        held = [each for each in prints if each in rarity]
        others = np.array([other for each in held for other in holders[each]], dtype=int)
        repeats = [len(holders[each]) for each in held]
        shared, evidence = (
            np.bincount(others, np.repeat(weights, repeats) if held else None, len(programs))
            for weights in ([prints[each] for each in held], [prints[each] * rarity[each] for each in held])
        )
        least_share = np.where(evidence >= _LONG_PASSAGE * least, _LEAST_SHARE_IF_LONG, _LEAST_SHARE)
        is_pair = (evidence >= least) & (shared >= least_share * np.minimum(sizes, sizes[at])) & (authors != author)
        found = [
            Match(min(at, other), max(at, other), _score(shared[other], sizes[at], sizes[other]))
            for other in np.flatnonzero(is_pair).tolist()
        ]
        yield sorted(found, key=lambda each: -each.score)[:MOST_PARTNERS]


def _rarities(programs: list[Program], solution: Fingerprints, many: float) -> dict[int, float]:
    """What each fingerprint counts for: 1 if at most two learners have it, and less until it is left out at `many`."""
    by_author: dict[int, set[int]] = defaultdict(set)
    for author, prints in programs:
        by_author[author].update(prints)
    counts = Counter(dict.fromkeys(solution, _SOLUTION_HOLDERS))
    for theirs in by_author.values():
        counts.update(theirs)
    return {each: 1 - (max(count - 2, 0) / (many - 2)) ** _DECLINE for each, count in counts.items() if count < many}


def _score(shared: float, one: float, other: float) -> float:
    return min(round(float(2 * shared / (one + other)), 3), 1.0)
