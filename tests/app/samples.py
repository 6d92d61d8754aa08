"""Exercises that the web app's tests add to the catalogue. Each locked part carries a mark to search for."""

from tests.support import exercise_yaml

EMAIL, PASSWORD = "learner@example.org", "a long enough password"

RIGHT = "import numpy as np\n\ndef f(x):\n    return 2 * np.asarray(x)\n"
WRONG = "import numpy as np\n\ndef f(x):\n    return np.abs(x) * 2\n"

HINTS = ["FIRSTHINT", "SECONDHINT"]
SOLUTION_MARK, ANSWER_MARK = "SOLUTIONMARK", "ANSWERMARK"
HIDDEN_MARKS = ["918273", "1836546", "CHECKMARK", "MISTAKEMARK", "ALTERNATIVEMARK"]
MARKUP = "<img src=x onerror=alert(1)></script><script>alert(2)</script>"

_DOUBLING = exercise_yaml(
    f"{RIGHT}# {SOLUTION_MARK}\n",
    [
        {"name": "a large value", "call": "f([-918273.0])"},
        {"setup": "x = [918273.0, -1.0]", "call": "f(x)"},
        {"name": "checked", "call": "f([-918273.0])", "check": "assert result[0] == expected[0], 'CHECKMARK'"},
    ],
    title="Doubling",
    prompt="Return twice each number, like a photocopier: $y_i = 2 x_i$.",
    difficulty="easy",
    order=1,
    hints=HINTS,
    examples=[{"call": "f([1.0, -2.0, 3.0])"}],
    mistakes=[{"message": "You halved it.", "code": "def f(x):\n    return [v / 2 for v in x]  # MISTAKEMARK\n"}],
    alternatives=["def f(x):\n    return [v + v for v in x]  # ALTERNATIVEMARK\n"],
    follow_up={"question": "Why twice?", "answer": ANSWER_MARK},
    plots=[{"title": "A line", "curves": [{"x": "[-1, 0, 1]", "y": "f([-1, 0, 1])"}]}],
)
_MATRIX = exercise_yaml(
    RIGHT,
    ["f(np.eye(2))"],
    title="Doubling a matrix",
    prompt=r"Common signs: $\mathcal{L} \ell f'' \mathbb{E} \epsilon \sim \mathcal{N} \propto \hat y$.",
    difficulty="hard",
    order=2,
    examples=[{"call": "f([[1.0, -2.0, 3.0], [4.0, 5.0, -6.0]])"}],
    plots=[{"title": "Heat", "heat_map": {"values": "f(np.arange(12).reshape(3, 4) - 5)"}}],
)
_MARKED_UP = exercise_yaml(
    f"{RIGHT}# {MARKUP}\n",
    [{"name": MARKUP, "call": "f([1])"}],
    title=MARKUP,
    order=3,
    prompt=f"{MARKUP} [link](javascript:alert(3)) $\\text{{{MARKUP}}}$ $\\unknown{{{MARKUP}}}$\n\n```\n{MARKUP}\n```\n",
    starter=f"# {MARKUP}\n",
    hints=[MARKUP],
    examples=[{"name": MARKUP, "call": f"(f([1]), {MARKUP!r})", "explain": MARKUP}],
    follow_up={"question": MARKUP, "answer": MARKUP},
    plots=[
        {
            "title": MARKUP,
            "caption": MARKUP,
            "x_label": MARKUP,
            "curves": [{"name": MARKUP, "x": "[0, 1]", "y": "f([0, 1])"}],
        }
    ],
)


def write_exercises(folder):
    """The track `samples`: doubling, doubling-a-matrix and marked-up, in that order."""
    track = folder / "samples"
    track.mkdir(parents=True)
    for name, text in {"doubling": _DOUBLING, "doubling-a-matrix": _MATRIX, "marked-up": _MARKED_UP}.items():
        (track / f"{name}.yaml").write_text(text)
    (track / "track.md").write_text(f"---\ntitle: Samples\nsummary: A few.\n---\nThe lesson. {MARKUP}\n")
    return folder
