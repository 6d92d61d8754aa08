"""The solution with one mutation written into its text, so that the change reads as a small diff."""

import ast
from collections.abc import Container
from dataclasses import dataclass
from typing import Any

from graders.review.mutations import mutations
from graders.syntax.parsing import parse_module

MOST_MUTANTS = 150


@dataclass(frozen=True)
class Mutant:
    source: str
    # In the solution.
    line: int
    before: str
    after: str


def squeezed(code: str) -> str:
    """The form in which an `equivalent` entry names a mutant."""
    return "".join(code.split()).replace("'", '"')


def mutants(solution: str, spared: Container[int] = ()) -> list[Mutant]:
    """The solution's distinct mutants, in the order of its text. Of a long solution's, an even sample.

    The `spared` lines are left as they are.
    """
    changes = sorted(mutations(parse_module(solution)), key=lambda change: _span(change[0]))
    changes = [change for change in changes if _span(change[0])[0] not in spared]
    step = max(1.0, len(changes) / MOST_MUTANTS)
    sample = [changes[int(index * step)] for index in range(min(len(changes), MOST_MUTANTS))]
    lines = solution.split("\n")
    return list({mutant.source: mutant for mutant in (_written(lines, *change) for change in sample)}.values())


def _span(node: Any) -> tuple[int, int, int, int]:
    return node.lineno, node.col_offset, node.end_lineno, node.end_col_offset


def _written(lines: list[str], node: ast.AST, replacement: ast.AST) -> Mutant:
    first, start, last, end = _span(node)
    # The syntax tree counts columns in bytes.
    head, tail = lines[first - 1].encode()[:start].decode(), lines[last - 1].encode()[end:].decode()

    def mutant(text: str) -> Mutant:
        changed = head + text + tail
        source = "\n".join([*lines[: first - 1], changed, *lines[last:]])
        return Mutant(source, first, "\n".join(lines[first - 1 : last]), changed)

    text = ast.unparse(replacement)
    bare = mutant(text)
    if isinstance(replacement, ast.stmt):
        return bare
    bracketed = mutant(f"({text})")
    return bare if _tree(bare.source) == _tree(bracketed.source) else bracketed


def _tree(source: str) -> str | None:
    try:
        return ast.dump(parse_module(source))
    except SyntaxError:
        return None
