"""Turns test code into cases whose `setup` and `call` hold no expected value."""

import ast
import builtins
import textwrap
from collections.abc import Callable, Sequence
from contextlib import suppress

from app.authoring.importing import assertions, syntax
from app.authoring.importing.assertions import Equality, Tolerance, as_condition
from app.authoring.importing.candidates import Candidate, CaseForm, CrossCheck
from app.authoring.importing.flattening import flatten
from app.authoring.importing.presentation import Unwrapper, loosest
from app.authoring.importing.questions import Account, SourceTest, Unconvertible
from app.authoring.importing.rewriting import rewritten, without_assignments
from app.authoring.importing.scripts import as_script
from app.authoring.importing.syntax import expression, fill, text_of
from graders.syntax import DEFINITIONS, IMPORTS, binds, called, changes, mentions, needed_by, reads

_CAPTURE = "import io as _io, sys as _sys\n_sys.stdout = _io.StringIO()\n"
_ABOUT_TYPES = {"isinstance", "issubclass", "type", "hasattr", "callable"}
_LABEL_CHARS = 70
_WIDE_TOLERANCE = 1e-3


def convert(test: SourceTest, entrypoints: Sequence[str], account: Account) -> list[Candidate]:
    """Turns a source's test into cases, noting what it drops in the account. Raises Unconvertible if none is left."""
    statements = as_script(test, entrypoints)
    converter = _Converter(test, entrypoints)
    losses = len(account.losses)
    for statement in flatten(statements, test.context):
        label = textwrap.shorten(ast.unparse(statement), _LABEL_CHARS, placeholder=" …")
        try:
            converter.take(statement, f"{test.name}, `{label}`", test.hidden)
        except Unconvertible as why:
            account.leave_out(f"{test.name}, `{label}`", why)
    converter.finish(statements)
    if not converter.candidates and len(account.losses) == losses:
        raise Unconvertible(f"it neither asserts nor shows a value that comes from `{'` or `'.join(entrypoints)}`")
    return converter.candidates


class _Converter:
    """Takes a test's statements in order, and makes a candidate case of each assertion and of what is printed."""

    def __init__(self, test: SourceTest, entrypoints: Sequence[str]) -> None:
        self.candidates: list[Candidate] = []
        self._test = test
        self._entrypoints = set(entrypoints)
        # The names whose values depend on the learner's code.
        self._theirs = set(entrypoints)
        self._earlier: list[ast.stmt] = []
        self._deleted: set[str] = set()
        self._shown: list[ast.expr] = []
        self._shows = Unwrapper()
        for statement in test.context:
            if not binds(statement) & self._entrypoints:
                self._run(statement)
        self._context = list(self._earlier)

    def take(self, statement: ast.stmt, label: str, hidden: bool) -> None:
        if isinstance(statement, ast.Delete):
            self._deleted |= {ast.unparse(target) for target in statement.targets} & set(syntax.defined(self._context))
        elif isinstance(statement, DEFINITIONS) or not assertions.has_assertion(statement):
            self._run(self._collecting_prints(statement))
        elif self._deleted:
            raise Unconvertible(f"it deletes `{min(self._deleted)}` from the notebook, and a case cannot do that")
        elif not self._is_theirs(statement):
            raise Unconvertible(f"it does not test `{'` or `'.join(sorted(self._entrypoints))}`")
        elif attempt := assertions.raising(statement):
            form = self._form(expression("raised"), after=attempt)
            self.candidates.append(Candidate(label, hidden, [form], CrossCheck("truth", form.setup, form.call)))
        elif claim := assertions.claim_of(statement):
            is_conjunction = isinstance(claim, ast.BoolOp) and isinstance(claim.op, ast.And)
            for part in filter(self._is_theirs, getattr(claim, "values", []) if is_conjunction else [claim]):
                self.candidates.append(Candidate(label, hidden, *self._asserted(part)))
        else:
            self.candidates.append(Candidate(label, hidden, *self._block(statement)))

    def finish(self, statements: list[ast.stmt]) -> None:
        """Ends the test, and makes one case of all that it printed."""
        if not self._shown:
            return
        trailing: list[ast.expr] = []
        earlier = list(self._earlier)
        while earlier and (values := _collected(earlier[-1])):
            trailing[:0] = values
            earlier.pop()
        if len(trailing) == len(self._shown):
            value = trailing[0] if len(trailing) == 1 else ast.Tuple(trailing, ast.Load())
            text = expression("[str(each) for each in {}]", ast.List(trailing, ast.Load()))
        else:
            earlier = [*fill("shown = []"), *self._earlier]
            value, text = expression("shown"), expression("[str(each) for each in shown]")
        self._earlier = earlier
        forms = [self._form(value, self._shows.tolerance), self._form(text)]
        own = [each for each in statements if not assertions.claim_of(each)]
        setup = text_of(needed_by(reads(*own), self._context, self._entrypoints)) + _CAPTURE + text_of(own)
        output = self._test.output
        cross_check = CrossCheck("text", setup, "_sys.stdout.getvalue()", output) if output else None
        self.candidates.append(Candidate(self._test.name, self._test.hidden, forms, cross_check))

    def _run(self, statement: ast.stmt) -> None:
        if isinstance(statement, IMPORTS) or not self._is_theirs(statement):
            if isinstance(statement, ast.Assign):
                self._theirs -= binds(statement) - self._entrypoints
        else:
            self._theirs |= binds(statement) | changes(statement, self._theirs) - self._fixed()
        self._earlier.append(statement)

    def _fixed(self) -> set[str]:
        """Modules and built-in functions, which no statement of a test changes."""
        return {"np", *dir(builtins)} | binds(*(each for each in self._earlier if isinstance(each, IMPORTS)))

    def _is_theirs(self, node: ast.AST) -> bool:
        return bool(reads(node) & self._theirs)

    def _form(self, call: ast.expr, tolerance: Tolerance | None = None, after: Sequence[ast.stmt] = ()) -> CaseForm:
        setup = [
            *needed_by(reads(call, *after) - binds(*after[:1]), self._earlier, self._entrypoints, self._theirs),
            *after,
        ]
        return CaseForm(text_of(setup), ast.unparse(call), tolerance=tolerance or {})

    def _sides(self, claim: ast.expr) -> Equality | None:
        """An equality with the learner's value on the left and the answer on the right."""
        found = assertions.equality(claim)
        if found is None or self._is_theirs(found.left) == self._is_theirs(found.right):
            return None
        return found if self._is_theirs(found.left) else Equality(found.right, found.left, found.tolerance)

    def _asserted(self, claim: ast.expr) -> tuple[list[CaseForm], CrossCheck | None]:
        is_about_types = any(
            called(node) in _ABOUT_TYPES or getattr(node, "attr", "") == "dtype" for node in ast.walk(claim)
        )
        if (sides := self._sides(claim)) and not is_about_types:
            unwrapper = Unwrapper()
            value = unwrapper.value(sides.left)
            forms = [self._form(value, loosest(sides.tolerance, unwrapper.tolerance))]
            if max(sides.tolerance.values(), default=0) >= _WIDE_TOLERANCE:
                with suppress(Unconvertible):
                    forms.append(self._checked(as_condition(claim)))
            pair = self._form(ast.Tuple([sides.left, sides.right], ast.Load()))
            # A later assertion may rely on this one having advanced an iterator or a model.
            if changes(value, self._theirs) - self._entrypoints:
                self._earlier.append(ast.Expr(value))
            return forms, CrossCheck("pair", pair.setup, pair.call, tolerance=sides.tolerance)
        claim = as_condition(claim)
        whole = self._form(expression("bool({})", claim))
        return [whole if is_about_types else self._checked(claim)], CrossCheck("truth", whole.setup, whole.call)

    def _checked(self, claim: ast.expr) -> CaseForm:
        """The learner's values go in `call`, and what is asserted of them in `check`, out of the learner's reach."""
        values: list[ast.expr] = []
        loop_names = mentions(claim) - reads(claim)

        def as_result(node: ast.AST) -> ast.AST | None:
            source = node.func if isinstance(node, ast.Call) else node
            while isinstance(source, ast.Attribute | ast.Subscript):
                source = source.value
            if not (isinstance(node, ast.expr) and isinstance(source, ast.Name | ast.Call)):
                return None
            if not self._is_theirs(source) or (isinstance(source, ast.Call) and not self._is_theirs(source.func)):
                return None
            if reads(node) & loop_names:
                raise Unconvertible("it calls the learner's code inside a comprehension; write it as a loop")
            values.append(node)
            return expression(f"result[{len(values) - 1}]")

        (condition,) = rewritten(claim, as_result)
        form = self._form(values[0] if len(values) == 1 else ast.Tuple(values, ast.Load()))
        needs = text_of(needed_by(reads(condition) - {"result"}, self._earlier, self._entrypoints))
        asserted = ast.unparse(condition).replace("result[0]", "result" if len(values) == 1 else "result[0]")
        return CaseForm(
            form.setup, form.call, f'{needs}assert {asserted}, "The result lacks a property that it must have."\n'
        )

    def _block(self, block: ast.stmt) -> tuple[list[CaseForm], CrossCheck]:
        """Converts a loop or other block with assertions inside, to the list of the values that they look at."""
        if any(isinstance(node, ast.Try | ast.Raise) for node in ast.walk(block)):
            raise Unconvertible("it handles or raises exceptions in a way that has no counterpart in a case")
        for node in ast.walk(block):
            if isinstance(node, ast.Assign | ast.For) and self._is_theirs(getattr(node, "iter", node)):
                self._theirs |= binds(getattr(node, "target", node))
        answers: set[str] = set()
        tolerances: list[Tolerance] = []

        def recording(template: str) -> Callable[[ast.AST], ast.AST | None]:
            def record(node: ast.AST) -> ast.AST | None:
                if (claim := assertions.claim_of(node)) is None:
                    return ast.Pass() if isinstance(node, ast.Expr) and called(node.value) == "print" else None
                sides = self._sides(claim) or Equality(expression("bool({})", as_condition(claim)), ast.Constant(True))
                answers.update(reads(sides.right))
                tolerances.append(sides.tolerance)
                return fill(template, sides.left, sides.right)[0]

            return record

        start = fill("seen = []")
        (paired,) = rewritten(block, recording("seen.append(({}, {}))"))
        (observed,) = rewritten(block, recording("seen.append({})"))
        while unused := {name for name in binds(observed) - reads(observed) if name in answers}:
            dropped = [node for node in ast.walk(observed) if isinstance(node, ast.Assign) and binds(node) <= unused]
            if not any(map(binds, dropped)):
                raise Unconvertible(
                    f"its loop holds the expected values in `{min(unused)}`, where a learner could read them"
                )
            answers |= reads(*dropped)
            observed = without_assignments(observed, unused)
        tolerance = loosest(*tolerances)
        pair = self._form(expression("[each[0] for each in seen], [each[1] for each in seen]"), after=[*start, paired])
        form = self._form(expression("seen"), tolerance, [*start, observed])
        return [form], CrossCheck("pair", pair.setup, pair.call, tolerance=tolerance)

    def _collecting_prints(self, statement: ast.stmt) -> ast.stmt:
        """The code with each `print` adding its values to the list `shown`."""
        if isinstance(statement, DEFINITIONS) or all(called(node) != "print" for node in ast.walk(statement)):
            return statement
        errors = {node.name for node in ast.walk(statement) if isinstance(node, ast.ExceptHandler)}
        is_block = not isinstance(statement, ast.Expr)

        def collect(node: ast.AST) -> ast.AST | None:
            if not (isinstance(node, ast.Call) and called(node) == "print"):
                return None
            if self._test.output is None or not self._is_theirs(statement):
                return ast.Constant(None)
            # The wording of an exception is the learner's own.
            parts = [ast.Constant("raised")] if reads(node) & errors else node.args
            values = [self._observed(value) for part in parts for value in self._shows.values(part)]
            values = [value for value in values if not isinstance(value, ast.Constant)] or (values if is_block else [])
            self._shown += values
            return expression("shown.extend({})", ast.List(values, ast.Load()))

        return rewritten(statement, collect)[0]

    def _observed(self, value: ast.expr) -> ast.expr:
        """The value to grade: for a printed comparison with the answer, the value that it compares."""
        sides = None if "False" in (self._test.output or "") else self._sides(value)
        if sides is None or any(called(node) in _ABOUT_TYPES for node in ast.walk(value)):
            return value
        self._shows.tolerance = loosest(self._shows.tolerance, sides.tolerance)
        return self._shows.value(sides.left)


def _collected(statement: ast.stmt) -> list[ast.expr]:
    match statement:
        case ast.Expr(ast.Call(ast.Attribute(ast.Name("shown"), "extend"), [ast.List(values)])):
            return values
    return []
