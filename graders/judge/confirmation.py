"""Judges an exercise by its own terms before any submission, so that its faults are not blamed on a learner."""

from graders.execute import vectorised
from graders.judge.results import judge
from graders.prepare.answers import SHOWN_ITEMS
from graders.prepare.challenges import prepared_challenges
from graders.prepare.expect import readings
from graders.prepare.prepared import Prepared
from graders.runner.protocol import Call, Load, Outcome
from graders.values import codec
from graders.values.comparison import has_value
from graders.values.render import show


def confirmed(prepared: Prepared) -> Prepared:
    """The exercise, if it agrees with itself. Raises ExerciseError if an `expect`, a `check` or a rule is at fault."""
    for confirm in (_confirm_expects, _confirm_checks, _confirm_loop_probes, _confirm_bans):
        confirm(prepared)
    prepared_challenges(prepared)
    return prepared


def _confirm_expects(prepared: Prepared) -> None:
    for answer in prepared.answers:
        case = answer.case
        if "expect" not in case.spec.model_fields_set:
            continue
        options = [codec.decode(codec.encode(option)) for option in readings(case.spec.expect, answer.value)]
        outcomes = [Outcome(codec.encode(option)) for option in options]
        if not any(result.passed for result in judge(prepared.launcher, [answer] * len(options), outcomes)):
            is_near = has_value(answer.exact, options[0], case.compare)
            cause = f"`expect` is {show(options[0])}, but the solution gives {show(answer.value, SHOWN_ITEMS)}"
            raise prepared.launcher.exercise.error((*case.path, "expect"), cause + "; round it" * is_near)


def _confirm_checks(prepared: Prepared) -> None:
    checked = [answer for answer in prepared.answers if answer.case.spec.check]
    for result in judge(prepared.launcher, checked, [Outcome(answer.encoded) for answer in checked]):
        if not result.passed:
            cause = f"the `check` of “{result.case.name}” refuses the solution's own result: {result.refusal}"
            raise result.fault or prepared.launcher.exercise.error((*result.case.path, "check"), cause)


def _confirm_loop_probes(prepared: Prepared) -> None:
    """Runs the solution at the sizes that `vectorised` uses, since a failure there would switch the rule off."""
    main = vectorised.all_probes(prepared).main
    runs = [(path, inputs) for path, probe_inputs in main.items() for inputs in probe_inputs]
    outcomes = prepared.launcher.run_solution([Call(inputs) for _, inputs in runs])
    for (path, inputs), outcome in zip(runs, outcomes, strict=True):
        if outcome.failure:
            what = f"`vectorised` runs this test with n = {inputs.n}, and there the solution fails"
            raise prepared.launcher.solution_error(outcome, path, what)


def _confirm_bans(prepared: Prepared) -> None:
    """Confirms that each banned name exists, since one that does not would fail every submission as it loads."""
    banned = tuple(prepared.launcher.exercise.spec.rules.banned)
    if banned:
        with prepared.launcher.start() as process:
            (outcome,) = process.run([Load("", (), banned)], prepared.launcher.seconds)
        if outcome.failure:
            raise prepared.launcher.solution_error(outcome, ("rules", "banned"), "a banned name does not exist")
