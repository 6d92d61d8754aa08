"""Small inputs made from the examples, for a mistake that the exercise's generators do not show.

Hidden tests only narrow which of them are offered. None of their values goes into one.
"""

import ast
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from graders import limits
from graders.prepare.answers import Answer, solve
from graders.prepare.cases import Case, compile_inputs, seed_for
from graders.prepare.counterexamples import without_private_literals
from graders.prepare.launcher import Launcher
from graders.runner.protocol import Derive, Load, Replay
from graders.spec.model import Compare, Spec
from graders.syntax.parsing import parse_module
from graders.values import codec
from graders.values.plain import count_items, has_non_finite
from graders.values.tolerance import margins

# A backstop only: the search bounds itself by counting.
_SEARCH_SECONDS = 5
_MOST_RESULT_ITEMS = 1000


def derive(launcher: Launcher, answers: list[Answer]) -> list[Answer]:
    """Smallest first. None equals a graded input, and the solution gives a short, finite result on each."""
    spec = launcher.exercise.spec
    if not spec.counterexample:
        return []
    graded = [answer.case for answer in answers]
    # A variable's value is the answer itself, and what it gives on further inputs would show that.
    visible = [case for case in graded if not case.hidden and case.uses.isdisjoint(spec.variables)]
    examples = [case for case in (*visible, *_borrowed(spec, visible)) if _is_judged_like_its_tests(spec, case, graded)]
    if not examples:
        return []
    cases = [
        _case(spec, examples[index], setup, call, graded) for index, setup, call in _search(launcher, examples, graded)
    ]
    return [
        answer
        for answer in solve(launcher, without_private_literals(spec, cases))
        if isinstance(answer, Answer)
        and count_items(answer.value) <= _MOST_RESULT_ITEMS
        and not has_non_finite(answer.value)
    ]


def _borrowed(spec: Spec, examples: list[Case]) -> Iterator[Case]:
    """For each function that has no example, the examples of another with the same parameters, made to call it."""
    functions = (node for node in parse_module(spec.solution).body if isinstance(node, ast.FunctionDef))
    parameters = {node.name: [each.arg for each in node.args.args] for node in functions}
    shown = {name for case in examples for name in case.spec.names()}
    for name, case in product([name for name in spec.entrypoint if name in parameters.keys() - shown], examples):
        function, _, rest = case.spec.call.partition("(")
        if parameters.get(function) == parameters[name] and not case.spec.check:
            yield replace(case, spec=case.spec.model_copy(update={"call": f"{name}({rest}"}))


def _search(launcher: Launcher, examples: list[Case], graded: list[Case]) -> list[tuple[int, str, str]]:
    spec = launcher.exercise.spec
    # The seed is as secret as the hidden tests, so nobody can repeat the search to see what it skipped.
    seed = seed_for(spec.cases("tests")[0], None, repr([spec.solution, *(case.inputs.seed for case in graded)]))
    written = [Replay(case.spec.setup, case.spec.call, case.inputs.seed, case.inputs.n) for case in examples]
    step = Derive(spec.solution, written, [case.inputs for case in graded], spec.valid, seed)
    with launcher.start() as process:
        outcome = process.run(
            [Load(spec.solution, tuple(spec.entrypoint), variables=spec.variables), step], _SEARCH_SECONDS
        )[-1]
    return [] if outcome.failure else list(codec.decode(outcome.value))


def _case(spec: Spec, example: Case, setup: str, call: str, graded: list[Case]) -> Case:
    inputs = compile_inputs(setup, call, example.inputs.seed, None)
    rule = _most_lenient(example.compare, [case.compare for case in _related(spec, example, graded)])
    seconds = min(spec.limits.seconds, limits.DERIVED_SECONDS)
    return replace(
        example,
        name="Counterexample",
        setup=setup,
        call=call,
        inputs=inputs,
        check_inputs=inputs,
        compare=rule,
        seconds=seconds,
    )


def _related(spec: Spec, example: Case, graded: list[Case]) -> list[Case]:
    """The cases that use the same entrypoints as the example."""
    used = example.spec.names() & set(spec.entrypoint)
    return [case for case in graded if case.spec.names() & set(spec.entrypoint) == used]


def _is_judged_like_its_tests(spec: Spec, example: Case, graded: list[Case]) -> bool:
    """Whether the example's way of judging also suits inputs derived from it.

    Where tests need a `check`, an example may have been picked for having only one right answer.
    """
    return bool(example.spec.check) or not any(case.spec.check for case in _related(spec, example, graded))


def _most_lenient(rule: Compare, others: list[Compare]) -> Compare:
    """The example's rule, with whatever another case allows besides: a derived input may be more like that case."""
    for other in others:
        if other.up_to and not rule.up_to:
            rule = rule.model_copy(update={"up_to": other.up_to, "axis": other.axis})
        ignored = {key: True for key, is_set in other if key.startswith("ignore_") and is_set}
        rule = rule.model_copy(update=ignored | ({"precision": "float32"} if other.precision == "float32" else {}))
        if (other.rtol or 0) > (rule.rtol or margins(rule).rtol):
            rule = rule.model_copy(update={"rtol": other.rtol})
        if (other.atol or 0) > (rule.atol or margins(rule).atol):
            rule = rule.model_copy(update={"atol": other.atol})
    return rule
