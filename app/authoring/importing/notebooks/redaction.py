"""Takes solutions out of a course's own modules, which learners can download."""

import ast
import re
from collections.abc import Mapping

from app.authoring.importing import syntax
from app.authoring.importing.questions import Account
from graders.syntax import DEFINITIONS, IMPORTS

_MARKED = re.compile(r"BEGIN SOLUTION|# ?SOLUTION")
_STUB = {True: "class {}:\n    ...", False: "def {}(*arguments, **keywords):\n    raise NotImplementedError()"}


def redacted(sources: Mapping[str, str], answers: set[str], notebook_code: str, account: Account) -> dict[str, str]:
    """The modules that change. Definitions of the `answers` go, and those marked as solutions that nothing needs."""
    lines = {name: source.split("\n") for name, source in sources.items()}
    statements = [(name, each) for name, source in sources.items() for each in syntax.module(source)]
    needed = _reachable([each for _, each in statements], set(re.findall(r"\w+", notebook_code)), answers)
    changed, shown = set(), set()
    for name, each in reversed(statements):
        if not isinstance(each, DEFINITIONS):
            continue
        span = slice(min(node.lineno for node in (each, *each.decorator_list)) - 1, each.end_lineno)
        # The marker that opens a region is inside the definition, though the one that closes it may not be.
        is_marked = _MARKED.search("\n".join(lines[name][span]))
        if each.name in answers or (is_marked and each.name not in needed):
            lines[name][span] = [_STUB[isinstance(each, ast.ClassDef)].format(each.name)]
            changed.add(name)
        elif is_marked:
            shown.add(each.name)
    if changed:
        account.notes.append(f"solutions are taken out of `{'`, `'.join(sorted(changed))}`")
    if shown:
        account.notes.append(
            f"learners can download the course's `{'`, `'.join(sorted(shown))}`, which the notebook needs, "
            "and which are marked as solutions; open this assignment after the one that asks for them"
        )
    return {name: "\n".join(lines[name]) for name in changed}


def _reachable(statements: list[ast.stmt], words: set[str], answers: set[str]) -> set[str]:
    """The names that the notebook or a module's top level uses, and those that their definitions use."""
    waiting = [each for each in statements if not isinstance(each, IMPORTS)]
    while used := [each for each in waiting if not isinstance(each, DEFINITIONS) or each.name in words - answers]:
        waiting = [each for each in waiting if each not in used]
        words |= {getattr(node, "id", getattr(node, "attr", "")) for each in used for node in ast.walk(each)}
    return words
