"""How strong the tests are: the share of the solution's mutants that they catch."""

from graders.judge import verdict
from graders.judge.judgement import judge_submission
from graders.judge.results import CaseResult
from graders.prepare.prepared import Prepared
from graders.review import headroom, variants
from graders.review.challenges import lines_only_for_challenges
from graders.review.mutants import Mutant, mutants, squeezed
from graders.review.result import Strength, Survivor
from graders.spec.model import Compare
from graders.values.comparison import has_value

LEAST_SHARE = 0.8
# A mutant this many times slower than the solution is taken to be endless.
_PATIENCE = 5
_STRICT = {"decimals": None, "rtol": 1e-9, "atol": 1e-12}


def measure(prepared: Prepared) -> Strength:
    launcher = prepared.launcher
    exercise = launcher.exercise
    runner = launcher.with_limits(seconds=min(launcher.seconds, _PATIENCE * headroom.shortest_time_limit(prepared)))
    marks = [squeezed(mark.mutant) for mark in exercise.spec.equivalent]
    unused = set(marks)
    strength = Strength()
    for mutant in mutants(exercise.spec.solution, spared=lines_only_for_challenges(prepared)):
        results = variants.passing_results(launcher, runner, mutant.source, prepared.answers)
        if results is None or _breaks_a_rule(prepared, mutant):
            strength.caught += 1
        elif _changes_only_what_is_ignored(results):
            strength.ignored += 1
        elif squeezed(mutant.after) in marks:
            strength.equivalent += 1
            unused.discard(squeezed(mutant.after))
        elif _only_drops_the_leading_axis(mutant):
            strength.ignored += 1
        else:
            strength.survivors.append(_survivor(prepared, mutant))
    strength.stale_marks = [index for index, mark in enumerate(marks) if mark in unused]
    return strength


def _breaks_a_rule(prepared: Prepared, mutant: Mutant) -> bool:
    return bool(verdict.broken_rules(judge_submission(prepared, mutant.source, examples_only=False)))


def _changes_only_what_is_ignored(results: list[CaseResult]) -> bool:
    """Whether the results differ only by what `up_to` ignores. A loose tolerance or a lax `check` is no excuse."""

    def is_same(result: CaseResult, rule: Compare) -> bool:
        return has_value(result.answer.value, result.value, rule.model_copy(update=_STRICT))

    changed = [result for result in results if not is_same(result, Compare())]
    return bool(changed) and all(is_same(result, result.case.compare) for result in changed)


def _only_drops_the_leading_axis(mutant: Mutant) -> bool:
    """Whether the mutant only loses a leading axis of length 1, which broadcasting puts back."""
    dropped = "axis=0,keepdims=False"
    return squeezed(mutant.after).count(dropped) > squeezed(mutant.before).count(dropped)


def _survivor(prepared: Prepared, mutant: Mutant) -> Survivor:
    line = prepared.launcher.exercise.document.line(("solution",), mutant.line)
    return Survivor(line=line, before=mutant.before, after=mutant.after)
