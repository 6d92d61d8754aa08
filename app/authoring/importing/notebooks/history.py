"""A notebook's code as one list of statements, with the questions whose answers each one rests on."""

import ast
import builtins
import copy
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from app.authoring.importing import assertions, syntax
from app.authoring.importing.notebooks.cutting import COMPARING_METHODS, free_names
from app.authoring.importing.notebooks.worksheet import Code, Test, Text, Worksheet
from app.authoring.importing.rewriting import rewritten
from graders.syntax import DEFINITIONS, IMPORTS, binds, called, changes, positions_needed, root

_DISPLAYS = frozenset(
    "print display pprint help interact show head tail info describe hist plot scatter barh bar imshow".split()  # noqa: SIM905
)
_DRAWING_MODULES = frozenset({"plt", "plots", "sns", "px", "pylab", "ax", "axes", "axs", "fig"})


@dataclass(eq=False)
class Step:
    """A top-level statement. Those of a test are there twice: as it runs, and as learners were shown it."""

    node: ast.stmt
    # As it was written, with the comments above it.
    text: str
    kind: Literal["given", "answer", "test", "shown"]
    cell: Code | Test
    question: int
    # The questions on whose answers it rests.
    rests_on: frozenset[int] = frozenset()
    # The variables that it gives a value to or changes.
    sets: set[str] = field(default_factory=set)

    @property
    def is_program(self) -> bool:
        return self.kind in ("given", "answer")

    @cached_property
    def reads(self) -> set[str]:
        return free_names([self.node])


class History:
    def __init__(self, sheet: Worksheet) -> None:
        self.sheet = sheet
        self.steps: list[Step] = []
        # The cells in their order.
        self.place = {cell: at for at, cell in enumerate(sheet.cells())}
        for index, question in enumerate(sheet.questions):
            for cell in question.cells:
                self.steps += _steps(cell, index, has_lasting_tests=sheet.is_nbgrader)
        self._give_what_tests_showed()
        self.trace()

    def before(self, cell: Text | Code | Test, *kinds: str) -> list[Step]:
        """The earlier statements of the program, and of the tests where they are of these kinds."""
        earlier = (step for step in self.steps if self.place[step.cell] < self.place[cell])
        return [step for step in earlier if step.is_program or step.kind in kinds]

    def drop(self, steps: Iterable[Step]) -> None:
        gone = set(steps)
        self.steps = [step for step in self.steps if step not in gone]

    def trace(self) -> None:
        """Works out what each statement sets and rests on."""
        declared = binds(*(step.node for step in self.steps if isinstance(step.node, (*IMPORTS, *DEFINITIONS))))
        fixed = declared - binds(*(each.node for each in self.steps if isinstance(each.node, ast.ClassDef)))
        answered = {name: step.question for step in self.steps if step.kind == "answer" for name in binds(step.node)}
        rests: dict[str, frozenset[int]] = {}
        for step in self.steps:
            step.sets = binds(step.node) | (changes(step.node, set()) - fixed - vars(builtins).keys())
            if not isinstance(step.node, IMPORTS):
                # A function may use one that is written below it.
                later = step.reads - rests.keys() if isinstance(step.node, DEFINITIONS) else set()
                own = {answered[name] for name in later & answered.keys()} | (
                    {step.question} if step.kind == "answer" else set()
                )
                step.rests_on = frozenset(own).union(*(rests.get(name, ()) for name in step.reads))
            if step.kind != "shown":
                rests |= dict.fromkeys(step.sets, step.rests_on)

    def wants(self, index: int) -> Iterator[tuple[Text | Code | Test, set[str]]]:
        """The names that each of a question's answers and tests takes from the cells before it."""
        question = self.sheet.questions[index]
        prose = " ".join(cell.markdown for cell in question.cells if isinstance(cell, Text))
        # A learner may well use what the prompt names, though the solution does not.
        named = set(re.findall(r"`(\w+)[`(.\[]", prose))
        for cell in question.answers:
            yield cell, named | free_names(syntax.module(cell.solution) + syntax.module(cell.starter or ""))
        for test in question.tests:
            yield test, free_names(syntax.module(test.code))

    def needed(self, index: int) -> set[Step]:
        """The statements of the program that a question cannot do without."""
        found = {step for step in self.steps if step.question == index and step.kind == "answer"}
        for cell, names in self.wants(index):
            earlier = self.before(cell, "test") if isinstance(cell, Test) else self.before(cell)
            found.update(step for step in sliced(names, earlier) if step.is_program)
        return found

    def _give_what_tests_showed(self) -> None:
        """Puts in the program what it takes from the visible part of a test, such as an import."""
        bound = set(vars(builtins))
        for step in [step for step in self.steps if step.is_program]:
            if missing := step.reads - bound:
                shown = [each for each in self.before(step.cell, "shown") if each.kind == "shown"]
                for each in sliced(missing, shown) if binds(*(each.node for each in shown)) & missing else []:
                    each.kind = "given"
                    bound |= binds(each.node)
            bound |= binds(step.node)


def sliced(names: Iterable[str], steps: Sequence[Step]) -> list[Step]:
    return [steps[at] for at in positions_needed(names, [step.node for step in steps])]


def effects(statement: ast.stmt) -> list[ast.stmt]:
    """What a test's statement does besides asserting, which later code may rely on."""
    if isinstance(statement, DEFINITIONS) or not assertions.has_assertion(statement):
        return [statement]
    if (claim := assertions.claim_of(statement)) is not None:
        methods = (
            each for each in ast.walk(claim) if isinstance(each, ast.Call) and isinstance(each.func, ast.Attribute)
        )
        own = (each for each in methods if isinstance(getattr(each.func, "value", None), ast.Name))
        plain = (
            each for each in own if called(each) not in COMPARING_METHODS and not assertions.claim_of(ast.Expr(each))
        )
        return [
            ast.Expr(each)
            for each in plain
            if root(each) not in ("np", "math") and free_names([ast.Expr(each)]) <= free_names([statement])
        ]
    if not isinstance(statement, ast.For | ast.If):
        return []
    return rewritten(statement, lambda node: ast.Pass() if assertions.claim_of(node) else None)


def _steps(cell: Text | Code | Test, question: int, *, has_lasting_tests: bool) -> Iterator[Step]:
    if isinstance(cell, Code):
        for node, text in _statements(cell.solution):
            if not _only_displays(node):
                yield Step(node, text, "given" if cell.starter is None else "answer", cell, question)
    elif isinstance(cell, Test) and has_lasting_tests:
        for kind, code in (("test", cell.code), ("shown", cell.visible)):
            for node in (each for statement in syntax.module(code) for each in effects(statement)):
                if not _only_displays(node) and not (
                    isinstance(node, ast.Expr) and isinstance(getattr(node.value, "func", None), ast.Name)
                ):
                    yield Step(node, ast.unparse(node), "test" if kind == "test" else "shown", cell, question)


def _statements(code: str) -> Iterator[tuple[ast.stmt, str]]:
    """Each statement with its text. Each module that is imported has one of its own, so that it can fail alone."""
    statements, lines, start = syntax.module(code), code.split("\n"), 0
    for at, node in enumerate(statements):
        end = node.end_lineno or node.lineno
        shares_a_line = node.lineno <= start or any(each.lineno <= end for each in statements[at + 1 : at + 2])
        if isinstance(node, ast.Import) and len(node.names) > 1:
            for alias in node.names:
                (one := copy.copy(node)).names = [alias]
                yield one, ast.unparse(one)
        else:
            yield node, ast.unparse(node) if shares_a_line else "\n".join(lines[start:end])
        start = end


def _only_displays(node: ast.stmt) -> bool:
    match node:
        case ast.Expr(ast.Call() as call):
            return called(call) in _DISPLAYS or root(call) in _DRAWING_MODULES
        case ast.If(test) if "__main__" in ast.unparse(test):
            return not binds(node)
    return isinstance(node, ast.Expr | ast.Assert | ast.Pass)
