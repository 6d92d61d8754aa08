"""Compiles code that was pasted from a notebook, where lines such as `%matplotlib inline` are not Python."""

import re
from types import CodeType

from graders.runner.failures import NotPython
from graders.runner.protocol import PROGRAM_FILE

_MAGIC = re.compile(
    r"""(?P<indent>[ \t]*) (?:
        (?:\w+ \s*=\s*)? (?: %%?[A-Za-z] | ![ ]*[A-Za-z./] ) .*     # %time f(x), files = !ls
      | \?\??[\w.]+ \s* | [\w.]+\?\?? \s*                           # np.mean?
      | (?:pip3?|conda) [ ]+ install [ ] .*
    )""",
    re.VERBOSE,
)
_MOST_MAGICS = 100


def compile_without_magics(source: str) -> tuple[CodeType, str, dict[int, str]]:
    """The code, its source with each magic blanked out, and the magics by line number. Raises NotPython.

    Only a line that the compiler refuses can be a magic, so `%` in a string or a formula is left alone.
    """
    magics: dict[int, str] = {}
    while True:
        try:
            return compile(source, PROGRAM_FILE, "exec", dont_inherit=True), source, magics
        except SyntaxError as error:
            lines, number = source.split("\n"), error.lineno or 0
            magic = _MAGIC.fullmatch(lines[number - 1]) if 0 < number <= len(lines) else None
            if magic is None or len(magics) == _MOST_MAGICS:
                raise NotPython from error
            magics[number] = lines[number - 1]
            lines[number - 1] = magic["indent"] and f"{magic['indent']}pass"
            source = "\n".join(lines)
        except (ValueError, RecursionError, MemoryError) as error:
            raise NotPython from error


def assigned_by(magic: str) -> set[str]:
    """The names that the line would set in a notebook, as `%time table = build()` does."""
    assignment = re.match(r"\s*(?:%time\s+)?(\w+(?:\s*,\s*\w+)*)\s*=", magic)
    return set(re.findall(r"\w+", assignment[1])) if assignment else set()
