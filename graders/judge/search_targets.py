"""Chooses the cases on which to search a wrong submission for its fault.

In an exercise with parts, that is the first part that has been begun and is wrong, since no small change would mend
the later ones too. For the same reason, where several functions are wrong and a search of them all shows nothing, the
first is searched alone. Cases that use a variable are left out: a change can hit its value by chance, and give it away.
"""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from graders.judge.judgement import judge_submission
from graders.judge.parts import unwritten_parts
from graders.prepare.prepared import Prepared, once_per_exercise


class SearchTarget(NamedTuple):
    prepared: Prepared
    # Words that say which tests these are, if they are not all.
    scope: str


def search_targets(prepared: Prepared, source: str) -> Iterator[SearchTarget]:
    """In the order in which to search them, until one shows the fault."""
    spec = prepared.launcher.exercise.spec
    if prepared.answers and not spec.variables and not any(part.tests for part in spec.parts):
        yield SearchTarget(prepared, "")
        yield from _first_wrong_function(prepared, source)
        return
    judgement = judge_submission(prepared, source, examples_only=False, priority="yielding")
    begun = judgement.without_parts(unwritten_parts(spec, judgement, source))
    wrong = {
        each.case.part for each in begun.results if not each.is_right and each.case.uses.isdisjoint(spec.variables)
    }
    yield from [target for letter, target in _targets(prepared).items() if letter in wrong][:1]


def _first_wrong_function(prepared: Prepared, source: str) -> list[SearchTarget]:
    if len(by_function := _targets_by_function(prepared)) < 2:
        return []
    results = judge_submission(prepared, source, examples_only=False, priority="yielding").results
    wrong = {each.case.uses for each in results if not each.is_right}
    return [target for uses, target in by_function.items() if uses in wrong][: len(wrong) > 1]


@once_per_exercise
def _targets_by_function(prepared: Prepared) -> dict[frozenset[str], SearchTarget]:
    """For each entrypoint that hidden tests call alone, in the exercise's order."""
    targets = {}
    for name in prepared.launcher.exercise.spec.entrypoint:
        kept = [answer for answer in prepared.answers if answer.case.uses == {name}]
        if any(answer.case.hidden for answer in kept):
            targets[frozenset({name})] = SearchTarget(prepared.narrowed_to(kept), f" that calls only `{name}`")
    return targets


@once_per_exercise
def _targets(prepared: Prepared) -> dict[str, SearchTarget]:
    """By letter, for the parts that have a hidden test with no variable."""
    variables = prepared.launcher.exercise.spec.variables
    targets = {}
    by_part = sorted(prepared.answers, key=lambda answer: answer.case.part)
    for letter, group in groupby(by_part, lambda answer: answer.case.part):
        answers = list(group)
        kept = [answer for answer in answers if answer.case.uses.isdisjoint(variables)]
        scope = f" for part ({letter})" if letter else " outside the parts" * (len(answers) < len(by_part))
        if any(answer.case.hidden for answer in kept):
            targets[letter] = SearchTarget(
                prepared.narrowed_to(kept), scope + " with no variable in it" * (len(kept) < len(answers))
            )
    return targets
