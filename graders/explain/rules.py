"""Explains broken rules."""

from collections.abc import Iterator

from graders.explain.evidence import Evidence
from graders.explain.findings import Finding
from graders.explain.words import code_names
from graders.notebooks.cells import line_name
from graders.runner.protocol import Violation

_MOST_VIOLATIONS = 5
_COPY = (
    "`+=`, `-=` and assigning to an item change it in place. Work on a copy: `{0} = {0}.copy()` copies an array or "
    "a flat list, and `copy.deepcopy({0})` a list or dict with all that it holds."
)
_COPY_BY_PACKAGE = {
    "pandas": " Assigning to a column or using `inplace=True` changes a DataFrame, which `.copy()` copies too.",
    "torch": " A method whose name ends in `_` changes a tensor, which `.clone()` copies.",
}


def changed_argument_as_cause(evidence: Evidence) -> Iterator[Finding]:
    """Puts a changed argument first where it is what makes values wrong."""
    if evidence.status != "rule_broken":
        return
    has_wrong_value = any(result.mismatch and not result.is_right for result in evidence.examples)
    has_wrong_value |= any(not case.passed and case.failure != "not_rounded" for case in evidence.hidden)
    if has_wrong_value:
        yield from _findings(evidence, "keep_arguments")
        yield Finding("broken_rule", "Every test that finds a wrong value uses the changed argument again.")


def broken_rules(evidence: Evidence) -> Iterator[Finding]:
    if not evidence.ran_and_failed:
        return
    yield from _findings(evidence, "banned")
    yield from _findings(evidence, "keep_arguments")
    if line := evidence.loop_line:
        sentence = (
            f"The code on {line_name(evidence.lines, line)} runs once for each sample: "
            f"`{evidence.lines[line - 1].strip()[:100]}`. "
            "This exercise asks for vectorised code, so replace it with operations on whole arrays."
        )
        yield Finding("broken_rule", sentence, line)


def _findings(evidence: Evidence, rule: str) -> Iterator[Finding]:
    first: dict[str, Violation] = {}
    for violation in evidence.violations:
        if violation.rule == rule:
            first.setdefault(violation.subject, violation)
    for violation in list(first.values())[:_MOST_VIOLATIONS]:
        line, subject = violation.line if violation.line <= len(evidence.lines) else 0, violation.subject
        if rule == "banned":
            where = line_name(evidence.lines, line).capitalize() if line else "Your code"
            sentence = f"{where} uses `{subject}`, which this exercise asks you to do without."
        else:
            sentence = f"Your code changes its argument `{subject}`, which the caller still needs."
            sentence += f" {_how_to_copy(evidence, subject)}" if subject == next(iter(first)) else ""
        yield Finding("broken_rule", sentence, line)
    if not first and rule in evidence.rules_broken_in_hidden:
        names = code_names(evidence.spec.rules.banned or ["a banned function"], "or")
        banned, changed = (
            f"uses {names}, which this exercise bans.",
            f"changes an argument. {_how_to_copy(evidence, 'x')}",
        )
        yield Finding("broken_rule", f"On a hidden test your code {banned if rule == 'banned' else changed}")


def _how_to_copy(evidence: Evidence, name: str) -> str:
    return _COPY.format(name) + "".join(_COPY_BY_PACKAGE.get(each, "") for each in evidence.spec.rules.packages)
