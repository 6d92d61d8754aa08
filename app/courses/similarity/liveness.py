"""Which statements bear on what a program gives, judged by their names alone. The rest is padding."""

from collections import defaultdict
from collections.abc import Collection
from keyword import iskeyword

from app.courses.similarity.statements import Statement

_ASSIGNING = frozenset(f"{sign}=" for sign in ("", "**", "//", "<<", ">>", *"+-*/%&|^@"))
_WITHOUT_EFFECT = frozenset(["pass", "import", "from", "print", "global", "nonlocal", "del", "assert", "."])
_NEVER_ENTERED = [[word, value] for word in ("if", "while") for value in ("False", "0", "None")]
_LEAVING = ("return", "raise", "break", "continue")


def is_name(token: str) -> bool:
    return token.isidentifier() and not iskeyword(token)


def bound_by(statement: Statement) -> list[str]:
    """The variables that it gives a value: an assignment's or a loop's targets, or a function's parameters."""
    tokens, depths = statement.tokens, statement.depths
    if tokens[0] == "def":
        starts = (at for at in range(3, len(tokens)) if depths[at] == 1 and tokens[at - 1] in ("(", ",", "*", "**"))
        return [tokens[at] for at in starts if is_name(tokens[at])]
    if tokens[0] == "for":
        end = tokens.index("in") if "in" in tokens else 0
    else:
        end = next((at for at, token in enumerate(tokens) if token in _ASSIGNING and not depths[at]), 0)
    targets = tokens[:end]
    if "[" in targets or "." in targets or ":" in targets:
        return targets[:1] if targets[1:2] == [":"] else []
    return [each for each in targets if is_name(each)]


def live(statements: list[Statement], entrypoints: Collection[str]) -> list[Statement]:
    """The statements that the entrypoints need. Where none of them is defined, every function counts as one."""
    reachable = _reachable(statements)
    returning = {each.scope for each in reachable if each.tokens[0] in ("return", "yield")}
    # What waits for a name to be used, and for a function or class to be needed.
    waiting: dict[str | Statement | None, list[Statement]] = defaultdict(list)
    bound = {each: bound_by(each) for each in reachable}
    variables = {name for names in bound.values() for name in names}
    for each in reachable:
        written = each.tokens[1:2] * each.is_definition if each.is_heading else bound[each] or _changed(each, variables)
        for name in written:
            waiting[name].append(each)
        if each.scope and (each.scope not in returning or not (written or each.is_heading)):
            waiting[each.scope].append(each)
    roots = [name for name in entrypoints if name in waiting]
    wanted: list[str | Statement | None] = [*(roots or (each.tokens[1] for each in reachable if each.is_definition))]
    needed: set[Statement] = set()
    while wanted:
        key = wanted.pop()
        wanted += waiting.pop(key, ())
        if isinstance(key, Statement) and key not in needed:
            needed.add(key)
            wanted += [key.parent, *(waiting.keys() & key.tokens)]
    return [each for each in reachable if each in needed]


def _changed(statement: Statement, variables: set[str]) -> list[str]:
    """The variable that it changes in place, as `seen.add(x)`, `row[0] = 1` and `np.add.at(counts, x, 1)` do."""
    tokens = statement.tokens
    is_change = is_name(tokens[0]) and tokens[1:2] in (["."], ["["])
    return [each for each in tokens if each in variables][:1] if is_change else []


def _reachable(statements: list[Statement]) -> list[Statement]:
    """Without docstrings, printing and the like, `if False:` and whatever follows a `return`."""
    kept = []
    closed: set[Statement] = set()
    for each in statements:
        first = each.tokens[0]
        is_text = len(each.tokens) == 1 and first[-1] in "'\""
        if each.parent in closed or each.tokens in _NEVER_ENTERED:
            closed.add(each)
        elif not (is_text or first in _WITHOUT_EFFECT):
            kept.append(each)
            if first in _LEAVING and each.parent:
                closed.add(each.parent)
    return kept
