"""Explains code that does not compile, above all the characters that come with pasting."""

import re
import unicodedata

from graders.explain.code_text import indentation, without_prose
from graders.notebooks.cells import line_name
from graders.runner.protocol import Failure

_QUOTE = "a straight quote, ' or \""
_LOOK_ALIKES = {
    "\u00a0": ("a non-breaking space", "an ordinary space"),
    "\u200b": ("a zero-width space", "nothing"),
    "\ufeff": ("a byte order mark", "nothing"),
    **dict.fromkeys("‘’“”", ("a curly quote", _QUOTE)),
    "−": ("a typographic minus sign", "`-`"),
    **dict.fromkeys("–—", ("a dash", "`-`")),
    **dict.fromkeys("×·∗", ("a multiplication sign", "`*`")),
    "÷": ("a division sign", "`/`"),
    "≤": ("a less-or-equal sign", "`<=`"),
    "≥": ("a greater-or-equal sign", "`>=`"),
    "≠": ("a not-equal sign", "`!=`"),
    "²": ("a superscript", "`**2`"),
}
_NOT_PYTHON = [
    (r"\s*(%%?|! ?)[A-Za-z]", "`{line}` is a notebook command, not Python. Delete the line."),
    (r"\s*(pip3?|conda) install ", "`{line}` is a shell command, not Python. Delete the line."),
    (r"\s*In ?\[[\d ]*\]:", "`In [ ]:` is a notebook's prompt, not Python. Delete it."),
    (r".*\blambda\s*(=|\*\s|[,)])", "`lambda` is a reserved word in Python. Give the variable another name."),
    (r"\s*```", "the backticks are a Markdown fence, not Python. Delete the line."),
    (r"\s*>>>", "`>>>` is the interactive prompt, not Python. Delete it."),
]
_ADVICE = [
    (r"Perhaps you forgot a comma|invalid decimal literal", "If this is a product, it needs a `*`."),
    (r"expected an indented block", "After a `:` comes at least one statement, indented further."),
    (r"unindent does not match|unexpected indent", "Lines of one block must start in the same column."),
    (r"'return' outside function", "Indent it, so that it is inside your function."),
]


def explain_syntax(failure: Failure, lines: list[str]) -> str:
    place = failure.places[0] if failure.places else None
    if place is None or not 0 < place.line <= len(lines):
        nul = next((number for number, line in enumerate(lines, 1) if "\0" in line), None)
        if nul:
            return f"{line_name(lines, nul).capitalize()} has a NUL character. If this is a file, save it as UTF-8."
        return f"Python cannot read this code: {failure.message}."
    line = lines[place.line - 1]
    named = line_name(lines, place.line).capitalize()
    where = f"{named}, column {place.column}" if place.column else named
    if found := re.search(r"U\+([0-9A-F]{4,5})\b", failure.message):
        return f"{where}: {_strange_character(chr(int(found[1], 16)))}"
    code = without_prose("\n".join(lines)).split("\n")
    if failure.exception == "TabError" or ("indent" in failure.message and _mixes_tabs(lines, code, place.line)):
        return f"{named}: the indentation mixes tabs and spaces. Use four spaces for each level."
    for pattern, advice in _NOT_PYTHON:
        if re.match(pattern, code[place.line - 1]):
            return f"{named}: {advice.format(line=line.strip()[:80])}"
    tips = [advice for pattern, advice in _ADVICE if re.search(pattern, failure.message)]
    message = failure.message if failure.message.endswith("?") else f"{failure.message}."
    return " ".join([f"{where}: syntax error: {with_line_names(message, lines)}", *tips[:1]])


def with_line_names(message: str, lines: list[str]) -> str:
    """The compiler's message, which counts lines from the start of the program and not of a cell."""
    return re.sub(r"\bline (\d{1,6})\b", lambda found: line_name(lines, int(found[1])), message)


def _strange_character(character: str) -> str:
    unknown = (unicodedata.name(character, "a control character").lower(), "plain ASCII")
    name, replacement = _LOOK_ALIKES.get(character, unknown)
    shown = f"`{character}` " if character.isprintable() else ""
    remedy = "Delete it." if replacement == "nothing" else f"Replace it with {replacement}."
    return f"there is {name}, {shown}(U+{ord(character):04X}), which Python cannot read. {remedy}".replace(", (", " (")


def _mixes_tabs(lines: list[str], code: list[str], number: int) -> bool:
    """Whether a line and the statement before it are indented with both tabs and spaces."""
    statements = [line for line, blanked in zip(lines[:number], code, strict=False) if blanked.strip()]
    return {"\t", " "} <= set("".join(map(indentation, statements[-2:])))
