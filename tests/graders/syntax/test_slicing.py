import ast
import random

import pytest

from graders.syntax.names import binds, reads
from graders.syntax.slicing import needed_by, positions_needed


@pytest.mark.parametrize(
    ("code", "read", "bound"),
    [
        ("def f(x, k=K):\n    y = x + c\n    return y", "K c", "f"),
        ("@cache\ndef f(cache): ...", "cache", "f"),
        ("def f():\n    global t\n    t += 1", "t", "f"),
        ("ys = [last := x + d for x in xs]", "xs d", "ys last"),
        ("import a.b, c as d", "", "a d"),
        ("try: ...\nexcept E as e: ...", "E", "e"),
        ("x[i] = 1", "x i", ""),
    ],
)
def test_names(code, read, bound):
    tree = ast.parse(code)
    assert (reads(tree), binds(tree)) == (set(read.split()), set(bound.split()))


@pytest.mark.parametrize(
    "program",
    [
        "import math #\nimport scipy\ndef f(): return g() #\ndef g(): return math.pi * C #\nC = 2 #\nf()\nhelp(f)",
        "def f(): return T #\ndef init(): #\n    global T\n    T = 1\ninit() #\nassert f() == 2",
        "R = {} #\ndef add(g): R[0] = g #\n@add\ndef h(): ... #\ndef f(): return R #",
        "T = [[]] #\nfor row in T: row.append(1) #\nprint(T)\ndef f(): return T #",
        "def f(): return 1\ndef f(): return 2 #\nimport unittest\nunittest.main()",
    ],
)
def test_a_function_needs_the_marked_statements(program):
    statements, lines = ast.parse(program).body, program.split("\n")
    marked = [at for at, each in enumerate(statements) if lines[each.lineno - 1].endswith("#")]
    assert positions_needed({"f"}, statements) == marked


STEPS = [
    "np.random.seed({k})",
    "random.seed({k})",
    "{a} = np.random.rand(3)",
    "{a} = {b} + random.random()",
    "{a} = gen.normal(size=3)",
    "gen = np.random.default_rng({k})",
    "np.random.shuffle({a})",
    "gen.shuffle({a})",
    "shuffle({a})",
    "seed({k})",
    "{a}.sort()",
    "{a}[0] = {k}",
    "{a} += {b}",
    "np.add({a}, 1, out={b})",
    "for i in range(3): {a}[i] *= {k}",
]
START = (
    "from numpy.random import seed, shuffle\nimport random\nimport numpy as np\n"
    "random.seed(0)\nnp.random.seed(0)\ngen = np.random.default_rng(0)\n"
)


def test_a_slice_gives_the_value_that_the_whole_program_gives():
    def x_after(statements):
        scope = {}
        exec("import numpy as np\n" + "\n".join(map(ast.unparse, statements)), scope)
        return scope["x"].tolist()

    draw = random.Random(0)
    for _ in range(200):
        steps = [
            step.format(a=draw.choice("xyz"), b=draw.choice("xyz"), k=draw.randrange(9))
            for step in draw.choices(STEPS, k=8)
        ]
        program = ast.parse(START + "x, y, z = np.eye(3)\n" + "\n".join(steps)).body
        assert x_after(needed_by({"x"}, program)) == x_after(program), steps
