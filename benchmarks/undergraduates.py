"""What real beginners are told about their wrong programs, on exercises with nothing but literal tests.

    python -m benchmarks.undergraduates FOLDER QUESTION... [--messages]

FOLDER is `data` from github.com/githubhuyang/refactory (Hu et al., ASE 2019). A question's first two cases become
examples and the rest hidden tests. There are no listed mistakes and no alternatives. With `--messages`, what the
search for each program's fault says is printed too, for reading.
"""

import argparse
import ast
import json
import re
import statistics
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from benchmarks.measuring import row
from graders.grading import Options, Preparer, grade, locate
from graders.judge.derived_inputs import derived_inputs
from graders.judge.results import judge
from graders.learner_code import normalise_code
from graders.locate.budget import Cancelled
from graders.prepare.answers import Answer
from graders.prepare.launcher import Launcher
from graders.report import LocatedFault, Report
from graders.sandbox.pool import Sandbox
from graders.spec.exercise import Exercise, parse
from graders.syntax.names import DEFINITIONS

_EXAMPLES = 2
_SECONDS = 0.5
_PUBLIC = Options(show_lines=True)


@dataclass(frozen=True)
class Question:
    exercise: Exercise
    # Programs by file name, as the data set sorts them.
    wrong: dict[str, str]
    correct: dict[str, str]


def load_question(folder: Path, number: int) -> Question:
    root = folder / f"question_{number}"
    shared = "".join(path.read_text() + "\n" for path in root.glob("code/global.py"))

    def programs(kind: str) -> dict[str, str]:
        return {path.name: shared + path.read_text() for path in sorted(root.glob(f"code/{kind}/*.py"))}

    reference = next(root.glob("code/reference/*.py")).read_text()
    calls = [path.read_text().strip() for path in sorted(root.glob("ans/input_*"))]
    defined = [node.name for node in ast.parse(reference).body if isinstance(node, DEFINITIONS)]
    entrypoints = [name for name in defined if any(re.search(rf"\b{name}\b", call) for call in calls)]
    cases = [{"setup": shared, "call": call} for call in calls]
    fields = {
        "format": 1,
        "title": f"Question {number}",
        "prompt": (root / "description.txt").read_text(),
        "entrypoint": entrypoints,
        "starter": "".join(f"def {name}():\n    ...\n" for name in entrypoints),
        "solution": f"{shared}{reference}",
        "limits": {"seconds": _SECONDS},
        "examples": cases[:_EXAMPLES],
        "tests": cases[_EXAMPLES:],
    }
    exercise = parse(json.dumps(fields, indent=1), root.name, file=root.name, folder="undergraduates")
    return Question(exercise, programs("wrong"), programs("correct"))


def help_given(report: Report, fault: LocatedFault | None) -> list[str]:
    """The kinds of help in the report on a wrong program."""
    has_input = report.counterexample is not None or any(
        not case.hidden and case.failure not in (None, "not_run") for case in report.cases
    )
    kinds = ["a failing input"] * has_input + ["a line"] * bool(fault or report.marks)
    return [*kinds, "either" if kinds else "only names", *["a line from the search"] * bool(fault)]


def blamed(launcher: Launcher, code: str, inputs: list[Answer]) -> list[Answer]:
    """The inputs on which a program that is taken to be right fails."""
    results = judge(launcher, inputs, launcher.run(code, [answer.call for answer in inputs]))
    return [result.answer for result in results if result.outcome and not result.passed]


def _measure_wrong(preparer: Preparer, question: Question, *, with_messages: bool) -> Counter[str]:
    counts: Counter[str] = Counter()
    milliseconds, search_seconds = [], []
    for name, code in question.wrong.items():
        started = time.perf_counter()
        report = grade(preparer, question.exercise, code, _PUBLIC)
        milliseconds.append(1000 * (time.perf_counter() - started))
        if report.status == "accepted":
            counts["accepted"] += 1
            continue
        started, fault = time.perf_counter(), None
        with suppress(Cancelled):
            fault = locate(preparer.prepare(question.exercise), normalise_code(code), show_lines=True)
        search_seconds.append(time.perf_counter() - started)
        counts.update(["wrong", *help_given(report, fault)])
        if with_messages and fault:
            print(name, fault.model_dump_json(), flush=True)
    row(
        f"{question.exercise.id}: first verdict, median",
        f"{milliseconds[0]:.0f} ms",
        f"{statistics.median(milliseconds):.1f} ms",
    )
    row(
        "  search: median, 95th percentile",
        *(f"{statistics.quantiles(search_seconds, n=20)[at]:.2f} s" for at in (9, 18)),
    )
    return counts


def _measure_correct(preparer: Preparer, question: Question) -> None:
    prepared = preparer.prepare(question.exercise)
    inputs = derived_inputs(prepared)
    failures = [
        len(blamed(prepared.launcher, code, inputs))
        for code in question.correct.values()
        if grade(preparer, question.exercise, code, Options(counterexample=False)).status == "accepted"
    ]
    row("  derived inputs", str(len(inputs)))
    row("  runs of correct programs on them that fail", share(sum(failures), len(inputs) * len(failures)))
    row("  correct programs that fail one", share(sum(map(bool, failures)), len(failures)))


def _show(counts: Counter[str]) -> None:
    row("  wrong programs, and those accepted here", str(counts["wrong"]), str(counts["accepted"]))
    for kind in ("a failing input", "a line", "a line from the search", "either", "only names"):
        row(f"  {kind}", share(counts[kind], counts["wrong"]))


def share(part: int, whole: int) -> str:
    return f"{part} ({part / max(whole, 1):.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("questions", type=int, nargs="+")
    parser.add_argument("--messages", action="store_true")
    arguments = parser.parse_args()
    total: Counter[str] = Counter()
    with Sandbox() as sandbox:
        preparer = Preparer(sandbox)
        for number in arguments.questions:
            question = load_question(arguments.folder, number)
            total += (counts := _measure_wrong(preparer, question, with_messages=arguments.messages))
            _show(counts)
            _measure_correct(preparer, question)
    row("All")
    _show(total)


if __name__ == "__main__":
    main()
