"""Requests of every kind, with replies and errors of every shape, and a way to compare what they give."""

from pydantic import BaseModel

import graders
from graders import (
    CheckSandbox,
    DrawFigures,
    DrawPlots,
    Evaluate,
    Grade,
    Inspect,
    Locate,
    Prepare,
    Review,
    RunExamples,
    Solve,
    TryCall,
    TryCases,
    WatchCall,
)
from tests.support import make_exercise

RIGHT = "def f(x):\n    return [2 * each for each in x]\n"
WRONG = "def f(x):\n    print('é')\n    return [3 * each for each in x]\n"
EXERCISE = make_exercise(
    RIGHT,
    ["f([3, 4])", {"call": "f(rng.normal(size=n).tolist())", "sizes": [2, 5]}],
    examples=[{"call": "f([1.5])"}],
    plots=[{"title": "Doubled", "curves": [{"x": "[1, 2]", "y": "f([1, np.nan])"}]}],
)
BROKEN = make_exercise("def f(x):\n    return 1 / 0\n", ["f(1)"])
REQUESTS = [
    *(Grade(EXERCISE, code) for code in (RIGHT, WRONG, "def f(x:", "\ud800", "\0", "#" * 70_000)),
    Grade(EXERCISE, WRONG, counterexample=False, priority="yielding"),
    Grade(EXERCISE, "def f(x):\n    while True: pass", priority="quick"),
    Grade(BROKEN, RIGHT),
    RunExamples(EXERCISE, WRONG),
    *(TryCall(EXERCISE, WRONG, call) for call in ("f([1])", "f()", "'\\ud800'", "#" * 70_000)),
    *(DrawPlots(EXERCISE, code) for code in (None, WRONG, "def f(x): return 1")),
    DrawPlots(EXERCISE, WRONG, with_reference=False),
    *(WatchCall(EXERCISE, WRONG, call) for call in ("f([1, np.nan])", "f(1)")),
    *(Locate(EXERCISE, code) for code in (RIGHT, WRONG)),
    DrawFigures(EXERCISE, WRONG),
    Inspect(EXERCISE, WRONG),
    *(kind(exercise) for kind in (Prepare, Review, Solve, TryCases) for exercise in (EXERCISE, BROKEN)),
    *(Evaluate(EXERCISE, "x = [1]", call) for call in ("f(x)", "f(", "f()")),
    CheckSandbox(),
]
KINDS = {
    kind for name in graders.__all__ if graders.Request in getattr(kind := getattr(graders, name), "__mro__", ())[1:]
}


def given_by(ask, request):
    """The reply with its types and private fields, or the error."""
    try:
        return _in_full(ask(request))
    except (graders.spec.ExerciseError, graders.TooSlow, graders.UnreadableCode) as error:
        return type(error), str(error)


def _in_full(reply):
    if isinstance(reply, BaseModel):
        return type(reply), {name: _in_full(value) for name, value in reply}
    return [_in_full(each) for each in reply] if isinstance(reply, list) else (type(reply), reply)
