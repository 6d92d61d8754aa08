"""An exercise that is half code and half a written answer, and the means to hand it in and mark it."""

from graders.spec import with_answers
from tests.app.classroom import ok

RIGHT, WRONG = "def f(x):\n    return 2 * x\n", "def f(x):\n    return x - 1\n"
HOMEWORK = """\
format: 1
title: Twice
prompt: Double it.
entrypoint: f
starter: "def f(x): ..."
solution: "def f(x): return 2 * x"
parts:
  - prompt: Write `f`.
    points: 4
    examples: [{call: f(1)}]
    tests: [{call: f(7)}]
  - prompt: Why is it linear?
    points: 4
    variable: why
    by_hand: written
    explain: Look for both properties.
"""
RUBRIC = {"out_of": 4, "items": [{"text": "Additive", "points": 1}, {"text": "Homogeneous", "points": 3}]}


def work(answer, code=RIGHT, **others):
    return with_answers(code, {"why": answer, **others})


def hand_in(learner, answer, code=RIGHT, **others):
    return ok(learner.submit(work(answer, code, **others), "twice")).json()


class Marker:
    """A member of staff at one part's queue, by the API."""

    def __init__(self, course, visitor=None, variable="why"):
        self.visitor, self.api = visitor or course.teacher, f"{course.api}/marking"
        self.part = f"{self.api}/parts/twice/{variable}"

    def queue(self):
        return ok(self.visitor.get(self.part)).json()

    def waiting(self):
        return sorted(each["text"] for each in self.queue()["answers"] if not each["mark"])

    def answer(self, text):
        return next(each for each in self.queue()["answers"] if each["text"] == text)

    def take(self):
        return ok(self.visitor.post(f"{self.part}/next")).json()

    def put(self, answer, **mark):
        return self.visitor.put(f"{self.api}/answers/{answer['id']}/mark", json={"revision": answer["revision"]} | mark)

    def mark(self, text, **mark):
        return ok(self.put(self.answer(text), **mark)).json()

    def set_rubric(self, rubric):
        return self.visitor.put(f"{self.part}/rubric", json=rubric)
