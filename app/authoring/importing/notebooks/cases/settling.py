"""Finds for each test the case that keeps most out of the learner's process, and that the solution passes."""

import ast
import math
import re
from collections.abc import Generator, Sequence
from dataclasses import dataclass, field, replace

from app.authoring.importing import assertions, printed, syntax
from app.authoring.importing.notebooks.cases.scripts import Script
from app.authoring.importing.notebooks.cases.sides import Sides
from app.authoring.importing.notebooks.cases.splitting import Split, Splitter, as_written
from app.authoring.importing.notebooks.cutting import Cutter, free_names
from app.authoring.importing.notebooks.history import effects
from app.authoring.importing.notebooks.worksheet import AS_SOLUTION
from app.authoring.importing.questions import Unconvertible
from app.authoring.importing.rewriting import rewritten
from graders.syntax import DEFINITIONS, called, needed_by
from graders.values import Value

# NumPy 2 writes `np.int64(3)` where NumPy 1 wrote `3`, and no course means to tell the two apart.
_NUMPY_SCALAR = (r"np\.(?:\w+\(([^()]*)\)|(True|False)_)", r"\1\2")
_COLLECTOR = (
    f"_texts = {{}}\ndef {AS_SOLUTION}(text, site):\n    _texts.setdefault(site, []).append(text)\n    return True\n"
)
_MOST_TRIED_ALONE = 40
_MOST_EXAMPLES = 5
_MOST_STEPS_OF_CREDIT = 20
# Within this, the solution's value tells no more than the asserted one.
_TIGHT = 1e-5


@dataclass(frozen=True)
class Tried:
    value: Value
    fault: str


# These functions yield the cases to try with the solution and are sent how each went, so that one run serves all tests.
Trying = Generator[list[Split], list[Tried], "Settled"]


@dataclass
class Settled:
    # With the share of the test's points that each earns.
    graded: list[tuple[Split, float]] = field(default_factory=list)
    examples: list[Split] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def settle(whole: Script, visible: Script | None, course_modules: Sequence[str], partial_credit: float) -> Trying:
    """The cases of one test. `partial_credit` is its points, where a last number counts as those that it earns.

    Raises Unconvertible if the solution does not pass it.
    """
    settled = Settled()
    whole = yield from _pinned(whole)
    thresholds = yield from _thresholds(whole, partial_credit)
    for script in thresholds or [whole]:
        settled.graded.append(((yield from _graded(script, course_modules)), 1 / max(len(thresholds), 1)))
    if thresholds:
        settled.notes.append(f"its partial credit is rounded down to a step of {partial_credit / len(thresholds):g}")
    if visible and visible.entrypoints and any(map(assertions.has_assertion, visible.statements)):
        try:
            settled.examples = yield from _examples((yield from _pinned(visible)), course_modules)
        except Unconvertible as why:
            settled.notes.append(f"its visible part is graded, but is no example: {why}")
    return settled


def _pinned(script: Script) -> Generator[list[Split], list[Tried], Script]:
    """The script with the solution's own text wherever it asks for that, once the text agrees with what was saved."""
    sites = [
        node
        for each in script.body
        for node in ast.walk(each)
        if isinstance(node, ast.Call) and called(node) == AS_SOLUTION
    ]
    if not sites:
        return script
    saved = [str(ast.literal_eval(site.args[1])) for site in sites]
    for at, site in enumerate(sites):
        site.args[1] = ast.Constant(at)
    (tried,) = yield [Split(_COLLECTOR + syntax.text_of(script.statements), "_texts")]
    if not isinstance(tried.value, dict):
        raise Unconvertible(tried.fault)
    texts = [[re.sub(*_NUMPY_SCALAR, str(each)) for each in tried.value.get(at, [])] for at in range(len(sites))]
    for wanted, given in zip(saved, texts, strict=True):
        if wanted and given and not printed.agree(wanted, given[0]):
            raise Unconvertible(
                f"the notebook expects {printed.quoted(wanted)}, but the solution gives {printed.quoted(given[0])}"
            )
    lists = [f"_texts_{at} = {each!r}" for at, each in enumerate(texts) if len(each) != 1]

    def pin(node: ast.AST) -> ast.AST | None:
        if not (isinstance(node, ast.Call) and called(node) == AS_SOLUTION):
            return None
        at = ast.literal_eval(node.args[1])
        text = ast.Constant(texts[at][0]) if len(texts[at]) == 1 else syntax.expression(f"_texts_{at}.pop(0)")
        return syntax.expression("_sub({}, {}, {}) == {}", *map(ast.Constant, _NUMPY_SCALAR), node.args[0], text)

    body = [each for statement in script.body for each in rewritten(statement, pin)]
    return replace(script, body=[*syntax.module("\n".join(["from re import sub as _sub", *lists])), *body])


def _thresholds(script: Script, points: float) -> Generator[list[Split], list[Tried], list[Script]]:
    """For a test that ends in the points that it gives, a script for each step of them."""
    last = script.body[-1] if script.body else None
    if not (points and isinstance(last, ast.Expr)) or assertions.has_assertion(last) or called(last.value) == "print":
        return []
    (tried,) = yield [Split(syntax.text_of(script.statements[:-1]), f"({ast.unparse(last.value)})")]
    if type(tried.value) not in (int, float) or not math.isclose(float(str(tried.value)), points):
        return []
    numbers = {node.value for each in script.body for node in ast.walk(each) if isinstance(node, ast.Constant)}
    shares = [each / points for each in (*numbers, 1) if isinstance(each, int | float) and 0 < each < points]
    counts = range(1, _MOST_STEPS_OF_CREDIT + 1)
    count = next(
        (each for each in counts if all(math.isclose(share * each, round(share * each)) for share in shares)),
        counts[-1],
    )
    bounds = (ast.Constant(round(points * step / count - 1e-9, 10)) for step in range(1, count + 1))
    return [
        replace(script, body=[*script.body[:-1], *syntax.fill("assert ({}) >= {}", last.value, each)])
        for each in bounds
    ]


def _graded(script: Script, course_modules: Sequence[str]) -> Generator[list[Split], list[Tried], Split]:
    statements = script.flattened().statements

    def splitter(*, keeps_objects: bool = True, only: Sequence[int] | None = None) -> Splitter:
        return Splitter(Sides(statements, script.entrypoints, course_modules, keeps_objects=keeps_objects, only=only))

    best = splitter(keeps_objects=False).split()
    if not (yield [best])[0].fault:
        return best
    second, whole = splitter().split(), as_written(script.statements)
    as_second, as_whole = yield [second, whole]
    if not as_second.fault:
        return second
    if as_whole.fault:
        raise Unconvertible(as_whole.fault)
    # Some of its values are not plain data. The assertions on the others can still be moved.
    numbers = range(1, splitter().assertions + 1)
    if 1 < len(numbers) <= _MOST_TRIED_ALONE:
        alone = yield [splitter(only=[each]).split() for each in numbers]
        mixed = splitter(only=[each for each, tried in zip(numbers, alone, strict=True) if not tried.fault]).split()
        if not (yield [mixed])[0].fault:
            return mixed
    return whole


def _examples(script: Script, course_modules: Sequence[str]) -> Generator[list[Split], list[Tried], list[Split]]:
    """Cases that show what the test showed, and no more: one for each assertion, or else the test as it was written."""
    forms: list[list[Split]] = []
    earlier = list(script.context)
    for statement in script.flattened().body:
        if isinstance(statement, DEFINITIONS) or not assertions.has_assertion(statement):
            earlier.append(statement)
            continue
        needs = needed_by(
            free_names([statement]),
            earlier,
            objects=free_names([statement]) - {"np"},
            drawn_next=["numpy.random", "random"],
        )
        plain = as_written([*needs, statement])
        if isinstance(statement, ast.Assert):
            plain = Split(syntax.text_of(needs), f"bool({ast.unparse(statement.test)})")
        by_value = Splitter(Sides([*needs, statement], script.entrypoints, course_modules)).split()
        forms.append([by_value, plain] if _states_the_value(statement, by_value, script) else [plain])
        earlier += effects(statement)
    if 0 < len(forms) <= _MOST_EXAMPLES:
        results = iter((yield [form for choices in forms for form in choices]))
        good = [
            [
                form
                for form, tried in zip(choices, results, strict=False)
                if not tried.fault and (form.check or tried.value is True)
            ]
            for choices in forms
        ]
        if all(good):
            return [choices[0] for choices in good]
    whole = as_written(script.statements)
    if fault := (yield [whole])[0].fault:
        raise Unconvertible(fault)
    return [whole]


def _states_the_value(statement: ast.stmt, case: Split, script: Script) -> bool:
    """Whether the assertion says what the case's value is. A bound or a hash does not, and an example would show it."""
    claim = assertions.claim_of(statement)
    try:
        sides = claim and assertions.equality(claim)
    except Unconvertible:
        return False
    if not sides or case.exposes or max(sides.tolerance.values(), default=0) > _TIGHT:
        return False
    for value, other in ((sides.left, sides.right), (sides.right, sides.left)):
        value = value.args[-1] if isinstance(value, ast.Call) and called(value) == "_sub" else value
        if ast.unparse(value) == case.call and not Cutter(set(script.entrypoints), set()).touches(other):
            return True
    return False
