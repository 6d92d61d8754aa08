"""Files each value under the call, and the pass of each loop, in which it was made."""

import ast
import inspect
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count
from types import FrameType
from typing import Any, Literal

import numpy as np

from graders.runner.locating.instrumenting import Instrumented
from graders.runner.watching import snapshots
from graders.runner.watching.records import NAME_CHARS, Block, Pass
from graders.syntax import names

# A function or loop keeps about this many passes, or fewer once all the values together weigh too much.
_MOST_PASSES = 64
_MOST_WEIGHT = 2500
_SAFE_TO_TEST = (bool, np.bool_, int, float, list, tuple, set, dict, str, type(None))


@dataclass
class _ShownSite:
    """A site whose values are shown, or that tells where a loop is."""

    line: int
    # Empty if its value is not shown.
    name: str
    # Its function, then the loops round it.
    nesting: tuple[ast.stmt, ...]
    # What it means for the innermost of those loops.
    event: Literal["", "enters", "begins_pass", "tests"]


@dataclass(slots=True, eq=False)
class _RecordedPass:
    """A Pass whose values have not been described yet."""

    id: int
    number: int
    caller: int | None
    values: list[tuple[_ShownSite, snapshots.Snapshot]] = field(default_factory=list)
    loops: dict[ast.stmt, "_RecordedBlock"] = field(default_factory=dict)


@dataclass(slots=True, eq=False)
class _RecordedBlock:
    """A Block that is still growing."""

    node: ast.stmt
    count: int = 0
    passes: list[_RecordedPass] = field(default_factory=list)

    def thin(self, most: int) -> None:
        """Keeps the first few passes, the last two, and evenly spaced ones between."""
        stride = 1 << (max(self.count - 1, 0) // most).bit_length()
        self.passes = [
            each
            for each in self.passes
            if each.number <= most // 4 or each.number % stride == 0 or each.number >= self.count - (most > 1)
        ]


# A call that is under way, then the current pass of each loop that it is in.
_Path = list[tuple[_RecordedBlock, _RecordedPass]]


class PassRecorder:
    def __init__(self, program: Instrumented, statements: list[ast.stmt]) -> None:
        self.sources = _find_sources(program, statements)
        self._functions: dict[ast.stmt, _RecordedBlock] = {}
        # Outermost first. Holding a frame keeps another from being taken for it.
        self._stack: dict[FrameType, _Path] = {}
        self._generators: dict[FrameType, _Path] = {}
        self._ids = count()
        self._most_passes = _MOST_PASSES
        self._unweighed = 0

    def record(self, source: _ShownSite, value: object, frame: FrameType) -> None:
        path = self._path_of(frame, source.nesting[0])
        for depth, loop in enumerate(source.nesting[1:], 1):
            event = source.event if loop is source.nesting[-1] else ""
            if event or len(path) <= depth or path[depth][0].node is not loop:
                del path[depth:]
                block = path[-1][1].loops.setdefault(loop, _RecordedBlock(loop))
                if event == "enters" or (event == "tests" and type(value) in _SAFE_TO_TEST and not value):
                    return
                path.append((block, self._begin_pass(block, None)))
        del path[len(source.nesting) :]
        if source.name:
            path[-1][1].values.append((source, snapshots.take(value)))
            self._unweighed += 1
            if self._unweighed > _MOST_WEIGHT:
                self._make_room()

    def finish(self, stopped_at: list[tuple[FrameType, int]]) -> tuple[list[Block], list[int]]:
        """Every block, and the ids of the passes that the stopped frames were in. Those come outermost first."""
        paths = [path for frame, line in stopped_at if (path := self._path_at(frame, line))]
        stopped = [step for path in {path[0][0]: path for path in paths}.values() for step in path]
        self._make_room()
        for block, current in stopped:
            if current not in block.passes:  # In a recursion, the call that fails need not be the latest.
                block.passes = sorted([*block.passes, current], key=lambda each: each.number)
        return [_described(*each) for each in self._blocks()], [current.id for _, current in stopped]

    def keep_fewer(self) -> bool:
        """Halves the passes that each block keeps. False if it keeps only one already."""
        could_halve = self._most_passes > 1
        self._most_passes = max(self._most_passes // 2, 1)
        return could_halve

    def _path_of(self, frame: FrameType, function: ast.stmt) -> _Path:
        if frame in self._stack:
            self._return_to(frame)
            return self._stack[frame]
        caller = frame.f_back
        while caller is not None and caller not in self._stack:
            caller = caller.f_back
        self._return_to(caller)
        if (path := self._generators.get(frame)) is None:
            block = self._functions.setdefault(function, _RecordedBlock(function))
            called_from = self._path_at(caller, caller.f_lineno or 0)[-1][1].id if caller else None
            path = [(block, self._begin_pass(block, called_from))]
            if frame.f_code.co_flags & inspect.CO_GENERATOR:
                self._generators[frame] = path
                if len(self._generators) > _MOST_PASSES:
                    del self._generators[next(iter(self._generators))]
        self._stack[frame] = path
        return path

    def _return_to(self, frame: FrameType | None) -> None:
        while self._stack and next(reversed(self._stack)) is not frame:
            self._stack.popitem()

    def _path_at(self, frame: FrameType, line: int) -> _Path:
        """The frame's path, without the loops that it has left since its last value."""
        path = self._stack.get(frame, [])
        return [*path[:1], *(step for step in path[1:] if step[0].node.lineno <= line <= _last_line(step[0].node))]

    def _begin_pass(self, block: _RecordedBlock, caller: int | None) -> _RecordedPass:
        block.count += 1
        block.passes.append(begun := _RecordedPass(next(self._ids), block.count, caller))
        if len(block.passes) > 2 * self._most_passes:
            block.thin(self._most_passes)
        return begun

    def _make_room(self) -> None:
        self._unweighed = 0
        while self._thinned_weight() > _MOST_WEIGHT and self.keep_fewer():
            pass

    def _thinned_weight(self) -> int:
        weight = 0
        for block, _ in self._blocks():
            block.thin(self._most_passes)
            weight += 1 + sum(snapshots.weight(value) for each in block.passes for _, value in each.values)
            weight += len(block.passes) // 4
        return weight

    def _blocks(self) -> Iterator[tuple[_RecordedBlock, int | None]]:
        """Each block with the pass that it ran in, outer ones first."""
        found: list[tuple[_RecordedBlock, int | None]] = [(block, None) for block in self._functions.values()]
        for block, parent in found:
            yield block, parent
            found += [(loop, each.id) for each in block.passes for loop in each.loops.values()]


def _described(block: _RecordedBlock, parent: int | None) -> Block:
    node = block.node
    passes = [
        Pass(each.id, each.number, each.caller, [snapshots.describe(v, at.line, at.name) for at, v in each.values])
        for each in block.passes
    ]
    kind: Literal["function", "loop"] = "function" if parent is None else "loop"
    return Block(
        kind, getattr(node, "name", "")[:NAME_CHARS], node.lineno, _last_line(node), parent, block.count, passes
    )


def _last_line(node: Any) -> int:
    """Of a function, or of a loop without its `else`."""
    return int(node.body[-1].end_lineno)


def _find_sources(program: Instrumented, statements: list[ast.stmt]) -> dict[int, _ShownSite]:
    nestings = dict(_nestings(statements, ()))
    sources = {}
    begun: set[ast.stmt] = set()
    for index, (site, (node, statement)) in enumerate(zip(program.sites, program.nodes, strict=True)):
        if site.role == "part" or not (nesting := nestings[statement]):
            continue
        source = _ShownSite(statement.lineno, site.name if site.role == "changed" else "", nesting, "")
        match statement, site.role:
            case ast.For(), "control":
                source.event = "enters"
            case ast.For(), "changed" if statement not in begun:
                source.event = "begins_pass"
                begun.add(statement)
            case ast.While(), _:
                source.event, source.name = "tests", "" if isinstance(node, ast.Constant) else "while"
            case ast.If(), _:
                source.name = "if"
            case ast.Return(), _:
                source.name = "return"
            case ast.Assign([ast.Name() | ast.Attribute(), *_]), "assigned":
                source.name = " = ".join(map(ast.unparse, statement.targets))
        if source.name or source.event:
            sources[index] = source
    return sources


def _nestings(nodes: Any, around: tuple[ast.stmt, ...]) -> Iterator[tuple[ast.AST, tuple[ast.stmt, ...]]]:
    """Each statement with its function and the loops round it. A `def` or a loop counts as inside itself."""
    for node in nodes:
        if isinstance(node, ast.expr):
            continue
        inside = around
        if isinstance(node, names.DEFINITIONS):
            inside = () if isinstance(node, ast.ClassDef) else (node,)
        elif isinstance(node, ast.For | ast.While) and around:
            inside = (*around, node)
        yield node, inside
        for child in ast.iter_child_nodes(node):
            yield from _nestings([child], around if child in getattr(node, "orelse", ()) else inside)
