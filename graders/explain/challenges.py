"""Adds to a report how its challenges went. All that a learner reads here comes from the public rows."""

from dataclasses import replace

from graders.explain.evidence import disclose
from graders.explain.questions import about_parts
from graders.explain.reporting import build_report
from graders.explain.signatures import question_signature
from graders.judge import parts
from graders.judge.challenges import Entry
from graders.report import PartResult, PrivateResult, Report, VisibleCase
from graders.spec.exercise import Exercise

_NO_CLASS = "The classes have names, and none of your predictions is one of them. Spell each as the task's data does."


def with_challenges(of_code: Report, exercise: Exercise, source: str, entries: list[Entry]) -> Report:
    """The first that is not accepted gives the status, and its feedback leads. One with no points has no say."""
    # With no case of its own, the code's report has only that to tell.
    report = of_code if exercise.spec.cases("tests") else Report(status="accepted", score=0)
    for entry in entries:
        own = _report(entry, source)
        decides = report.status == "accepted" and own.status != "accepted" and entry.public.points > 0
        first, second = (own, report) if decides else (report, own)
        report = report.model_copy(
            update={
                "status": first.status,
                "feedback": list(dict.fromkeys([*first.feedback, *second.feedback])),
                "marks": [*first.marks, *(mark for mark in second.marks if mark not in first.marks)],
                "traceback": first.traceback,
                "cases": sorted([*report.cases, *own.cases], key=lambda case: case.hidden),
                "signature": question_signature(exercise, entry.public) if decides else report.signature,
            }
        )
    return report


def private_result(results: list[PartResult], entries: list[Entry]) -> PrivateResult:
    """The parts and the score, with each challenge scored on its private rows."""
    private = {entry.private.letter: entry.private for entry in entries}
    counted = [private.get(each.letter, each) for each in results]
    progress = sum(entry.challenge.placed.challenge.progress(entry.public.metric) for entry in entries)
    return PrivateResult(score=parts.score(counted), parts=counted, public_progress=progress)


def _report(entry: Entry, source: str) -> Report:
    """The report on one challenge alone. A fault in the code is explained as on an example."""
    challenge, letter = entry.challenge, entry.public.letter
    if entry.judgement is None:
        untouched = f"{about_parts([letter], 'is', 'are')} still as in the starter code."
        return Report(status="wrong_answer" if entry.is_scored else "accepted", score=0, feedback=[untouched])
    spec = challenge.alone.launcher.exercise.spec
    evidence = disclose(spec, source, entry.judgement, None, examples_only=False)
    # With one case, it is no news that a slow statement ran once.
    report = build_report(
        replace(evidence, skipped=tuple(each for each in evidence.skipped if each.reason != "slow")), 0
    )
    for case in report.cases:
        assert isinstance(case, VisibleCase)
        case.expected = f"a prediction for each of {len(challenge.labels):,} rows"
    if entry.public.metric is not None:
        report.feedback.insert(report.status != "accepted", _standing(entry, entry.public.metric))
        if report.status == "accepted" and entry.public.state != "right":
            report.status = "wrong_answer"
        if entry.names_no_class and entry.public.state == "wrong":
            report.feedback.append(_NO_CLASS)
    elif report.status == "accepted":
        said = f"{challenge.answer.case.name}: they have the right form. Submit to have them scored."
        report.feedback.insert(0, said)
    return report


def _standing(entry: Entry, value: float) -> str:
    _, letter, _, spec = entry.challenge.placed
    baseline, target = f"the baseline of {spec.baseline:g}", f"the target of {spec.target:g}"
    if entry.public.state == "right":
        how = f"reaches {target}"
    elif entry.public.state == "wrong":
        how = f"is no better than {baseline}"
    else:
        how = f"is {min(max(round(100 * spec.share(value)), 1), 99)}% of the way from {baseline} to {target}"
    return (
        f"{f'In part ({letter}), your' if letter else 'Your'} {spec.name} on the public rows is {value:g}, which {how}."
    )
