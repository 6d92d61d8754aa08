"""Reduces a program to fingerprints that renaming, comments, layout, reordering and dead code leave as they are.

A statement's shape is its tokens, with the program's own names numbered. It has a fingerprint for that shape; links, to
the shapes of its block's heading and of what gave each of its variables a value; and a lineage, which follows those
links all the way back. None depends on where it stands.
"""

import builtins
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple, Self

from app.courses.similarity import liveness
from app.courses.similarity.statements import CLOSERS, Statement, split
from graders.spec import Spec

_BUILT_IN = frozenset(dir(builtins))
# In tokens. However long a statement is, it cannot make a pair by itself.
_LARGEST_STATEMENT = 20
# A program of fewer statements counts for at most this many tokens, which is too few for a pair.
_FEWEST_STATEMENTS, SHORT_PROGRAM = 3, 27
_MOST_STATEMENTS, _MOST_VARIABLES = 1000, 8
_LONGEST_KEPT_TEXT = 12

# Fingerprints, with the number of tokens that each stands for.
Fingerprints = dict[int, float]


class Piece(NamedTuple):
    """A statement that counts towards likeness."""

    statement: Statement
    shape: int
    links: tuple[int, ...]
    lineage: int
    size: int


class _Origin(NamedTuple):
    """Where a value came from: its place among a statement's targets, or with no shape among the parameters."""

    place: int = 0
    shape: int = 0
    lineage: int = 0


@dataclass(frozen=True)
class Reader:
    """Reads programs for one exercise, leaving out what its starter gave."""

    entrypoints: Collection[str]
    # The variables that hold answers to questions.
    questions: Collection[str]
    given: frozenset[int]

    @classmethod
    def of(cls, spec: Spec) -> Self:
        return cls.with_starter(spec.starter, spec.entrypoint, spec.questions)

    @classmethod
    def with_starter(cls, starter: str, entrypoints: Collection[str], questions: Collection[str] = ()) -> Self:
        return cls(entrypoints, questions, frozenset(each.shape for each in _pieces(split(starter))))

    def pieces(self, source: str) -> list[Piece]:
        code = [each for each in split(source) if each.scope or each.tokens[0] not in self.questions]
        statements = liveness.live(code, self.entrypoints)[:_MOST_STATEMENTS]
        lengths = Counter(each.scope for each in statements)
        # There are too few ways to write a function of one statement for it to be evidence.
        return [
            piece
            for piece in _pieces(statements)
            if piece.shape not in self.given and lengths[piece.statement.scope] > 1
        ]

    def fingerprints(self, source: str) -> Fingerprints:
        """A statement's size is split evenly between its shape, its links and its lineage. A repeat adds nothing."""
        pieces = self.pieces(source)
        if len(pieces) < _FEWEST_STATEMENTS:
            # It is known only word for word, which can tell that it is the solution.
            words = tuple(token for each in pieces for token in each.statement.tokens)
            return {hash(words): min(sum(each.size for each in pieces), SHORT_PROGRAM)} if pieces else {}
        found: Fingerprints = {}
        for piece in pieces:
            found[piece.shape] = found[piece.lineage] = piece.size / 3
            found.update(dict.fromkeys(piece.links, piece.size / 3 / len(piece.links)))
        return found


def _pieces(statements: list[Statement]) -> Iterator[Piece]:
    defined = {each.tokens[1] for each in statements if each.is_definition}
    headings: dict[Statement | None, _Origin] = {}
    # What last gave a value to each variable of each function.
    origins: dict[tuple[Statement | None, str], _Origin] = {}
    for each in statements:
        bound = liveness.bound_by(each)
        if each.is_definition:
            origins.update({(each, name): _Origin(at) for at, name in enumerate(bound)})
            continue
        words, variables = _shape(each, defined)
        shape = hash(words)
        sources: list[_Origin | None] = [headings.get(each.parent, _Origin())]
        sources += [origins.get((each.scope, name)) for name in variables[:_MOST_VARIABLES]]
        links = tuple(hash((shape, at, source.place, source.shape)) for at, source in enumerate(sources) if source)
        lineage = hash((shape, *(source or 0 for source in sources)))
        headings[each] = _Origin(0, shape, lineage)
        origins.update({(each.scope, name): _Origin(at, shape, lineage) for at, name in enumerate(bound)})
        yield Piece(each, shape, links, lineage, min(len(words), _LARGEST_STATEMENT))


def _shape(statement: Statement, defined: Collection[str]) -> tuple[tuple[object, ...], list[str]]:
    """Its shape and its variables. Commas, grouping brackets, annotations and arguments' names are left out."""
    tokens, depths = statement.tokens, statement.depths
    if tokens[1:2] == [":"] and "=" in tokens:
        start = tokens.index("=")
        tokens, depths = tokens[:1] + tokens[start:], depths[:1] + depths[start:]
    words: list[object] = []
    variables: dict[str, int] = {}
    around = zip(["", "", *tokens], ["", *tokens], tokens, [*tokens[1:], ""], depths, strict=False)
    for owner, before, word, after, depth in around:
        if word in (",", ")") or (depth and "=" in (word, after)):
            continue
        if liveness.is_name(word):
            is_library = owner != "self" if before == "." else word in _BUILT_IN and after == "("
            is_own = word in defined or not is_library
            words.append(
                variables.setdefault(before + word if before == "." else word, len(variables)) if is_own else word
            )
        elif word != "(" or before in CLOSERS or liveness.is_name(before):
            words.append(_spelt_plainly(word))
    return tuple(words), list(variables)


def _spelt_plainly(word: str) -> str:
    """One spelling for equal numbers, and for a text in any quotes. All messages count as the same."""
    if word[-1] in "'\"":
        text = word.strip("'\"")
        return f"'{text}" if len(text) <= _LONGEST_KEPT_TEXT and " " not in text and word[0] in "'\"" else "'"
    if word[0].isdigit() or word[1:2].isdigit():
        with suppress(ValueError):
            return str(float(word))
    return word
