"""Small pieces of English."""

from collections.abc import Iterable

from graders.values.plain import Value
from graders.values.render import show


def join(items: Iterable[str], conjunction: str = "and") -> str:
    *rest, last = items
    return f"{', '.join(rest)} {conjunction} {last}" if rest else last


def code_names(names: Iterable[str], conjunction: str = "and") -> str:
    return join([f"`{name}`" for name in names], conjunction)


def subscript(path: tuple[Value, ...]) -> str:
    return "".join(f"[{show(key)}]" for key in path)


def places(decimals: int | None) -> str:
    return "a whole number" if decimals == 0 else f"{decimals} decimal{'' if decimals == 1 else 's'}"


def capitalised(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]
