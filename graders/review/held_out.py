"""Finds labels that a submission can read: in a variable of `setup`, behind a slice, or in a file that it can open."""

import ast
import inspect
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from graders.prepare.answers import Answer
from graders.prepare.cases import Case, compile_inputs
from graders.prepare.launcher import Launcher
from graders.prepare.prepared import Prepared
from graders.review import reach, variants
from graders.review.result import Remark
from graders.runner.protocol import Call, Inputs, Measure
from graders.syntax.names import binds, reads
from graders.syntax.parsing import parse_module
from graders.values import codec
from graders.values.plain import Array

# Reading every file is far more work than a case is.
_LIMITS = {"seconds": 60, "memory_mb": 4096}
_FEWEST_LABELS = 16
_NAMING_NODES = (ast.Name, ast.Subscript, ast.Attribute)
_COLUMN_NODES = (*_NAMING_NODES, ast.Call, ast.Compare)
_REMEDY = "put the labels in a file under `secret_files`, and keep them out of `setup` and of `files`"
# A slice keeps the whole array as its `base`.
_PAIRS_WITH_ONE_BASE = """[
    (held, given)
    for arrays in [{{name: value for name, value in vars().items() if isinstance(value, np.ndarray)}}]
    for held in {held} if held in arrays
    for given in {given} if given in arrays and arrays[given].base is not None
    if np.shares_memory(arrays[held], arrays[given].base) and not np.shares_memory(arrays[held], arrays[given])
]"""


class Labels(NamedTuple):
    values: Array
    # What a `check` calls them.
    name: str = ""
    # Labels from no secret file may be the learner's own input, as for an accuracy on the training data.
    may_be_given: bool = False


def review_held_out_data(prepared: Prepared) -> Iterator[Remark]:
    for answer in {each.case.path: each for each in prepared.tests if each.case.spec.check}.values():
        launcher = prepared.launcher
        yield from _review_slices(launcher, answer) or review_reach(
            launcher, answer.case, _labels_of_check(launcher, answer)
        )


def review_reach(launcher: Launcher, case: Case, candidates: list[Labels]) -> Iterator[Remark]:
    """Says where a submission could read the first of these that it can."""
    exercise = launcher.exercise
    search = _probe(
        case, "__reach['where'](__labels, vars(), __files, given=__reach['evaluated'](__given, dict(vars())))"
    )
    files, arguments = [file.name for file in exercise.files], _arguments(case, exercise.spec.entrypoint)
    for labels in candidates:
        names = {"__labels": labels.values, "__files": files, "__given": arguments * labels.may_be_given}
        (outcome,) = launcher.with_limits(**_LIMITS).run_solution([Measure(search, codec.encode(names))])
        if outcome.failure:
            error = launcher.solution_error(outcome, case.path, "the search for labels within reach did not finish")
            yield Remark(error, is_problem=False)
            return
        if place := codec.decode(outcome.value):
            yield _within_reach(launcher, case, labels.name, place)
            return


def _within_reach(launcher: Launcher, case: Case, name: str, place: str) -> Remark:
    what = (
        f"the `check` judges by `{name}`, which a submission can read" if name else "a submission can read the labels"
    )
    return Remark(launcher.exercise.error((*case.path, "setup"), f"{what} from {place}; {_REMEDY}"))


def _review_slices(launcher: Launcher, answer: Answer) -> list[Remark]:
    """Finds a held-out slice of an array whose other slice is an argument, whatever its size and its values."""
    case = answer.case.spec
    entrypoints = launcher.exercise.spec.entrypoint
    given = reads(*map(parse_module, _arguments(answer.case, entrypoints)))
    judging = map(parse_module, (case.check, *_scoring_code(answer.case, entrypoints)))
    if not (held := reads(*judging) & binds(*parse_module(case.setup).body) - given):
        return []
    search = variants.with_code(answer, case.setup, _PAIRS_WITH_ONE_BASE.format(held=sorted(held), given=sorted(given)))
    pairs = variants.listed_by(launcher, [search])[:1]
    return [_within_reach(launcher, answer.case, name, f"`{argument}.base`") for name, argument in pairs]


def _labels_of_check(launcher: Launcher, answer: Answer) -> list[Labels]:
    """The columns that a `check` judges by, and that would pass as the result or look like held-out labels."""
    sources = _scoring_code(answer.case, launcher.exercise.spec.entrypoint) + _fixed_code(answer.case.spec.check)
    inputs = _probe(answer.case, f"__reach['vectors'](__reach['evaluated']({sources!r}, vars()))")
    found = _columns(launcher, Measure(inputs, codec.encode({})))
    public = _columns(launcher, Call(inputs)) if found and launcher.exercise.secret_files else found
    labels = [Labels(values, name, name in public) for name, values in found.items()]
    if passing := [each for each in labels if variants.judged(launcher, answer, [_as_result(each.values)])[0].passed]:
        return passing
    # The result is something else, such as a model, which the check tries on held-out rows.
    return [each for each in labels if len(np.unique(each.values)) ** 2 <= len(each.values) and each.may_be_given]


def _columns(launcher: Launcher, step: Measure | Call) -> dict[str, Array]:
    (outcome,) = launcher.run_solution([step])
    found = {} if outcome.failure else codec.decode(outcome.value)
    return {name: np.asarray(each) for name, each in found.items() if len(each) >= _FEWEST_LABELS}


def _as_result(values: Array) -> object:
    return values.tolist() if values.dtype.kind == "U" else values


def _probe(case: Case, call: str) -> Inputs:
    """The case's `setup`, and then a call that has the functions of `reach` at hand."""
    setup = f"{case.spec.setup}\n__reach = {{}}\nexec({inspect.getsource(reach)!r}, __reach)"
    return compile_inputs(setup, call, case.inputs.seed, case.inputs.n)


def _fixed_code(check: str) -> list[str]:
    """A check's statements and expressions that do not depend on the result, in an order in which they can run."""
    varying, sources = {"result", "expected"}, []
    for statement in parse_module(check).body:
        if reads(statement) & varying or isinstance(statement, ast.Assert):
            varying |= binds(statement)
        else:
            sources.append(ast.unparse(statement))
        parts = (node for node in ast.walk(statement) if isinstance(node, _COLUMN_NODES))
        sources += [text for node in parts if not reads(parse_module(text := ast.unparse(node))) & varying]
    return list(dict.fromkeys(sources))


def _scoring_code(case: Case, entrypoints: list[str]) -> list[str]:
    """What the learner's result is compared with outside the `check`: in `call`, or in a function of `setup`."""
    statements, theirs = _with_their_code(case, entrypoints)
    used = reads(parse_module(case.spec.check), *statements)
    helpers = [each for each in parse_module(case.spec.setup).body if binds(each) & used and _is_function(each)]
    passed = {node for call in _their_calls(statements, theirs) for node in ast.walk(call)}
    found = []
    for statement in (*statements, *helpers):
        outer = reads(statement) - theirs
        nodes = (node for node in ast.walk(statement) if isinstance(node, _NAMING_NODES) and node not in passed)
        found += [text for node in nodes if reads(parse_module(text := ast.unparse(node))) <= outer]
    return list(dict.fromkeys(found))


def _is_function(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.FunctionDef) or isinstance(getattr(statement, "value", None), ast.Lambda)


def _arguments(case: Case, entrypoints: list[str]) -> list[str]:
    """The expressions that the case passes to the learner's code, or to an object that came from it."""
    calls = _their_calls(*_with_their_code(case, entrypoints))
    passed = (each for call in calls for each in (*call.args, *(keyword.value for keyword in call.keywords)))
    return [ast.unparse(each.value if isinstance(each, ast.Starred) else each) for each in passed]


def _with_their_code(case: Case, entrypoints: list[str]) -> tuple[list[ast.stmt], set[str]]:
    """The statements of `setup` and `call` that use the learner's code, and the names that hold it or its results."""
    theirs, found = set(entrypoints), []
    for statement in parse_module(f"{case.spec.setup}\n({case.spec.call}\n)").body:
        if reads(statement) & theirs:
            found.append(statement)
            theirs |= binds(statement)
    return found, theirs


def _their_calls(statements: list[ast.stmt], theirs: set[str]) -> list[ast.Call]:
    nodes = (node for statement in statements for node in ast.walk(statement))
    return [node for node in nodes if isinstance(node, ast.Call) and reads(node.func) & theirs]
