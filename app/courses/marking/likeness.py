"""Finds the written answers that are like another, to be read beside it. A person decides whether they are."""

import math
import re
from collections import Counter
from collections.abc import Mapping

# A word, a LaTeX command, or a sign that can change what a formula means.
_WORD = re.compile(r"\\?[^\W_]+(?:['\u2019]\w+)?|[-+*/^=<>]")
_LEAST_LIKENESS = 0.4


def words(text: str) -> list[str]:
    return list(dict.fromkeys(_WORD.findall(text.casefold())))


def ranked(texts: Mapping[str, str], key: str) -> list[str]:
    """The keys of the texts that are like this one, the likest first.

    Likeness is the cosine of two sets of words, in which a word weighs less the more answers use it.
    """
    sets = {each: set(words(text)) for each, text in texts.items()}
    uses = Counter(word for each in sets.values() for word in each)
    weights = {word: math.log(1 + len(sets) / count) ** 2 for word, count in uses.items()}

    def weight(some: set[str]) -> float:
        return math.fsum(weights[word] for word in some)

    own = sets.pop(key)
    own_weight = weight(own)
    likeness = {
        each: weight(own & other) / (math.sqrt(own_weight * weight(other)) or 1) for each, other in sets.items()
    }
    return sorted((each for each in sets if likeness[each] >= _LEAST_LIKENESS), key=lambda each: -likeness[each])


def words_only_in(text: str, other: str) -> list[str]:
    """So that the "not" which sets two answers apart is not overlooked."""
    known = set(words(other))
    return [word for word in words(text) if word not in known]
