"""Progress and tables for grading many files."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from rich import box
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn
from rich.table import Column, Table
from rich.text import Text

from app.cli.formulas import readable_feedback
from app.cli.terminal import printable
from graders import Report

_PIPE_WIDTH = 200


def with_progress(reports: Iterator[Report], total: int) -> Iterator[Report]:
    columns = ("Grading", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    # No refresh thread: the workers are forked from this process once the first report is asked for.
    with Progress(*columns, console=Console(stderr=True), auto_refresh=False, redirect_stdout=False) as progress:
        task = progress.add_task("", total=total)
        for done, report in enumerate(reports, 1):
            progress.update(task, completed=done, refresh=done % max(1, total // 100) == 0)
            yield report


def print_tables(files: list[Path], reports: list[Report], *, as_json: bool) -> None:
    """Prints each file's verdict and the totals. With JSON on stdout, only the totals, on stderr."""
    console = Console(stderr=as_json, highlight=False)
    if not console.is_terminal:
        console.width = _PIPE_WIDTH
    if not as_json:
        each = Table(Column("File", overflow="fold"), "Status", "Score", "Feedback", box=box.SIMPLE_HEAD)
        for file, report in zip(files, reports, strict=True):
            feedback = "" if report.status == "accepted" else readable_feedback(report)[0][:200]
            status = Text(report.status, "green" if report.status == "accepted" else "red")
            each.add_row(Text(printable(file)), status, f"{report.score:g}", Text(printable(feedback)))
        console.print(each)
    totals = Table("Status", Column("Files", justify="right"), box=box.SIMPLE_HEAD)
    for name, count in Counter(report.status for report in reports).most_common():
        totals.add_row(name, str(count))
    totals.add_row("total", str(len(reports)), style="bold")
    console.print(totals)
