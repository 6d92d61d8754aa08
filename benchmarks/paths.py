"""The paths besides a small verdict: heavier exercises, large values, plots, the review and the learner's pages."""

import statistics
import time
from functools import partial

import httpx2

from app.authoring.review import review
from benchmarks.clients import scratch, serving
from benchmarks.measuring import median_ms, row, seconds
from benchmarks.programs import exercise, program
from graders import LocalGrader
from graders.plots import drawing
from graders.sandbox.pool import Sandbox
from graders.spec import catalogue
from tests.servers import run_command
from tests.support import make_exercise

_DOUBLING = "import numpy as np\ndef f(x):\n    return {}\n"


def main() -> None:
    with Sandbox() as sandbox:
        grader = LocalGrader(sandbox)
        _single(grader)
        _catalogue(grader)
    with scratch() as folder:
        files = [folder / f"{number}.py" for number in range(500)]
        for number, file in enumerate(files):
            file.write_text(program("accepted" if number % 2 else "wrong_answer"))

        def grade_files() -> None:
            assert run_command("grade", "hinge-loss", "--no-locate", *files).returncode == 1

        row("`subgrader grade --no-locate` on 500 files, half of them wrong", f"{seconds(grade_files):.1f} s")
    with (
        serving(1) as (server, tokens),
        httpx2.Client(base_url=server.url, headers={"Authorization": f"Bearer {tokens[0]}"}) as client,
    ):
        client.post("/api/exercises/hinge-loss/submissions", json={"code": program()})
        for path in (
            "/",
            "/?q=gradient",
            "/exercises/hinge-loss",
            "/tracks/losses-and-margins",
            "/progress",
            "/submissions/1",
            "/api/exercises",
        ):
            row(f"GET {path}", f"{median_ms(lambda path=path: client.get(path).raise_for_status(), 30):.1f} ms")


def _single(grader: LocalGrader) -> None:
    svm = exercise("svm-subgradient")
    large = make_exercise(_DOUBLING.format("2 * x"), [{"call": "f(rng.random(n))", "sizes": [10**6]}])
    for label, work in {
        "svm-subgradient, accepted": partial(grader.grade, svm, svm.spec.solution),
        "svm-subgradient, wrong": partial(grader.grade, svm, svm.spec.mistakes[0].code),
        "svm-subgradient, its plot": partial(drawing.draw, grader.prepare(svm).launcher, svm.spec.solution),
        "A million floats, as an array": partial(grader.grade, large, _DOUBLING.format("x + x")),
        "A million floats, as a list": partial(grader.grade, large, _DOUBLING.format("(x + x).tolist()")),
        "A million floats, wrong": partial(grader.grade, large, _DOUBLING.format("x * x")),
    }.items():
        row(label, f"{median_ms(work, 15):.1f} ms")


def _catalogue(grader: LocalGrader) -> None:
    row("Over the whole catalogue", "median", "slowest")
    exercises = catalogue.load_all([catalogue.BUILT_IN]).exercises
    taken: dict[str, dict[str, float]] = {"check": {}, "accepted": {}, "wrong": {}, "plots": {}}
    for name, each in exercises.items():
        started = time.perf_counter()
        review(grader, each, exercises)
        taken["check"][name] = 1000 * (time.perf_counter() - started)
        taken["accepted"][name] = median_ms(partial(grader.grade, each, each.spec.solution), 3)
        taken["wrong"][name] = median_ms(partial(grader.grade, each, each.spec.mistakes[0].code), 3)
        if each.spec.plots:
            taken["plots"][name] = median_ms(
                partial(drawing.draw, grader.prepare(each).launcher, each.spec.solution), 3
            )
    for label, times in taken.items():
        slowest = max(times, key=times.__getitem__)
        row(f"  {label}", f"{statistics.median(times.values()):.1f} ms", f"{times[slowest]:.0f} ms", f"  {slowest}")
