"""Splits Python into statements, whatever its layout, and even if it does not parse.

The server must not give learners' code to Python's own parser, so this is a lexer: linear in time, with no recursion.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_TOKEN = re.compile(
    r"""(?P<blank> [ \t\f]++ | \#[^\n]*+ )
      | (?P<newline> \n[ \t\f]*+ )
      | [rRbBuUfF]{0,2} (?: "{3}(?:[^"\\]|\\.|"(?!""))*+(?:"{3})? | '{3}(?:[^'\\]|\\.|'(?!''))*+(?:'{3})?
                          | "(?:[^"\\\n]|\\.)*+"? | '(?:[^'\\\n]|\\.)*+'? )
      | \.?\d (?:[eE][-+]|[\w.])*+ | \w++ | \\\n | -> | (?:\*\*|//|<<|>>|[-+*/%&|^@<>=!:])=? | .""",
    re.VERBOSE | re.DOTALL,
)
OPENERS, CLOSERS = frozenset("([{"), frozenset(")]}")
_BLOCK_WORDS = frozenset(["if", "elif", "else", "for", "while", "try", "except", "finally", "with", "def", "class"])


@dataclass(eq=False, slots=True)
class Statement:
    """A simple statement, or the heading of a block."""

    tokens: list[str]
    # How many brackets enclose each token. A bracket is not inside itself.
    depths: list[int]
    first_line: int
    last_line: int
    # The heading of the block that it is in, and of the nearest function or class.
    parent: "Statement | None" = None
    scope: "Statement | None" = None

    @property
    def is_heading(self) -> bool:
        return self.tokens[0] in _BLOCK_WORDS

    @property
    def is_definition(self) -> bool:
        return self.tokens[0] in ("def", "class") and len(self.tokens) > 1


def split(source: str) -> list[Statement]:
    statements = []
    blocks: list[tuple[int, Statement]] = []
    for indent, line in _logical_lines(source):
        while line and blocks and blocks[-1][0] >= indent:
            blocks.pop()
        for statement in line:
            if blocks:
                statement.parent = parent = blocks[-1][1]
                statement.scope = parent if parent.is_definition else parent.scope
            if statement.is_heading:
                blocks.append((indent, statement))
            statements.append(statement)
    return statements


def _logical_lines(source: str) -> Iterator[tuple[int, list[Statement]]]:
    """The indentation and the statements of each line, with the lines that continue it."""
    tokens = [each[0] for each in _TOKEN.finditer(source + "\n\n") if each.lastgroup != "blank"]
    paired = _paired_brackets(tokens)
    line: list[Statement] = []
    current, number, indent, depth = None, 1, 0, 0
    for at, token in enumerate(tokens):
        if token[0] == "\n" or token == "\\\n":
            number += 1
            if token[0] == "\n" and not depth:
                yield indent, line
                line, current, indent = [], None, len(token[1:].expandtabs())
        elif current and not depth and (token == ";" or (token == ":" and current.is_heading)):
            current = None
        else:
            if current is None:
                current = Statement([], [], number, number)
                line.append(current)
            step = (1 if token in OPENERS else -1) if at in paired else 0
            current.tokens.append(token)
            current.depths.append(min(depth, depth + step))
            depth += step
            current.last_line = number = number + token.count("\n")
    yield indent, line


def _paired_brackets(tokens: list[str]) -> set[int]:
    """The places of the brackets that have a partner, so that one left open does not swallow the rest."""
    paired: set[int] = set()
    opened = []
    for at, token in enumerate(tokens):
        if token in OPENERS:
            opened.append(at)
        elif token in CLOSERS and opened:
            paired.update((opened.pop(), at))
    return paired
