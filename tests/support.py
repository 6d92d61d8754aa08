"""Builds exercises for tests."""

import io
from textwrap import dedent

from ruamel.yaml import YAML
from ruamel.yaml.scalarstring import walk_tree

from graders.spec.exercise import parse


def exercise_yaml(solution, tests, **fields):
    """An exercise file whose entrypoint is `f`. A test may be given as just its `call`."""
    data = {
        "format": 1,
        "title": "A test exercise",
        "prompt": "Write `f`.",
        "entrypoint": "f",
        "starter": "def f(*arguments):\n    ...\n",
        "solution": dedent(solution).lstrip("\n"),
        "tests": [{"call": test} if isinstance(test, str) else dict(test) for test in tests],
        **fields,
    }
    walk_tree(data)
    text = io.StringIO()
    YAML().dump(data, text)
    return text.getvalue()


def make_exercise(solution, tests, **fields):
    return parse(exercise_yaml(solution, tests, **fields), "test", file="test.yaml", folder="tests")
