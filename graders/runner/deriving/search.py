"""A random walk from the examples towards small, varied, valid inputs.

Its bounds count attempts and lines, not time, so the same exercise always gives the same inputs.
"""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from graders.runner import replay
from graders.runner.deriving.mutations import mutate
from graders.runner.deriving.template import Template
from graders.runner.deriving.trials import Trial, Trials
from graders.runner.protocol import Replay

_MOST_INPUTS = 160
_MOST_ATTEMPTS = 600
_SHRINKING_ATTEMPTS = 60
_MOST_EXAMPLES = 8
_LONGEST_EXAMPLE = 2000
# Lines of the solution: for an example, for the whole search, and for all the inputs that are kept.
_EXAMPLE_LINES = 10_000
_SEARCH_LINES = 100_000
_KEPT_LINES = 15_000
# One valid input in this many is withheld, so that the absence of one does not show it to be a hidden test's.
_WITHHELD = 4


@dataclass(frozen=True)
class _Found:
    example: int
    template: Template
    data: list[Any]
    source: tuple[str, str]
    trial: Trial
    size: tuple[int, int]


def derive(trials: Trials, examples: Sequence[Replay], seed: int) -> list[tuple[int, str, str]]:
    """The example's index, `setup` and `call` of each input, smallest first. None is a graded case's."""
    search = _Search(trials, examples, seed)
    kept, lines = [], 0
    for found in sorted(search.run(), key=lambda each: each.size):
        lot = hashlib.sha256(repr((seed, sorted(found.trial.calls))).encode()).digest()[0]
        if (
            lot % _WITHHELD
            and not trials.is_graded(found.trial)
            and (lines := lines + found.trial.lines) <= _KEPT_LINES
        ):
            kept.append((found.example, *found.source))
    return kept


class _Search:
    def __init__(self, trials: Trials, examples: Sequence[Replay], seed: int) -> None:
        self._trials, self._examples, self._random = trials, examples, Random(seed)
        self._tried: set[tuple[str, str]] = set()
        # What has been found from each example, beginning with the example itself.
        self._families: list[list[_Found]] = []
        for index, example in enumerate(examples[:_MOST_EXAMPLES]):
            template = self._template(example)
            if template and (found := self._try(index, template, template.values, _EXAMPLE_LINES)):
                self._families.append([found])

    def run(self) -> list[_Found]:
        found: list[_Found] = []
        for attempt in range(_MOST_ATTEMPTS if self._families else 0):
            family = self._families[attempt % len(self._families)]
            if child := self._child(family, shrinking=attempt < _SHRINKING_ATTEMPTS):
                family.append(child)
                found.append(child)
            if len(found) == _MOST_INPUTS or self._trials.lines_run > _SEARCH_LINES:
                break
        return found

    def _template(self, example: Replay) -> Template | None:
        program = self._trials.program
        setup, call = example.setup, example.call
        if example.n is not None or re.search(r"\brng\b", setup + call):
            scope = program.scope(example.seed, example.n)
            setup, call = replay.write_out(setup, call, example.seed, scope, program.entrypoints)
        if len(setup + call) > _LONGEST_EXAMPLE:
            return None
        template = Template(setup, call, program.entrypoints)
        return template if template.values else None

    def _child(self, family: list[_Found], *, shrinking: bool) -> _Found | None:
        rivals = self._random.choices(family, k=self._random.choice([1, 2, 3]))
        parent = min(rivals, key=lambda each: each.size)
        data = parent.data
        try:
            for _ in range(self._random.choice([1, 1, 2])):
                data = mutate(data, self._random, shrinking=shrinking)
        except (ArithmeticError, ValueError, TypeError):  # Such as a negative number in an unsigned array.
            return None
        child = self._try(parent.example, parent.template, data, 500 + 4 * family[0].trial.lines)
        # Data that never reaches the program is part of how the example judges, and stays as it is.
        is_idle = child and child.trial.calls == parent.trial.calls and [*map(type, data)] == [*map(type, parent.data)]
        return None if is_idle else child

    def _try(self, index: int, template: Template, data: list[Any], most_lines: int) -> _Found | None:
        source = template.source(data)
        if source in self._tried:
            return None
        self._tried.add(source)
        scope = self._trials.program.scope(self._examples[index].seed, None)
        trial = self._trials.attempt(lambda: template.evaluate(data, scope), most_lines)
        text = "".join(source)
        size = (len(re.findall(r"[\w.]+", text)), len(text))
        return trial and _Found(index, template, data, source, trial, size)
