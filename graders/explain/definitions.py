"""Finds an entrypoint that is defined twice, left empty or unset, or missing beside others that are there."""

import re
from collections.abc import Iterator
from itertools import takewhile

from graders.explain.code_text import first_line, indentation, line_at
from graders.explain.errors.entrypoints import missing_entrypoint
from graders.explain.evidence import Evidence
from graders.explain.findings import Finding
from graders.notebooks.cells import line_name

_HEADER = re.compile(r"(def|class) +(\w+)")
_EMPTY_BODY = re.compile(r":\s*(?:(?:\.\.\.|pass|return(?: None)?|raise NotImplementedError(?:\( *\))?)\s*)?\Z")
_MOST_TOLD = 3


def missing_entrypoints(evidence: Evidence) -> Iterator[Finding]:
    """Names what is missing where other entrypoints are there. It goes by the text, not by what a hidden case says."""
    failures = [result.failure for result in evidence.examples if result.failure]
    missing = {failure.subject for failure in failures if failure.kind == "missing_entrypoint"}
    if any(case.reason == "missing_entrypoint" for case in evidence.hidden):
        names = evidence.spec.entrypoint
        missing |= {name for name in names if not _is_set_at_top_level(name, evidence.code)}
    for name in evidence.spec.entrypoint:
        if name in missing:
            yield missing_entrypoint(name, evidence.spec, evidence.code)


def _is_set_at_top_level(name: str, code: str) -> bool:
    return bool(first_line(rf"(?:(?:def|class) +|from .* |(?:[\w*]++ *, *)++)?{name}\b", code))


def unset_variables(evidence: Evidence) -> Iterator[Finding]:
    """Points at a variable whose last value is still the starter's stand-in, as where the answer was put above it."""
    for name in evidence.spec.variables if evidence.ran_and_failed and not evidence.is_starter_code else ():
        assignments = list(re.finditer(rf"^( *+){name} *=(?!=) *(.*)", evidence.code, re.MULTILINE))
        if (
            len(assignments) > bool(evidence.unwritten)
            and not assignments[-1][1]
            and assignments[-1][2].strip() in ("...", "None")
        ):
            line, stand_in = line_at(evidence.code, assignments[-1].start(2)), assignments[-1][2].strip()
            remedy = (
                "That replaces its earlier value, so delete this line." if assignments[1:] else "Give it its value."
            )
            where = line_name(evidence.lines, line).capitalize()
            yield Finding("definition", f"{where} still sets `{name}` to `{stand_in}`. {remedy}", line)


def defined_twice(evidence: Evidence) -> Iterator[Finding]:
    """Points out a second definition, which is the one that counts. Pasting above the starter code leaves two."""
    if not evidence.ran_and_failed:
        return
    lines = evidence.code.split("\n")
    repeated = [(name, places) for (_, name), places in _definitions(lines).items() if len(places) > 1]
    for name, (*_, earlier, later) in repeated[:_MOST_TOLD]:
        where = line_name(lines, later)
        opening = f"`{name}` is defined on {line_name(lines, earlier)} and again on {where}."
        if _is_empty(lines, later):
            remedy = f"The later definition is empty, and it is the one that is graded. Delete it, from {where}."
        else:
            remedy = "The later definition replaces the earlier, so it is the one that is graded. Keep only one."
        yield Finding("definition", f"{opening} {remedy}", later)


def empty_functions(evidence: Evidence) -> Iterator[Finding]:
    """Points at those of several entrypoints that have not been begun. Parts have a note of their own."""
    if (
        len(evidence.spec.entrypoint) < 2
        or evidence.spec.parts
        or evidence.is_starter_code
        or not evidence.ran_and_failed
    ):
        return
    lines = evidence.code.split("\n")
    for (class_line, name), places in _definitions(lines).items():
        if not class_line and name in evidence.spec.entrypoint and len(places) == 1 and _is_empty(lines, places[0]):
            yield Finding("definition", f"`{name}`, on {line_name(lines, places[0])}, is still empty.", places[0])


def _definitions(lines: list[str]) -> dict[tuple[int, str], list[int]]:
    """The lines that define each top-level name and method, by the line of its class (or 0) and its name.

    A decorated definition may add to an earlier one, as a property's setter does, so it starts the count again.
    """
    found: dict[tuple[int, str], list[int]] = {}
    class_line, member_indentation, previous = 0, "", ""
    for number, line in enumerate(lines, 1):
        text, indented = line.strip(), indentation(line)
        if not text:
            continue
        if indented and class_line:
            member_indentation = member_indentation or indented
        header = _HEADER.match(text)
        if header and indented in ("", member_indentation):
            key = (class_line if indented else 0, header[2])
            found[key] = [] if previous.startswith("@") else [*found.get(key, [])[-1:], number]
        if not indented and not text.startswith(")"):
            class_line, member_indentation = number if header and header[1] == "class" else 0, ""
        previous = text
    return found


def _is_empty(lines: list[str], number: int) -> bool:
    header = lines[number - 1]
    inside = takewhile(lambda line: not line.strip() or indentation(line) > indentation(header), lines[number:])
    text = " ".join(" ".join([header, *inside]).split())
    ending = _EMPTY_BODY.search(text)
    # The colon must be the header's, and not that of an `else` at the end of a real body.
    return ending is not None and re.fullmatch(r"def \w+ ?\([^()]*\)[^:]*", text[: ending.start()]) is not None
