"""Runs a call of the learner's own, against their own code and nothing else."""

from pydantic import BaseModel, Field

from graders import limits
from graders.explain.errors.failures import failure_finding, traceback_for
from graders.prepare.cases import compile_inputs
from graders.prepare.launcher import Launcher
from graders.report import Mark
from graders.runner.protocol import FATAL, Call, Inputs
from graders.values import codec
from graders.values.pictures import WithFigures
from graders.values.views import display

_MOST_ITEMS = 2**17
_SHOWN_ITEMS = 400
# The call goes in as a string, so that it is parsed only inside the sandbox.
_SETUP = """\
import ast, sys
names = {{"np": np, "rng": rng, **vars(sys.modules["submission"])}}
statements = ast.parse({call!r}, "your call").body
if not (statements and isinstance(statements[-1], ast.Expr)):
    statements += ast.parse("None").body
last = statements.pop().value
exec(compile(ast.Module(statements, []), "your call", "exec"), names)
"""
_CALL = 'eval(compile(ast.Expression(last), "your call", "eval"), names)'


class OwnCallReport(WithFigures, BaseModel):
    result: str | None = None
    output: str
    problem: str | None = None
    traceback: str | None = None
    marks: list[Mark] = []
    # Whether it ended its process, as by running out of time.
    was_stopped: bool = Field(False, exclude=True)


def own_inputs(call: str) -> Inputs:
    """A case that runs the learner's text, and gives the value of its last statement."""
    return compile_inputs(_SETUP.format(call=call.strip()), _CALL, 0, None)


def try_call(launcher: Launcher, source: str, call: str) -> OwnCallReport:
    """The value and output of the call, or why it gave none."""
    step = Call(own_inputs(call), most_bytes=4 * limits.MIB)
    with launcher.loaded(source) as (process, loaded):
        outcomes = [loaded, *process.run([step], launcher.seconds)]
    outcome = outcomes[-1]
    if failure := outcome.failure:
        lines = source.split("\n")
        found = failure_finding(failure, launcher.exercise.spec, lines, "Your call" if len(outcomes) > 1 else "")
        mark = Mark(line=found.line, column=found.column, message=found.sentence)
        return OwnCallReport(
            output=outcome.output,
            problem=found.sentence,
            traceback=traceback_for(failure, lines),
            marks=[mark.in_cell(lines)] if found.line else [],
            was_stopped=failure.kind in FATAL,
        )
    value = codec.decode_or_refuse(outcome.value, _MOST_ITEMS)
    return OwnCallReport(result=display(value, _SHOWN_ITEMS), output=outcome.output)
