"""Reads a worked example, which is written for people, as a test where that is possible."""

import ast
import re
import textwrap

from app.authoring.importing import syntax
from app.authoring.importing.questions import SourceTest, WorkedExample
from graders.syntax import binds


def as_tests(example: WorkedExample, solution: str, entrypoint: str, like: SourceTest) -> list[SourceTest]:
    """Its possible readings: as code, as variables named after the parameters, and as a list of arguments."""
    first, _, rest = example.given.strip().partition("\n")
    code = f"{first}\n{textwrap.dedent(rest)}"
    readings = [code] if entrypoint in code else [f"{entrypoint}({code})"]
    if entrypoint not in code and syntax.is_python(code):
        functions = [each for each in syntax.parse(solution) if isinstance(each, ast.FunctionDef)]
        parameters = [name.arg for each in functions if each.name == entrypoint for name in each.args.args]
        assigned = binds(*syntax.parse(code))
        readings.append(
            f"{code}\n{entrypoint}({', '.join(f'{name}={name}' for name in parameters if name in assigned)})"
        )
    output = re.sub(r"(?m)^\s*#|^\W*(Expected )?Output:", "", example.output)
    return [SourceTest("the example", each, False, output, like.context) for each in readings if output.strip()]


def as_markdown(example: WorkedExample) -> str:
    blocks = [
        f"{label}:\n\n```\n{text.strip()}\n```"
        for label, text in (("Input", example.given), ("Output", example.output))
    ]
    return "\n\n".join(["\n### Example", *blocks, example.reasoning]).rstrip() + "\n"
