"""Explains broken rules."""

from graders.execute.execution import Execution
from graders.explain.words import code_names
from graders.report import Mark
from graders.spec.model import Spec

_COPY = "Work on a copy: `np.array(x)` makes one, while `np.asarray(x)`, slices and `+=` do not."


def explain_rules(attempt: Execution, spec: Spec, lines: list[str]) -> list[Mark]:
    """A mark whose line is 0 has no place in the code."""
    found: dict[tuple[str, str], Mark] = {}
    for violation in attempt.violations(hidden=False):
        line = violation.line if violation.line <= len(lines) else 0
        if violation.rule == "banned":
            where = f"Line {line}" if line else "Your code"
            message = f"{where} uses `{violation.subject}`, which this exercise asks you to do without."
        else:
            message = f"Your code changes its argument `{violation.subject}`, which the caller still needs. {_COPY}"
        found.setdefault((violation.rule, violation.subject), Mark(line=line, message=message))
    # Of a violation in a hidden case, only the rule is told.
    unseen = {violation.rule for violation in attempt.violations(hidden=True)} - {rule for rule, _ in found}
    marks = list(found.values())[:5]
    if "banned" in unseen:
        names = code_names(spec.rules.banned or ["a banned function"], "or")
        marks.append(Mark(line=0, message=f"On a hidden test your code uses {names}, which this exercise bans."))
    if "keep_arguments" in unseen:
        marks.append(Mark(line=0, message=f"On a hidden test your code changes one of its arguments. {_COPY}"))
    if attempt.loop_line:
        message = (
            f"The code on line {attempt.loop_line} runs once for each sample: "
            f"`{lines[attempt.loop_line - 1].strip()[:100]}`. "
            "This exercise asks for vectorised code, so replace it with operations on whole arrays."
        )
        marks.append(Mark(line=attempt.loop_line, message=message))
    return marks
