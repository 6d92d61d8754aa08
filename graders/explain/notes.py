"""Notes on how the code was run, which do not bear on the verdict."""

from collections.abc import Iterator

from graders.explain.errors.failures import explain_failure
from graders.explain.evidence import Evidence
from graders.explain.findings import Finding
from graders.explain.questions import about_parts
from graders.notebooks import cells
from graders.runner.protocol import Failure, Skipped

_MOST_NOTES = 3


def skipped_and_needed(evidence: Evidence) -> Iterator[Finding]:
    """Where only hidden tests stop, a skipped statement that the graded code needs is the likeliest cause."""
    stops_unseen = evidence.status == "error" and not (evidence.failed_examples or evidence.counterexample)
    for each in evidence.skipped[:_MOST_NOTES] if stops_unseen and evidence.ran_and_failed else ():
        if each.used and each.cause and 0 < each.line <= len(evidence.lines):
            yield Finding("note", _note(evidence, each))


def skipped_statements(evidence: Evidence) -> Iterator[Finding]:
    """Says which statements around the graded code were passed over, and why."""
    if not evidence.skipped:
        return
    shown = [*evidence.failed_examples[:1], *filter(None, [evidence.counterexample])][:1]
    told = {_root(failure) for failure in (*evidence.load_failures, *(each.failure for each in shown)) if failure}
    skipped = [
        each
        for each in evidence.skipped
        if 0 < each.line <= len(evidence.lines) and not (each.cause and _root(each.cause) in told)
    ]
    skipped = [each for each in skipped if each.reason != "reassigns" or evidence.status != "accepted"]
    if cells.has_cells(evidence.source):  # Magics are at home in a notebook.
        skipped = [each for each in skipped if each.reason != "magic" or each.used]
    for each in skipped[:_MOST_NOTES]:
        yield Finding("note", _note(evidence, each))
    if len(skipped) > _MOST_NOTES:
        first = cells.line_name(evidence.lines, skipped[_MOST_NOTES].line)
        yield Finding("note", f"Other statements were passed over too, from {first} on.")


def unwritten_parts(evidence: Evidence) -> Iterator[Finding]:
    if evidence.unwritten:
        said = about_parts(evidence.unwritten, "is", "are")
        yield Finding("starter_code", f"{said} still as in the starter code.")


def graded_without_the_fault(evidence: Evidence) -> Iterator[Finding]:
    passed = [case.passed for case in evidence.examples] + [case.passed for case in evidence.hidden]
    if evidence.load_failure and any(passed):
        yield Finding("note", "The cases that do not need the faulty code were graded without it.")


def only_examples_ran(evidence: Evidence) -> Iterator[Finding]:
    if evidence.examples_only:
        has_examples = evidence.examples or evidence.unwritten
        ran = "Only the examples ran." if has_examples else "This exercise has no examples, so no case ran."
        yield Finding("note", f"{ran} Submit to run the hidden tests too.")


def _root(failure: Failure) -> tuple[str, str, int]:
    return failure.kind, failure.exception, failure.places[-1].line if failure.places else 0


def _note(evidence: Evidence, skipped: Skipped) -> str:
    where = cells.line_name(evidence.lines, skipped.line)
    if skipped.last_line > skipped.line:
        where = f"the code on {cells.lines_name(evidence.lines, [skipped.line, skipped.last_line], ' to '.join)}"
    match skipped.reason:
        case "magic":
            command = evidence.lines[skipped.line - 1].strip()[:80]
            kind = "shell" if command.startswith(("!", "pip", "conda")) else "notebook"
            return f"Note: on {where}, `{command}` is a {kind} command, not Python. It was ignored."
        case "banned":
            return f"Note: {where} uses the banned `{skipped.subject}` outside the graded code, so that does not count."
        case "overwrites":
            return (
                f"Note: {where} gives the name `{skipped.subject}` to something else. Its earlier meaning was graded."
            )
        case "reassigns":
            return f"Note: {where} gives `{skipped.subject}` a new value, and your graded code then uses that one."
        case "slow":
            return f"Note: {where} is slow, so it ran once and not before every case."
    cause = explain_failure(skipped.cause, evidence.spec, evidence.lines, "") if skipped.cause else ""
    effect = ", which does not count against you" if evidence.status == "accepted" else ""
    if skipped.used and evidence.status != "accepted":
        effect = f". It sets `{skipped.used}`, which your graded code mentions, so this may be the cause"
    return f"Note: {where} was skipped{effect}. {cause}".strip()
