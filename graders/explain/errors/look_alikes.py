"""Explains a name that looks like another, but holds a letter from a different alphabet."""

import re
import unicodedata
from collections.abc import Iterable

from graders.explain.code_text import line_at, line_name_in

# Cyrillic and Greek letters, and the Latin ones that they pass for.
_AS_LATIN = str.maketrans(
    "аеорсухіјѕԁһкԛԝАВЕКМНОРСТХУІЈЅ" + "οαινρυκχγωΑΒΕΖΗΙΚΜΝΟΡΤΥΧ" + "ıɡɑ",
    "aeopcyxijsdhkqwABEKMHOPCTXYIJS" + "oaivpukxywABEZHIKMNOPTYX" + "iga",
)
_NAME = re.compile(r"(?<!\w)[^\W\d]\w{0,79}")


def explain_look_alike(missing: str, code: str, also_known: Iterable[str] = ()) -> tuple[str, int] | None:
    """A sentence and its line, if the missing name and one that exists differ only in look-alike letters."""
    if code.isascii():
        return None
    written = {found[0]: found.start() for found in reversed(list(_NAME.finditer(code)))}
    twin = next((name for name in (*also_known, *written) if _are_twins(name, missing)), None)
    if twin is None:
        return None
    position = next(index for index, pair in enumerate(zip(twin, missing, strict=True)) if pair[0] != pair[1])
    odd, plain = (missing, twin) if twin[position].isascii() else (twin, missing)
    if odd not in written:
        return None
    line = line_at(code, written[odd])
    return (
        f"On {line_name_in(code, line)}, `{odd}` only looks like `{plain}`: its character {position + 1} is "
        f"{named(odd[position])}, not `{plain[position]}`. Type the name again."
    ), line


def named(character: str) -> str:
    return f"U+{ord(character):04X}, {unicodedata.name(character, 'a control character').capitalize()}"


def _are_twins(first: str, second: str) -> bool:
    return first != second and first.translate(_AS_LATIN) == second.translate(_AS_LATIN)
