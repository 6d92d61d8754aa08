"""What a working Python file says about the exercise that it solves. The file is read here, never run."""

import ast
import copy
import doctest
import sys
from dataclasses import dataclass, field
from textwrap import indent

from graders.runner.rounding import is_rounding
from graders.spec.errors import LineError

Definition = ast.FunctionDef | ast.ClassDef


@dataclass(frozen=True)
class DraftCase:
    call: str
    setup: str = ""
    name: str = ""
    sizes: list[int] = field(default_factory=list)


@dataclass
class Derived:
    definitions: list[Definition]
    prompt: str
    starter: str
    solution: str
    decimals: int | None
    packages: list[str]
    examples: list[DraftCase]
    tests: list[DraftCase] = field(default_factory=list)

    @property
    def entrypoints(self) -> list[str]:
        return [definition.name for definition in self.definitions]


def derive(source: str) -> Derived:
    try:
        tree = ast.parse(source)
    except SyntaxError as error:
        raise LineError(error.lineno or 1, f"this is not valid Python: {error.msg}") from None
    except (ValueError, RecursionError, MemoryError):
        raise LineError(1, "Python cannot read this file") from None
    definitions = _entrypoints(tree)
    if not definitions:
        raise LineError(1, "the file defines no public function or class")
    names = {definition.name for definition in definitions}
    demo = _demo(tree, names)
    imports = [node for node in tree.body if isinstance(node, ast.Import | ast.ImportFrom)]
    roots = {
        (getattr(node, "module", None) or alias.name).partition(".")[0] for node in imports for alias in node.names
    }
    demo_lines = {line for node in demo for line in range(node.lineno, (node.end_lineno or 0) + 1)}
    return Derived(
        definitions=definitions,
        prompt="\n\n".join(map(_prompt, definitions)),
        starter="\n\n\n".join(filter(None, ["\n".join(map(ast.unparse, imports)), *map(_stub, definitions)])),
        solution="\n".join(text for line, text in enumerate(source.split("\n"), 1) if line not in demo_lines),
        decimals=_decimals(definitions),
        packages=sorted(roots - sys.stdlib_module_names - {"numpy"}),
        examples=_calls([*demo, *_doctests(definitions)], names)[:3],
    )


def _entrypoints(tree: ast.Module) -> list[Definition]:
    """The public definitions that no other one uses: those are helpers."""
    definitions = [node for node in tree.body if isinstance(node, Definition) and node.name != "main"]
    definitions = [node for node in definitions if not node.name.startswith("test_")]
    used = {name for node in definitions for name in _mentions(node) - {node.name}}
    public = [node for node in definitions if not node.name.startswith("_")]
    return [node for node in public if node.name not in used] or public


def _mentions(node: ast.AST) -> set[str]:
    return {child.id for child in ast.walk(node) if isinstance(child, ast.Name)}


def _demo(tree: ast.Module, names: set[str]) -> list[ast.stmt]:
    """The statements after the last real definition, and any `main` or test function."""
    is_harness = [
        getattr(node, "name", "").partition("_")[0] in ("main", "test") and getattr(node, "name", "") not in names
        for node in tree.body
    ]
    last = max(index for index, node in enumerate(tree.body) if isinstance(node, Definition) and not is_harness[index])
    needed = set().union(*map(_mentions, tree.body[: last + 1]))
    parameters = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}

    def is_constant(node: ast.stmt) -> bool:
        return (
            isinstance(node, ast.Assign)
            and not _mentions(node) & names
            and bool(_mentions(node.targets[0]) & needed - parameters)
        )

    return [
        node for index, node in enumerate(tree.body) if is_harness[index] or (index > last and not is_constant(node))
    ]


def _doctests(definitions: list[Definition]) -> list[ast.stmt]:
    try:
        found = [doctest.DocTestParser().get_examples(ast.get_docstring(each) or "") for each in definitions]
        return ast.parse("".join(example.source for examples in found for example in examples)).body
    except (ValueError, SyntaxError):
        return []


def _calls(statements: list[ast.stmt], names: set[str]) -> list[DraftCase]:
    """Each call of an entrypoint, after the assignments that it needs."""
    cases: list[DraftCase] = []
    assignments: list[ast.stmt] = []
    for statement in [inner for outer in statements for inner in getattr(outer, "body", [outer])]:
        is_assignment = isinstance(statement, ast.Assign)
        for node in ast.walk(statement):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in names:
                setup, needed = [], _mentions(node)
                for earlier in reversed(assignments):
                    if _mentions(earlier) & needed - {"np"}:
                        setup.append(ast.unparse(earlier))
                        needed |= _mentions(earlier)
                cases.append(DraftCase(ast.unparse(node), "\n".join(reversed(setup))))
                is_assignment = False
        if is_assignment:
            assignments.append(statement)
    return cases


def _decimals(definitions: list[Definition]) -> int | None:
    places = {
        last.value
        for definition in definitions
        for node in ast.walk(definition)
        if isinstance(node, ast.Call) and is_rounding(node)
        for last in [*node.args, *(keyword.value for keyword in node.keywords)][-1:]
        if isinstance(last, ast.Constant) and type(last.value) is int and 0 <= last.value <= 8
    }
    return places.pop() if len(places) == 1 else None


def _summary(definition: Definition) -> str:
    return (ast.get_docstring(definition) or "").partition(">>>")[0].strip()


def _prompt(definition: Definition) -> str:
    if isinstance(definition, ast.ClassDef):
        return f"Write the class `{definition.name}`.\n\n{_summary(definition)}".strip()
    return f"Write `{definition.name}({ast.unparse(definition.args)})`.\n\n{_summary(definition)}".strip()


def _stub(definition: Definition) -> str:
    bare = copy.copy(definition)
    bare.body = [ast.Expr(ast.Constant(...))]
    head = ast.unparse(bare).rpartition("\n")[0]
    summary = _summary(definition).replace("\\", "\\\\").replace('"""', "'''")
    body = [f'"""{summary}{chr(10) if chr(10) in summary or summary.endswith(chr(34)) else ""}"""'] if summary else []
    methods = (
        [node for node in definition.body if isinstance(node, ast.FunctionDef)]
        if isinstance(definition, ast.ClassDef)
        else []
    )
    stubs = "\n\n".join(
        _stub(method) for method in methods if not method.name.startswith("_") or method.name.endswith("__")
    )
    return f"{head}\n{indent(chr(10).join([*body, stubs or '...']), '    ')}"
