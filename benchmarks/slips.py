"""How often a YAML slip is reported on its own line: random slips are made in the built-in exercises."""

import random
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.measuring import row
from graders.spec import catalogue
from graders.spec.errors import ExerciseError
from graders.spec.exercise import Exercise, parse

_SEED = 20
_SLIPS = 1500
_KEY = r" *(?:- )?\w+:"
_TEXT = r" *(?:- (?!\w+:)|(?:- )?(?:title|name|message|explain|caption|question|why): )(?=[A-Za-z])"


@dataclass(frozen=True)
class Slip:
    kind: str
    text: str
    line: int


@dataclass(frozen=True)
class _Kind:
    # "structure" lines hold a key or a dash, "code" and "prose" ones are under a `|`, and the rest go on a value.
    role: str
    pattern: str
    # What takes the place of the match.
    replacement: Callable[[re.Match[str], random.Random], str]


def _one_of(*templates: str) -> Callable[[re.Match[str], random.Random], str]:
    return lambda found, draw: found.expand(draw.choice(templates))


def _less(found: re.Match[str], draw: random.Random) -> str:
    return found[0][draw.choice([1, 2, 2, 4, len(found[0])]) :]


def _more(found: re.Match[str], draw: random.Random) -> str:
    return found[0] + " " * draw.choice([1, 2, 2, 4])


KINDS = {
    "missing |": _Kind("structure", r"(.*) \|$", _one_of(r"\1")),
    "text after |": _Kind("structure", r"(.*) \|$", _one_of(r"\1 | x = 1", r"\1|")),
    "unclosed quote": _Kind("structure", rf"{_TEXT}| *call: (?=\w)", _one_of(r'\g<0>"', r"\g<0>'")),
    "closing quote left out": _Kind("structure", r"""(.*: (["']).*)\2$""", _one_of(r"\1")),
    "unclosed bracket": _Kind("structure", r"(.*: [\[{].*)[\]}]$", _one_of(r"\1")),
    "text begins with an indicator": _Kind(
        "structure",
        _TEXT,
        _one_of(*(rf"\g<0>{start} " for start in ("`x`", "**Note**", "[x]", "{x}", "@", "%", '"A"', ">"))),
    ),
    "colon in text": _Kind("structure", rf"(?:{_TEXT})\w+ \w+", _one_of(r"\g<0>:")),
    "missing colon": _Kind("structure", r"( *(?:- )?\w+):(?= |$)", _one_of(r"\1")),
    "missing space after a colon": _Kind("structure", rf"({_KEY}) ", _one_of(r"\1")),
    "missing dash": _Kind("structure", r"( *)- ", _one_of(r"\1", r"\1  ")),
    "missing space after a dash": _Kind("structure", r"( *)- ", _one_of(r"\1-")),
    "key or item under-indented": _Kind("structure", r" +", _less),
    "key or item over-indented": _Kind("structure", r" *", _more),
    "code under-indented": _Kind("code", r" +", _less),
    "code over-indented": _Kind("code", r" +", _more),
    "prose under-indented": _Kind("prose", r" +", _less),
    "wrapped line under-indented": _Kind("wrapped", r" +", _less),
    "tab": _Kind("structure", r" +", _one_of("\t")),
}


def slips(files: Sequence[Path], seed: int, count: int) -> Iterator[Slip]:
    """One changed line each, with the kinds in turn."""
    draw = random.Random(seed)
    exercises = [(exercise, _roles(exercise)) for exercise in map(_read, (file.read_text() for file in files))]
    for index in range(count):
        name, kind = list(KINDS.items())[index % len(KINDS)]
        for exercise, roles in draw.sample(exercises, len(exercises)):
            lines = exercise.text.split("\n")
            matches = {at: re.match(kind.pattern, lines[at]) for at, role in roles.items() if role == kind.role}
            if places := [(at, found) for at, found in matches.items() if found]:
                at, found = draw.choice(places)
                lines[at] = kind.replacement(found, draw) + lines[at][found.end() :]
                yield Slip(name, "\n".join(lines), at + 1)
                break


def refusal(slip: Slip) -> ExerciseError | None:
    """None where the changed file still loads."""
    try:
        _read(slip.text)
    except ExerciseError as error:
        return error
    return None


def files_of_tracks(half: int) -> list[Path]:
    """Every other track. The reader was developed on half 0, which leaves half 1 to measure it on."""
    return catalogue.find_files(sorted(path for path in catalogue.BUILT_IN.iterdir() if path.is_dir())[half::2])


def _read(text: str) -> Exercise:
    return parse(text, "slipped", file="slipped.yaml", folder="")


def _roles(exercise: Exercise) -> dict[int, str]:
    structure = {line - 1 for line in exercise.document.lines.values()}
    roles, under = {}, "wrapped"
    for at, line in enumerate(exercise.text.split("\n")):
        if at in structure:
            is_prose = re.search("(prompt|answer|question|explain|caption|message):", line)
            under = "wrapped" if not line.endswith("|") else "prose" if is_prose else "code"
        if line.strip():
            roles[at] = "structure" if at in structure else under
    return roles


def main() -> None:
    made, refused, right = Counter[str](), Counter[str](), Counter[str]()
    for slip in slips(files_of_tracks(1), _SEED, _SLIPS):
        error = refusal(slip)
        for kind in (slip.kind, "all"):
            made[kind] += 1
            refused[kind] += error is not None
            right[kind] += error is not None and error.line == slip.line
    row("Slip", "made", "refused", "on its line")
    for kind in (*KINDS, "all"):
        row(kind, str(made[kind]), str(refused[kind]), f"{right[kind]} ({right[kind] / max(refused[kind], 1):.1%})")
