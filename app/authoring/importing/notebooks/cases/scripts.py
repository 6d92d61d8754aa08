"""Makes a test stand alone: with all that it needs of earlier cells, but for the learner's own code."""

import ast
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from app.authoring.importing import syntax
from app.authoring.importing.flattening import flatten
from app.authoring.importing.notebooks.cases.frameworks import without_frameworks
from app.authoring.importing.notebooks.cutting import free_names
from app.authoring.importing.notebooks.history import History, Step
from app.authoring.importing.notebooks.worksheet import Test
from app.authoring.importing.questions import Unconvertible
from graders.syntax import DEFINITIONS, IMPORTS, binds, needed_by, random_streams, reads


@dataclass(frozen=True)
class Script:
    # What it needs of the earlier cells, and then its own statements.
    context: list[ast.stmt]
    body: list[ast.stmt]
    # The names that it takes from the submission.
    entrypoints: frozenset[str]

    @property
    def statements(self) -> list[ast.stmt]:
        return [*self.context, *self.body]

    def flattened(self) -> "Script":
        with suppress(Unconvertible, RecursionError):
            return replace(self, body=flatten(self.body, self.context))
        return self


def script_of(test: Test, history: History, imports: Sequence[ast.stmt], *, is_visible: bool) -> Script:
    """The whole test, or its visible part with nothing of any hidden one. `imports` are all those before it."""
    own = syntax.parse(test.visible if is_visible else test.code)
    body = [each for statement in own for each in syntax.without_main_guard(statement)]
    steps = history.before(test, "shown" if is_visible else "test")
    if history.sheet.is_nbgrader:
        functions = (step.node for step in steps if step.is_program and isinstance(step.node, DEFINITIONS))
        body = list(_sharing_globals(body, reads(*functions)))
    context, entrypoints = _context(body, steps, takes_data=False)
    defined = binds(*(step.node for step in steps if isinstance(step.node, DEFINITIONS)))
    if not entrypoints or entrypoints - defined:
        # An answer that is a value must be held against the very data that it was made from.
        context, entrypoints = _context(body, steps, takes_data=True)
    inner = [node for each in body for node in ast.walk(each) if isinstance(node, IMPORTS)]
    known = [*imports, *inner]
    return Script(without_frameworks(context, known), without_frameworks(body, known), entrypoints)


def _context(body: list[ast.stmt], steps: list[Step], *, takes_data: bool) -> tuple[list[ast.stmt], frozenset[str]]:
    taken: dict[ast.stmt, str] = {}
    statements: list[ast.stmt] = []
    for step in steps:
        is_data = takes_data and not isinstance(step.node, (*IMPORTS, *DEFINITIONS)) and step.sets
        # A class that was defined again would be another class.
        if step.is_program and (step.rests_on or is_data or isinstance(step.node, ast.ClassDef)):
            marks = {syntax.fill(f"{name} = None")[0]: name for name in sorted(step.sets)}
            taken |= marks
            statements += marks
        else:
            statements.append(step.node)
    kept = needed_by(free_names(body), statements, drawn_next=_streams(body, statements))
    return [each for each in kept if each not in taken], frozenset(taken[each] for each in kept if each in taken)


def _streams(body: list[ast.stmt], statements: list[ast.stmt]) -> set[str]:
    return random_streams(ast.Module(body, []), [*statements, *body])


def _sharing_globals(body: list[ast.stmt], used: set[str]) -> Iterator[ast.stmt]:
    """In a notebook, a test that sets or deletes a name does so for the learner's functions too."""
    for statement in body:
        yield statement
        if isinstance(statement, ast.Delete):
            for name in sorted(reads(statement) & used):
                yield from syntax.fill(f"import submission\nvars(submission).pop('{name}', None)")
        elif isinstance(statement, (ast.Assign, *DEFINITIONS)):
            for name in sorted(binds(statement) & used):
                yield from syntax.fill(f"import submission\nsubmission.{name} = {name}")
        elif isinstance(statement, ast.Try):
            statement.finalbody = list(_sharing_globals(statement.finalbody, used))
