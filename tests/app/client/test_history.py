"""The cells that the client picks from a kernel's history give what the kernel holds."""

import random
from contextlib import suppress

from app.client.subgrader_client.history import current_runs


def values(sources):
    names = {}
    for source in sources:
        with suppress(Exception):
            exec(source, names)
    return names["f"](1), names["answer"]


def test_the_picked_cells_give_the_same_values():
    chooser = random.Random(0)
    start = ["import random", "k = 1", "rows = [1]", "def g(x): return x", "def f(x): return g(x)", "answer = 0"]
    cells = [
        "k = {}",
        "k += {}",
        "rows = [{}]",
        "def g(x): return x * {} + k",
        "def f(x): return g(x) + {}\nf(2)",
        "g = lambda x: x + k + {}",
        "answer = f({}) + sum(rows)",
        "for i in range({}):\n    answer += i",
        "if k > {}:\n    k = 0",
        "f({})",
        "f({}",
    ]
    for _ in range(300):
        history = [*start, *(chooser.choice(cells).format(chooser.randrange(5)) for _ in range(20))]
        assert values(current_runs(history, ["f", "answer"], str).values()) == values(history), history


def test_changes_in_place_and_seeds_are_kept():
    draw = ["import random", "random.seed(1)", "rows = []", "rows.append(random.random())", "answer = sum(rows)"]
    history = [*draw, "random.seed(1)", "rows.append(random.random())", "f = len"]
    assert set(range(5)) <= current_runs(history, ["f", "answer"], str).keys()


def test_versions_that_were_tried_on_the_way_are_left_out():
    tries = [each for n in range(50) for each in (f"def f(x): return {n}\nprint(f(rows))", f"f(rows * {n})")]
    history = ["rows = [1]", *tries, "answer = f(3)"]
    assert list(current_runs(history, ["f", "answer"], str)) == [0, 99, 100, 101]
