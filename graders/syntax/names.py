"""Which names a piece of Python reads, and which it binds. The code is only parsed, never run.

The sandbox imports this module, so it uses nothing but the standard library.
"""

import ast

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef)
IMPORTS = (ast.Import, ast.ImportFrom)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def mentions(*nodes: ast.AST) -> set[str]:
    """Every variable that the code names, in any scope, to read or to assign."""
    return {child.id for node in nodes for child in ast.walk(node) if isinstance(child, ast.Name)}


def reads(*nodes: ast.AST) -> set[str]:
    """The names that the code takes from the scope around it: not a function's parameters or locals."""
    found: set[str] = set()
    for node in nodes:
        if isinstance(node, (*FUNCTIONS, ast.Lambda)):
            body = node.body if isinstance(node.body, list) else [node.body]
            parameters = {each.arg for each in ast.iter_child_nodes(node.args) if isinstance(each, ast.arg)}
            found |= reads(*body) - parameters - (binds(*body) - declared_global(node))
            found |= reads(*(child for child in ast.iter_child_nodes(node) if child not in body))
        elif isinstance(node, COMPREHENSIONS):
            found |= reads(*ast.iter_child_nodes(node)) - binds(*(each.target for each in node.generators))
            found |= reads(node.generators[0].iter)
        elif isinstance(node, ast.Name):
            found |= set() if isinstance(node.ctx, ast.Store) else {node.id}
        else:
            found |= reads(*ast.iter_child_nodes(node))
            if isinstance(node, ast.AugAssign):
                found |= binds(node.target)
    return found


def binds(*nodes: ast.AST) -> set[str]:
    """The names that the code gives a value to in its own scope."""
    found: set[str] = set()
    for node in nodes:
        if isinstance(node, DEFINITIONS):
            found.add(node.name)
        elif isinstance(node, ast.alias):
            found.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            found.add(node.id)
        elif isinstance(node, COMPREHENSIONS):
            found |= {each.target.id for each in ast.walk(node) if isinstance(each, ast.NamedExpr)}
        elif not isinstance(node, ast.Lambda):
            found |= binds(*ast.iter_child_nodes(node))
            if isinstance(node, ast.ExceptHandler | ast.MatchAs | ast.MatchStar) and node.name:
                found.add(node.name)
    return found


def declared_global(node: ast.AST) -> set[str]:
    """The names in the code's `global` statements."""
    return {name for each in ast.walk(node) if isinstance(each, ast.Global) for name in each.names}


def called(node: ast.AST) -> str:
    """The last part of the name that a call calls: `sum` for `np.sum(x)`. Empty for any other node."""
    return str(getattr(node.func, "id", getattr(node.func, "attr", ""))) if isinstance(node, ast.Call) else ""


def is_rounding(node: ast.AST) -> bool:
    return called(node) in ("round", "around")


def root(node: ast.AST | None) -> str:
    """The variable that a chain starts from: `a` for `a(x).b[0].c(y)`. Empty if it starts from none."""
    while isinstance(node, ast.Call | ast.Attribute | ast.Subscript):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""
