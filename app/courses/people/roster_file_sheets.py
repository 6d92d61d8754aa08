"""Turns a workbook into rows of text, in a short-lived process of its own.

A file of a few kilobytes can unpack to gigabytes, or have one cell so far out that the sheet fills all memory, and the
library then aborts its process. So this file is run as a script, under limits, and imports nothing of the app.
"""

import io
import json
import resource
import subprocess
import sys

if __name__ == "__main__":  # The server has no need of the library in its own memory.
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

# A ZIP archive (.xlsx, .ods), and Office's older container (.xls).
SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_MEMORY_BYTES = 512 * 2**20
_CPU_SECONDS = 5
_WALL_SECONDS = 60
_MOST_CELLS = 2_000_000
_MOST_OUTPUT = 32 * 2**20
_EXACT_DIGITS = 15
_UNREADABLE = 3

Sheets = dict[str, list[list[str]]]


class UnreadableWorkbook(Exception):
    """The library refuses the file: it is damaged, has a password, is no workbook, or is past the library's limits."""


class WorkbookTooLarge(Exception):
    """Reading the workbook would take more time or memory than any roster needs."""


def read(data: bytes) -> Sheets:
    """The visible sheets by name. A row's place in its list is its place in the sheet."""
    try:
        done = subprocess.run([sys.executable, "-P", __file__], input=data, capture_output=True, timeout=_WALL_SECONDS)
    except subprocess.TimeoutExpired:
        raise WorkbookTooLarge from None
    if done.returncode:
        raise UnreadableWorkbook if done.returncode == _UNREADABLE else WorkbookTooLarge
    sheets: Sheets = json.loads(done.stdout)
    return sheets


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        # A spreadsheet has dropped the last digits of a longer number. Written as it shows them, the id is refused.
        return f"{value:.0f}" if abs(value) < 10**_EXACT_DIGITS else f"{value:E}"
    return str(value)


def _convert(data: bytes) -> str:
    book, sheets, cells = CalamineWorkbook.from_filelike(io.BytesIO(data)), {}, 0
    for each in book.sheets_metadata:
        if each.visible == SheetVisibleEnum.Visible and each.typ == SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_name(each.name)
            last_row, last_column = sheet.end or (0, 0)
            if (cells := cells + (last_row + 1) * (last_column + 1)) > _MOST_CELLS:
                raise WorkbookTooLarge
            sheets[each.name] = [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)]
    if len(output := json.dumps(sheets)) > _MOST_OUTPUT:
        raise WorkbookTooLarge
    return output


if __name__ == "__main__":
    for kind, most in (
        (resource.RLIMIT_AS, _MEMORY_BYTES),
        (resource.RLIMIT_CPU, _CPU_SECONDS),
        (resource.RLIMIT_CORE, 0),
    ):
        resource.setrlimit(kind, (most, most))
    try:
        sys.stdout.write(_convert(sys.stdin.buffer.read()))
    except CalamineError:
        sys.exit(_UNREADABLE)
