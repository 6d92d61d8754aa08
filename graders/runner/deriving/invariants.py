"""What holds in every call that the author's cases make to a function, and so may be a rule of its task."""

import math
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import product

from graders.runner.deriving.calls import ObservedCall
from graders.runner.deriving.parts import Part, Path
from graders.runner.deriving.properties import PROPERTIES, Property, Relation, relations

_MOST_RELATED = 16
# Values are taken to come from a fixed set if there are no more than this, and each came up twice on average.
_SMALL_SET = 3


class Invariants:
    """What holds in the author's calls, by function and by the flags and options that it is given.

    Each such mode may have rules of its own: a causal mask needs equal lengths, and no mask does not.
    """

    def __init__(self, calls: Sequence[ObservedCall], words: frozenset[str]) -> None:
        texts: dict[tuple[str, str], list[str]] = defaultdict(list)
        for call in calls:
            for name, value in call.settings.items():
                texts[call.function, name] += [value] if isinstance(value, str) else []
        self._options = {key for key, seen in texts.items() if _are_options(seen, words)}
        by_mode: dict[Hashable, list[ObservedCall]] = defaultdict(list)
        for call in calls:
            by_mode[self._mode(call)].append(call)
        self._by_mode = {mode: _ModeInvariants(made, words) for mode, made in by_mode.items()}

    def hold_for(self, call: ObservedCall) -> bool:
        invariants = self._by_mode.get(self._mode(call))
        return invariants is not None and invariants.hold_for(call)

    def _mode(self, call: ObservedCall) -> Hashable:
        settings = call.settings.items()
        return call.function, *[
            (name, value)
            for name, value in settings
            if not isinstance(value, str) or (call.function, name) in self._options
        ]


def _are_options(texts: list[str], words: frozenset[str]) -> bool:
    """Whether the strings are a choice and not free text: the solution spells one out, or they keep coming back."""
    return any(len(text) > 1 for text in words.intersection(texts)) or 0 < 2 * len(set(texts)) <= min(len(texts), 8)


def _are_names(texts: list[str]) -> bool:
    """Whether they are capitalised words that recur, such as months. One with a letter changed would be no input."""
    return len(set(texts)) < len(texts) and all(text.isalpha() and text.istitle() for text in texts)


class _ModeInvariants:
    def __init__(self, calls: Sequence[ObservedCall], words: frozenset[str]) -> None:
        seen: dict[Path, list[Part]] = {}
        for call in calls:
            for path, parts in call.parts.items():
                seen.setdefault(path, []).extend(parts)
        self._properties = {path: _properties(parts, words) for path, parts in seen.items()}
        wholes = [call.related for call in calls]
        paths = list(dict.fromkeys(path for whole in wholes for path in whole))[:_MOST_RELATED]
        self._relations = {
            (first, second): _relations([(w[first], w[second]) for w in wholes if first in w and second in w])
            for first, second in product(paths, repeat=2)
            if first in seen or second in seen
        }

    def hold_for(self, call: ObservedCall) -> bool:
        related = call.related
        return all(
            relation(related[first], related[second])
            for (first, second), kept in self._relations.items()
            if kept and first in related and second in related
            for relation in kept
        ) and all(
            path in self._properties and all(test(part) for test in self._properties[path] for part in parts)
            for path, parts in call.parts.items()
        )


def _relations(pairs: list[tuple[Part, Part]]) -> list[Relation]:
    if not pairs:
        return []
    typical = max(pairs, key=lambda pair: sum(len(part.shape) + (part.content is not None) for part in pair))
    return [relation for relation in relations(*typical) if all(relation(*pair) for pair in pairs)]


def _properties(parts: list[Part], words: frozenset[str]) -> list[Property]:
    tests = [_one_of(parts, lambda part: [part.kind]), _one_of(parts, lambda part: filter(None, [part.content]))]
    for axis in range(max(len(part.shape) for part in parts)):
        if len({part.shape[axis] for part in parts if len(part.shape) > axis}) == 1:
            tests.append(_one_of(parts, lambda part, axis=axis: part.shape[axis : axis + 1]))  # type: ignore[misc]
    if texts := [part.value for part in parts if part.is_text]:
        tests.append(_one_of(parts, lambda part: map(_character_class, part.members) if part.is_text else []))
        if _are_options(texts, words) or _are_names(texts):
            tests.append(_one_of(parts, lambda part: [part.value] if part.is_text else []))
        # A form that all of them share is a format.
        if len(forms := set(map(_form, texts))) == 1 and len(forms.pop()) > 1:
            tests.append(_one_of(parts, lambda part: [_form(part.value)] if part.is_text else []))
    if spans := [part.span for part in parts if part.span]:
        tests.append(_within(min(low for low, _ in spans), max(high for _, high in spans), parts))
    if _is_from_small_set(parts):
        tests.append(_one_of(parts, lambda part: part.members))
    return tests + [test for test in PROPERTIES.values() if all(map(test, parts))]


def _one_of(parts: list[Part], traits: Callable[[Part], Iterable[Hashable]]) -> Property:
    allowed = {trait for part in parts for trait in traits(part)}
    return lambda part: allowed.issuperset(traits(part))


def _character_class(character: str) -> str:
    return unicodedata.category(character) if character.isalnum() else character


def _form(text: str) -> str:
    """The text with each run of digits or of letters as one sign: "9-9-9" for a date."""
    return re.sub(r"[^\W\d]+", "a", re.sub(r"\d+", "9", text))


def _is_from_small_set(parts: list[Part]) -> bool:
    counts: Counter[object] = Counter()
    for part in parts:
        counts.update(part.members)
        if len(counts) > _SMALL_SET:
            return False
    return counts.total() >= 2 * len(counts) > 0


def _within(low: float, high: float, parts: list[Part]) -> Property:
    """Whole numbers stay in the author's range. Floats keep their side of 0 and 1, and their order of magnitude."""
    if not all(part.holds_ints for part in parts if part.span):
        low, high = -_float_bound(-low), _float_bound(high)
    return lambda part: not part.span or (low <= part.span[0] and part.span[1] <= high)


def _float_bound(greatest: float) -> float:
    if greatest > 1:
        return float(10 ** min(math.ceil(math.log10(greatest)), 308))
    edge = math.ceil(max(greatest, -1.0))
    return edge if greatest == edge else math.nextafter(edge, -math.inf)
