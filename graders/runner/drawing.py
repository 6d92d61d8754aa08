"""Answers the step that asks for a program's figures."""

from contextlib import suppress

from graders.runner import figures
from graders.runner.program import Program, evaluate
from graders.runner.protocol import Inputs
from graders.values.plain import Array


def draw(program: Program, inputs: Inputs | None) -> list[Array | None]:
    """The pictures that a case draws, even if it then fails; without a case, those that the top level drew."""
    if inputs is not None:
        with suppress(BaseException):
            with figures.unseen():
                scope = program.scope(inputs.seed, inputs.n)
            evaluate(inputs, scope)
    return figures.take()
