"""Points out parameters that are ignored, or whose defaults differ from the starter code's.

It reads the code as text, so that the deciding process never gives a submission to Python's parser.
"""

import re

from graders.explain.words import code_names
from graders.spec.model import Spec

# Strings that can hold code, as f-strings do, are kept.
_PROSE = re.compile(r'(?<![fF])"""[^"]*"""|^[ \t]*#.*', re.MULTILINE)
_NUMBER = r"-?(?:\d+\.?\d*|\.\d+)(?:e-?\d+)?"


def explain_parameters(spec: Spec, source: str) -> list[str]:
    code, solution = _PROSE.sub("", source), _PROSE.sub("", spec.solution)
    sentences = []
    for function in spec.entrypoint:
        wanted, given = _parameters(function, spec.starter), _parameters(function, code)
        shared = [name for name in wanted if name in given]
        unused = [name for name in shared if _mentions(name, code) == 1 and _mentions(name, solution) > 1]
        if unused:
            sentences.append(f"`{function}` never uses {code_names(unused, 'or')}.")
        for name in shared:
            theirs, yours = wanted[name], given[name]
            if theirs and yours and float(theirs) != float(yours):
                sentences.append(f"Your default for `{name}` is {yours}, but in the starter code it is {theirs}.")
    return sentences


def _parameters(function: str, code: str) -> dict[str, str]:
    """Each name with its default, if that is a number. A header with brackets inside it gives nothing."""
    headers = re.findall(rf"^def {re.escape(function)}\(([^()\[\]]{{0,500}})\)", code, re.MULTILINE)
    if len(headers) != 1:
        return {}
    parts = (re.fullmatch(r"(\w+)[^=]*(?:=(.*))?", part.strip()) for part in headers[0].split(","))
    defaults = {part[1]: (part[2] or "").strip() for part in parts if part}
    return {name: default if re.fullmatch(_NUMBER, default) else "" for name, default in defaults.items()}


def _mentions(name: str, code: str) -> int:
    return len(re.findall(rf"\b{name}\b", code))
