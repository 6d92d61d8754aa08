"""Points out parameters that are ignored, or whose defaults differ from the starter code's."""

import re
from collections.abc import Iterator

from graders.explain.code_text import without_prose
from graders.explain.evidence import Evidence
from graders.explain.findings import Finding
from graders.explain.words import code_names
from graders.judge import verdict

_LITERAL = r"-?(?:\d+\.?\d*|\.\d+)(?:e-?\d+)?|True|False"
_TRUTHS = {"True": 1.0, "False": 0.0}


def neglected_parameters(evidence: Evidence) -> Iterator[Finding]:
    if evidence.status != "wrong_answer" or evidence.is_cause_known:
        return
    failures = [*map(verdict.case_failure, evidence.examples), *(case.failure for case in evidence.hidden)]
    if "wrong_value" not in failures:
        return
    code, starter = evidence.code, without_prose(evidence.spec.starter)
    for function in dict.fromkeys(re.findall(r"\bdef (\w+)", starter)):
        wanted, given = _parameters(function, starter), _parameters(function, code)
        shared = [name for name in wanted if name in given and name != "self"]
        if unused := [name for name in shared if _mentions(name, code) == 1 and name in evidence.needed_names]:
            yield Finding("parameter", f"`{function}` never uses {code_names(unused, 'or')}.")
        for name in shared:
            theirs, yours = wanted[name], given[name]
            if theirs and yours and _value(theirs) != _value(yours):
                yield Finding(
                    "parameter", f"Your default for `{name}` is {yours}, but in the starter code it is {theirs}."
                )


def _parameters(function: str, code: str) -> dict[str, str]:
    """Each name with its default, if that is a number or a bool. A header with brackets inside it gives nothing."""
    headers = re.findall(rf"^[ \t]*def {re.escape(function)}\(([^()\[\]]{{0,500}})\)", code, re.MULTILINE)
    if len(headers) != 1:
        return {}
    parts = (re.fullmatch(r"(\w+)[^=]*(?:=(.*))?", part.strip()) for part in headers[0].split(","))
    defaults = {part[1]: (part[2] or "").strip() for part in parts if part}
    return {name: default if re.fullmatch(_LITERAL, default) else "" for name, default in defaults.items()}


def _value(literal: str) -> float:
    return _TRUTHS[literal] if literal in _TRUTHS else float(literal)


def _mentions(name: str, code: str) -> int:
    return len(re.findall(rf"\b{name}\b", code))
