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
# The share of the solution from which a program draws on it, and of any program from which another is the same.
_DRAWS_ON_SOLUTION, _IS_SAME = 0.5, 0.85
# What the solution has comes naturally, so it counts as if this many more learners had written it.
_SOLUTION_HOLDERS = 2
MOST_PARTNERS = 25
# How many of the most usual programs are tried as the centre of a crowd.
_MOST_CENTRES = 20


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
    whole = sum(solution.values())
    for at, (_, prints) in enumerate(programs):
        taken = _taken(solution, prints)
        is_solution = whole >= SHORT_PROGRAM and taken >= _IS_SAME * whole
        yield [Match(at, None, _score(taken, whole, sum(prints.values())))] if is_solution else []
    yield from _pairs(_own_code(programs, solution), solution)


def crowds(programs: Sequence[Program], solution: Fingerprints) -> list[list[int]]:
    """Groups that have one long program, as after a leak, and are so large that their pairs fade or vanish.

    Each has programs' places in the list, and no author twice.
    """
    own, fewest = _own_code(programs, solution), _many(programs) / 2
    holders = Counter(each for _, prints in own for each in prints)
    usual = ({each: size for each, size in prints.items() if holders[each] >= fewest} for _, prints in own)
    long = Counter(frozenset(each.items()) for each in usual if sum(each.values()) >= _LONG_PASSAGE * _LEAST_EVIDENCE)
    found: list[list[int]] = []
    placed: set[int] = set()
    for centre in (dict(each) for each, _ in long.most_common(_MOST_CENTRES)):
        least = _IS_SAME * sum(centre.values())
        crowd = {
            author: at
            for at, (author, prints) in enumerate(own)
            if author not in placed and _taken(centre, prints) >= least
        }
        if len(crowd) >= fewest:
            found.append(list(crowd.values()))
            placed.update(crowd)
    return found


def _taken(source: Fingerprints, prints: Fingerprints) -> float:
    """How much of the source a program has, in tokens."""
    return sum(source[each] for each in source.keys() & prints.keys())


def _own_code(programs: Sequence[Program], solution: Fingerprints) -> list[Program]:
    """The programs, with the solution taken out of those that draw on it."""
    least = _DRAWS_ON_SOLUTION * sum(solution.values())
    return [
        Program(each.author, {key: size for key, size in each.fingerprints.items() if key not in solution})
        if _taken(solution, each.fingerprints) >= least
        else each
        for each in programs
    ]


def _many(programs: Sequence[Program]) -> float:
    return min(max(len({each.author for each in programs}) / 10, _FEWEST_MANY), _MOST_MANY)


def _pairs(programs: list[Program], solution: Fingerprints) -> Iterator[list[Match]]:
    authors = np.array([each.author for each in programs])
    learners = len({each.author for each in programs})
    rarity = _rarities(programs, solution, _many(programs))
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
