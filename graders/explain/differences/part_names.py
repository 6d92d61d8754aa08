"""Finds what the starter or the prompt calls the parts of a function's result, as in "Return (dX, dW, db)"."""

import re
from collections.abc import Iterator
from functools import lru_cache

_LEAD = r"\b(?:[Rr]eturn(?:s|ing)?|gives?)\s+(?:(?!shape|size|[ia]n\s+\(|at\b|for\b|in\b)\w+\s+){0,3}`?"
_TUPLE = re.compile(_LEAD + r"\(((?:[^()]|\([^()]*\))*)\)(?!`? (?:array|matri|tensor|mask|table|weights))")
_STATEMENT = re.compile(r"^\s+return (\w+(?:, \w+)+)\s*$", re.MULTILINE)
_NAME = re.compile(r"(?!None|True|False)([^\W\d]\w*)(?: of shape)?")


@lru_cache(maxsize=1024)
def returned_names(starter: str, prompt: str, function: str, count: int) -> tuple[str | None, ...]:
    """A name, or None, for each of `count` parts. Empty if the task does not list that many."""
    listings = [names for names in _listings(starter, prompt, function) if len(names) == count]
    return max(listings, key=lambda names: -names.count(None), default=())


def _listings(starter: str, prompt: str, function: str) -> Iterator[tuple[str | None, ...]]:
    others = "|".join(set(re.findall(r"\bdef (\w+)", starter)) - {function}) or "$^"
    passages = [
        *re.findall(rf"\bdef {function}\(.*?(?=^\s*(?:def|class) |\Z)", starter, re.DOTALL | re.MULTILINE),
        # What is said of the function ends with the paragraph, or where another function is brought up.
        *re.findall(rf"`{function}[(`].*?(?=\n\n|`(?:{others})[(`]|\Z)", prompt, re.DOTALL),
    ]
    for passage in passages:
        for listing in (*_TUPLE.findall(passage), *_STATEMENT.findall(passage)):
            items = re.sub(r"\([^()]*\)", "", listing).split(",")
            yield tuple(found[1] if (found := _NAME.fullmatch(item.strip())) else None for item in items)
