"""Writes the CSV files that people download and open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable

# Where a cell starts, and where it would for a spreadsheet that splits at semicolons or tabs.
_FORMULA = re.compile(r"""(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])""")


def csv_text(rows: Iterable[Iterable[str]]) -> str:
    """CSV in which no cell is a formula to a spreadsheet."""
    text = io.StringIO()
    csv.writer(text).writerows([_FORMULA.sub(r"\1'", cell) for cell in row] for row in rows)
    return text.getvalue()
