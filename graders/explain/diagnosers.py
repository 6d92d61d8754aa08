"""The diagnosers, in the order in which their findings are read: a cause before the numbers that show it.

To tell learners something new, write a function from `Evidence` to findings and list it here.
"""

from collections.abc import Callable, Iterable, Iterator

from graders.explain import definitions, failed_cases, gradients, hidden, notes, parameters, patterns, rules, shapes
from graders.explain.errors.failures import failure_finding
from graders.explain.evidence import Evidence
from graders.explain.findings import Finding

Diagnoser = Callable[[Evidence], Iterable[Finding]]


def _all_passed(evidence: Evidence) -> Iterator[Finding]:
    if evidence.status == "accepted" and evidence.hidden:
        count = len(evidence.examples) + len(evidence.hidden)
        yield Finding("passed", f"All {count} cases passed." if count > 1 else "The case passed.")


def _load_failure(evidence: Evidence) -> Iterator[Finding]:
    for failure in evidence.load_failures:
        yield failure_finding(failure, evidence.spec, evidence.lines, "")


def _known_cause(evidence: Evidence) -> Iterator[Finding]:
    if evidence.is_starter_code:
        yield Finding("starter_code", "This is still the starter code. Fill it in, and return the result.")
    elif evidence.mistake:
        yield Finding("listed_mistake", evidence.mistake)


DIAGNOSERS: list[Diagnoser] = [
    _all_passed,
    _load_failure,
    _known_cause,
    notes.skipped_and_needed,
    definitions.defined_twice,
    rules.changed_argument_as_cause,
    shapes.accidental_broadcast,
    parameters.neglected_parameters,
    gradients.uncleared_gradients,
    patterns.patterns_in_values,
    failed_cases.first_failed_case,
    shapes.mismatched_shapes,
    definitions.missing_entrypoints,
    definitions.empty_functions,
    definitions.unset_variables,
    hidden.failed_hidden_cases,
    rules.broken_rules,
    notes.unwritten_parts,
    notes.graded_without_the_fault,
    notes.skipped_statements,
    notes.only_examples_ran,
]


def findings_for(evidence: Evidence) -> list[Finding]:
    """What every diagnoser finds. A finding that two of them share keeps its first place."""
    return list(dict.fromkeys(finding for diagnoser in DIAGNOSERS for finding in diagnoser(evidence)))
