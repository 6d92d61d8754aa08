"""Small inputs from the exercise's generators that a learner may be shown."""

import ast
from collections import defaultdict
from dataclasses import replace

from graders.prepare.answers import Answer, solve
from graders.prepare.cases import Case, compile_inputs, inputs_for
from graders.prepare.launcher import Launcher
from graders.runner.protocol import Fingerprint, Replay, Validate
from graders.runner.replay import TORCH_DRAW
from graders.spec.model import Spec
from graders.syntax.parsing import parse_module
from graders.values import codec
from graders.values.plain import has_non_finite

_SIZES = (1, 2, 3, 5, 8, 16, 32)
_SIZES_TRIED = 5
_DRAWS = 48
_FEWEST_DRAWS = 2
_MOST_DRAWS = 6
_LONGEST_SOURCE = 4000


def candidates(launcher: Launcher, answers: list[Answer]) -> list[Answer]:
    """The inputs to try, smallest first. None equals a hidden input, and the solution gives a value on each."""
    spec = launcher.exercise.spec
    # What a variable gives on a shown input would show its value, which is the answer itself.
    tests = [answer for answer in answers if answer.case.hidden and answer.case.uses.isdisjoint(spec.variables)]
    generators = {answer.case.path: answer for answer in tests if _is_generator(answer.case)}
    if not spec.counterexample or not generators:
        return []
    drawn = _draw(launcher, [answer.case for answer in generators.values()])
    drawn = without_private_literals(spec, drawn)
    drawn = [case for case, met in zip(drawn, conditions_met(launcher, drawn), strict=True) if all(met.values())]
    solved = [
        answer
        for answer in solve(launcher, _unseen(launcher, drawn, [answer.case for answer in answers]))
        if isinstance(answer, Answer)
        and (not has_non_finite(answer.value) or has_non_finite(generators[answer.case.path].value))
    ]
    return sorted(solved, key=_size)


def conditions_met(launcher: Launcher, cases: list[Case]) -> list[dict[int, bool]]:
    """For each case, whether it meets each of the `valid` conditions that apply to it, by their index."""
    valid = launcher.exercise.spec.valid
    if not valid:
        return [{} for _ in cases]
    outcomes = launcher.run_solution([Validate(case.inputs, valid) for case in cases])
    return [{} if outcome.failure else codec.decode(outcome.value) for outcome in outcomes]


def without_private_literals(spec: Spec, cases: list[Case]) -> list[Case]:
    """Leaves out the cases that would show a distinctive value which is typed only in hidden tests."""
    private = _private_literals(spec)
    return [case for case in cases if not (private and _reveals(case, private))]


def _is_generator(case: Case) -> bool:
    return "rng" in case.spec.names() or bool(TORCH_DRAW.search(case.setup + case.call))


def _size(answer: Answer) -> tuple[int, int]:
    source = answer.case.setup + answer.case.call
    return source.count(","), len(source)


def _sizes(listed: list[int]) -> list[int | None]:
    """The sizes to draw at. An author's small first size is taken as the smallest valid one; a large one is not."""
    if not listed:
        return [None]
    smallest = min(listed) if min(listed) <= 10 else 1
    return [smallest, *[n for n in _SIZES if smallest < n <= max(listed)][: _SIZES_TRIED - 1]]


def _draw(launcher: Launcher, generators: list[Case]) -> list[Case]:
    slots = [(case, n) for case in generators for n in _sizes(case.spec.sizes)]
    draws = min(max(_DRAWS // len(slots), _FEWEST_DRAWS), _MOST_DRAWS)
    wanted = [(case, inputs_for(case.spec, n, f"counterexample {k}")) for case, n in slots for k in range(draws)]
    steps = [Replay(case.spec.setup, case.spec.call, inputs.seed, inputs.n) for case, inputs in wanted]
    drawn = []
    for (case, original), outcome in zip(wanted, launcher.run_solution(steps), strict=True):
        written = None if outcome.failure else codec.decode(outcome.value)
        if isinstance(written, tuple) and sum(map(len, written)) <= _LONGEST_SOURCE:
            setup, call = written
            inputs = compile_inputs(setup, call, original.seed, None)
            drawn.append(
                replace(
                    case,
                    name="Counterexample",
                    hidden=False,
                    setup=setup,
                    call=call,
                    inputs=inputs,
                    check_inputs=original,
                )
            )
    return drawn


def _unseen(launcher: Launcher, drawn: list[Case], graded: list[Case]) -> list[Case]:
    """Leaves out repeats, inputs of graded cases, and generators whose output does not follow the seed."""
    outcomes = launcher.run_solution([Fingerprint(case.inputs) for case in (*graded, *drawn)])
    taken = {outcome.value for outcome in outcomes[: len(graded)]}
    by_slot: dict[object, dict[bytes, Case]] = defaultdict(dict)
    for case, outcome in zip(drawn, outcomes[len(graded) :], strict=True):
        if not outcome.failure:
            by_slot[case.path, case.check_inputs.n].setdefault(outcome.value, case)
    varied = {digest: case for slot in by_slot.values() if len(slot) > 1 for digest, case in slot.items()}
    return [case for digest, case in varied.items() if digest not in taken]


def _private_literals(spec: Spec) -> set[object]:
    """Distinctive values typed into hidden tests. A generator may pass one on, but it is not to be shown."""
    examples = (example.setup + example.call for example in spec.cases("examples"))
    public = "\n".join([spec.prompt, *(part.prompt for part in spec.parts), spec.starter, *examples])
    typed = set().union(*(_literals(f"{test.setup}\n({test.call}\n)") for test in spec.cases("tests")))
    return {value for value in typed if _is_distinctive(value) and str(value) not in public}


def _reveals(case: Case, private: set[object]) -> bool:
    shown = _literals(f"{case.setup}\n{case.call}")
    texts = [text for text in shown if isinstance(text, str)]
    return bool(shown & private) or any(word in text for word in private if isinstance(word, str) for text in texts)


def _literals(source: str) -> set[object]:
    return {node.value for node in ast.walk(parse_module(source)) if isinstance(node, ast.Constant)}


def _is_distinctive(value: object) -> bool:
    if isinstance(value, int | float):
        return len(repr(value).partition("e")[0].replace(".", "").strip("0")) >= 5
    return isinstance(value, str | bytes) and len(value) >= 8
