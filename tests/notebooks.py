"""Builds notebooks for tests, and an exercise with every kind of part."""

import json

from tests.support import exercise_yaml

# One white pixel.
PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAIAAACQd1PeAAAADElEQVR4nGP4//8/AAX+Av4N70a4AAAAAElFTkSuQmCC"
RIGHT = "def f(x):\n    # The doubled input, and one.\n    return 2 * x + 1"
WRONG = RIGHT.replace("+ 1", "- 1")
TOTAL = "total = f(int(open('data/n.txt').read()))"
FILES = {"data/n.txt": b"20", "labels.txt": b"the secret labels", "line.svg": b"<svg/>"}
HOMEWORK = exercise_yaml(
    f"{RIGHT}\n\n{TOTAL}\n",
    ["f(3)", "f(-4)"],
    title="Twice and one",
    prompt="Write `f`, after [doubling](doubling). ![A line](line.svg)",
    entrypoint=["f", "total"],
    starter="def f(x):\n    ...\n\ntotal = ...\n",
    files=["data"],
    secret_files=["labels.txt"],
    examples=[{"call": "f(1)"}],
    plots=[{"title": "The line", "curves": [{"name": "<f>", "x": "[0, 1]", "y": "[f(0), f(1)]"}]}],
    parts=[
        {"prompt": "Set `total`.", "tests": [{"call": "total"}]},
        {
            "prompt": "Which?",
            "variable": "pick",
            "options": [{"text": "No", "why": "No."}, {"text": "Yes", "right": True}],
        },
        {"prompt": "Why?", "variable": "why", "by_hand": "written"},
        {"prompt": "Draw it.", "variable": "drawing", "by_hand": "figure"},
    ],
)


def markdown(text):
    return {"cell_type": "markdown", "metadata": {}, "source": text}


def code(text, png=None):
    outputs = [{"output_type": "display_data", "metadata": {}, "data": {"image/png": png}}] if png else []
    return {"cell_type": "code", "metadata": {}, "source": text.splitlines(True), "outputs": outputs}


def notebook(*cells, **fields):
    """A notebook's JSON. A code cell may be given as just its text."""
    cells = [code(each) if isinstance(each, str) else each for each in cells]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4, **fields}, indent=1)
