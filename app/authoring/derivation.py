"""What a working Python file says about the exercise that it solves. The file is read here, never run."""

import ast
import copy
import doctest
import sys
from dataclasses import dataclass, field
from textwrap import indent

from app.authoring.demo_calls import DraftCase, calls_in
from graders.spec import LineError
from graders.syntax import DEFINITIONS, binds, changes, is_rounding, mentions, needed_by, parse_module, reads

Definition = ast.FunctionDef | ast.ClassDef
_Import = ast.Import | ast.ImportFrom
_Assignment = ast.Assign | ast.AnnAssign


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
        tree = parse_module(source)
    except SyntaxError as error:
        raise LineError(error.lineno or 1, f"this is not valid Python: {error.msg}") from None
    except (ValueError, RecursionError, MemoryError):
        raise LineError(1, "Python cannot read this file") from None
    definitions = _entrypoints(tree)
    if not definitions:
        raise LineError(1, "the file defines no public function or class")
    names = {definition.name for definition in definitions}
    demo = _demo(tree, names)
    kept = [node for node in tree.body if node not in demo]
    imports = [node for node in kept if isinstance(node, _Import)]
    roots = {
        (getattr(node, "module", None) or alias.name).partition(".")[0] for node in imports for alias in node.names
    }
    stubs = "\n\n\n".join(map(_stub, definitions))
    constants = needed_by(reads(parse_module(stubs)), [node for node in kept if isinstance(node, _Assignment)])
    # The solution's own helpers stay out of the examples, which learners see.
    script = [node for node in tree.body if node in demo or not isinstance(node, DEFINITIONS)]
    demo_lines = {line for node in demo for line in range(node.lineno, (node.end_lineno or 0) + 1)}
    return Derived(
        definitions=definitions,
        prompt="\n\n".join(map(_prompt, definitions)),
        starter="\n\n\n".join(filter(None, ["\n".join(map(ast.unparse, [*imports, *constants])), stubs])),
        solution="\n".join(text for line, text in enumerate(source.split("\n"), 1) if line not in demo_lines),
        decimals=_decimals(definitions),
        packages=sorted(roots - sys.stdlib_module_names - {"numpy"}),
        examples=calls_in([*script, *_doctests(definitions)], definitions)[:3],
    )


def _entrypoints(tree: ast.Module) -> list[Definition]:
    """The public definitions that no other one uses: those are helpers."""
    definitions = [node for node in tree.body if isinstance(node, Definition) and node.name != "main"]
    definitions = [node for node in definitions if not node.name.startswith("test_")]
    used = {name for node in definitions for name in mentions(node) - {node.name}}
    public = [node for node in definitions if not node.name.startswith("_")]
    return [node for node in public if node.name not in used] or public


def _demo(tree: ast.Module, names: set[str]) -> list[ast.stmt]:
    """The statements after the last real definition, any `main` or test function, and imports for those alone."""
    is_harness = [
        getattr(node, "name", "").partition("_")[0] in ("main", "test") and getattr(node, "name", "") not in names
        for node in tree.body
    ]
    last = max(index for index, node in enumerate(tree.body) if isinstance(node, Definition) and not is_harness[index])
    needed = set().union(*map(mentions, tree.body[: last + 1]))
    parameters = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}

    def is_constant(node: ast.stmt) -> bool:
        is_simple = isinstance(node, _Import | _Assignment | ast.AugAssign)
        assigned = binds(node) | changes(node, set())
        return is_simple and not mentions(node) & names and bool(assigned & needed - parameters)

    demo = [
        node for index, node in enumerate(tree.body) if is_harness[index] or (index > last and not is_constant(node))
    ]
    used = set().union(*(mentions(node) for node in tree.body if node not in demo))
    demos_own = set().union(*map(mentions, demo)) - used - {"np"}
    return [node for node in tree.body if node in demo or (isinstance(node, _Import) and binds(node) <= demos_own)]


def _doctests(definitions: list[Definition]) -> list[ast.stmt]:
    try:
        found = [doctest.DocTestParser().get_examples(ast.get_docstring(each) or "") for each in definitions]
        return parse_module("".join(example.source for examples in found for example in examples)).body
    except (ValueError, SyntaxError):
        return []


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
    public = [method for method in methods if not method.name.startswith("_") or method.name.endswith("__")]
    fields = [
        node for node in definition.body if isinstance(node, ast.AnnAssign) and isinstance(definition, ast.ClassDef)
    ]
    stubs = "\n\n".join(filter(None, ["\n".join(map(ast.unparse, fields)), *map(_stub, public)]))
    return f"{head}\n{indent(chr(10).join([*body, stubs or '...']), '    ')}"
