"""What explaining a wrong answer needs, and a right one does not: inputs to show, and the listed mistakes' results."""

from dataclasses import dataclass

from graders.judge.results import CaseResult, judge
from graders.prepare import counterexamples
from graders.prepare.answers import Answer
from graders.prepare.prepared import Prepared, once_per_exercise
from graders.runner.protocol import Outcome


@dataclass(frozen=True, eq=False)
class KnownMistake:
    """A listed mistake, and what its code gives."""

    message: str
    # On the graded cases, and then on the counterexample candidates.
    results: list[CaseResult]


@dataclass(frozen=True)
class FeedbackData:
    # Smallest first. The solution passes each.
    candidates: list[Answer]
    mistakes: list[KnownMistake]


@once_per_exercise
def feedback_data(prepared: Prepared) -> FeedbackData:
    launcher = prepared.launcher
    drawn = counterexamples.candidates(launcher, prepared.answers)
    own_results = judge(launcher, drawn, [Outcome(answer.encoded) for answer in drawn])
    candidates = [result.answer for result in own_results if result.passed]
    answers = [*prepared.answers, *candidates]
    calls = [answer.call for answer in answers]
    mistakes = [
        KnownMistake(mistake.message, judge(launcher, answers, launcher.run(mistake.code, calls)))
        for mistake in launcher.exercise.spec.mistakes
    ]
    return FeedbackData(candidates, mistakes)
