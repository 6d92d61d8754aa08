"""A random walk from the examples towards small, varied, valid inputs.

Its bounds count attempts and lines, not time, so the same exercise always gives the same inputs.
"""

import re
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import cycle, islice
from random import Random
from typing import Any

from graders.runner import replay
from graders.runner.deriving.mutations import mutate
from graders.runner.deriving.template import Template
from graders.runner.deriving.trials import Trial, Trials
from graders.runner.program import Program
from graders.runner.protocol import Replay
from graders.values.source import as_source

_MOST_INPUTS = 160
# Changes that are made, and those of them that are new enough to be run.
_MOST_ATTEMPTS, _MOST_RUNS = 1200, 500
_SHRINKING_ATTEMPTS = 60
_MOST_EXAMPLES = 8
_LONGEST_EXAMPLE = 8000
_MOST_ALIKE = 40
_PROBES = 6
_PATIENCE = 5
# Lines of the solution: for an example, to spare for an input, for the whole search, and for all inputs that are kept.
_EXAMPLE_LINES = 10_000
_SPARE_LINES = 500
_SEARCH_LINES = 100_000
_KEPT_LINES = 15_000
_SEARCH_LIBRARY_CALLS = 400_000
_NUMBER = re.compile(r"-?\b\d+(?:\.\d+)?(?:e[-+]?\d+)?")
_SCALES = (-500, 0, 1e-300, 500)


@dataclass(frozen=True)
class _Found:
    data: list[Any]
    # Its `setup` and `call`.
    source: tuple[str, str]
    trial: Trial

    @cached_property
    def size(self) -> tuple[int, int]:
        text = "".join(self.source)
        return len(re.findall(r"[\w.]+", text)), len(text)


def derive(trials: Trials, examples: Sequence[Replay], seed: int) -> list[tuple[int, str, str]]:
    """The example's index, `setup` and `call` of each input, smallest first. None is a graded case's."""
    random = Random(seed)
    walks = {}
    for index, example in enumerate(examples[:_MOST_EXAMPLES]):
        setup, call = _written_out(trials.program, example)
        if len(setup + call) <= _LONGEST_EXAMPLE:
            walks[index] = _Walk(trials, setup, call, example.seed, random)
    turns = cycle([(index, walk) for index, walk in walks.items() if walk.can_move])
    found: dict[tuple[str, str], tuple[int, _Found]] = {}
    for attempt, (index, walk) in enumerate(islice(turns, _MOST_ATTEMPTS)):
        if step := walk.step(shrinking=attempt < _SHRINKING_ATTEMPTS):
            found.setdefault(step.source, (index, step))
        is_spent = trials.lines_run > _SEARCH_LINES or trials.library_calls > _SEARCH_LIBRARY_CALLS
        if len(found) == _MOST_INPUTS or trials.runs >= _MOST_RUNS or is_spent:
            break
    kept, lines = [], 0
    for index, each in sorted(found.values(), key=lambda pair: pair[1].size):
        if not trials.is_withheld(each.trial) and (lines := lines + each.trial.lines) <= _KEPT_LINES:
            kept.append((index, *each.source))
    return kept


def _written_out(program: Program, example: Replay) -> tuple[str, str]:
    """The example's `setup` and `call`, with anything that it draws as literals."""
    if example.n is None and not re.search(r"\brng\b", f"{example.setup} {example.call}"):
        return example.setup, example.call
    scope = program.scope(example.seed, example.n)
    return replay.write_out(example.setup, example.call, example.seed, scope, program.entrypoints)


class _Walk:
    """The inputs that descend from one example."""

    def __init__(self, trials: Trials, setup: str, call: str, seed: int, random: Random) -> None:
        self._trials, self._seed, self._random = trials, seed, random
        self._template = Template(setup, call, trials.program.entrypoints)
        self._by_size: dict[int, list[_Found]] = defaultdict(list)
        self._tried: set[tuple[str, str]] = set()
        # For each size, how many changes in a row have led nowhere.
        self._misses: Counter[int] = Counter()
        self._patterns: Counter[str] = Counter()
        # Where an example has few numbers, their values are all that can vary.
        numbers = len(_NUMBER.findall(as_source(self._template.values)))
        self._most_alike = max(_MOST_ALIKE // max(numbers, 1) ** 2, 1)
        self._start: Trial | None = None
        self._free: list[int] = []
        if start := self._try(self._template.values):
            self._start = start.trial
            self._free = [slot for slot in range(len(start.data)) if self._reaches_the_program(start, slot)]

    @property
    def can_move(self) -> bool:
        return bool(self._free)

    def step(self, *, shrinking: bool) -> _Found | None:
        """Changes an input that has been found, and tries the result. It leans to small ones, while they lead on."""
        sizes = sorted(self._by_size)
        weights = [1 / (rank * (_PATIENCE + self._misses[size])) for rank, size in enumerate(sizes, 1)]
        (size,) = self._random.choices(sizes, weights)
        data = self._random.choice(self._by_size[size]).data
        for _ in range(self._random.choice([1, 1, 2])):
            data = self._changed(data, self._free, shrinking=shrinking)
        found = self._try(data)
        self._misses[size] = 0 if found else self._misses[size] + 1
        return found

    def _reaches_the_program(self, start: _Found, slot: int) -> bool:
        """Whether a change here shows in the arguments. Nothing is known of the rules for other data, so it stays."""
        changes = (self._changed(start.data, [slot], shrinking=False) for _ in range(_PROBES))
        return any(self._trials.passes_other_values(self._run(data), start.trial) for data in changes)

    def _changed(self, data: list[Any], slots: list[int], *, shrinking: bool) -> list[Any]:
        try:
            new = dict(zip(slots, mutate([data[at] for at in slots], self._random, shrinking=shrinking), strict=True))
        except (ArithmeticError, ValueError, TypeError):  # Such as a negative number in an unsigned array.
            return data
        return [new.get(at, value) for at, value in enumerate(data)]

    def _run(self, data: list[Any]) -> Callable[[], object]:
        return partial(self._template.evaluate, data, self._trials.program.scope(self._seed, None))

    def _try(self, data: list[Any]) -> _Found | None:
        source = self._template.source(data)
        if source in self._tried or self._patterns[pattern := _pattern("\n".join(source))] >= self._most_alike:
            return None
        self._tried.add(source)
        start = self._start
        trial = self._trials.attempt(self._run(data), _SPARE_LINES + 4 * start.lines if start else _EXAMPLE_LINES)
        if trial is None or (start and trial.shapes_for_callbacks != start.shapes_for_callbacks):
            return None
        found = _Found(data, source, trial)
        # One that is withheld must leave room for a neighbour of its pattern.
        self._patterns[pattern] += not self._trials.is_withheld(trial)
        self._by_size[found.size[0]].append(found)
        return found


def _pattern(source: str) -> str:
    """The source with each number as its rank, sign and rough size. Inputs of one pattern show the same faults."""
    ranks = {number: rank for rank, number in enumerate(sorted(set(map(float, _NUMBER.findall(source)))))}

    def sketch(match: re.Match[str]) -> str:
        number = float(match[0])
        return f"{ranks[number]}:{bisect(_SCALES, number)}"

    return _NUMBER.sub(sketch, source)
