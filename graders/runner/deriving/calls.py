"""The calls that a case makes into the program, taken apart."""

from collections.abc import Mapping
from dataclasses import dataclass

from graders.runner.deriving.parts import Part, Parts, Path, take_apart


@dataclass(frozen=True)
class ObservedCall:
    function: str
    # The arguments that could select a mode: strings, bools and None.
    settings: dict[str, object]
    parts: Parts
    # The parts that may bear on each other: its own, and those of earlier calls, such as a constructor's.
    related: dict[Path, Part]

    @property
    def shapes_for_callback(self) -> list[tuple[int, ...]]:
        """The arguments' shapes, if one is a function. Nothing tells what other shapes that function could take."""
        parts = [part for each in self.parts.values() for part in each]
        return [part.shape for part in parts] if any(callable(part.value) for part in parts) else []


class CallLog:
    """The calls of one case."""

    def __init__(self, words: frozenset[str]) -> None:
        self._words = words
        self._latest: dict[str, dict[Path, Part]] = {}

    def note(self, function: str, arguments: Mapping[str, object]) -> ObservedCall:
        parts = take_apart(arguments, self._words)
        others = {name: own for name, own in self._latest.items() if name != function}
        earlier = {(name, *path): part for name, own in others.items() for path, part in own.items()}
        self._latest[function] = {path: found[0] for path, found in parts.items() if "*" not in path}
        settings = {name: value for name, value in arguments.items() if isinstance(value, str | bool | None)}
        return ObservedCall(function, dict(settings), parts, self._latest[function] | earlier)
