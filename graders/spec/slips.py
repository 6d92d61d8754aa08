"""Finds the line on which the author of a file that does not load slipped, and says what to type.

A YAML parser reports where it gave up, which can be far below the slip. This reads the lines once more, knowing the
keys that the format expects, and stops at the first line that does not fit. It never decides whether a file loads.
"""

import re
from collections import Counter
from itertools import pairwise

from graders.spec import inline_values
from graders.spec.errors import LineError
from graders.spec.outline import ANY, CODE, EXERCISE, Shape, unknown_key
from graders.spec.stray_lines import KEY, Level, explain_stray, start_with

_DASH = re.compile(r"-(?: ++|$)")
_ANCHOR = re.compile(r"&[^\s,\[\]{}]++ *+")
_BLOCK_HEADER = re.compile(r"[|>](?:[+-]?([1-9])?[+-]?)(?: ++#.*| *+)$")
_DOCUMENT_MARK = re.compile(r"(?:---|\.\.\.)(?: |$)|%(?:YAML|TAG) ")
# Tabs, odd spaces, tags and explicit keys: the parser's own account of these is as good.
_UNFAMILIAR = re.compile(r"[- ]*+(?:\w++: *+)?(?:\t|\u00a0|!!)|\? ")


class _Unfamiliar(Exception):
    """The text uses YAML that this reader does not follow."""


def find_slip(text: str) -> LineError | None:
    """The first line that does not fit the format, with advice. None if this reader finds none."""
    try:
        _Reader(text).read()
    except LineError as slip:
        return slip
    except _Unfamiliar:
        pass
    return None


class _Reader:
    """Reads the file a construct at a time. Each method leaves `_row`, which counts from 0, just after its own."""

    def __init__(self, text: str) -> None:
        self._lines = text.split("\n")
        self._row = 0
        self._open: list[Level] = []
        # The levels that ended, and the text that was read, just before this row: a stray line may belong there.
        self._closed: list[Level] = []
        self._last_text: tuple[str, int] | None = None
        # An oddly indented first line is valid, and sets an indentation that the next line then breaks.
        self._odd: LineError | None = None
        self._anchors = set(re.findall(r"&([^\s,\[\]{}]++)", text))
        self._step, self._dash_step = _usual_steps(self._lines)

    def read(self) -> None:
        while self._advance() and _DOCUMENT_MARK.match(self._lines[self._row]):
            self._row += 1
        if not self._advance() or not re.search(r"(?m)^ *\w+:", "\n".join(self._lines)) or self._text[0] in "{[":
            raise _Unfamiliar
        if self._indent:
            self._odd = self._slip("this line is indented, unlike the keys below it; start it at the left edge")
        self._mapping(Level("the file", EXERCISE, self._indent))
        if self._advance():
            raise self._stray()

    @property
    def _indent(self) -> int:
        return _indent_of(self._lines[self._row])

    @property
    def _text(self) -> str:
        return self._lines[self._row].strip(" ")

    def _advance(self) -> bool:
        """Moves past blank lines and comments, and says whether a line is left."""
        while self._row < len(self._lines) and self._text[:1] in ("", "#"):
            self._row += 1
        if self._row < len(self._lines) and _UNFAMILIAR.match(self._lines[self._row]):
            raise _Unfamiliar
        return self._row < len(self._lines)

    def _slip(self, cause: str, row: int | None = None) -> LineError:
        return LineError((self._row if row is None else row) + 1, cause)

    def _mapping(self, level: Level) -> None:
        """The first key may follow a dash on its line."""
        self._open.append(level)
        while True:
            text = self._lines[self._row][level.indent :]
            found = KEY.match(text)
            if found is None:
                raise self._stray(text, level)
            key, shape = found[2], self._shape_of(found[2], level, text[found.end() :])
            if key in level.seen:
                raise self._repeated(key, level)
            if key == "format" and re.match(r"[02-9]", text[found.end() :]):
                raise _Unfamiliar
            self._odd = None if level.seen else self._odd
            level.seen[key], self._closed, self._last_text = self._row, [], None
            self._value(key, shape, level.indent, level.indent + found.end())
            if not self._advance() or self._indent < level.indent:
                break
            if self._indent > level.indent:
                raise self._stray()
        self._closed.append(self._open.pop())

    def _shape_of(self, key: str, level: Level, value: str) -> Shape:
        if key == "<<" or level.shape.kind == "named":
            return ANY if key == "<<" else CODE
        if key in level.shape.keys:
            return level.shape.keys[key]
        homes = [*self._closed, *self._open]
        if any(key in each.shape.keys and key not in each.seen for each in homes):
            raise self._stray(f"{key}: ", level)
        cause = unknown_key(key, level.shape)
        parent = next(reversed(level.seen), "")
        if parent and key in level.shape.keys.get(parent, ANY).keys:
            cause = f"`{key}` belongs under `{parent}`; {start_with(level.indent + self._step)}"
        elif self._last_text:
            cause += f"; if this line is part of `{self._last_text[0]}`, {start_with(self._last_text[1])}"
        raise self._slip(cause)

    def _list(self, level: Level) -> None:
        self._open.append(level)
        shape = level.shape.item or CODE
        while dash := _DASH.match(self._lines[self._row], level.indent):
            self._odd = None if level.seen else self._odd
            level.seen["-"], self._closed, self._last_text = self._row, [], None
            rest = self._lines[self._row][dash.end() :]
            if shape.kind == "keys" and rest[:1] not in ("", "#", "{", "*", "&"):
                self._mapping(Level(level.name, shape, dash.end()))
            else:
                self._value(level.name, shape, level.indent, dash.end())
            if not self._advance() or self._indent < level.indent:
                break
            if self._indent > level.indent:
                raise self._stray()
        else:
            # Dashes may stand level with their key, and then the next key does too.
            if self._open[-2].indent != level.indent:
                raise self._stray()
        self._closed.append(self._open.pop())

    def _value(self, name: str, shape: Shape, parent: int, column: int) -> None:
        """What follows a key or a dash that stands at the indentation `parent`."""
        line = self._lines[self._row]
        if _UNFAMILIAR.match(line):
            raise _Unfamiliar
        anchor = _ANCHOR.match(line, column)
        column = anchor.end() if anchor else column
        if header := _BLOCK_HEADER.match(line, column):
            self._block(name, shape, parent, int(header[1] or 0))
        elif line[column : column + 1] in ("", "#"):
            self._below(name, shape, parent)
        else:
            self._inline(name, shape, parent, column)

    def _below(self, name: str, shape: Shape, parent: int) -> None:
        """A value that begins on a later line than its key."""
        key_row = self._row
        self._row += 1
        if not self._advance():
            return
        is_dash = bool(_DASH.match(self._text))
        if self._indent < parent + (not is_dash or self._open[-1].shape.kind == "list"):
            self._closed = [Level(name, shape, parent + (self._dash_step if shape.item else self._step))]
            return
        level = Level(name, shape, self._indent)
        usual = parent + (self._dash_step if is_dash else self._step)
        if self._indent != usual and shape.kind not in ("text", "any"):
            self._odd = self._odd or self._slip(f"this line is out of step with those below it; {start_with(usual)}")
        if shape.kind == "any":
            while self._advance() and self._indent + bool(_DASH.match(self._text)) > parent:
                self._row += 1
        elif is_dash and shape.kind in ("list", "code"):
            self._list(level)
        elif shape.kind not in ("text", "code") and re.match(
            r"\[|\*\S" if shape.kind == "list" else r"[{*]", self._text
        ):
            self._inline(name, shape, parent, self._indent)
        elif shape.kind in ("keys", "named"):
            self._mapping(level)
        elif shape.kind == "list" and not shape.may_be_single:
            raise self._slip(f"each item of `{name}` begins with a dash and a space: `- `")
        elif _BLOCK_HEADER.match(self._text):
            self._block(name, shape, parent, 0)
        else:
            self._text_without_bar(name, shape, parent, key_row)

    def _text_without_bar(self, name: str, shape: Shape, parent: int, key_row: int) -> None:
        first_row, is_quoted = self._row, self._text[0] in "\"'"
        try:
            self._inline(name, shape, parent, self._indent)
            is_sound = (
                is_quoted or shape is not CODE or inline_values.joins_as_python(self._lines[first_row : self._row])
            )
        except LineError:
            is_sound = False
        if not is_sound or (self._advance() and self._indent > parent):
            before = "-" if self._open[-1].shape.kind == "list" else f"{name}:"
            cause = f"a `|` is missing: write `{before} |`, so that the lines under `|` are kept as they are"
            raise self._slip(cause, key_row)

    def _inline(self, name: str, shape: Shape, parent: int, column: int) -> None:
        first_row = self._row
        value = inline_values.InlineValue(self._lines, first_row, column, parent, name, shape)
        for row in value.continuation_rows():
            self._row = row
            if self._swallowed_key(self._text) and value.is_plain:
                value.check_first_line(self._anchors)
                raise self._stray()
        if shape is CODE and value.is_plain and "\n" in value.text.strip() and self._lines[first_row][:column].strip():
            value.check_joined_code(self._anchors)
        self._row = value.check(self._anchors)
        self._last_text = (name, parent + self._step) if value.is_plain and " " in value.text else None

    def _block(self, name: str, shape: Shape, parent: int, stated: int) -> None:
        """The lines under a `|`."""
        self._row += 1
        rows = []
        while self._row < len(self._lines) and (not self._text or self._indent > parent):
            rows += [self._row] if self._text else []
            self._row += 1
        end, usual = self._row, parent + self._step
        indent = parent + stated if stated else _indent_of(self._lines[rows[0]]) if rows else usual
        others = {_indent_of(self._lines[row]) for row in rows[1:]}
        is_first_odd = indent != usual and usual in others and indent not in others and not stated
        if is_first_odd and (indent > usual or (shape is CODE and not self._lines[rows[0]].endswith(":"))):
            raise self._odd or self._slip(
                f"this first line of `{name}` is out of step with the rest; {start_with(usual)}", rows[0]
            )
        self._last_text = (name, indent)
        for self._row in rows:
            if _UNFAMILIAR.match(self._lines[self._row][:indent]):
                raise _Unfamiliar
            if self._indent < indent and not self._text.startswith("#"):
                if usual in others and self._indent == usual:
                    raise self._odd or self._slip(
                        f"this first line of `{name}` is indented too far; {start_with(usual)}", rows[0]
                    )
                raise self._stray()
            is_last = self._row == rows[-1] or self._text.endswith(("|", ":")) or self._text.startswith("- ")
            if is_last and self._indent < indent + 4 and self._swallowed_key(self._text):
                raise self._stray()
        self._row = end

    def _swallowed_key(self, text: str) -> bool:
        """Whether this line of a text looks like the next key, or the next item, of a level that is open."""
        dash = _DASH.match(text)
        found = KEY.match(text, dash.end() if dash else 0)
        if dash:
            items = [level.shape.item for level in self._open if level.shape.kind == "list" and level.shape.item]
            return any(found[2] in item.keys if found else item is CODE and text == "- |" for item in items)
        return any(found and found[2] in level.shape.keys and found[2] not in level.seen for level in self._open)

    def _repeated(self, key: str, level: Level) -> LineError:
        first = f"the key `{key}` is given twice; it is also on line {level.seen[key] + 1}"
        if len(self._open) < 2 or self._open[-2].shape.kind != "list":
            return self._slip(first)
        # The new item began where the keys started over, which may be above the key that repeats.
        order = list(level.shape.keys)
        rows = [(order.index(name), row) for name, row in (*level.seen.items(), (key, self._row)) if name in order]
        row = next((row for (before, _), (rank, row) in pairwise(rows) if rank == 0 < before), self._row)
        return self._slip(f"if a new item of `{level.name}` begins here, put `- ` before it; as it is, {first}", row)

    def _stray(self, text: str | None = None, level: Level | None = None) -> LineError:
        """Explains a line that fits nowhere, by what it looks like. It stands where `level` expects a key."""
        if self._odd:
            return self._odd
        text = self._text if text is None else text.strip(" ")
        if _DOCUMENT_MARK.match(self._lines[self._row]):
            raise _Unfamiliar
        if text.startswith("```") and not self._indent and not self._last_text:
            return self._slip("this is a Markdown code fence, and no part of the exercise; delete it and its pair")
        levels = [*self._closed, *reversed(self._open)]
        return self._slip(explain_stray(text, self._indent, level, levels, self._last_text))


def _usual_steps(lines: list[str]) -> tuple[int, int]:
    """How far this file mostly indents what is under a key, and how far the dashes under one."""
    steps: tuple[Counter[int], Counter[int]] = (Counter(), Counter())
    for line, below in pairwise(lines):
        if re.fullmatch(r"\w+:(?: \|)?", line) and below.strip():
            steps[below.lstrip(" ").startswith("- ")][_indent_of(below)] += 1
    step, dash_step = (max(each, key=lambda size: (each[size], size == 2), default=2) for each in steps)
    return step or 2, dash_step


def _indent_of(line: str) -> int:
    return len(line) - len(line.lstrip(" "))
