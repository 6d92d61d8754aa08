"""The cells of a program that came from a notebook.

Each begins with a line such as `# %% cell 7`, so the text alone says where a line is, wherever it is stored or edited.
`# %% cell [7]` is the cell that a kernel ran as its seventh.
"""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

HEADER = re.compile(r"^# %% cell (\d{1,6}|\[\d{1,6}\])$", re.MULTILINE)


class CellLine(NamedTuple):
    label: str
    line: int

    @property
    def cell(self) -> int:
        return int(self.label.strip("[]"))


def header(label: int | str) -> str:
    return f"# %% cell {label}"


def has_cells(source: str) -> bool:
    return "# %% cell " in source and bool(HEADER.search(source))


def spans(lines: Sequence[str]) -> list[range]:
    """The indices of each cell's lines, with its header."""
    starts = sorted({0, *(index for index, line in enumerate(lines) if HEADER.match(line))})
    return [range(start, end) for start, end in zip(starts, [*starts[1:], len(lines)], strict=True)]


def cell_line(lines: Sequence[str], number: int) -> CellLine | None:
    """Where a line of the program is in the notebook, if it came from one."""
    for index in reversed(range(min(number - 1, len(lines)))):
        if found := HEADER.match(lines[index]):
            return CellLine(found[1], number - 1 - index)
    return None


def line_name(lines: Sequence[str], number: int) -> str:
    """What feedback calls a line: "line 12", or "line 3 of cell 7"."""
    place = cell_line(lines, number)
    return f"line {place.line} of cell {place.label}" if place else f"line {number}"


def lines_name(lines: Sequence[str], numbers: Sequence[int], word: Callable[[list[str]], str]) -> str:
    """What feedback calls several lines, which `word` lists: "lines 2 and 5 of cell 7"."""
    places = [cell_line(lines, number) or CellLine("", number) for number in numbers]
    if len({place.label for place in places}) > 1:
        return word([line_name(lines, number) for number in numbers])
    of_cell = places[0].label and f" of cell {places[0].label}"
    return f"line{'s' * (len(places) > 1)} {word([str(place.line) for place in places])}{of_cell}"
