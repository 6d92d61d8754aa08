"""`subgrader grade`: grades files, and prints their reports."""

from collections.abc import Iterator
from difflib import get_close_matches
from functools import cache, partial
from pathlib import Path
from textwrap import indent

from app.cli.formulas import readable, readable_feedback
from app.cli.parallel import map_on_cores
from app.cli.terminal import fail, say, warn
from graders import (
    Cancelled,
    Grade,
    Grader,
    LocalGrader,
    Locate,
    Prepare,
    Report,
    SandboxError,
    UnreadableCode,
    VisibleCase,
    grader_error,
    read_code,
    unreadable_report,
)
from graders.notebooks.cells import cell_line
from graders.spec import BUILT_IN, SUFFIXES, ExerciseError, PackagesMissing, find_files, load
from graders.values import TableView, text_width

_load = cache(load)


def run(
    grader: LocalGrader,
    name: str,
    files: list[Path],
    folder: Path | None,
    *,
    as_json: bool,
    locate: bool,
    private: bool,
) -> int:
    path = _find_exercise(name, folder)
    exercise = _load(path)
    try:
        grader.ask(Prepare(exercise))
        # The table of several files has no place for marks.
        graded = map_on_cores(grader, partial(_grade_file, path, locate and (as_json or len(files) == 1)), files)
    except PackagesMissing as error:
        fail(error)
    except ExerciseError as error:
        graded = iter([grader_error(str(error))] * len(files))
    graded = map(Report.on_private_rows, graded) if private else graded
    if len(files) == 1:
        reports = list(_printed(graded) if as_json else graded)
        if not as_json:
            _print_in_full(files[0], reports[0])
    else:
        from app.cli import summary

        reports = list(summary.with_progress(_printed(graded) if as_json else graded, len(files)))
        summary.print_tables(files, reports, as_json=as_json)
    faults = dict.fromkeys(report.fault for report in reports if report.fault)
    for fault in faults:
        warn(fault)
    return 2 if faults else int(any(report.status != "accepted" for report in reports))


def _find_exercise(name: str, folder: Path | None) -> Path:
    if Path(name).suffix.lower() in SUFFIXES:
        return Path(name)
    files = find_files([*filter(None, [folder]), BUILT_IN])
    found = next((file for file in files if file.stem == name), None)
    if found is None:
        near = get_close_matches(name, [file.stem for file in files], 1)
        advice = f"Did you mean `{near[0]}`?" if near else "Give an id or a YAML file."
        fail(f"There is no exercise `{name}`. {advice}")
    return found


def _grade_file(path: Path, locate: bool, grader: Grader, file: Path) -> Report:
    try:
        code = read_code(file)
    except UnreadableCode as error:
        return unreadable_report(error)
    except OSError as error:
        return grader_error(f"{file} cannot be read: {error.strerror}")
    exercise = _load(path)
    show_lines = exercise.spec.shows_lines(is_public=True)
    report = grader.ask(Grade(exercise, code, show_lines=show_lines))
    if not (locate and report.is_worth_searching(code, exercise.spec.starter)):
        return report
    try:
        fault = grader.ask(Locate(exercise, code, show_lines))
    except (Cancelled, ExerciseError, SandboxError):
        warn(f"{file}: the search for the faulty line could not finish.")
        return report
    return report.with_fault(fault) if fault else report


def _printed(reports: Iterator[Report]) -> Iterator[Report]:
    for report in reports:
        print(report.model_dump_json(ensure_ascii=True), flush=True)
        yield report


def _print_in_full(file: Path, report: Report) -> None:
    say(f"{file}: {report.status}, score {report.score:g}")
    for sentence in readable_feedback(report):
        say(f"  {sentence}")
    _print_marked_lines(file, report)
    _print_parts(report)
    shown = [case for case in report.cases if not case.hidden and case.failure not in (None, "not_run")]
    for case in shown[:1] or filter(None, [report.counterexample]):
        say(f"\n  {case.name}")
        source = "\n".join(filter(None, (case.setup, case.call)))
        details = {**_values(case), "output": case.output.rstrip()}
        lines = [source, *(f"{label}: {text}" for label, text in details.items() if text), case.traceback]
        say(indent("\n".join(filter(None, lines)), "    "))
    if report.traceback:
        say("\n" + indent(report.traceback, "    "))


def _print_parts(report: Report) -> None:
    # A practice question that the file does not answer is no news.
    parts = [part for part in report.parts if part.points or part.state != "unanswered"]
    if not any(part.letter for part in parts):
        return
    say("")
    for part in parts:
        name = " ".join(filter(None, (part.letter and f"({part.letter})", part.title)))
        metric = "" if part.metric is None else f", with a metric of {part.metric:g}"
        say(f"  {name}: {part.state}, {part.earned:g} of {part.points:g}{metric}")
        if part.explanation:
            say(indent(readable(part.explanation).strip(), "      "))


def _values(case: VisibleCase) -> dict[str, str | None]:
    """The expected value and the result by their labels. Tables have carets under what differs."""
    sides = [
        (label, part.name, side)
        for part in case.tables
        for label, side in (("expected", part.expected), ("result", part.actual))
    ]
    shown = {
        f"{label} {name}".strip(): side.text() if isinstance(side, TableView) else side for label, name, side in sides
    }
    return shown or {"expected": case.expected, "result": case.result}


def _print_marked_lines(file: Path, report: Report) -> None:
    """Shows each line that holds a marked expression, with carets under it."""
    marks = [mark for mark in report.marks if mark.end_column]
    lines = read_code(file).split("\n") if marks else []
    places = {place for mark in marks for place in mark.places(lines)}
    if places:
        say("")
    cell = ""
    for number in sorted({number for number, _ in places}):
        line = lines[number - 1].replace("\t", " ")
        carets = "".join(("^" if (number, at) in places else " ") * text_width(each) for at, each in enumerate(line))
        place = cell_line(lines, number)
        if place and place.label != cell:
            say(f"  Cell {(cell := place.label)}")
        say(f"  {place.line if place else number:>4} | {line}\n       | {carets.rstrip()}")
