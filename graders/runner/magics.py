"""Compiles code that was pasted from a notebook, where lines such as `%matplotlib inline` are not Python."""

import __future__

import re
from collections.abc import Collection
from dataclasses import dataclass
from types import CodeType

from graders.notebooks import cells
from graders.runner import failures
from graders.runner.protocol import PROGRAM_FILE, Failure

LAZY_ANNOTATIONS = __future__.annotations.compiler_flag

_MAGIC = re.compile(
    r"""[ \t]* (?:
        (?:\w+ \s*=\s*)? (?: %%?[A-Za-z] | ![^=] ) .*     # %time f(x), files = !ls
      | \?\??[\w.]* \s* | [\w.]+\?\?? \s*                 # np.mean?
      | (?: (?:pip3?|conda) [ ]+ install | ls | cd | mkdir ) [ ]+ [-\w./~] .*
    )""",
    re.VERBOSE,
)
# A notebook or an interactive session takes these, and a file does not.
_INTERACTIVE = re.compile(r"(?:>>> (?!def |class |@)|(?:\w+ *= *)?await ).*|In \[[\d *]*\]:\s*")
_FUTURE_IMPORT = re.compile(r"from __future__ import [\w, ]+(?:#.*)?")
_OTHER_LANGUAGE = re.compile(r"%%(?:bash|sh|shell|html|latex|markdown|javascript|js|sql)\b")
_UNINDENTED = re.compile(r"^\S.*", re.MULTILINE)
_MOST_REPAIRS = 100


@dataclass(frozen=True)
class Ignored:
    """A line or a cell that was blanked out."""

    line: int
    is_magic: bool
    # What the compiler said of it.
    failure: Failure
    # The names that it would set in a notebook, as `%time table = build()` does.
    names: frozenset[str]
    # Where it is a whole cell.
    last_line: int = 0


def compile_pasted(source: str, entrypoints: Collection[str] = ()) -> tuple[CodeType, str, list[Ignored]]:
    """The code, its source with the lines that only a notebook takes blanked out, and those. Raises NotPython.

    As in a notebook, a cell that is not Python costs only itself, unless it has an entrypoint's last definition.
    """
    try:
        return _compile_without_magics(source)
    except failures.NotPython:
        if not cells.has_cells(source):
            raise
    lines, ignored = source.split("\n"), list[Ignored]()
    undefined = set(entrypoints)
    for span in reversed(cells.spans(lines)):
        cell = "\n".join(lines[span.start : span.stop]).rstrip()
        bound = frozenset().union(*map(_bound_by, _UNINDENTED.findall(cell)))
        try:
            _, kept, magics = _compile_without_magics("\n" * span.start + cell)
        except failures.NotPython as error:
            if bound & undefined:
                raise
            failure, last_line = failures.syntax_failure(error.__cause__), span.start + cell.count("\n") + 1
            kept, magics = "", [Ignored(min(span.start + 2, last_line), False, failure, bound, last_line)]
        kept_lines = kept.split("\n")[span.start :]
        lines[span.start : span.stop] = kept_lines + [""] * (len(span) - len(kept_lines))
        ignored[:0] = magics
        undefined -= bound
    code, source, _ = _compile_without_magics("\n".join(lines))
    return code, source, ignored


def _compile_without_magics(source: str) -> tuple[CodeType, str, list[Ignored]]:
    """Only a line that the compiler refuses is ever blanked, so `%` in a string or a formula is left alone."""
    original, flags = source, 0
    ignored: list[Ignored] = []
    repairs = 0
    while True:
        try:
            return compile(source, PROGRAM_FILE, "exec", flags, dont_inherit=True), source, ignored
        except SyntaxError as error:
            lines, number = source.split("\n"), error.lineno or 0
            text = lines[number - 1] if 0 < number <= len(lines) and repairs < _MOST_REPAIRS else ""
            is_magic = bool(_MAGIC.fullmatch(text)) or _is_in_other_language(original, number, text)
            if is_magic or _INTERACTIVE.fullmatch(text):
                ignored.append(Ignored(number, is_magic, failures.syntax_failure(error), _assigned_by(text)))
            elif _FUTURE_IMPORT.fullmatch(text):  # Any cell may start with one.
                flags |= LAZY_ANNOTATIONS if "annotations" in text else 0
            else:
                raise failures.NotPython from error
            indent = text.removesuffix(text.lstrip())
            lines[number - 1] = indent and f"{indent}pass"
            while is_magic and text.endswith("\\") and number < len(lines):
                text, lines[number], number = lines[number], "", number + 1
            source, repairs = "\n".join(lines), repairs + 1
        except (ValueError, RecursionError, MemoryError) as error:
            raise failures.NotPython from error


def _is_in_other_language(source: str, number: int, text: str) -> bool:
    """Whether the line is in a cell such as `%%bash`, which is taken to end at a blank line or a definition."""
    cell = re.split(r"\n\s*\n|\n(?=def |class )", "\n".join(source.split("\n")[:number]))[-1]
    return bool(text) and any(map(_OTHER_LANGUAGE.match, cell.split("\n")))


def _bound_by(text: str) -> frozenset[str]:
    definition = re.match(r"(?:def|class) +(\w+)", text)
    return frozenset([definition[1]]) if definition else _assigned_by(text)


def _assigned_by(text: str) -> frozenset[str]:
    assignment = re.match(r"\s*(?:%time\s+|>>> )?(?:(\w+(?:\s*,\s*\w+)*)\s*=(?!=)|(?:from .*)?import (.*))", text)
    return frozenset(re.findall(r"\w+", assignment[1] or assignment[2]) if assignment else ())
