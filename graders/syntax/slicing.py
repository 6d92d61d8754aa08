"""Program slicing: picks, from a list of statements, those that some names depend on.

The sandbox imports this module, so it uses nothing but the standard library.
"""

import ast
import copy
from collections.abc import Iterable, Sequence

from graders.syntax.names import DEFINITIONS, FUNCTIONS, IMPORTS, binds, called, declared_global, mentions, reads, root

_GENERATOR_TYPES = ("default_rng", "RandomState", "Generator", "Random")
_PRINTERS = ("print", "display", "pprint", "help")
# Library functions that change an argument, where any other method changes only its owner.
_IN_PLACE = frozenset(
    "shuffle fill_diagonal put put_along_axis putmask place copyto at heapify heappush heappop insort".split()  # noqa: SIM905
)
# The methods of arrays, strings and dicts that leave their owner as it was.
_ONLY_READ = frozenset(dir(str)) | frozenset(
    "all any argmax argmin argpartition argsort astype choose clip compress conj conjugate copy cumprod "  # noqa: SIM905
    "cumsum diagonal dot flatten get item items keys max mean min nonzero prod ravel repeat reshape round "
    "searchsorted squeeze std sum swapaxes take tobytes tolist trace transpose values var view".split()
)


def needed_by(
    wanted: Iterable[str],
    statements: Sequence[ast.stmt],
    given: Iterable[str] = (),
    objects: Iterable[str] = (),
    *,
    drawn_next: Iterable[str] = (),
) -> list[ast.stmt]:
    """The slice as code for a case's `setup`, where `np` is at hand: each import keeps only the names in use."""
    given = set(given)
    kept = [statements[at] for at in positions_needed(wanted, statements, given, objects, drawn_next=drawn_next)]
    used = (set(wanted) | reads(*kept)) - given
    narrowed = (_only(each, used) if isinstance(each, IMPORTS) else each for each in kept)
    return [
        each
        for each in narrowed
        if not isinstance(each, IMPORTS) or (each.names and ast.unparse(each) != "import numpy as np")
    ]


def positions_needed(
    wanted: Iterable[str],
    statements: Sequence[ast.stmt],
    given: Iterable[str] = (),
    objects: Iterable[str] = (),
    *,
    drawn_next: Iterable[str] = (),
) -> list[int]:
    """The positions, in order, of the statements that give the `wanted` names the values that they end with.

    `given` names need no definition. Any method of one of the `objects` may change them all. `drawn_next` are the
    random streams that the code which follows draws from, so that it depends on every draw since their last seed.
    """
    slicer = _Slicer(statements, set(given), set(objects), set(drawn_next))
    needed = set(wanted)
    while True:
        kept = slicer.backwards_from(needed)
        # A function looks its globals up when it is called, so it also needs what is defined below it.
        late = reads(*(function for at in kept for function in _functions_in(statements[at])))
        if late <= needed:
            return kept
        needed |= late


class _Slicer:
    def __init__(
        self, statements: Sequence[ast.stmt], given: set[str], objects: set[str], drawn_next: set[str]
    ) -> None:
        self._statements = statements
        self._given = given
        self._objects = objects
        self._drawn_next = drawn_next
        self._modules = {"np"} | binds(*(each for each in statements if isinstance(each, IMPORTS)))
        self._definitions = {each.name: each for each in statements if isinstance(each, DEFINITIONS)}
        self._generators = binds(*(each for each in statements if _value_called(each) in _GENERATOR_TYPES))
        aliases = _stream_aliases(statements)
        self._streams = [_streams_of(each, aliases) for each in statements]
        self._changes = [self._changed_by(each) for each in statements]

    def backwards_from(self, wanted: set[str]) -> list[int]:
        needed, kept = set(wanted), []
        # The random streams whose state is needed at this point, and those whose latest seed has been kept.
        drawn, seeded = set(self._drawn_next), set[str]()
        for at, statement in reversed(list(enumerate(self._statements))):
            variables = needed - self._given - self._modules
            if isinstance(statement, IMPORTS):
                keep = bool(binds(statement) & (needed - self._given | {"*"}))
            elif isinstance(statement, ast.Expr) and called(statement.value) == "seed":
                stream = self._streams[at] or {root(statement.value)}
                keep = bool(stream & drawn or stream - seeded)
                drawn -= stream
                seeded |= stream
            else:
                changed = self._changes[at]
                keep = bool(binds(statement) & (needed - self._given) or changed & variables)
                # Objects may be linked: `loss.backward()` changes `weight`.
                keep = keep or bool(variables & self._objects and changed & self._objects - self._given)
                # A draw that is skipped would shift every later one.
                if keep := keep or bool(self._streams[at] & drawn):
                    drawn |= self._streams[at]
            if keep:
                kept.append(at)
                if isinstance(statement, (ast.Assign, *DEFINITIONS)):
                    needed -= binds(statement)
                needed |= reads(statement)
        return kept[::-1]

    def _changed_by(self, statement: ast.stmt) -> set[str]:
        """What the statement changes itself, and through the functions that it calls."""
        is_definition = isinstance(statement, DEFINITIONS)
        run = getattr(statement, "decorator_list", []) if is_definition else [statement]
        functions = {name for name, each in self._definitions.items() if isinstance(each, FUNCTIONS)}
        found = changes(statement, self._objects) | (reads(*run) & self._generators)
        if not isinstance(statement, ast.Assign | ast.AugAssign):
            found -= functions
        reached: set[str] = set()
        waiting = reads(*run) & self._definitions.keys()
        while waiting:
            reached.add(name := waiting.pop())
            definition = self._definitions[name]
            outer = reads(definition)
            for function in _functions_in(definition):
                body = function.body if isinstance(function, ast.Lambda) else ast.Module(function.body, [])
                found |= changes(body, set()) & (outer - functions)
            found |= declared_global(definition)
            waiting |= (outer & self._definitions.keys()) - reached
        return found


def changes(statement: ast.AST, objects: set[str]) -> set[str]:
    """The variables whose values the statement may change in place. Any method of one of the `objects` may."""
    if isinstance(statement, DEFINITIONS):
        return set()
    found: set[str] = set()
    for node in ast.walk(statement):
        is_part_set = isinstance(node, ast.Subscript | ast.Attribute) and not isinstance(node.ctx, ast.Load)
        if isinstance(node, ast.Subscript | ast.Attribute | ast.keyword):
            found |= reads(node.value) if is_part_set or getattr(node, "arg", "") == "out" else set()
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
            is_method = isinstance(node.value.func, ast.Attribute) and called(node.value) not in _IN_PLACE
            if called(node.value) not in _PRINTERS:
                found |= reads(node.value.func if is_method else node.value)
        elif isinstance(node, ast.Call) and called(node) in ("next", "pop", "popleft"):
            found |= reads(node)
        elif isinstance(node, ast.Call) and called(node) not in _ONLY_READ:
            found |= reads(node.func) & objects
    # A loop's variable is a part of what the loop goes through.
    for loop in ast.walk(statement):
        if isinstance(loop, ast.For) and binds(loop.target) & found:
            found |= reads(loop.iter)
    return found


def random_streams(code: ast.AST, statements: Sequence[ast.stmt]) -> set[str]:
    """Which of `random`, `numpy.random` and `rng` the code draws from or seeds, given the imports in `statements`."""
    return _streams_of(code, _stream_aliases(statements))


def _stream_aliases(statements: Sequence[ast.stmt]) -> dict[str, str]:
    aliases = {"random": "random", "rng": "rng"}
    for statement in statements:
        for alias in statement.names if isinstance(statement, IMPORTS) else []:
            path = f"{getattr(statement, 'module', None) or ''}.{alias.name}.".lstrip(".")
            is_whole_package = isinstance(statement, ast.Import) and "." in alias.name and not alias.asname
            for stream in ("random", "numpy.random"):
                if path.startswith(f"{stream}.") and not is_whole_package:
                    aliases |= dict.fromkeys(binds(alias), stream)
    return aliases


def _streams_of(code: ast.AST, aliases: dict[str, str]) -> set[str]:
    if isinstance(code, (*DEFINITIONS, *IMPORTS)) or _value_called(code) in _GENERATOR_TYPES:
        return set()
    owners = (node.value for node in ast.walk(code) if isinstance(node, ast.Attribute))
    is_numpy = any(isinstance(owner, ast.Attribute) and owner.attr == "random" for owner in owners)
    return {aliases[name] for name in mentions(code) & aliases.keys()} | ({"numpy.random"} if is_numpy else set())


def _value_called(statement: ast.AST) -> str:
    return called(statement.value) if isinstance(statement, ast.Assign) else ""


def _functions_in(statement: ast.stmt) -> list[ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda]:
    """The outermost functions, methods and lambdas."""
    found, waiting = [], list[ast.AST]([statement])
    while waiting:
        node = waiting.pop()
        if isinstance(node, (*FUNCTIONS, ast.Lambda)):
            found.append(node)
        else:
            waiting += ast.iter_child_nodes(node)
    return found


def _only(statement: ast.Import | ast.ImportFrom, names: set[str]) -> ast.Import | ast.ImportFrom:
    kept = [alias for alias in statement.names if alias.name == "*" or binds(alias) & names]
    if isinstance(statement, ast.ImportFrom) and (statement.module or "").startswith(("nose", "numpy.testing")):
        kept = [alias for alias in kept if alias.name != "*"]
    narrowed = copy.copy(statement)
    narrowed.names = kept
    return narrowed
