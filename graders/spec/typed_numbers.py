"""Reads a number as people type one: `0.25`, `1/4`, `25%`, `2.5e-1`, `2.5 * 10^-1`, `0,25` or `1,000`."""

import math
import re
import unicodedata

_LONGEST = 100
_SUPERSCRIPTS = re.compile("[\u207a\u207b]?[\u2070\u00b9\u00b2\u00b3\u2074-\u2079]+")
_VULGAR_FRACTION = re.compile("(?<=[0-9])(?=[\u00bc-\u00be\u2150-\u215e])")
# Typographic minus signs, fraction bars and multiplication signs.
_PLAIN_SIGNS = str.maketrans("\u2212\u2013\u2044\u00f7\u00d7\u00b7", "--//**")
_DIGITS = r"[0-9.,][0-9.,_' ]*"
_NUMBER = re.compile(
    rf"""(?P<sign>[-+]?)\ *
    (?: (?:(?P<whole>[0-9]+)\ +)? (?P<top>[0-9.,]+) \ */\ * (?P<bottom>-?[0-9.,]+)
      | (?P<digits>{_DIGITS}) (?:e(?P<exponent>[-+]?[0-9]+))?
      | (?:(?P<factor>{_DIGITS})[*x]\ *)? 10\ *(?:\^|\*\*)\ *[({{]? (?P<power>[-+]?[0-9]+) [)}}]? )
    \ *(?P<percent>%?)""",
    re.VERBOSE,
)
# The usual notation, then the one with a decimal comma.
_NOTATIONS = [
    (re.compile(rf"(?:[1-9][0-9]{{0,2}}(?:[{group}_' ][0-9]{{3}})+|[0-9]*)(?:[{point}][0-9]*)?"), point)
    for point, group in (".,", ",.")
]


def readings(text: str) -> list[float]:
    """What the text may mean, likeliest first: `1,500` is 1500 or 1.5, and `25%` is 0.25 or 25. Empty if no number."""
    found = _NUMBER.fullmatch(_plain(text)) if len(text) <= _LONGEST else None
    if found is None:
        return []
    if found["top"]:
        sign = -1 if found["bottom"].startswith("-") else 1
        pairs = zip(_decimals(found["top"]), _decimals(found["bottom"].lstrip("-")), strict=False)
        values = [float(found["whole"] or 0) + sign * top / bottom for top, bottom in pairs if bottom]
    else:
        scale = float(f"1e{found['exponent'] or found['power'] or 0}")
        values = [each * scale for each in _decimals(found["digits"] or found["factor"] or "1")]
    values = [-each if found["sign"] == "-" else each for each in values if math.isfinite(each)]
    return [*(each / 100 for each in values), *values] if found["percent"] else values


def _plain(text: str) -> str:
    text = _VULGAR_FRACTION.sub(" ", _SUPERSCRIPTS.sub(r"^\g<0>", text))
    return unicodedata.normalize("NFKC", text).translate(_PLAIN_SIGNS).lower().strip().lstrip("=~\u2248 ")


def _decimals(digits: str) -> list[float]:
    digits = digits.strip()
    # A lone point is always a decimal point, or else 1.500 would be right for 1500.
    notations = _NOTATIONS if "," in digits or digits.count(".") > 1 else _NOTATIONS[:1]
    return [
        float(re.sub(f"[^0-9{point}]", "", digits).replace(",", "."))
        for pattern, point in notations
        if pattern.fullmatch(digits) and digits.strip(".,")
    ]
