"""How the page stores a chosen option, so that the answer outlasts changes to the options.

It is the letter, the text, and a short digest of each option that was on offer: `B. Logistic loss #3fa91c07b`. Where
the text is gone, the digests tell an option that was reworded from one that has only moved up to its letter.
"""

import hashlib
import re

from graders.spec.answer_sheet import option_label
from graders.spec.model import Part

_DIGITS = 3
_STORED = re.compile(rf"([A-Z]\. .*) #((?:[0-9a-f]{{{_DIGITS}}}){{2,}})", re.DOTALL)


def stored_choice(part: Part, index: int) -> str:
    return f"{option_label(part, index)} #{''.join(_digest(option.text) for option in part.options)}"


def read_choice(answer: str) -> tuple[str, list[str]]:
    """The answer without its digests, and those. One that a person typed has none."""
    stored = _STORED.fullmatch(answer)
    return (stored[1], re.findall("." * _DIGITS, stored[2])) if stored else (answer, [])


def was_on_offer(text: str, digests: list[str]) -> bool:
    return _digest(text) in digests


def _digest(text: str) -> str:
    return hashlib.sha256(" ".join(text.split()).encode()).hexdigest()[:_DIGITS]
