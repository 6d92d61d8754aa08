"""Chooses the cases on which to search a wrong submission for its fault.

In an exercise with parts, that is the first part that has been begun and is wrong, since no small change would mend
the later ones too. Cases that use a variable are left out: a change can hit its value by chance, and give it away.
"""

from itertools import groupby
from typing import NamedTuple

from graders.judge.judgement import judge_submission
from graders.judge.parts import unwritten_parts
from graders.prepare.prepared import Prepared, once_per_exercise


class SearchTarget(NamedTuple):
    prepared: Prepared
    # Words that say which tests these are, if they are not all.
    scope: str


def search_target(prepared: Prepared, source: str) -> SearchTarget | None:
    spec = prepared.launcher.exercise.spec
    if prepared.answers and not spec.variables and not any(part.tests for part in spec.parts):
        return SearchTarget(prepared, "")
    judgement = judge_submission(prepared, source, examples_only=False, priority="yielding")
    begun = judgement.without_parts(unwritten_parts(spec, judgement, source))
    wrong = {
        each.case.part for each in begun.results if not each.is_right and each.case.uses.isdisjoint(spec.variables)
    }
    return next((target for letter, target in _targets(prepared).items() if letter in wrong), None)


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
