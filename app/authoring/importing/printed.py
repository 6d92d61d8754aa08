"""Whether two printed results say the same, whichever NumPy version or container printed them."""

import math
import re
from decimal import Decimal

_WRAPPER = re.compile(
    r"\b(np\.)?(array|matrix|(float|int|uint|complex)\d+|str_)(?=\()|\b(dtype=[\w.'<]+|shape=\([\d, ]*\))"
)
_TOKEN = re.compile(r"(?P<number>-?(\d+\.?\d*|\.\d+)([eE][-+]?\d{1,3})?)|-?[^\W\d]\w*")
# With fewer digits, as in 0.5, a number is taken as exact rather than as cut short.
_ROUNDED_DIGITS = 3
_QUOTED_CHARS = 200


def agree(expected: str, actual: str) -> bool:
    """Compares the numbers and words in order; brackets, commas and spacing do not count."""
    wanted, given = _tokens(expected), _tokens(actual)
    if expected.lstrip().startswith("{") and ":" not in expected:
        wanted, given = sorted(wanted, key=str), sorted(given, key=str)
    return len(wanted) == len(given) and all(map(_same, wanted, given))


def quoted(text: str) -> str:
    line = " ".join(text.split())
    return f"`{line[:_QUOTED_CHARS]}{'…' * (len(line) > _QUOTED_CHARS)}`" if line else "nothing"


def _tokens(text: str) -> list[Decimal | str]:
    text = re.sub(r"\bnp\.(True|False)_", r"\1", _WRAPPER.sub("", text))
    return [Decimal(found[0]) if found["number"] else found[0] for found in _TOKEN.finditer(text)]


def _same(wanted: Decimal | str, given: Decimal | str) -> bool:
    if isinstance(wanted, str) or isinstance(given, str):
        return wanted == given
    if wanted == wanted.to_integral_value() and given == given.to_integral_value():
        return wanted == given
    slack = max(_cut_off(wanted), _cut_off(given), 1e-8)
    return math.isclose(wanted, given, rel_tol=1e-6, abs_tol=slack)


def _cut_off(number: Decimal) -> float:
    exponent = int(number.as_tuple().exponent)
    return 0.5001 * 10.0**exponent if exponent <= -_ROUNDED_DIGITS else 0.0
