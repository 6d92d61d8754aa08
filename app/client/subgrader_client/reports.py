"""A report from the site, as blocks to show."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from .screens import Block, Code, Heading, Line, Picture, Table

_VERDICTS = {
    "accepted": "Accepted",
    "wrong_answer": "Wrong answer",
    "rule_broken": "Rule broken",
    "error": "Error",
    "time_limit": "Time limit",
    "memory_limit": "Memory limit",
    "grader_error": "The grader failed",
}
_UNGRADED = {
    "received": ("Received", "Your submission is stored. Its result is withheld until your instructor releases it."),
    "queued": ("In the queue", "Your submission is stored. Its verdict will be in your history."),
}
_HEADER = re.compile(r"# %% cell (\S+)")
_MOST_MARKS = 4


def blocks(report: dict[str, Any], code: str) -> Iterator[Block]:
    if report["status"] in _UNGRADED:
        heading, sentence = _UNGRADED[report["status"]]
        yield from (Heading(heading), Line(sentence))
        return
    yield _verdict(report)
    yield from map(Line, report["feedback"])
    yield from _marked_lines(report["marks"], code.split("\n"))
    if parts := [part for part in report["parts"] if part["points"] or part["state"] != "unanswered"]:
        yield Table([_part(part, is_scored="id" in report) for part in parts])
    if report["traceback"]:
        yield Code("Traceback", report["traceback"])
    visible = [case for case in report["cases"] if not case["hidden"] and case["failure"] != "not_run"]
    failed = [case for case in visible if not case["passed"]] or list(filter(None, [report["counterexample"]]))
    if failed:
        yield _case(failed[0])
    yield from (
        Code(f"{case['name']} printed", case["output"]) for case in visible if case["passed"] and case["output"]
    )
    yield from (Picture(each["drawn_by"], "image/png", each["png"]) for each in report["figures"])
    if report["figures_note"]:
        yield Line(report["figures_note"])


def _verdict(report: dict[str, Any]) -> Heading:
    is_submission, is_accepted = "id" in report, report["status"] == "accepted"
    words = [_VERDICTS.get(report["status"], report["status"])]
    if is_accepted and not is_submission:
        words = ["Examples passed"]
    elif is_accepted and any(part["state"] == "awaiting_marking" for part in report["parts"]):
        words = ["Handed in"]
    if report["cases"]:
        words.append(f"{sum(case['passed'] for case in report['cases'])} of {len(report['cases'])} passed")
    if is_submission:
        words.append(f"score {round(100 * report['score'], 2):g}%")
    return Heading(", ".join(words), "good" if is_accepted else "bad")


def _marked_lines(marks: list[dict[str, Any]], lines: list[str]) -> Iterator[Block]:
    first_on_line = {mark["line"]: mark for mark in reversed(marks) if mark["line"] <= len(lines)}
    for mark in [each for each in marks if first_on_line.get(each["line"]) is each][:_MOST_MARKS]:
        text, label = lines[mark["line"] - 1].replace("\t", " "), f"Line {mark['line']}"
        if mark["cell_line"] and (header := _HEADER.fullmatch(lines[mark["line"] - mark["cell_line"] - 1])):
            label = f"Line {mark['cell_line']} of cell {header[1]}"
        if mark["column"]:
            end = mark["end_column"] if mark["end_line"] == mark["line"] else mark["column"] + 1
            text += "\n" + " " * (mark["column"] - 1) + "^" * (end - mark["column"])
        yield Code(label, text)


def _part(part: dict[str, Any], *, is_scored: bool) -> list[str]:
    name = " ".join(filter(None, (part["letter"] and f"({part['letter']})", part["title"])))
    points = f"{part['earned']:g} of {part['points']:g}" if is_scored and part["points"] else ""
    return [name, part["state"].replace("_", " "), points, " ".join(part["explanation"].split())]


def _case(case: dict[str, Any]) -> Code:
    details = {"Expected": case["expected"], "Yours": case["result"], "Printed": case["output"].rstrip()}
    shown = [label + (":\n" if "\n" in text else ": ") + text for label, text in details.items() if text]
    return Code(case["name"], "\n".join(filter(None, [case["setup"], case["call"], *shown, case["traceback"]])))
