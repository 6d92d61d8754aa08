"""Disguises a program as someone who copied it might. It uses the syntax tree, which the detector does not."""

import ast
import random
from collections.abc import Collection

_DEAD = (
    "{a} = {n}",
    "{a} = [{b} * {n} for {b} in range({n})]",
    "if False:\n    print('step', {n})",
    "{a} = 0\nfor {b} in range({n}):\n    {a} += {b} ** 2",
    "def {a}({b}):\n    {b} = {b} + {n}\n    return {b} * {b}",
    "{a} = []\n{a}.append({n})",
)
_FUNCTIONS = (ast.FunctionDef, ast.ClassDef)


def _fresh(rng):
    return "".join(rng.choices("bcdfghklmnprstvz", k=5)) + "_" + rng.choice("aeiou")


def _blocks(tree):
    return [node.body for node in ast.walk(tree) if isinstance(node, (ast.Module, ast.FunctionDef, ast.For, ast.If))]


def rename(tree, rng, kept):
    nodes = list(ast.walk(tree))
    own = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    methods = {each for node in nodes if isinstance(node, ast.ClassDef) for each in node.body}
    own |= {node.name for node in nodes if isinstance(node, ast.FunctionDef) and node not in methods}
    names = {name: _fresh(rng) for name in sorted(own - {*kept, "self"})}
    for node in nodes:
        if field := {ast.Name: "id", ast.arg: "arg", ast.FunctionDef: "name"}.get(type(node)):
            setattr(node, field, names.get(getattr(node, field), getattr(node, field)))


def _are_independent(one, other):
    if isinstance(one, _FUNCTIONS) and isinstance(other, _FUNCTIONS):
        return one.name != other.name
    if not (isinstance(one, ast.Assign) and isinstance(other, ast.Assign)):
        return False

    def names(*nodes):
        return {each.id for node in nodes for each in ast.walk(node) if isinstance(each, ast.Name)}

    return not (names(*one.targets) & names(other) or names(*other.targets) & names(one))


def reorder(tree, rng, _kept):
    for block in _blocks(tree):
        for at in [*range(len(block) - 1)] * 2:
            if _are_independent(block[at], block[at + 1]) and rng.random() < 0.7:
                block[at], block[at + 1] = block[at + 1], block[at]


def pad(tree, rng, _kept):
    blocks = _blocks(tree)
    for _ in range(4):
        block, dead = rng.choice(blocks), rng.choice(_DEAD).format(a=_fresh(rng), b=_fresh(rng), n=rng.randrange(2, 99))
        at = rng.randrange(len(block))
        block[at:at] = ast.parse(dead).body


def rewrite(tree, rng, _kept):
    """Changes the code itself: two values get variables of their own."""
    places = [
        (block, each)
        for block in _blocks(tree)
        for each in block
        if isinstance(each, (ast.Assign, ast.Return)) and isinstance(each.value, (ast.BinOp, ast.Call))
    ]
    for block, each in rng.sample(places, min(2, len(places))):
        name, value = _fresh(rng), each.value
        if isinstance(value, ast.BinOp):
            part, value.left = value.left, ast.Name(name, ast.Load())
        else:
            part, each.value = value, ast.Name(name, ast.Load())
        block.insert(block.index(each), ast.Assign([ast.Name(name, ast.Store())], part, lineno=0))


def disguise(source: str, rng: random.Random, kept: Collection[str], changes=(rename, reorder, pad)) -> str:
    """The layout, the comments and the docstrings always change. Names in `kept` do not."""
    tree = ast.parse(source)
    for change in changes:
        change(tree, rng, kept)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            node.body[: int(ast.get_docstring(node) is not None)] = [ast.Expr(ast.Constant(f"Does {_fresh(rng)}."))]
    lines = []
    for line in ast.unparse(tree).split("\n"):
        code = line.lstrip()
        if rng.random() < 0.3 and not {"'", '"'} & set(code):
            code = code.replace("(", "(\n  ", 1).replace(", ", " ,")
        lines += ["\t" * ((len(line) - len(line.lstrip())) // 4) + code + rng.choice(["", "", "\n", "  # then this"])]
    return "\n".join(lines) + "\n"
