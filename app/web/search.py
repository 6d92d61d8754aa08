"""Matches what is typed in a search box, whatever its case, accents, word order, and British or American spelling."""

import re
import unicodedata
from functools import lru_cache

# Both the query and the text are rewritten, so a rule need only bring two spellings together, and not spell well.
_SPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<=\w{2}[iy])z", "s"),  # normalize, analyze
        (r"(?<=\w{2})our", "or"),  # neighbour
        (r"centr(?=ed|ing)|centre", "center"),
        (r"(?<=\w{2}[bt])re(?=s?\b)", "er"),  # metres, fibre
        (r"(?<=\w{2}[aei])ll", "l"),  # labelled, fulfill
        (r"(?<=log)ue", ""),  # analogue
        (r"(?<=fen|cen)ce", "se"),  # defence, licence
        (r"programme\b", "program"),
        (r"grey", "gray"),
        (r"artefact", "artifact"),
    )
]


def matches(query: str, text: str) -> bool:
    """Whether each word of the query, which may be half typed, is somewhere in the text."""
    plain, respelled = _searchable(text)
    return all(word in plain or _respell(word) in respelled for word in _fold(query).replace(",", " ").split())


@lru_cache(maxsize=16_384)
def _searchable(text: str) -> tuple[str, str]:
    plain = _fold(text)
    return plain, _respell(plain)


def _fold(text: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFKD", text).casefold() if not unicodedata.combining(each))


def _respell(text: str) -> str:
    for pattern, replacement in _SPELLINGS:
        text = pattern.sub(replacement, text)
    return text
