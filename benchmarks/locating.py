"""How often the search points at the faulty line, and how long it takes.

    python -m benchmarks.locating FILE [--messages]

FILE has one JSON object a line: `exercise`, a built-in one's id; `code`, a right program with one line changed; and
that `line`. With `--messages`, each program's first mark is printed too, for reading.
"""

import argparse
import json
import statistics
import time
from pathlib import Path

from benchmarks.measuring import row
from graders import Grade, LocalGrader, Locate, Sandbox
from graders.spec import catalogue
from graders.spec.exercise import load


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path)
    parser.add_argument("--messages", action="store_true")
    arguments = parser.parse_args()
    programs = [json.loads(line) for line in arguments.file.read_text().splitlines()]
    wanted = {program["exercise"] for program in programs}
    exercises = {path.stem: load(path) for path in catalogue.find_files([catalogue.BUILT_IN]) if path.stem in wanted}
    seconds, marked, first, among = [], 0, 0, 0
    with Sandbox() as sandbox:
        grader = LocalGrader(sandbox)
        for number, program in enumerate(programs):
            exercise, code = exercises[program["exercise"]], program["code"]
            report = grader.ask(Grade(exercise, code, show_lines=True))
            started = time.perf_counter()
            fault = grader.ask(Locate(exercise, code, show_lines=True))
            seconds.append(time.perf_counter() - started)
            marks = [*(fault.marks if fault else []), *report.marks]
            lines = [mark.line for mark in marks]
            marked += bool(lines)
            first += lines[:1] == [program["line"]]
            among += program["line"] in lines
            if arguments.messages:
                print(number, exercise.id, program["line"], lines, marks[0].message if marks else "", flush=True)
    for label, count in (("a mark", marked), ("the first mark on the faulty line", first), ("any mark on it", among)):
        row(label, f"{count} of {len(programs)}", f"{count / len(programs):.1%}")
    row("median, 95th percentile", *(f"{statistics.quantiles(seconds, n=20)[at]:.2f} s" for at in (9, 18)))


if __name__ == "__main__":
    main()
