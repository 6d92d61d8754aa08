"""Splits a test between two processes, so that no answer enters the learner's.

The case's `setup` keeps what runs the learner's code, and records the values that the test looks at. Its `check` has
the assertions, and all that works out an answer, and runs them as written on those values.
"""

import ast
from collections.abc import Sequence
from dataclasses import dataclass

from app.authoring.importing import assertions, syntax
from app.authoring.importing.notebooks.cases.sides import Line, Sides, header_of
from graders.syntax import DEFINITIONS, IMPORTS, binds, called, reads

_RECORDER = """\
import contextlib as _contextlib, copy as _copy
_seen = []
def _record(step, *values):
    with _contextlib.suppress(Exception):
        values = _copy.deepcopy(values)
    _seen.append((step, values))
"""
_ATTEMPT = """\
def _attempt(compute):
    try:
        return compute()
    except Exception:
        return None
"""


@dataclass(frozen=True)
class Split:
    setup: str
    call: str
    check: str = ""
    # Whether something that it compares with is still on the learner's side.
    exposes: bool = False

    def fields(self) -> dict[str, object]:
        fields = {"setup": self.setup, "call": self.call, "check": self.check, "strict": bool(self.check)}
        return {key: value for key, value in fields.items() if value}


def as_written(statements: Sequence[ast.stmt]) -> Split:
    """The whole test on the learner's side."""
    return Split(syntax.text_of(statements), "True", exposes=True)


class Splitter:
    def __init__(self, sides: Sides) -> None:
        self._sides = sides
        self.assertions = self._sides.assertions
        # What runs in the check, each with the names that are sent to it, and whether it is sure to be reached.
        self._steps: list[tuple[ast.stmt, list[str], bool]] = []
        self._check_imports: list[ast.stmt] = []
        self._held: set[str] = set()
        self._exposes = False

    def split(self) -> Split:
        setup = self._learners_side(self._sides.lines, is_sure=True)
        self._exposes |= self._holds_answers(setup)
        text = syntax.text_of(setup)
        helpers = _ATTEMPT * ("_attempt(" in text)
        if not self._steps:
            return Split(helpers + text, "True", exposes=self._exposes)
        imports = syntax.text_of(self._check_imports)
        records = [each for each in setup if _is_record(each)]
        with_values = [each for each in records if _recorded(each)]
        if (
            len(records) == len(self._steps)
            and len(with_values) == 1
            and all(map(_is_record, setup[setup.index(with_values[0]) :]))
        ):
            values, names = _recorded(with_values[0]), next(names for _, names, _ in self._steps if names)
            call = ast.unparse(values[0] if len(values) == 1 else ast.Tuple(values, ast.Load()))
            check = f"{imports}_sent = result\n" + "".join(
                f"{', '.join(names)} = _sent\n" * bool(own) + syntax.text_of([code]) for code, own, _ in self._steps
            )
            own_setup = syntax.text_of(each for each in setup if not _is_record(each))
            return Split(
                helpers + own_setup,
                call,
                check.replace(f"_sent = result\n{', '.join(names)} = _sent", f"{', '.join(names)} = result"),
                self._exposes,
            )
        return Split(_RECORDER + helpers + text, "_seen", imports + self._replay(), self._exposes)

    def _replay(self) -> str:
        sure = [step for step, (_, _, is_sure) in enumerate(self._steps, 1) if is_sure]
        reached = f"[step for step, _ in {{}} if step in {sure}]".format
        guard = f'assert {reached("result")} == {reached("expected")}, "The test did not run to its end."\n'
        (loop,) = syntax.fill("for _step, _values in result: ...")
        assert isinstance(loop, ast.For)
        loop.body = [
            ast.If(
                syntax.expression(f"_step == {step}"),
                [*syntax.fill(f"[{', '.join(names)}] = _values" * bool(names)), code],
                [],
            )
            for step, (code, names, _) in enumerate(self._steps, 1)
        ]
        return guard + syntax.text_of([loop])

    def _learners_side(self, lines: list[Line], *, is_sure: bool) -> list[ast.stmt]:
        statements: list[ast.stmt] = []
        for line in lines:
            node = line.node
            if line.is_kept:
                self._exposes |= line.exposes
                self._held |= (
                    set()
                    if isinstance(node, (*IMPORTS, *DEFINITIONS))
                    else binds(*header_of(node)) | self._sides.changed(node) - self._sides.modules
                )
                is_steady = isinstance(node, ast.With) or (
                    isinstance(node, ast.For)
                    and not self._sides.is_random
                    and not reads(node.iter) & self._sides.theirs
                    and not assertions.jumps(node)
                )
                for owner, name, inner in line.blocks:
                    setattr(owner, name, self._learners_side(inner, is_sure=is_sure and is_steady) or [ast.Pass()])
                statements.append(node)
            elif isinstance(line.rest, ast.Pass):
                statements += [ast.Expr(each) for each in line.values.values() if not isinstance(each, ast.Name)]
            elif isinstance(node, IMPORTS):
                self._check_imports.append(node)
            elif line.rest:
                held = (
                    sorted(reads(line.rest) & self._held - line.values.keys())
                    if not isinstance(node, DEFINITIONS)
                    else []
                )
                self._steps.append((line.rest, [*line.values, *held], is_sure))
                values = [
                    ast.Constant(len(self._steps)),
                    *line.values.values(),
                    *(ast.Name(name, ast.Load()) for name in held),
                ]
                statements.append(ast.Expr(ast.Call(ast.Name("_record", ast.Load()), values, [])))
                self._held -= binds(node) | (set() if line.is_assertion else self._sides.changed(node))
        return statements

    def _holds_answers(self, setup: list[ast.stmt]) -> bool:
        """Whether the check is sent a name of the test's own that is no input, as `y` is in `for x, y in table`."""
        nodes = [node for each in setup for node in ast.walk(each)]
        records = [node for node in nodes if called(node) == "_record" and isinstance(node, ast.Call)]
        sent = {each for node in records for each in node.args if isinstance(each, ast.Name)}
        parts = {node.value for node in nodes if isinstance(node, ast.Subscript)}
        inputs = {
            node.id
            for node in nodes
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node not in sent | parts
        }
        own = {name for _, names, _ in self._steps for name in names if not name.startswith("_value_")}
        counters = binds(*(node.target for node in nodes if isinstance(node, ast.For) and called(node.iter) == "range"))
        return bool(own - inputs - counters)


def _is_record(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and called(statement.value) == "_record"


def _recorded(statement: ast.stmt) -> list[ast.expr]:
    assert isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call)
    return statement.value.args[1:]
