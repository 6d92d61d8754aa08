"""Explains code that gave no value: it did not compile, raised, or was stopped."""

import sys
from itertools import groupby

from graders.explain.advice import advice_for
from graders.explain.entrypoints import explain_missing_entrypoint
from graders.explain.statement import allowed_packages
from graders.explain.syntax import explain_syntax
from graders.report import Mark
from graders.runner.protocol import Failure, Place
from graders.spec.model import Spec


def explain_failure(failure: Failure, spec: Spec, lines: list[str], during: str) -> str:
    """`during` names what was running: "Example 1", or "" for the top level of the code."""
    place = _innermost(failure, lines)
    line = f"line {place.line}" if place else "your code"
    lead = f"{during}: {line}" if during else line.capitalize()
    match failure.kind:
        case "syntax":
            return explain_syntax(failure, lines)
        case "missing_entrypoint":
            return explain_missing_entrypoint(failure, spec, lines)
        case "input":
            return f"{lead} waits for input, but nobody is typing: the values arrive as your function's arguments."
        case "exit":
            return f"{lead} exits the program. Use `return` to hand back the result."
        case "import" if failure.subject.partition(".")[0] not in {
            "numpy",
            *spec.rules.packages,
            *sys.stdlib_module_names,
        }:
            return f"{lead} imports `{failure.subject}`, but this exercise allows only {allowed_packages(spec)}."
        case "forbidden":
            return f"{lead} tries to reach a file, the network or another process, which a submission cannot do."
        case "recursion":
            function = f"`{place.function}`" if place else "a function"
            return (
                f"{lead} recurses without end, or too deeply: {function} is called again and again "
                "without reaching a base case."
            )
        case "timeout":
            where = f" It was at {line}." if place else ""
            advice = "Look for a loop that never ends, or for far more work than the task needs."
            return (
                f"{during or 'The top level of your code'} ran out of time ({spec.limits.seconds:g} s).{where} {advice}"
            )
        case "memory":
            advice = "Look for something that grows without end, or for shapes that broadcast to a huge array."
            return f"{lead} ran out of memory ({spec.limits.memory_mb} MB). {advice}"
        case "crash":
            return f"{lead} crashed: {failure.message}."
    if place is None and during:
        lead = f"{during}: the call"
    elif place and place.column:
        lead += f", column {place.column},"
    # NumPy's own suggestion is seldom the cure, and would contradict the advice.
    headline = _headline(failure).splitlines()[0].strip().removesuffix(" Use a.any() or a.all()")
    sentence = f"{lead} raised {headline}"
    return " ".join(filter(None, [sentence if sentence[-1] in ".?!" else f"{sentence}.", advice_for(failure, lines)]))


def mark_for(failure: Failure, lines: list[str], message: str) -> list[Mark]:
    place = _innermost(failure, lines)
    return [Mark(line=place.line, column=place.column, message=message)] if place else []


def traceback_for(failure: Failure, lines: list[str]) -> str | None:
    """The learner's own frames, outermost first."""
    places = [place for place in failure.places if 0 < place.line <= len(lines)]
    if not places:
        return _headline(failure) or None
    parts = []
    for place, repeats in groupby(places):
        source = lines[place.line - 1]
        function = f", in {place.function}" if place.function not in ("", "<module>") else ""
        parts += [f"Line {place.line}{function}", f"    {source.strip()[:200]}"]
        caret = place.column - 1 - (len(source) - len(source.lstrip()))
        if 0 <= caret < min(len(source), 200):
            parts.append(f"    {' ' * caret}^")
        if len(list(repeats)) > 1:
            parts.append("    (called again and again)")
    return "\n".join([*parts, _headline(failure)]).rstrip()


def _headline(failure: Failure) -> str:
    name = failure.exception or ("an error" if failure.kind == "exception" else "")
    return ": ".join(filter(None, (name.strip(), failure.message.strip()))) or ("an error" if name else "")


def _innermost(failure: Failure, lines: list[str]) -> Place | None:
    return next((place for place in reversed(failure.places) if 0 < place.line <= len(lines)), None)
