"""The commands, which are the same in a terminal and in a cell."""

from __future__ import annotations

import argparse
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from . import courses, fetching, plots, reports, signing_in, submitting, work
from .connection import Connection
from .errors import Problem
from .kernel import Kernel
from .screens import Heading, Link, Screen, Table

_COMMANDS = {
    "login": "Sign in through a browser. The other commands do so when they need to.",
    "logout": "Revoke this machine's token.",
    "list": "Show your assignments.",
    "fetch": "Get exercises, each in a folder with its data. No file is ever replaced.",
    "data": "Get an exercise's data, in this folder.",
    "run": "Try your code on the examples. It costs no attempt.",
    "submit": "Hand in your code and answers.",
}


def main() -> int:
    try:
        return execute(sys.argv[1:], "subgrader-client", Screen(), None)
    except KeyboardInterrupt:
        return 130


def execute(words: Sequence[str], program: str, screen: Screen, kernel: Kernel | None) -> int:
    """Gives the exit status: 1 where the work is not accepted, and 2 where the command could not be carried out."""
    options = _parser(program).parse_args(words)
    try:
        connection = Connection(options.site)
        if options.command == "logout":
            signing_in.sign_out(connection)
            screen.say("Signed out.")
            return 0
        # Even for a public exercise, since a guest's work counts for nothing, and is under no exam's rules.
        email = signing_in.signed_in(connection, screen)
        if options.command in ("run", "submit"):
            return _grade(connection, screen, kernel, email, options)
        if options.command == "fetch":
            _fetch(connection, screen, options)
        elif options.command == "data":
            fetching.fetch_data(connection, screen, connection.get(work.address_of(options.exercise)), Path())
        elif options.command == "list":
            _list(connection, screen, everything=options.all)
        else:
            screen.say(f"You use {connection.site} as {email}.")
    except (Problem, OSError) as problem:
        screen.show([Heading(str(problem).replace("`", ""), "bad")])
        return 2
    return 0


def _parser(program: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(program, description="Fetches, runs and submits exercises.")
    chooser = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    commands = {name: chooser.add_parser(name, help=text, description=text) for name, text in _COMMANDS.items()}
    for command in commands.values():
        command.add_argument("--site", help="another site than the one that this was installed from")
    commands["list"].add_argument("--all", action="store_true", help="every exercise that you can open")
    commands["fetch"].add_argument("exercises", nargs="*", metavar="EXERCISE")
    commands["fetch"].add_argument("--assignment", help="all of an assignment, by its title or number")
    commands["fetch"].add_argument("--start", action="store_true", help="start the assignment's timer")
    commands["fetch"].add_argument("--py", action="store_true", help="Python files, in place of notebooks")
    commands["fetch"].add_argument("--into", type=Path, metavar="FOLDER", help="where to put the exercises' folders")
    commands["data"].add_argument("exercise")
    for name in ("run", "submit"):
        commands[name].add_argument("exercise", help="its id, or a file that is named after it")
        commands[name].add_argument("file", nargs="?", type=Path, help="a notebook or a Python file")
    commands["submit"].add_argument("--anyway", action="store_true", help="even if some answers are missing")
    commands["submit"].add_argument("--again", action="store_true", help="even if you have just submitted the same")
    return parser


def _list(connection: Connection, screen: Screen, *, everything: bool) -> None:
    assigned = [] if everything else list(courses.listing(connection))
    screen.show(assigned or [Table([[each["id"], each["title"]] for each in connection.get("/api/exercises")])])


def _fetch(connection: Connection, screen: Screen, options: argparse.Namespace) -> None:
    ids, parent = list(options.exercises), Path()
    if options.assignment:
        assignment = courses.find(connection, options.assignment)
        ids += courses.exercises_of(connection, assignment, start=options.start)
        parent = Path("-".join(re.findall(r"\w+", assignment["title"])))
        screen.say(f"{assignment['title']}. {courses.deadline(assignment)}")
    elif not ids:
        raise Problem("Name an exercise, or give --assignment. `list` shows them.")
    for exercise_id in ids:
        fetching.fetch(connection, screen, exercise_id, options.into or parent, "py" if options.py else "ipynb")


def _grade(
    connection: Connection, screen: Screen, kernel: Kernel | None, email: str, options: argparse.Namespace
) -> int:
    named = Path(options.exercise)
    is_file = named.suffix.lower() in work.SUFFIXES and not options.file
    exercise = connection.get(work.address_of(named.stem if is_file else named.name))
    address = work.address_of(exercise["id"])
    code, origin, missing = work.gather(connection, exercise, named if is_file else options.file, kernel)
    if options.command == "run":
        report = connection.post(f"{address}/runs", {"code": code})
    elif not options.anyway and (missing := missing or _costly_gaps(connection, exercise, code)):
        raise Problem(
            f"Nothing was submitted, since there is no answer for {', '.join(missing)} in {origin}. "
            "Answers on the exercise's page are not sent from here. To submit as it is, add --anyway."
        )
    else:
        report = submitting.submit(connection, screen, email, exercise["id"], code, again=options.again)
    code = report.get("code", code)
    screen.show(list(reports.blocks(report, code)))
    if "id" in report:
        screen.show([Link(f"Submitted {origin}:", f"{connection.site}/submissions/{report['id']}")])
    # The verdict stands, whatever becomes of these.
    with suppress(Problem):
        _show_the_rest(connection, screen, exercise["id"], report, code)
    return {"accepted": 0, "received": 0, "queued": 0, "grader_error": 2}.get(report["status"], 1)


def _costly_gaps(connection: Connection, exercise: dict[str, Any], code: str) -> list[str]:
    gaps = work.unanswered(connection, exercise, code)
    return gaps if gaps and courses.is_unforgiving(connection, exercise["id"]) else []


def _show_the_rest(connection: Connection, screen: Screen, exercise_id: str, report: dict[str, Any], code: str) -> None:
    if "id" in report and (standings := list(courses.standings(connection, exercise_id))):
        screen.show(standings)
    has_values = report["status"] in ("accepted", "wrong_answer", "rule_broken")
    if screen.shows_pictures and has_values:
        pairs = connection.post(f"{work.address_of(exercise_id)}/plots", {"code": code})
        if pairs:
            screen.show(list(plots.blocks(pairs)))
