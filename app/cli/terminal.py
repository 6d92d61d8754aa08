"""Printing to a terminal."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

import typer

from app.errors import Refusal
from graders import SandboxError
from graders.spec import ExerciseError

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


def printable(text: object) -> str:
    """The text with control characters spelt out, so that a submission cannot drive the terminal."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], str(text))


def say(text: object = "") -> None:
    print(printable(text), flush=True)


def warn(text: object) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def fail(text: object) -> NoReturn:
    warn(text)
    raise typer.Exit(2)


@contextmanager
def exit_on_fault() -> Iterator[None]:
    try:
        yield
    except (ExerciseError, SandboxError, Refusal) as error:
        fail(error)
