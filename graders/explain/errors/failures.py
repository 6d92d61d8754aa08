"""Explains code that gave no value: it did not compile, raised, or was stopped."""

import re
import sys
from collections import Counter
from itertools import groupby

from graders.explain.code_text import without_prose
from graders.explain.errors.advice import advice_for
from graders.explain.errors.entrypoints import missing_entrypoint
from graders.explain.errors.syntax_errors import explain_syntax, with_line_names
from graders.explain.findings import Finding
from graders.explain.statement import allowed_packages
from graders.notebooks.cells import line_name
from graders.runner.protocol import Failure, Place
from graders.spec.model import Spec

_MOST_FILES = 8
# Parts of NumPy's messages that would contradict the advice, or mean nothing to a learner.
_NOISE = re.compile(r" Use a\.any\(\) or a\.all\(\)|, with gufunc signature \S+")


def failure_finding(failure: Failure, spec: Spec, lines: list[str], during: str) -> Finding:
    """Why the code stopped, and where. `during` names what was running: "Example 1", or "" for the top level."""
    if failure.kind == "missing_entrypoint":
        return missing_entrypoint(failure.subject, spec, without_prose("\n".join(lines)))
    sentence = _what_happened(failure, spec, lines, during)
    if failure.wanted and 0 < failure.wanted_line <= len(lines):
        sentence += f" That leaves {line_name(lines, failure.wanted_line)} without `{failure.wanted}`."
    place = _innermost(failure, lines) or Place(0)
    return Finding("failure", sentence, place.line, place.column)


def explain_failure(failure: Failure, spec: Spec, lines: list[str], during: str) -> str:
    return failure_finding(failure, spec, lines, during).sentence


def _what_happened(failure: Failure, spec: Spec, lines: list[str], during: str) -> str:
    place = _innermost(failure, lines)
    line = line_name(lines, place.line) if place else "your code"
    lead = f"{during}: {line}" if during else line.capitalize()
    helpers = (name.partition("/")[0].removesuffix(".py") for name in spec.files)
    allowed = {"numpy", *spec.rules.packages, *helpers, *sys.stdlib_module_names}
    match failure.kind:
        case "syntax":
            return explain_syntax(failure, lines)
        case "input":
            return f"{lead} waits for input, but nobody is typing: the values arrive as your function's arguments."
        case "breakpoint":
            return f"{lead} starts the debugger, as `breakpoint()` does, and none can run here. Delete that call."
        case "exit":
            is_in_function = place and place.function != "<module>"
            return f"{lead} exits the program." + " Use `return` to hand back the result." * bool(is_in_function)
        case "import" if failure.subject and failure.subject.partition(".")[0] not in allowed:
            return f"{lead} imports `{failure.subject}`, but this exercise allows only {allowed_packages(spec)}."
        case "forbidden" if spec.files:
            return f"{lead} tries to write a file, or to reach something outside the exercise. {_own_files(spec)}"
        case "exception" if spec.files and failure.exception == "FileNotFoundError":
            return f"{lead} raised {exception_sentence(failure)} {_own_files(spec)}"
        case "forbidden":
            return f"{lead} tries to reach a file, the network or another process, which a submission cannot do."
        case "recursion":
            return _recursion(failure, lines, during)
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
    return " ".join(filter(None, [f"{lead} raised {exception_sentence(failure)}", advice_for(failure, spec, lines)]))


def _own_files(spec: Spec) -> str:
    names = ", ".join(f"`{name}`" for name in spec.files[:_MOST_FILES]) + ", …" * (len(spec.files) > _MOST_FILES)
    return f"Your code can read {names} by name, and nothing else."


def exception_sentence(failure: Failure) -> str:
    """The exception and the first line of its message, with a full stop."""
    text = (_headline(failure) or "an error").splitlines()[0].strip()
    text = _NOISE.sub("", text)
    return text if text.endswith((".", "?", "!")) else f"{text}."


def _recursion(failure: Failure, lines: list[str], during: str) -> str:
    """Blames the call that repeats, which need not be the one that ran out of room."""
    places = Counter((place.line, place.function) for place in failure.places if 0 < place.line <= len(lines))
    (line, function), count = places.most_common(1)[0] if places else ((0, ""), 0)
    lead = line_name(lines, line) if count > 1 else "your code"
    lead = f"{during}: {lead}" if during else lead.capitalize()
    cause = f": `{function}` is called again and again without reaching a base case" if count > 1 else ""
    return f"{lead} recurses without end, or too deeply{cause}."


def traceback_for(failure: Failure, lines: list[str]) -> str | None:
    """The learner's own frames, outermost first."""
    places = [place for place in failure.places if 0 < place.line <= len(lines)]
    if not places:
        return _headline(failure) or None
    parts = []
    for place, repeats in groupby(places):
        source = lines[place.line - 1]
        function = f", in {place.function}" if place.function not in ("", "<module>") else ""
        parts += [line_name(lines, place.line).capitalize() + function, f"    {source.strip()[:200]}"]
        caret = place.column - 1 - (len(source) - len(source.lstrip()))
        if 0 <= caret < min(len(source), 200):
            parts.append(f"    {' ' * caret}^")
        if len(list(repeats)) > 1:
            parts.append("    (called again and again)")
    headline = _headline(failure)
    return "\n".join([*parts, with_line_names(headline, lines) if failure.kind == "syntax" else headline]).rstrip()


def _headline(failure: Failure) -> str:
    name = failure.exception or ("an error" if failure.kind == "exception" else "")
    return ": ".join(filter(None, (name.strip(), failure.message.strip()))) or ("an error" if name else "")


def _innermost(failure: Failure, lines: list[str]) -> Place | None:
    return next((place for place in reversed(failure.places) if 0 < place.line <= len(lines)), None)
