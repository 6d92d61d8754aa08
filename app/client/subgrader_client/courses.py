"""The learner's assignments: listing them, finding one, and saying how a submission stands in them."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from .connection import Connection
from .errors import Problem
from .screens import Block, Heading, Line, Table


def assignments(connection: Connection) -> list[dict[str, Any]]:
    """Those of all the learner's courses, each with its `course`."""
    return [
        assignment | {"course": course}
        for course in connection.get("/api/courses")
        if not course["archived"]
        for assignment in connection.get(f"/api/courses/{course['id']}")["assignments"]
    ]


def listing(connection: Connection) -> Iterator[Block]:
    for assignment in assignments(connection):
        yield Heading(f"{assignment['course']['title']}: {assignment['title']} (assignment {assignment['id']})")
        yield Line(_times(assignment))
        if assignment["exercises"]:
            yield Table([[each["id"], each["title"], _standing(assignment, each)] for each in assignment["exercises"]])


def find(connection: Connection, name: str) -> dict[str, Any]:
    """The assignment with this title, or else this number."""
    listed = assignments(connection)
    found = [each for each in listed if each["title"].casefold() == name.casefold()]
    found = found or [each for each in listed if str(each["id"]) == name]
    if len(found) != 1:
        count = "several assignments" if found else "no open assignment"
        raise Problem(f"You have {count} called “{name}”. Give its number, which `list` shows.")
    return found[0]


def exercises_of(connection: Connection, assignment: dict[str, Any], *, start: bool) -> list[str]:
    if assignment["time_limit"] and not assignment["timer_ends"] and not assignment["exercises"]:
        if not start:
            raise Problem(
                f"“{assignment['title']}” has a timer of {assignment['time_limit']:g} minutes, which cannot be "
                "stopped. To start it and get the exercises, add `--start`."
            )
        timer = connection.post(f"/api/courses/{assignment['course']['id']}/assignments/{assignment['id']}/start", {})
        assignment["timer_ends"] = timer["ends"]
        return list(timer["exercises"])
    return [each["id"] for each in assignment["exercises"]]


def standings(connection: Connection, exercise_id: str) -> Iterator[Block]:
    """What the page says beside a verdict: attempts, lateness, and whether work counts."""
    for assignment in assignments(connection):
        for each in assignment["exercises"]:
            if each["id"] == exercise_id:
                said = (f"{assignment['title']}: {_standing(assignment, each)}.", _times(assignment), each["note"])
                yield Line(" ".join(filter(None, said)))


def is_unforgiving(connection: Connection, exercise_id: str) -> bool:
    """Whether a submission with gaps does harm: it uses up an attempt, replaces a better one, or shows no verdict."""
    return any(
        assignment["is_open"]
        and (assignment["attempt_limit"] or assignment["last_counts"] or not assignment["results"])
        for assignment in assignments(connection)
        if any(each["id"] == exercise_id for each in assignment["exercises"])
    )


def deadline(assignment: dict[str, Any]) -> str:
    if assignment["timer_ends"]:
        return f"Your time ends at {_local(assignment['timer_ends'])}."
    return f"Due {_local(assignment['due'])}." if assignment["due"] else "No due time."


def _times(assignment: dict[str, Any]) -> str:
    if not assignment["is_open"]:
        return "It is closed, so work sent now is practice."
    if assignment["time_limit"] and not assignment["timer_ends"]:
        return f"{deadline(assignment)} Its timer of {assignment['time_limit']:g} minutes has not been started."
    cost = f" Work sent now keeps {assignment['credit']:.0%}." if assignment["credit"] < 1 else ""
    return deadline(assignment) + cost


def _standing(assignment: dict[str, Any], exercise: dict[str, Any]) -> str:
    points, earned, limit = exercise["points"], exercise["earned"], assignment["attempt_limit"]
    words = [f"worth {points:g}" if earned is None else f"{earned:g} of {points:g} points"]
    words += [f"{exercise['attempts']} of {limit} attempts used"] if limit else []
    return ", ".join(words + ["late"] * exercise["late"])


def _local(moment: str) -> str:
    return datetime.fromisoformat(moment.replace("Z", "+00:00")).astimezone().strftime("%Y-%m-%d %H:%M %Z")
