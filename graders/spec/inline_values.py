"""Finds the slip in a value without `|`: an open quote or bracket, or text that YAML takes for syntax."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from graders.spec.errors import LineError
from graders.spec.outline import Shape
from graders.spec.python_text import is_python

_QUOTED = {'"': r'"(?:[^"\\]|\\.)*+"', "'": r"'(?:[^']|'')*+'"}
# Inside brackets, a quote opens a text only at the start of an item.
_FLOW_TOKEN = re.compile(
    r"""(?<=[\[{,:])\s*+(?:"(?:[^"\\]|\\.)*+"|'(?:[^']|'')*+'|(["']))|(?<=\s)#[^\n]*+|[\[\]{}]""", re.DOTALL
)
_CLOSERS = {"[": "]", "{": "}"}
_COMMENT = re.compile(r"(?:^| )#")
_END = re.compile(r" *+(?:(?<= )#[^\n]*+)?(?:\n|$)")
_NAMES = {"`": "a backtick", "*": "an asterisk", ",": "a comma"}
_MOST_LINES = 20
_QUOTE_IT = "put it in quotes or under `|`"


@dataclass
class InlineValue:
    """The value of `name` that begins at a row and column, under a key or dash at the indentation `parent`."""

    lines: list[str]
    row: int
    column: int
    parent: int
    name: str
    shape: Shape

    @cached_property
    def text(self) -> str:
        """The value, from its first character to the last line that is indented under it."""
        below = self.continuation_rows()
        return "\n".join([self.lines[self.row][self.column :], *self.lines[self.row + 1 : below.stop]])

    @property
    def is_plain(self) -> bool:
        return self.lines[self.row][self.column] not in "\"'[{"

    def continuation_rows(self) -> range:
        end = self.row + 1
        while end < len(self.lines) and (self.lines[end][: self.parent + 1].strip(" ") in ("", "]", "}")):
            end += 1
        return range(self.row + 1, end)

    def check(self, anchors: Collection[str]) -> int:
        """Checks that YAML reads the value as it was meant, and gives the row after it. Raises LineError if not."""
        if self.is_plain:
            self.check_first_line(anchors)
            return self._plain_end()
        is_quoted = self.text[0] in _QUOTED
        end = self._quote_end() if is_quoted else self._bracket_end()
        if not _END.match(self.text, end):
            if is_quoted:
                inner = "write an apostrophe in it twice" if self.text[0] == "'" else 'write a quote in it as `\\"`'
                raise self._slip(f"`{self.name}` goes on after its closing quote; put all of it under `|`, or {inner}")
            raise self._slip(f"`{self.name}` begins with a bracket, so YAML ends it at the closing one; {_QUOTE_IT}")
        if not is_quoted and self.shape.kind == "text":
            raise self._slip(f"`{self.name}` must be text, but YAML reads its brackets as structure; put it in quotes")
        return self.row + self.text.count("\n", 0, end) + 1

    def check_first_line(self, anchors: Collection[str]) -> None:
        first = self.lines[self.row][self.column :]
        if first[0] == "|" or (first[0] == ">" and self.shape.kind == "code"):
            raise self._slip(f"nothing may follow the `{first[0]}`; begin `{self.name}` on the next line")
        is_alias = first[0] == "*" and first.split()[0][1:] in anchors
        if re.fullmatch(r"\*\w+ *", first) and not is_alias:
            raise self._slip(f"no anchor `&{first[1:].strip()}` is defined; if this is text, put it in quotes")
        if re.match(r"[`@%!|>,\]}*&]|[-?:](?: |$)", first) and not is_alias:
            raise self._slip(f"YAML allows no text to begin with {_NAMES.get(first[0], repr(first[0]))}; {_QUOTE_IT}")
        self._check_colon(first, self.row)

    def check_joined_code(self, anchors: Collection[str]) -> None:
        """Raises the slip if code that begins on its key's line and goes on below is not one long statement."""
        if self.text[0] in "|>*":
            self.check_first_line(anchors)
        elif not joins_as_python(self.text.split("\n")):
            raise self._slip(f"write `{self.name}` under `|`, beginning on the next line; YAML joins these lines")

    def _plain_end(self) -> int:
        comment_row = self.row if _COMMENT.search(self.lines[self.row], self.column) else None
        for row in (rows := self.continuation_rows()):
            line = self.lines[row].strip(" ")
            if comment_row is not None and line[:1] not in ("", "#"):
                raise LineError(comment_row + 1, f"YAML ends `{self.name}` at this `#`, as a comment; {_QUOTE_IT}")
            self._check_colon(line, row)
            comment_row = row if comment_row is None and _COMMENT.search(line) else comment_row
        return rows.stop

    def _check_colon(self, line: str, row: int) -> None:
        if re.search(r":(?: |$)", _COMMENT.split(line, maxsplit=1)[0]):
            if self.shape.kind == "any":
                raise LineError(row + 1, f"`{self.name}` holds `: ` outside braces; {_QUOTE_IT}")
            raise LineError(row + 1, f"`{self.name}` holds `: `, which YAML reads as a key; {_QUOTE_IT}")

    def _quote_end(self) -> int:
        quote = self.text[0]
        if found := re.match(_QUOTED[quote], self.text, re.DOTALL):
            return found.end()
        # The parser lets a quoted text go on at any indentation, so long as it closes at the end of a line.
        found = re.match(_QUOTED[quote], rest := self._with_next_lines(), re.DOTALL)
        if found and _END.match(rest, found.end()) and not re.search(r"\n[ -]*\w+:\s", found[0]):
            self.text = rest
            return found.end()
        raise self._slip(f"the quote {quote} that begins `{self.name}` is never closed; add one at its end")

    def _bracket_end(self) -> int:
        opened: list[str] = []
        for token in _FLOW_TOKEN.finditer(self.text):
            if token[1]:
                raise self._slip(f"a quote {token[1]} in `{self.name}` is never closed", token.end())
            if token[0] in _CLOSERS:
                opened.append(token[0])
            elif token[0] in "]}":
                if token[0] != _CLOSERS[opened[-1]]:
                    break
                opened.pop()
                if not opened:
                    return token.end()
        raise self._slip(f"a `{opened[-1]}` in `{self.name}` is never closed; add its `{_CLOSERS[opened[-1]]}`")

    def _with_next_lines(self) -> str:
        end = self.continuation_rows().stop
        return "\n".join([self.text, *self.lines[end : end + _MOST_LINES]])

    def _slip(self, cause: str, at: int = 0) -> LineError:
        return LineError(self.row + 1 + (self.text.count("\n", 0, at) if at else 0), cause)


def joins_as_python(lines: list[str]) -> bool:
    return is_python(" ".join(_COMMENT.split(line.strip())[0] for line in lines).strip())
