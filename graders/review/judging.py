"""Whether each case can tell a wrong answer from a right one, without breaking on it."""

import ast
import math
import re
from collections.abc import Iterator
from itertools import groupby

from graders.judge.feedback_data import feedback_data
from graders.prepare.answers import Answer
from graders.prepare.cases import Case
from graders.prepare.prepared import Prepared
from graders.review import variants, wrong_values
from graders.runner.protocol import Outcome
from graders.spec.errors import ExerciseError
from graders.syntax.names import called
from graders.syntax.parsing import parse_expression, parse_module
from graders.values.render import show

_SHOWN_ITEMS = 8
_MOST_CONSTANTS = 8
# How many times the right value is far off: for a tolerance, and for a check, which may be a bound on purpose.
_BEYOND_A_TOLERANCE, _BEYOND_A_BOUND = 10**3, 10**9
_CONDITIONS = ("allclose", "isclose", "array_equal", "array_equiv", "equal", "equals", "all", "any", "isinstance")
_RAISING = """
class _Error(ValueError, TypeError, IndexError, ZeroDivisionError): ...
def {name}(*arguments, **keywords): raise _Error
"""
# Stand-ins for an entrypoint. Between them they do all that a test of effects, rather than of values, looks for.
_STAND_INS = (
    "def {name}(*arguments, **keywords): ...",
    "def {name}(*arguments, **keywords): return [*arguments, *keywords.values(), 0][0]",
    """
import random, warnings, numpy
def {name}(*arguments, **keywords):
    for each in (*arguments, *keywords.values()):
        if isinstance(each, numpy.ndarray):
            each[...] = each == 0
        elif isinstance(each, (list, dict, set)):
            each.clear()
        elif hasattr(each, "iloc"):
            each.drop(each.index, inplace=True)
        elif hasattr(each, "requires_grad"):
            each.data.copy_(each == 0)
    print("printed")
    warnings.warn("warned", RuntimeWarning)
    return random.random() + numpy.random.rand()
""",
)
# What a variable is set to beside each stand-in, and beside the one that raises.
_STAND_IN_VALUES = ("None", "-1.5", "[1e9]", "'text'")


def check_raising_checks(prepared: Prepared) -> Iterator[ExerciseError]:
    """Finds a `check` that raises on a wrong value: it cannot say what is wrong, and may raise on a right one too."""
    launcher = prepared.launcher
    for answers in _by_entry([answer for answer in prepared.answers if answer.case.spec.check]):
        results = (
            result
            for answer in answers
            for result in variants.judged(launcher, answer, wrong_values.ordinary(answer.value))
        )
        if raised := next((result for result in results if result.check_failure or result.fault), None):
            path = (*raised.case.path, "check")
            error = raised.fault or launcher.solution_error(
                Outcome(failure=raised.check_failure), path, f"the `check` of “{raised.case.name}” raises"
            )
            cause = (
                f"{error.cause}, on the wrong result {show(raised.value, _SHOWN_ITEMS)}; "
                "a `check` must fail by `assert`, so first assert what it takes for granted"
            )
            yield launcher.exercise.error(path, cause)


def check_idle_conditions(prepared: Prepared) -> Iterator[ExerciseError]:
    """Finds a condition that decides nothing, in a `check` that still fails on its other lines."""
    for answer, *_ in _by_entry([answer for answer in prepared.answers if answer.case.spec.check]):
        for node in ast.walk(parse_module(answer.case.spec.check)):
            match node:
                case ast.Assert(ast.Tuple([_, *_])):
                    cause = "this asserts a tuple, which is always true; take away the outer brackets"
                case ast.Expr(value) if _is_condition(value):
                    cause = "nothing comes of this condition; write `assert` before it"
                case _:
                    continue
            if not _accepts_any_value(prepared, answer):
                yield prepared.launcher.exercise.error((*answer.case.path, "check"), cause, node.lineno)


def unfailable_cases(prepared: Prepared) -> Iterator[tuple[Case, ExerciseError]]:
    """The examples and tests that give their marks whatever a submission returns."""
    failed = {
        result.case.path
        for mistake in feedback_data(prepared).mistakes
        for result in mistake.results[: len(prepared.answers)]
        if result.refusal is not None or (result.mismatch and result.mismatch.kind == "value")
    }
    doubted = [answer for answer in prepared.answers if answer.case.path not in failed]
    blind = _blind_to_the_program(prepared, doubted)
    for answers in _by_entry(doubted):
        case = answers[0].case
        if all(_accepts_any_value(prepared, answer) for answer in answers):
            key = "check" if case.spec.check else "compare"
            why = "its `check` refuses nothing; write `assert` before a condition on `result`"
            why = (
                why
                if case.spec.check
                else "its tolerance takes a thousand times the right value; tighten `rtol` and `atol`"
            )
        elif all(id(answer) in blind for answer in answers) or _is_always_true(case.call):
            key, why = "call", "its `call` gives the same whatever the learner's code returns"
        else:
            continue
        name = case.spec.name or case.name
        yield case, prepared.launcher.exercise.error((*case.path, key), f"no answer can fail “{name}”: {why}")


def _is_condition(node: ast.expr) -> bool:
    return isinstance(node, ast.Compare) or called(node) in _CONDITIONS


def _is_always_true(call: str) -> bool:
    """Whether it is like `f(x) == 1 or True`. No stand-in shows that, if the condition raises on their results."""
    match parse_expression(f"(\n{call}\n)").body:
        case ast.BoolOp(ast.Or(), [*conditions, ast.Constant(True)]):
            return all(map(_is_condition, conditions))
    return False


def _accepts_any_value(prepared: Prepared, answer: Answer) -> bool:
    right, check = answer.value, answer.case.spec.check
    if not check:
        rule = answer.case.compare
        is_loose = max(rule.rtol or 0, rule.atol or 0) >= 1
        return is_loose and all(
            result.is_right
            for result in variants.judged(prepared.launcher, answer, wrong_values.far_off(right, _BEYOND_A_TOLERANCE))
        )
    # A value that the check names may be the only one that it refuses.
    constants = (node.value for node in ast.walk(parse_module(check)) if isinstance(node, ast.Constant))
    named: list[float] = [each for each in constants if isinstance(each, int | float)][:_MOST_CONSTANTS]
    named += [math.nan, math.inf] if re.search("nan|inf|finite", check) else []
    groups = (
        wrong_values.ordinary(right),
        wrong_values.far_off(right, _BEYOND_A_BOUND, named),
        wrong_values.malformed(right),
    )
    # Only an assertion counts: a check that crashes on None still takes every number.
    return all(
        result.refusal is None for values in groups for result in variants.judged(prepared.launcher, answer, values)
    )


def _blind_to_the_program(prepared: Prepared, answers: list[Answer]) -> set[int]:
    """The ids of those answers that every stand-in for the entrypoints gets right."""
    launcher = prepared.launcher
    spec = launcher.exercise.spec
    for stand_in, value in zip((*_STAND_INS, _RAISING), _STAND_IN_VALUES, strict=True):
        if answers:
            source = "\n".join(
                f"{name} = {value}" if name in spec.variables else stand_in.format(name=name)
                for name in spec.entrypoint
            )
            results = variants.results(launcher, launcher, source, answers)
            # An error fails any case, so it counts only where the case catches it to judge it.
            answers = [each.answer for each in results if each.passed or (stand_in is _RAISING and each.failure)]
    return set(map(id, answers))


def _by_entry(answers: list[Answer]) -> list[list[Answer]]:
    """The answers of each example or test, one for each of its sizes."""
    return [list(group) for _, group in groupby(answers, key=lambda answer: answer.case.path)]
