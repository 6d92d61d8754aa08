"""Splits a case's value into parts, and says which function gave each and what the task calls it.

The structure comes from the author's `setup` and `call`. Names come from those, the starter and the prompt, and never
from the solution, which may be private.
"""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from graders.explain.differences.part_names import returned_names
from graders.explain.words import subscript
from graders.judge.results import CaseResult
from graders.spec.model import Compare, Spec
from graders.syntax.parsing import parse_expression, parse_module
from graders.values.comparison import aligned, has_value
from graders.values.plain import Opaque, Value, is_record, paired_parts

ResultPath = tuple[Value, ...]
ABSENT = Opaque("nothing")
_MOST_PARTS = 12
_LONGEST_NAME = 40


@dataclass(frozen=True)
class PartOrigin:
    """What the same part has in common from one case to the next."""

    # The learner's functions and methods that had a hand in it.
    functions: frozenset[str]
    # Its place in a function's result, or an attribute's name. None for a whole result, or a value derived from one.
    key: int | str | None = None


@dataclass(frozen=True)
class Piece:
    """One part of one result."""

    result: CaseResult
    path: ResultPath
    origin: PartOrigin
    expected: Value
    # ABSENT where the result has no such part.
    actual: Value
    name: str | None = None
    # The function that returned it, if the case hands it on as it came.
    returned_by: str | None = None
    # Its own parts follow it, as pieces too.
    is_split: bool = False

    @cached_property
    def is_right(self) -> bool:
        if self.result.is_right or not self.path:
            return self.result.is_right
        return has_value(self.expected, self.actual, self.rule)

    @property
    def rule(self) -> Compare:
        """The case's rule. Its `up_to` is for the whole result, which is aligned before it is split."""
        rule = self.result.case.compare
        return rule.model_copy(update={"up_to": None}) if rule.up_to and self.path else rule


def pieces_of(spec: Spec, result: CaseResult) -> list[Piece]:
    """The parts of a result. Where the case gave no value, they are those of the expected one."""
    case, expected = result.case, result.answer.exact
    actual = aligned(expected, result.value, case.compare) if case.compare.up_to == "sign" else result.value
    script = _script(case.setup, case.call, spec.starter, tuple(spec.entrypoint))
    whole = Piece(result, (), PartOrigin(frozenset()), expected, actual)
    pieces = list(_split(spec, script, script.call, whole))
    if case.spec.check or case.compare.up_to in ("order", "labels"):  # It is right or wrong only as a whole.
        functions = frozenset().union(*(piece.origin.functions for piece in pieces))
        return [
            replace(whole, origin=PartOrigin(functions), returned_by=None if pieces[0].path else pieces[0].returned_by)
        ]
    return pieces


def place_name(spec: Spec, result: CaseResult, path: ResultPath) -> str:
    """A place in a result, as the learner knows it: "`db[0]`", or failing a name, "`[2][0]`"."""
    named = [piece for piece in pieces_of(spec, result) if piece.name]
    piece = next((each for each in reversed(named) if path[: len(each.path)] == each.path), None)
    if piece is None:
        return f"`{subscript(path)}`"
    place = f"`{piece.name}{subscript(path[len(piece.path) :])}`"
    if sum(each.name == piece.name for each in named) == 1:
        return place
    return f"{place} in item `{subscript(piece.path[:-1] or piece.path)}`"


@dataclass(frozen=True)
class _Script:
    """A case's code, and which of the learner's functions lie behind each of its variables."""

    call: ast.expr
    own: frozenset[str]
    behind: dict[str, frozenset[str]]
    # Variables that one plain assignment sets, and that nothing changes.
    assigned: dict[str, ast.expr]

    def functions_in(self, node: ast.AST) -> frozenset[str]:
        names = _names_in(node)
        return (names & self.own).union(*(self.behind.get(name, ()) for name in names))


@lru_cache(maxsize=1024)
def _script(setup: str, call: str, starter: str, entrypoints: tuple[str, ...]) -> _Script:
    own = frozenset(entrypoints).union(re.findall(r"^\s+def (\w+)", starter, re.MULTILINE))
    script = _Script(parse_expression(call).body, own, {}, {})
    for statement in parse_module(setup).body:
        functions = script.functions_in(statement)
        targets: list[ast.AST] = [*statement.targets] if isinstance(statement, ast.Assign) else [statement]
        changed = frozenset().union(*map(_names_in, targets))
        for name in {statement.name} if isinstance(statement, ast.FunctionDef) else changed - own - {"np", "rng", "n"}:
            script.assigned.pop(name, None)
            match statement:
                case ast.Assign([ast.Name()], ast.Call() as value) if name not in script.behind:
                    script.assigned[name] = value
            script.behind[name] = script.behind.get(name, frozenset()) | functions
    return script


@lru_cache(maxsize=1024)
def _names_in(node: ast.AST) -> frozenset[str]:
    found = (each for each in ast.walk(node) if isinstance(each, ast.Name | ast.Attribute))
    return frozenset(each.id if isinstance(each, ast.Name) else each.attr for each in found)


def _split(spec: Spec, script: _Script, node: ast.expr, piece: Piece) -> Iterator[Piece]:
    """Follows the containers that the case builds, down to the values that the learner's code gave."""
    count = len(piece.expected) if isinstance(piece.expected, list | tuple) else 0
    items: list[ast.expr] = []
    if isinstance(node, ast.Tuple | ast.List) and not any(isinstance(each, ast.Starred) for each in node.elts):
        items = node.elts
    elif isinstance(node, ast.ListComp):
        items = [node.elt] * count
    if 0 < count == len(items) <= _MOST_PARTS:
        for item, part in zip(items, _parts(piece), strict=True):
            yield from _split(spec, script, item, replace(part, name=_name_of(item)))
        return
    piece = replace(piece, origin=PartOrigin(script.functions_in(node)))
    match script.assigned.get(node.id, node) if isinstance(node, ast.Name) else node:
        case ast.Call(ast.Name(function) | ast.Attribute(_, function)) if function in script.own:
            yield from _split_returned(spec, replace(piece, returned_by=function), function)
        case ast.Attribute(ast.Name() | ast.Call(), attribute) if re.search(rf"\b{attribute}\b", spec.starter):
            is_own = attribute not in ("shape", "size", "T")
            yield replace(piece, origin=replace(piece.origin, key=attribute), name=attribute) if is_own else piece
        case _:
            yield piece


def _split_returned(spec: Spec, piece: Piece, function: str) -> Iterator[Piece]:
    """A function's result and, if it bundles separate results as `(w, b)` does, each of them."""
    expected = piece.expected
    names: list[str | None] = []
    if isinstance(expected, tuple):
        names = [*returned_names(spec.starter, spec.prompt, function, len(expected))]
        if not names and is_record(expected):
            names = [None] * len(expected)
    elif isinstance(expected, dict):
        # Keys that the task names are fields. Others are data, such as the words of a vocabulary.
        text = spec.starter + spec.prompt
        if all(isinstance(key, str) and re.search(rf"[`'\"]{re.escape(key)}[`'\"]", text) for key in expected):
            names = list(expected)
    if not 1 < len(names) <= _MOST_PARTS:
        yield piece
        return
    yield replace(piece, is_split=True)
    for name, part in zip(names, _parts(piece), strict=True):
        yield replace(part, origin=replace(piece.origin, key=part.path[-1]), name=name)


def _parts(piece: Piece) -> Iterator[Piece]:
    expected = piece.expected
    paired = paired_parts(expected, piece.actual)
    for key in expected if isinstance(expected, dict) else range(len(expected)):
        yield replace(
            piece, path=(*piece.path, key), expected=expected[key], actual=paired[key][1] if paired else ABSENT
        )


def _name_of(item: ast.expr) -> str | None:
    match item:
        case ast.Name(name):
            return name
        case ast.Call(ast.Name(function) | ast.Attribute(_, function)):
            source = ast.unparse(item)
            return source if len(source) <= _LONGEST_NAME else f"{function}(…)"
    return None
