"""Splits a test between two processes, so that no answer enters the learner's.

The case's `setup` keeps what runs the learner's code, and records the values that the test looks at. Its `check` has
the assertions, and all that works out an answer, and runs them as written on those values.
"""

import ast
import copy
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from app.authoring.importing import assertions, syntax
from app.authoring.importing.notebooks.cutting import Cutter, Uncuttable
from graders.syntax import DEFINITIONS, IMPORTS, binds, called, changes, reads, root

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
_CHECKER_NAME = re.compile(r"(?i)assert|check|test|verify|validate")
_DRAWS = re.compile(
    r"\b(random|rng|rvs|sample|shuffle|make_\w+s|train_test_split|time|perf_counter)\b|\brand\w*\(|seed"
)
_SWALLOWING = ("AssertionError", "Exception", "BaseException")
_ASSIGNMENTS = (ast.Assign, ast.AugAssign, ast.AnnAssign)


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


@dataclass(eq=False)
class _Line:
    """A statement, and the side that it runs on."""

    node: ast.stmt
    # What would run in the check, and the learner's values that it needs. None if it cannot run there.
    rest: ast.stmt | None = None
    values: dict[str, ast.expr] = field(default_factory=dict)
    is_kept: bool = False
    is_assertion: bool = False
    exposes: bool = False
    # A block's lines, by the node and the field that hold them.
    blocks: list[tuple[ast.AST, str, list["_Line"]]] = field(default_factory=list)


def as_written(statements: Sequence[ast.stmt]) -> Split:
    """The whole test on the learner's side."""
    return Split(syntax.text_of(statements), "True", exposes=True)


class Splitter:
    def __init__(
        self,
        statements: Sequence[ast.stmt],
        entrypoints: Collection[str],
        course_modules: Collection[str],
        *,
        keeps_objects: bool = False,
        only: Collection[int] | None = None,
    ) -> None:
        """`keeps_objects` leaves on the learner's side all that is assigned from their values, which may not be data.

        `only` has the numbers of the assertions to move, where the others must stay.
        """
        self.assertions = 0
        self._keeps_objects = keeps_objects
        self._only = only
        statements = copy.deepcopy(list(statements))
        imports = [each for each in statements if isinstance(each, IMPORTS)]
        libraries = binds(*(each for each in imports if syntax.packages([each]).isdisjoint(course_modules)))
        self._modules = binds(*imports) | {"np"}
        self._libraries = libraries | {"np"}
        self._theirs = {*entrypoints, "submission"}
        self._checkers = {
            each.name for each in statements if isinstance(each, DEFINITIONS) and assertions.has_assertion(each)
        }
        self._generators: set[str] = set()
        self._lines = [self._line(each, is_top=True) for each in statements]
        self._keep_what_is_needed(self._lines, set(), is_top=True)
        # What runs in the check, each with the names that are sent to it, and whether it is sure to be reached.
        self._steps: list[tuple[ast.stmt, list[str], bool]] = []
        self._check_imports: list[ast.stmt] = []
        self._held: set[str] = set()
        self._exposes = False
        self._is_random = any(self._draws(each) for each in statements)

    def split(self) -> Split:
        self._prune_check()
        setup = self._learners_side(self._lines, is_sure=True)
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

    def _line(self, node: ast.stmt, *, is_top: bool = False, keeps_prints: bool = False) -> _Line:
        """Goes forwards, following which names hold what comes from the learner's code."""
        cutter = Cutter(self._theirs, self._libraries)
        touches = cutter.touches(node)
        if isinstance(node, (*IMPORTS, *DEFINITIONS)):
            self._theirs = self._theirs | binds(node) if touches else self._theirs - binds(node)
            return _Line(node, node, exposes=self._compares(node))
        if self._is_assertion(node):
            self.assertions += 1
            line = self._cut(node) if self._only is None or self.assertions in self._only else None
            return line or _Line(node, is_kept=True, exposes=True)
        if isinstance(node, ast.Expr) and called(node.value) == "print" and not keeps_prints:
            line = self._cut(node) or _Line(node, is_kept=True)
            line.rest = line.rest and ast.Pass()
            return line
        if any(
            isinstance(each, ast.Attribute) and root(each) in self._modules for each in getattr(node, "targets", [])
        ):
            return _Line(node, is_kept=True)
        if self._draws(node) and not touches and isinstance(node, (*_ASSIGNMENTS, ast.Expr)):
            self._generators |= binds(node) if re.search(r"rng|Random|Generator", ast.unparse(node)) else set()
        elif isinstance(node, _ASSIGNMENTS) or self._changes_own_data(node):
            value = getattr(node, "value", None) or node
            sets_theirs = bool(
                (self._changed(node) | (binds(node) if isinstance(node, ast.AugAssign) else set())) & self._theirs
            )
            is_theirs = touches and (self._keeps_objects or sets_theirs or cutter.is_theirs(value) or self._draws(node))
            if not is_theirs and (is_top or not binds(node) & self._theirs) and (line := self._cut(node)):
                line.is_assertion, line.exposes = False, self._compares(node)
                self._theirs = self._theirs - binds(node)
                return line
        elif not touches and not self._draws(node) and isinstance(node, ast.For | ast.If) and is_top:
            self._theirs = self._theirs - binds(node)
            return _Line(node, node, is_assertion=assertions.has_assertion(node))
        elif isinstance(node, ast.For | ast.While | ast.If | ast.With | ast.Try) and not _swallows_failures(node):
            return self._block(node, keeps_prints=keeps_prints)
        exposes = self._compares(node)
        if touches:
            self._theirs = (
                self._theirs
                | binds(node)
                | (self._changed(node) if not isinstance(node, ast.Expr) or self._changes_own_data(node) else set())
            )
        elif is_top:
            self._theirs = self._theirs - binds(node)
        return _Line(node, is_kept=True, exposes=exposes)

    def _block(self, node: ast.For | ast.While | ast.If | ast.With | ast.Try, *, keeps_prints: bool) -> _Line:
        header = _header(node)
        cutter = Cutter(self._theirs, self._libraries)
        if isinstance(node, ast.With) or any(map(cutter.touches, header)):
            self._theirs = self._theirs | binds(*header)
        if isinstance(node, ast.With) and self._keeps_objects:
            self._theirs = self._theirs | (reads(*header) - self._modules)
        handlers = getattr(node, "handlers", [])
        self._theirs = self._theirs | {each.name for each in handlers if each.name}
        line = _Line(node, is_kept=True, exposes=any(map(self._compares, header)))
        counted = self.assertions
        # A loop's later lines bear on its earlier ones.
        for _ in range(1 + isinstance(node, ast.For | ast.While)):
            self.assertions, line.blocks = counted, []
            for owner in (node, *handlers):
                for name in ("body", "orelse", "finalbody"):
                    keeps = keeps_prints or isinstance(node, ast.With)
                    if lines := [self._line(each, keeps_prints=keeps) for each in getattr(owner, name, [])]:
                        line.blocks.append((owner, name, lines))
        return line

    def _cut(self, node: ast.stmt) -> _Line | None:
        cutter = Cutter(self._theirs, self._libraries)
        bare = copy.copy(node)
        if isinstance(bare, ast.Assert) and not isinstance(bare.msg, ast.Constant):
            bare.msg = None
        elif isinstance(bare, ast.If):
            bare.body = syntax.fill("raise AssertionError")
        try:
            rest = cutter.cut(bare)
        except Uncuttable:
            return None
        assert isinstance(rest, ast.stmt)
        return _Line(node, rest, cutter.values, is_assertion=True)

    def _is_assertion(self, node: ast.stmt) -> bool:
        """Whether it asserts something of a value. One that always fails, or demands an exception, has no answer."""
        if isinstance(node, ast.Expr) and isinstance(call := node.value, ast.Call):
            is_theirs = Cutter(self._theirs, self._libraries).touches(call.func)
            is_checker = (
                called(call) in self._checkers or _CHECKER_NAME.search(called(call)) or assertions.claim_of(node)
            )
            return bool(is_checker) and not is_theirs and not re.search("(?i)raises|warns", called(call))
        claim = assertions.claim_of(node)
        return claim is not None and not isinstance(claim, ast.Constant)

    def _compares(self, node: ast.AST) -> bool:
        """Whether it holds the learner's value against an answer, as far as its form shows."""
        cutter = Cutter(self._theirs | binds(node), self._libraries)
        for each in ast.walk(node):
            is_difference = isinstance(each, ast.BinOp) and isinstance(each.op, ast.Sub)
            is_comparison = isinstance(each, ast.Compare) or (
                isinstance(each, ast.expr) and assertions.is_equality(each)
            )
            if (is_difference or is_comparison) and cutter.touches(each) and not cutter.is_theirs(each):
                return True
            if each is not node and isinstance(each, ast.stmt) and self._is_assertion(each):
                return True
        return False

    def _draws(self, node: ast.stmt) -> bool:
        return not isinstance(node, (*IMPORTS, *DEFINITIONS)) and bool(
            _DRAWS.search(ast.unparse(node)) or reads(node) & self._generators
        )

    def _changed(self, node: ast.stmt) -> set[str]:
        targets = getattr(node, "targets", None) or [getattr(node, "target", None)]
        parts = {root(each) for each in targets if isinstance(each, ast.Attribute | ast.Subscript)}
        return {root(node.value)} if isinstance(node, ast.Expr) else parts - self._modules | (parts & {"submission"})

    def _changes_own_data(self, node: ast.stmt) -> bool:
        """Whether it is like `losses.append(x)`."""
        is_method = isinstance(node, ast.Expr) and isinstance(getattr(node.value, "func", None), ast.Attribute)
        return (
            is_method
            and bool(self._changed(node) - self._modules - self._theirs - {""})
            and called(getattr(node, "value", node))
            in ("append", "extend", "add", "update", "insert", "sort", "reverse")
        )

    def _keep_what_is_needed(self, lines: list[_Line], needed: set[str], *, is_top: bool = False) -> None:
        """Goes backwards, and keeps on the learner's side each line that sets what that side reads."""
        for line in reversed(lines):
            node = line.node
            if line.blocks:
                needed |= reads(*_header(node))
                size = -1
                while size != len(needed):
                    size = len(needed)
                    for _, _, inner in line.blocks:
                        self._keep_what_is_needed(inner, needed)
                continue
            is_simple_assertion = line.is_assertion and not isinstance(node, ast.For)
            sets = (
                set()
                if is_simple_assertion
                else binds(node)
                | self._changed(node)
                | (changes(node, set()) if isinstance(node, ast.For | ast.If) else set())
            )
            if sets & (needed | {"*"}):
                line.is_kept = True
            if line.is_kept and is_top and isinstance(node, (ast.Assign, *DEFINITIONS)):
                needed -= binds(node)
            needed |= reads(node) if line.is_kept else reads(*line.values.values())

    def _prune_check(self) -> None:
        """Leaves out of the check the top-level lines that nothing after them reads."""
        needed: set[str] = set()
        for line in reversed(self._lines):
            moved = [each.rest for each in _flat([line]) if each.rest and not each.is_kept]
            if (
                line.blocks
                or line.is_assertion
                or line.values
                or (binds(line.node) | self._changed(line.node) | changes(line.node, set())) & needed
            ):
                needed |= reads(*moved)
            elif not line.is_kept:
                line.rest = ast.Pass()

    def _learners_side(self, lines: list[_Line], *, is_sure: bool) -> list[ast.stmt]:
        statements: list[ast.stmt] = []
        for line in lines:
            node = line.node
            if line.is_kept:
                self._exposes |= line.exposes
                self._held |= (
                    set()
                    if isinstance(node, (*IMPORTS, *DEFINITIONS))
                    else binds(*_header(node)) | self._changed(node) - self._modules
                )
                is_steady = isinstance(node, ast.With) or (
                    isinstance(node, ast.For)
                    and not self._is_random
                    and not reads(node.iter) & self._theirs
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
                self._held -= binds(node) | (set() if line.is_assertion else self._changed(node))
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


def _flat(lines: list[_Line]) -> Iterator[_Line]:
    for line in lines:
        yield line
        for _, _, inner in line.blocks:
            yield from _flat(inner)


def _header(node: ast.stmt) -> list[ast.AST]:
    """A block without the statements in it. Any other statement is all header."""
    if not isinstance(node, ast.For | ast.While | ast.If | ast.With | ast.Try) or _swallows_failures(node):
        return [node]
    parts = (
        getattr(each, "type", None) if isinstance(each, ast.ExceptHandler) else each
        for each in ast.iter_child_nodes(node)
    )
    return [each for each in parts if each and not isinstance(each, ast.stmt)]


def _swallows_failures(node: ast.stmt) -> bool:
    """Whether a failed assertion inside it may not fail the test, so that it cannot be put off until the check."""
    if isinstance(node, ast.With):
        return any(re.search("(?i)raises|suppress", called(each.context_expr)) for each in node.items)
    handlers = node.handlers if isinstance(node, ast.Try) else []
    wide = (each for each in handlers if each.type is None or reads(each.type).intersection(_SWALLOWING))
    return any(not assertions.always_fails(each.body[-1]) for each in wide)


def _is_record(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and called(statement.value) == "_record"


def _recorded(statement: ast.stmt) -> list[ast.expr]:
    assert isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call)
    return statement.value.args[1:]
