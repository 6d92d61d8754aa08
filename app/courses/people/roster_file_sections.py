"""Splits a roster's cell into the names of a learner's sections.

Canvas sorts them and writes a sentence, "A and B" or "A, B, and C". Moodle writes "A, B". Neither quotes a name that
itself has a comma or an "and", so a name that is known to be one is kept whole.
"""

import re
from collections.abc import Collection, Iterator

from app.courses.people.sections import tidy_name
from app.errors import Refusal

_IN_SENTENCE = re.compile("(, and |, | and )")
_IN_LIST = re.compile(r"( ?[,;|] ?)")
_MOST_PIECES = 50
# A name seldom has more commas and "and"s than this.
_MOST_PIECES_IN_NAME = 5


class SectionNames:
    def __init__(self, known: Collection[str], cells: Collection[str], *, is_from_canvas: bool) -> None:
        """`known` has the course's sections, and `cells` all that the file says of sections."""
        self._is_from_canvas = is_from_canvas
        self._separator = _IN_SENTENCE if is_from_canvas else _IN_LIST
        self._whole = {name.casefold() for name in known}
        if is_from_canvas:
            # Only a sentence with ", and" can be part of a longer one. Any other cell that is found in one is a name.
            texts = {" ".join(cell.split()).casefold() for cell in cells}
            inside = {run for text in texts for run in self._runs(text) if run != text and ", and " not in run}
            self._whole |= texts & inside

    def split(self, cell: str) -> list[str]:
        """A cell with line breaks has one name on each line."""
        names = cell.splitlines() if "\n" in cell or "\r" in cell else self._in_line(" ".join(cell.split()))
        return [name for name in map(tidy_name, names) if name]

    def _in_line(self, text: str) -> list[str]:
        pieces, names, at = self._pieces(text), [], 0
        while at < len(pieces):
            ends = range(at + 1, len(pieces) + 1, 2)[:_MOST_PIECES_IN_NAME]
            end = max((end for end in ends if "".join(pieces[at:end]).casefold() in self._whole), default=at + 1)
            names.append("".join(pieces[at:end]))
            at = end + 1
        return [text] if self._is_from_canvas and _sentence(sorted(names)) != text else names

    def _runs(self, text: str) -> Iterator[str]:
        pieces = self._pieces(text)
        for start in range(0, len(pieces), 2):
            for end in range(start + 1, len(pieces) + 1, 2)[:_MOST_PIECES_IN_NAME]:
                yield "".join(pieces[start:end])

    def _pieces(self, text: str) -> list[str]:
        """The text's parts, with each separator between them."""
        pieces = self._separator.split(text, _MOST_PIECES)
        if len(pieces) > 2 * _MOST_PIECES:
            raise Refusal(422, f"The roster puts someone in more than {_MOST_PIECES} sections: “{text[:80]}…”.")
        return pieces


def _sentence(names: list[str]) -> str:
    return " and ".join(names) if len(names) < 3 else f"{', '.join(names[:-1])}, and {names[-1]}"
