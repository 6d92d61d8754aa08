"""Builds sources to import."""

from benchmarks.coursework import cell, notebook

SOLUTION = "def centre(x):\n    x = np.asarray(x)\n    return x - x.mean()\n"
ALTERNATIVE = "def centre(x):\n    return [each - sum(x) / len(x) for each in x]\n"
WRONG = "import numpy as np\ndef centre(x):\n    return np.asarray(x) * 1.0 + 7\n"
ANSWER = "def centre(x):\n    ### BEGIN SOLUTION\n    x = np.asarray(x)\n    return x - x.mean()\n    ### END SOLUTION"


def bundle(*tests, **fields):
    tests = tests or [("print(centre([1, 2, 6]))", "[-2. -1.  3.]"), ("print(centre([4, 0]))", " array([2., -2.])")]
    return {
        "id": "7",
        "title": "Centre a vector",
        "difficulty": "easy",
        "description": "Subtract the mean \\( \\bar x \\).",
        "starter_code": "def centre(x: np.ndarray):\n\tpass",
        "solution": SOLUTION,
        "test_cases": [{"test": code, "expected_output": output} for code, output in tests],
        **fields,
    }


def graded(test, answer=ANSWER):
    return notebook(
        cell("%matplotlib inline\nimport numpy as np\nimport no_such_plotting"),
        cell("Subtract the mean.", "markdown"),
        cell(answer, solution=True, grade_id="answer"),
        cell(test, grade=True, grade_id="values", points=3),
    )
