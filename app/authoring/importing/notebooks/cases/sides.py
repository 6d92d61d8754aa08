"""Works out, for each statement of a test, whether it must run beside the learner's code or can go to the check."""

import ast
import copy
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from app.authoring.importing import assertions, syntax
from app.authoring.importing.notebooks.cutting import Cutter, Uncuttable
from graders.syntax import DEFINITIONS, IMPORTS, binds, called, changes, reads, root

_CHECKER_NAME = re.compile(r"(?i)assert|check|test|verify|validate")
_DRAWS = re.compile(
    r"\b(random|rng|rvs|sample|shuffle|make_\w+s|train_test_split|time|perf_counter)\b|\brand\w*\(|seed"
)
_SWALLOWING = ("AssertionError", "Exception", "BaseException")
_ASSIGNMENTS = (ast.Assign, ast.AugAssign, ast.AnnAssign)


@dataclass(eq=False)
class Line:
    """A statement, and the side that it runs on."""

    node: ast.stmt
    # What would run in the check, and the learner's values that it needs. None if it cannot run there.
    rest: ast.stmt | None = None
    values: dict[str, ast.expr] = field(default_factory=dict)
    is_kept: bool = False
    is_assertion: bool = False
    exposes: bool = False
    # A block's lines, by the node and the field that hold them.
    blocks: list[tuple[ast.AST, str, list["Line"]]] = field(default_factory=list)


class Sides:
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
        self.modules = binds(*imports) | {"np"}
        self._libraries = libraries | {"np"}
        self.theirs = {*entrypoints, "submission"}
        self._checkers = {
            each.name for each in statements if isinstance(each, DEFINITIONS) and assertions.has_assertion(each)
        }
        self._generators: set[str] = set()
        self.lines = [self._line(each, is_top=True) for each in statements]
        self._keep_what_is_needed(self.lines, set(), is_top=True)
        self._prune_check()
        self.is_random = any(self._draws(each) for each in statements)

    def _line(self, node: ast.stmt, *, is_top: bool = False, keeps_prints: bool = False) -> Line:
        """Goes forwards, following which names hold what comes from the learner's code."""
        cutter = Cutter(self.theirs, self._libraries)
        touches = cutter.touches(node)
        if isinstance(node, (*IMPORTS, *DEFINITIONS)):
            self.theirs = self.theirs | binds(node) if touches else self.theirs - binds(node)
            return Line(node, node, exposes=self._compares(node))
        if self._is_assertion(node):
            self.assertions += 1
            line = self._cut(node) if self._only is None or self.assertions in self._only else None
            return line or Line(node, is_kept=True, exposes=True)
        if isinstance(node, ast.Expr) and called(node.value) == "print" and not keeps_prints:
            line = self._cut(node) or Line(node, is_kept=True)
            line.rest = line.rest and ast.Pass()
            return line
        if any(isinstance(each, ast.Attribute) and root(each) in self.modules for each in getattr(node, "targets", [])):
            return Line(node, is_kept=True)
        if self._draws(node) and not touches and isinstance(node, (*_ASSIGNMENTS, ast.Expr)):
            self._generators |= binds(node) if re.search(r"rng|Random|Generator", ast.unparse(node)) else set()
        elif isinstance(node, _ASSIGNMENTS) or self._changes_own_data(node):
            value = getattr(node, "value", None) or node
            sets_theirs = bool(
                (self.changed(node) | (binds(node) if isinstance(node, ast.AugAssign) else set())) & self.theirs
            )
            is_theirs = touches and (self._keeps_objects or sets_theirs or cutter.is_theirs(value) or self._draws(node))
            if not is_theirs and (is_top or not binds(node) & self.theirs) and (line := self._cut(node)):
                line.is_assertion, line.exposes = False, self._compares(node)
                self.theirs = self.theirs - binds(node)
                return line
        elif not touches and not self._draws(node) and isinstance(node, ast.For | ast.If) and is_top:
            self.theirs = self.theirs - binds(node)
            return Line(node, node, is_assertion=assertions.has_assertion(node))
        elif isinstance(node, ast.For | ast.While | ast.If | ast.With | ast.Try) and not _swallows_failures(node):
            return self._block(node, keeps_prints=keeps_prints)
        exposes = self._compares(node)
        if touches:
            self.theirs = (
                self.theirs
                | binds(node)
                | (self.changed(node) if not isinstance(node, ast.Expr) or self._changes_own_data(node) else set())
            )
        elif is_top:
            self.theirs = self.theirs - binds(node)
        return Line(node, is_kept=True, exposes=exposes)

    def _block(self, node: ast.For | ast.While | ast.If | ast.With | ast.Try, *, keeps_prints: bool) -> Line:
        header = header_of(node)
        cutter = Cutter(self.theirs, self._libraries)
        if isinstance(node, ast.With) or any(map(cutter.touches, header)):
            self.theirs = self.theirs | binds(*header)
        if isinstance(node, ast.With) and self._keeps_objects:
            self.theirs = self.theirs | (reads(*header) - self.modules)
        handlers = getattr(node, "handlers", [])
        self.theirs = self.theirs | {each.name for each in handlers if each.name}
        line = Line(node, is_kept=True, exposes=any(map(self._compares, header)))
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

    def _cut(self, node: ast.stmt) -> Line | None:
        cutter = Cutter(self.theirs, self._libraries)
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
        return Line(node, rest, cutter.values, is_assertion=True)

    def _is_assertion(self, node: ast.stmt) -> bool:
        """Whether it asserts something of a value. One that always fails, or demands an exception, has no answer."""
        if isinstance(node, ast.Expr) and isinstance(call := node.value, ast.Call):
            is_theirs = Cutter(self.theirs, self._libraries).touches(call.func)
            is_checker = (
                called(call) in self._checkers or _CHECKER_NAME.search(called(call)) or assertions.claim_of(node)
            )
            return bool(is_checker) and not is_theirs and not re.search("(?i)raises|warns", called(call))
        claim = assertions.claim_of(node)
        return claim is not None and not isinstance(claim, ast.Constant)

    def _compares(self, node: ast.AST) -> bool:
        """Whether it holds the learner's value against an answer, as far as its form shows."""
        cutter = Cutter(self.theirs | binds(node), self._libraries)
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

    def changed(self, node: ast.stmt) -> set[str]:
        targets = getattr(node, "targets", None) or [getattr(node, "target", None)]
        parts = {root(each) for each in targets if isinstance(each, ast.Attribute | ast.Subscript)}
        return {root(node.value)} if isinstance(node, ast.Expr) else parts - self.modules | (parts & {"submission"})

    def _changes_own_data(self, node: ast.stmt) -> bool:
        """Whether it is like `losses.append(x)`."""
        is_method = isinstance(node, ast.Expr) and isinstance(getattr(node.value, "func", None), ast.Attribute)
        return (
            is_method
            and bool(self.changed(node) - self.modules - self.theirs - {""})
            and called(getattr(node, "value", node))
            in ("append", "extend", "add", "update", "insert", "sort", "reverse")
        )

    def _keep_what_is_needed(self, lines: list[Line], needed: set[str], *, is_top: bool = False) -> None:
        """Goes backwards, and keeps on the learner's side each line that sets what that side reads."""
        for line in reversed(lines):
            node = line.node
            if line.blocks:
                needed |= reads(*header_of(node))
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
                | self.changed(node)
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
        for line in reversed(self.lines):
            moved = [each.rest for each in _flat([line]) if each.rest and not each.is_kept]
            if (
                line.blocks
                or line.is_assertion
                or line.values
                or (binds(line.node) | self.changed(line.node) | changes(line.node, set())) & needed
            ):
                needed |= reads(*moved)
            elif not line.is_kept:
                line.rest = ast.Pass()


def _flat(lines: list[Line]) -> Iterator[Line]:
    for line in lines:
        yield line
        for _, _, inner in line.blocks:
            yield from _flat(inner)


def header_of(node: ast.stmt) -> list[ast.AST]:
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
